"""The hub with two dials: in the app, in the offline player and on a site."""

import pytest
from playwright.sync_api import expect

from taco_lib.player.offline import player_html
from taco_lib.player.site.publish import publish
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import example
from tests.browser.player import Player

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def ready(page):
    expect(page.locator(".dials[data-ready]")).to_be_visible()
    return Player(page).settle()


def expect_stop(page, dials, shares):
    expect(page.locator(".dials output")).to_have_text(dials)
    expect(page.locator(".dial-map [aria-current=true]")).to_have_text(shares)


def drag_to_the_end(page, slider):
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 4, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=8)
    page.mouse.up()


def picture(page):
    return Player(page).root.evaluate(
        """async (root) => {
          for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
          return [...root.querySelectorAll(".frame canvas")].map((canvas) => canvas.toDataURL());
        }"""
    )


@pytest.fixture
def dials(page, server):
    page.goto(server)
    Player(page).settle().open_example("Two dials")
    return ready(page)


def test_the_dials_and_the_map_set_the_graph_until_it_is_edited(dials, page):
    expect(page.locator(".dial-map b")).to_have_text(["No", "Yes", "A little", "No"])
    expect(page.locator(".transport")).to_be_in_viewport(ratio=1)
    assert page.locator(".dial-map").last.locator(".turns-above, .turns-left").count() == 7

    drag_to_the_end(page, page.get_by_role("slider", name="The hub’s neighbours"))
    expect_stop(page, ["64", "8 of 64"], ["28%", "47%"])
    dials.press("Undo")
    expect_stop(page, ["32", "4 of 32"], ["31%", "47%"])
    page.locator("td[data-at='16,0']").last.click()
    page.get_by_role("slider", name="disagree").press("ArrowRight")
    expect_stop(page, ["16", "2 of 16"], ["34%", "48%"])
    assert list(dials.project()["seeds"].values()) == ["−"] * 6 + ["+"] * 14

    page.get_by_role("switch", name="Confidence").click()
    expect(page.locator(".dial-map b")).to_have_text(["No", "No", "A little", "No"])
    dials.press("Parameters")
    page.get_by_label("Class prior normalisation").last.check()
    expect(page.locator(".dial-map").last).to_contain_text("X never changes its mind")
    expect(page.locator(".dial-map").last.locator(".turns-above, .turns-left")).to_have_count(0)

    dials.press("Vertex")
    dials.click(0.3, 0.1)
    expect(page.locator(".dials")).to_be_hidden()
    dials.press("Undo")
    expect(page.locator(".dials")).to_be_visible()


def test_a_turn_does_not_wait_for_python(dials, page):
    before = picture(page)
    page.context.set_offline(True)
    page.locator("td[data-at='64,4']").first.click()
    expect_stop(page, ["64", "32 of 64"], ["26%", "47%"])
    assert not set(picture(page)) & set(before)


@pytest.mark.parametrize("page", [PHONE], indirect=True)
@pytest.mark.parametrize("kind", ["player", "site"])
def test_without_a_server_on_a_phone(page, tmp_path, kind):
    index = tmp_path / "site" / "index.html"
    if kind == "site":
        publish({"dials": example("dials")}, index.parent)
    else:
        (index := tmp_path / "player.html").write_text(player_html(run_project(example("dials"))), encoding="utf-8")
    page.goto(index.as_uri())
    player, before = ready(page), picture(page)
    page.locator("td[data-at='8,2']").first.tap()
    expect_stop(page, ["8", "2 of 8"], ["34%", "49%"])
    assert not set(picture(page)) & set(before)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    player.root.press("]")
    expect(player.explanation(0)).to_contain_text("Calm (66%)")
    page.locator("td[data-at='64,2']").first.tap()
    expect(player.explanation(0)).to_contain_text("Calm (74%)")
