"""The Experiments page in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

EVIL = "<img src=x onerror=alert(1)>"


@pytest.fixture
def experiments(page, server):
    page.goto(f"{server}/experiments")
    expect(page.get_by_role("button", name="Run the experiment")).to_be_visible()
    return page


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def finished(page):
    expect(page.get_by_role("tab", name="Scores")).to_be_visible(timeout=240_000)


def test_the_quick_preset_survives_a_change_of_page_and_a_run_opens_in_the_player(experiments):
    page = experiments
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.get_by_role("button", name="Stop", exact=False).last).to_be_visible()
    page.get_by_role("link", name="Explore").click()
    Player(page).settle()
    page.get_by_role("link", name="Experiments").click()
    finished(page)

    page.get_by_role("tab", name="Export").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="JSON").click()
    taco = json.loads(saving.value.path().read_bytes())["results"]["taco"]
    page.get_by_role("tab", name="Scores").click()
    expect(page.get_by_role("tabpanel").get_by_text(f"{taco['m_acc']:.1f} ±").first).to_be_visible()

    page.get_by_role("tab", name="Watch a run").click()
    page.get_by_role("button", name="Open in the player").click()
    player = Player(page).settle()
    expect(page.get_by_text("The left panel is draw 1 of the experiment").first).to_be_visible()
    left = player.project()["methods"][0]
    assert taco["chosen"].items() - {("k", taco["chosen"]["k"])} <= left.items()


def test_an_upload_keeps_its_class_names_as_text(experiments):
    page = experiments
    words = {EVIL: "cat purr fur milk", "$x$": "dog bark bone tail"}
    rows = [f"{text} item{n},{label}" for label, text in words.items() for n in range(12)]
    choose(page, "Data", "Your texts")
    upload = {"name": "pets.csv", "mimeType": "text/csv", "buffer": "\n".join(["text,label", *rows]).encode()}
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_text("TACO Lab's defaults").click()
    expect(page.get_by_text("24 texts in 2 classes; 120 runs")).to_be_visible()
    page.get_by_role("button", name="Run the experiment").click()
    finished(page)
    page.get_by_role("tab", name="Confusion").click()
    expect(page.get_by_role("tabpanel").locator(".ytick text")).to_have_text(["$x$", EVIL])
