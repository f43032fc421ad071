"""The first screen, the picture, the debugger, live parameters, figures for slides, and touch."""

import re

import pytest
from playwright.sync_api import expect

import taco_lib as tl
from taco_lib.storage.examples import example
from tests.browser.player import Player

CONTROLS = "button, a, input, select, [role=slider], [role=combobox]"
IN_VIEW = """all => all.filter((each) => {
    const { top, left, right, width } = each.getBoundingClientRect();
    return width && top < innerHeight && left < innerWidth && right > 0 && each.checkVisibility({
        visibilityProperty: true, opacityProperty: true });
}).map((each) => each.ariaLabel || each.textContent)"""


def pixels(player):
    return player.settle().root.locator(".frame canvas").first.evaluate("canvas => canvas.toDataURL()")


def words_on(slide):
    return re.findall(r"<text[^>]*>([^<]*)", slide.read_text(encoding="utf-8"))


def test_the_first_screen_plays_once_and_leads_on_to_the_switch_that_turns_the_arrows(page, server):
    page.emulate_media(reduced_motion="no-preference")
    page.goto(server)
    player = Player(page)
    expect(player.root.get_by_role("button", name="Pause")).to_be_visible()
    expect(player.root.locator(".toolbar")).to_contain_text("TACO Lab A few vertices")
    callouts = player.root.locator(".callout")
    expect(callouts).to_contain_text(
        ["TACO calls B “−”. It listens more to C", "MAD calls B “+”. It listens more to A"]
    )
    player.at_step(100)
    wanted = {"Step back", "Step forward", "Confidence", "Examples", "Parameters", "Step by step", "Draw"}
    assert wanted <= set(page.locator(CONTROLS).evaluate_all(IN_VIEW))
    for part in player.root.locator(".frame canvas, .legend, .transport").all():
        expect(part).to_be_in_viewport(ratio=1)
    expect(player.root.locator(".timeline")).to_have_text(
        "B in TACOreachedflippedrun not convergedB in MADreachedsettledrun converged"
    )
    expect(player.root.locator(".legend")).to_contain_text("trusted less")
    expect(player.root.locator(".legend")).not_to_contain_text("no label yet")

    page.emulate_media(reduced_motion="reduce")
    player.press("Next: Torn hub →")
    expect(callouts.first).to_contain_text("X “−”. It listens more to Calm (55%) than to Torn hub (45%)")
    player.root.get_by_role("switch", name="Confidence").click()
    expect(callouts.first).to_contain_text("X “+”. It listens more to Torn hub (60%) than to Calm (40%)")

    player.press("Export")
    player.root.get_by_label("Panels").select_option(label="TACO alone")
    for part, wanted in (("Legend", False), ("Strip of steps", True), ("Equation", True)):
        player.root.get_by_label(part, exact=True).set_checked(wanted)
    player.press("Close")
    words = words_on(player.picture("svg"))
    assert {"60%", "40%", "X is “+”", "weight 1.5", "15 say “+”, 3 “−”", "step 40", "γ"} <= set(words)
    assert not any("MAD" in each or "seed" in each for each in words)


def test_with_less_motion_it_waits_and_a_step_can_be_taken_in_parts(page, server):
    page.goto(server)
    player = Player(page).settle()
    player.at_step(0)
    expect(player.root.locator(".status").first).to_have_text("No label: 25 not reached yet")
    expect(player.root.locator(".legend")).to_contain_text("no label yet")
    page.context.set_offline(True)
    page.keyboard.press("End")
    last, whole = pixels(player), player.root.locator("canvas").first.bounding_box()
    page.keyboard.press("ArrowLeft")
    assert pixels(player) != last
    page.keyboard.press("ArrowRight")
    assert pixels(player) == last
    page.mouse.move(*player.spot(0.45, 0.5))
    expect(page.locator(".tooltip")).to_contain_text(["μ(−) = 0.149", "1/continuation 2"])
    page.mouse.move(0, 0)
    page.context.set_offline(False)

    player.press("Step by step")
    lit, seen = player.explanation(0).locator("[aria-current]"), set()
    for line, rivals in (
        ("disagree", "skips"),
        ("doubt", "trust once"),
        ("old trust", "weight"),
        ("Average", "Average"),
    ):
        expect(lit).to_contain_text(line)
        expect(player.explanation(1).locator("[aria-current]")).to_contain_text(rivals)
        player.at_step(4)
        seen.add(pixels(player))
        if line == "Average":
            project = example("figure1")
            score = tl.propagate(project.graph, project.seeds, project.methods[0], 4).scores[4, 12].max()
            expect(lit).to_contain_text(f"={score:.4g}")
        page.keyboard.press("ArrowRight")
    player.at_step(5)
    box = player.root.locator("canvas").first.bounding_box()
    assert len(seen) == 4 and box["width"] > 0.65 * whole["width"] and box["height"] > 0.85 * whole["height"]

    player.press("Score")
    expect(player.explanation(0)).to_contain_text("Sum, for class “+”")
    page.keyboard.press("End")
    expect(player.explanation(0)).to_contain_text("Sum, for class “−”")
    player.explanation(0).get_by_role("button", name="C", exact=True).click()
    player.explanation(0).get_by_role("button", name="17 more").click()
    expect(player.explanation(0).locator("tbody tr")).to_have_count(24)
    assert {"0", "1", "22", "23", "B"} <= set(words_on(player.picture("svg")))


def test_a_slider_moves_the_picture_while_it_is_held_without_python(explore, page):
    explore.press("Present")
    explore.press("Parameters")
    expect(explore.root.locator(".parameters")).to_have_attribute("data-ahead", re.compile("[2-9]"))
    before, settings = pixels(explore), explore.root.locator(".settings").first
    box = explore.root.get_by_role("slider", name="β", exact=True).bounding_box()
    page.context.set_offline(True)
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"], steps=4)
    expect(settings).to_contain_text("β=0.000001")
    held = explore.root.locator(".callout").first.inner_text()
    assert pixels(explore) != before
    page.context.set_offline(False)
    page.mouse.up()
    expect(explore.settle().root.locator(".callout").first).to_have_text(held)
    explore.press("Undo")
    expect(settings).to_contain_text("β=0.1")

    explore.root.get_by_role("slider", name="μ3").press("ArrowLeft")
    explore.root.get_by_label("Left panel's method").select_option("lp")
    explore.root.get_by_role("slider", name="Steps").press("ArrowLeft")
    explore.at_step(75)
    explore.press("Leave (Esc)")
    methods = explore.project()["methods"]
    assert (methods[0]["name"], methods[1]["mu3"]) == ("lp", 0.5)
    explore.press("Reset")
    expect(explore.root.locator(".settings")).to_contain_text(["β=0.1", "μ3=1"])


@pytest.mark.parametrize("page", [{"viewport": {"width": 390, "height": 844}, "has_touch": True}], indirect=True)
def test_by_touch_the_panels_stack_a_tap_sets_a_weight_or_a_name_and_a_pinch_zooms(page, server):
    page.goto(server)
    player = Player(page).settle()
    player.press("Parameters")
    for width in (820, 390):
        page.set_viewport_size({"width": width, "height": 844})
        upper, lower = (canvas.bounding_box() for canvas in player.settle().root.locator(".frame canvas").all())
        assert lower["y"] > upper["y"] + upper["height"]
        assert player.root.get_by_role("slider", name="Step", exact=True).bounding_box()["width"] > 180
        for control in player.root.locator(CONTROLS).filter(visible=True).all():
            box = control.bounding_box()
            assert box["x"] >= 0 and box["x"] + box["width"] <= width and box["width"] > 10
    player.press("Parameters")

    player.press("Edge")
    page.touchscreen.tap(*player.settle().spot(0.33, 0.5))
    page.get_by_role("textbox", name="Weight").wait_for()
    page.keyboard.type("3\n")
    player.press("Vertex")
    page.touchscreen.tap(*player.settle().spot(0.45, 0.5))
    page.keyboard.type("Bea\n")
    (x, y), touch = player.settle().spot(0.6, 0.5), page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 20), ("touchMove", 30), ("touchMove", 60), ("touchEnd", None)):
        points = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1)] if apart else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    project = player.project()
    assert ["Bea", "A", 3] in project["edges"] and len(project["vertices"]) == 29
    assert project["view"]["camera"][2] == pytest.approx(540 / 3, rel=0.02)
