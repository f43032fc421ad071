"""Drawing and loading on the Explore page."""

import json
import re

import pytest
from playwright.sync_api import expect

from taco_lib.storage.examples import EXAMPLES, example
from tests.browser.player import Player


def edges_of(project):
    return {(a, b): weight for a, b, weight in project["edges"]}


def test_no_edit_is_lost_and_a_reload_keeps_the_drawing(explore, page):
    explore.blank()
    spots = [(0.15 + 0.17 * (i % 5), 0.15 + 0.2 * (i // 5)) for i in range(20)]
    for pixel in [explore.spot(*spot) for spot in spots]:
        page.mouse.click(*pixel)
    explore.press("Edge")
    explore.drag(spots[0], spots[1])
    explore.click(*spots[1])
    explore.click(*spots[2])
    explore.click(0.235, 0.15)
    page.keyboard.type("2,5\n")
    explore.press("Seed")
    explore.click(*spots[0])
    explore.press("New class")
    page.keyboard.type("cats\n")
    explore.click(*spots[2])
    explore.press("Rename class")
    page.keyboard.type("dogs\n")
    explore.press("Vertex")
    explore.click(*spots[1])
    page.keyboard.type("middle\n")
    explore.drag(spots[5], (0.06, 0.45))
    explore.press("Erase")
    explore.click(*spots[19])
    explore.click(*spots[18])
    explore.press("Undo")
    explore.press("Undo")
    explore.press("Redo")

    drawn = explore.project()
    assert [vertex["name"] for vertex in drawn["vertices"]] == ["1", "middle", *map(str, range(3, 20))]
    assert edges_of(drawn) == {("1", "middle"): 2.5, ("middle", "3"): 1}
    assert drawn["seeds"] == {"1": "−", "3": "dogs"}
    assert drawn["vertices"][5]["x"] < drawn["vertices"][0]["x"]
    expect(explore.root.locator(".status").first).to_contain_text("16 isolated")

    page.reload()
    expect(explore.root.locator(".status").first).to_contain_text("16 isolated")
    assert explore.project() == drawn


def test_the_first_screen_has_its_controls_and_next_leads_to_the_sample_texts(page, server):
    page.goto(server)
    player = Player(page).settle()
    for role, name in [
        *(("button", each) for each in ("Step back", "Step forward", "Examples")),
        ("switch", "Confidence"),
    ]:
        expect(player.root.get_by_role(role, name=name)).to_be_in_viewport(ratio=1)
    player.press("Examples")
    player.press("Load…")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    for title in [EXAMPLES[name] for name in ("torn_hub", "dials")]:
        player.press(f"Next: {title} →")
        expect(player.root.locator(".headline strong")).to_contain_text(title)
    player.press("Next: Sample texts →")
    expect(player.root.locator(".toolbar")).to_contain_text("Sample texts.csv")


def test_a_step_button_takes_a_whole_step_and_rare_parameters_are_under_advanced(explore):
    explore.press("Step by step")
    explore.press("2 σ")
    step = int(explore.settle().root.get_attribute("data-step"))
    for name, reached in (("Step forward", step + 1), ("Step forward", step + 2), ("Step back", step + 1)):
        explore.press(name)
        explore.at_step(reached)
    explore.press("Parameters")
    expect(explore.root.get_by_label("Class prior normalisation").first).to_be_visible()
    rare = [explore.root.get_by_label(label) for label in ("Solver", "Full covariance", "Variant")]
    assert not any(control.is_visible() for control in rare)
    for summary in explore.root.get_by_text("Advanced").all():
        summary.click()
    assert all(control.is_visible() for control in rare)


def test_brackets_work_with_altgr_or_option_and_undo_works_in_a_list(explore, page):
    title = explore.root.locator(".inspector .bar strong")
    names = example("figure1").graph.names
    for name, held in zip(names, ("Control+Alt", "Alt"), strict=False):
        page.keyboard.press(f"{held}+]")
        expect(title).to_contain_text(f"{name} at step")
    explore.press("Parameters")
    method = explore.root.get_by_label("Left panel's method")
    method.focus()
    page.keyboard.press("ArrowDown")
    expect(explore.root.locator("h3").first).not_to_contain_text("TACO")
    page.keyboard.press("Control+z")
    expect(explore.root.locator("h3").first).to_contain_text("TACO")
    expect(method).to_be_focused()


def test_an_edge_list_and_seeds_load_and_survive_a_change_of_page(explore, page):
    page.get_by_role("button", name="Load", exact=True).click()
    for number, (name, text) in enumerate([("e.csv", "source,target\nC#,F#\nF#,go\n"), ("s.csv", "id,label\nC#,07\n")]):
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        page.get_by_role("dialog").locator("input[type=file]").nth(number).set_input_files(file)
        expect(page.get_by_text(f"{number} labelled")).to_be_visible()
    page.get_by_role("dialog").get_by_role("button", name="Open", exact=True).last.click()
    explore.at_step(10)
    explore.press("Step back")
    explore.find("F#")
    expect(explore.explanation(0)).to_contain_text("TACO says “07”")
    page.get_by_role("link", name="Experiments").click()
    expect(explore.root).to_be_hidden()
    page.get_by_role("link", name="Explore").click()
    expect(explore.root.locator(".inspector .bar")).to_contain_text("F# at step 9")


@pytest.mark.parametrize(
    "damage", [lambda text: text[:200], lambda text: re.sub(rb'"version": \d+', b'"version": 99', text)]
)
def test_a_bad_project_file_leaves_the_open_work(explore, page, damage):
    saved = explore.download("Project file")
    explore.load_project(damage(saved))
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    assert explore.project()["edges"] == json.loads(saved)["edges"]


def test_a_large_graph_is_sampled_and_find_reaches_any_vertex(explore):
    edges = [[f"v{i}", f"v{i + 1}"] for i in range(7_999)]
    vertices = [{"name": f"v{i}", "x": i % 100, "y": i // 100} for i in range(8_000)]
    explore.load_project(
        json.dumps({"version": 1, "vertices": vertices, "edges": edges, "seeds": {"v0": "a"}}).encode()
    )
    expect(explore.caption).to_contain_text("of 8,000 vertices")
    for name in ("v7000", "v7101", "v7202", "v7303"):
        explore.find(name)
        expect(explore.root.locator(".story")).to_contain_text(f"{name}: 2 neighbours")
    explore.press("Equations")
    expect(explore.root.locator(".inspector .bar")).to_contain_text("v7303 at step")
    expect(explore.explanation(0)).to_contain_text("not reached yet")


def test_the_hint_is_the_chosen_tools_and_a_change_at_the_watched_vertex_is_marked(explore):
    explore.open_example("Torn hub")
    expect(explore.root.locator(".headline")).to_contain_text("Torn hub.")
    explore.root.press("End")
    explore.root.get_by_role("switch", name="Confidence").click()
    expect(explore.root.locator(".legend")).to_contain_text("changed by last edit")
    explore.open_example("Karate club")
    for tool, hint in (("Erase", "to delete it"), ("Seed", "to make them seeds")):
        explore.press(tool)
        expect(explore.root.locator(".hint")).to_contain_text(hint)
        expect(explore.root).not_to_contain_text("whom it listens to")
