"""The offline player and its figures, opened from a file."""

from xml.etree import ElementTree

from playwright.sync_api import expect

import taco_lib as tl
from taco_lib.player.offline import player_html
from taco_lib.project.runs import run_project
from tests.browser.player import Player
from tests.course.samples import small_project
from tests.project.test_exports import on_the_map


def opened(page, folder, runs):
    (folder / "player.html").write_text(player_html(runs), encoding="utf-8")
    page.goto((folder / "player.html").as_uri())
    return Player(page).settle()


def words_of_svg(player):
    texts = ElementTree.parse(player.picture("svg")).iterfind(".//{*}text")
    return " ".join(" ".join(text.text or "" for text in texts).split())


def test_the_map_stays_a_map_in_the_offline_player_and_in_its_figure(page, tmp_path):
    runs = on_the_map()
    player = opened(page, tmp_path, runs)
    expect(player.root.locator(".panel:visible")).to_have_count(1)
    assert player.root.locator(".panel:visible").bounding_box()["width"] > 1200
    words = words_of_svg(player)
    assert "The final labels." in words and "TACO" not in words
    player.press("Export")
    expect(page.get_by_role("button", name="GIF")).to_have_count(0)


def test_a_figure_has_the_whole_heading_of_a_method_with_a_long_summary(page, tmp_path, monkeypatch):
    summary = "listens to each of its neighbours in turn, " * 3 + "and then decides"
    monkeypatch.setattr(tl.Taco, "describe", lambda _: summary)
    player = opened(page, tmp_path, run_project(small_project()))
    assert f"TACO {summary}" in words_of_svg(player)
