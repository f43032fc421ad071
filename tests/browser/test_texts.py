"""The Texts page: upload, label, download. A key labels what is shown, and nothing else."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from taco_lib.files import read_table
from tests.browser.player import Player
from tests.browser.texts import FIRSTS, SAMPLE, Texts
from tests.browser.unreliable import Unreliable
from tests.labelling.test_honesty import CASES

MARKUP = "<img src=x onerror=nosuch()> **a** $x$"


@pytest.fixture
def texts(page, server):
    page.goto(f"{server}/texts")
    return Texts(page)


def test_fifty_quick_keys_against_a_slow_server_label_exactly_the_texts_shown(page):
    with Unreliable(seconds=2) as slow:
        page.goto(f"{slow.address}/texts")
        texts, random, acts, behind = Texts(page).upload().build(), Random(0), [], []
        for number in range(50):
            if number in (20, 35):
                texts.lasso(0.35)
            acts.append(texts.label(random.choice("1234")))
            assert len(acts[-1]) > 20 if number in (20, 35) else acts[-1].keys() <= set(SAMPLE.texts)
            for _ in range({7: 1, 14: 3, 35: 1, 44: 2}.get(number, 0)):
                page.wait_for_timeout(50)
                page.keyboard.press("u")
                assert next(iter(acts.pop())) in texts.in_hand.text_content()
            if number == 35:
                page.keyboard.press("d")
            behind.append(int(texts.root.get_attribute("data-pending")))
            page.wait_for_timeout(50)
        assert max(behind) >= 5

        texts.change_class("computers")
        page.keyboard.type("Zed\nu1")  # Until the class has its name back, its key must do nothing.
        assert texts.given() == FIRSTS | {text: label for act in acts for text, label in act.items()}


def test_upload_label_download_and_go_on(texts, page):
    rows = [(f"{row:03}", text) for row, text in enumerate(SAMPLE.texts)]
    texts.upload(["id", "text"], rows).build().has_given(0)
    seen = []
    for keys in (MARKUP, "=1+1", "1", "2"):
        seen.append(texts.in_hand.text_content())
        if len(keys) > 1:
            texts.type_in("New class", keys)
        else:
            page.keyboard.press(keys)
    expect(texts.card.get_by_role("button", name=MARKUP, exact=True)).to_be_in_viewport(ratio=1)

    table = texts.table("XLSX")
    assert list(zip(*table.columns[:2], strict=True)) == rows and table.column("source").count("inferred") == 296
    assert [table.column("predicted_label")[SAMPLE.texts.index(text)] for text in seen] == [MARKUP, "=1+1"] * 2

    page.keyboard.press("u")
    page.get_by_role("link", name="Explore").click()
    expect(texts.card).to_be_hidden()
    page.get_by_role("link", name="Texts").click()
    expect(texts.in_hand).to_have_text(seen[-1])
    texts.change_class("=1+1")
    page.keyboard.type("sums\n")
    assert texts.given() == dict(zip(seen, [MARKUP, "sums", MARKUP], strict=False))


def test_the_sample_plays_and_texts_are_labelled_together(texts, page):
    page.get_by_role("button", name="Try the sample").click()
    expect(texts.root).to_contain_text("hidden labels right", timeout=90_000)
    expect(texts.root).not_to_contain_text("changed by last edit")
    expect(texts.card).to_be_hidden()
    page.keyboard.press("1")
    assert all(canvas.bounding_box()["height"] >= 380 for canvas in texts.root.locator(".frame canvas").all())
    texts.to_label()
    expect(page.get_by_role("tab", name="Predictions")).to_be_visible()
    page.get_by_test_id("stNumberInputField").fill("0")
    page.keyboard.press("Enter")
    texts.has_given(0)

    texts.type_in("Search the texts", "oil")
    found = [text for text in SAMPLE.texts if re.search(r"\boil\b", text.lower())]
    expect(texts.card).to_contain_text(f"{len(found)} texts selected")
    texts.in_hand.get_by_role("checkbox").first.click()
    page.keyboard.press("2")
    texts.has_given(len(found) - 1)
    page.reload()
    expect(texts.card.get_by_placeholder("Search the texts")).to_have_value("oil", timeout=90_000)

    texts.press("Audit")
    expect(texts.root).to_contain_text("Audited 0 of 100")
    audited = texts.label("1") | texts.label("3")
    expect(texts.root).to_contain_text("Audited 2 of 100")
    texts.change_class("computers")
    page.keyboard.type("Cooking\n")
    expect(texts.card).to_contain_text("would not tell")
    texts.change_class("computers")
    texts.press("Merge into")
    expect(texts.card.get_by_role("button", name="computers", exact=True)).to_be_hidden()
    expect(texts.card.get_by_role("button", name="gardening", exact=True)).to_have_attribute("aria-keyshortcuts", "3")
    table = texts.table()
    rows = zip(*map(table.column, ("text", "predicted_label", "source")), strict=True)
    expected = dict.fromkeys(found[1:], "cooking") | dict(zip(audited, ("cooking", "gardening"), strict=True))
    assert {text: label for text, label, source in rows if source == "given"} == expected


def test_a_search_counts_every_label_that_it_would_replace_and_says_when_it_finds_nothing(texts, page):
    rows = [(f"common {text} {row}", "odd" if row % 4 == 0 else "") for row, text in enumerate(SAMPLE.texts * 2)]
    texts.upload(rows=rows).build()
    page.keyboard.press("1")
    texts.has_given(151)
    texts.type_in("Search the texts", "zebra")
    expect(texts.card.get_by_role("status")).to_contain_text("No text holds “zebra”")
    texts.type_in("Search the texts", "common")
    expect(texts.card).to_contain_text("in place of 151 given labels")
    expect(texts.card).not_to_contain_text("No text holds")


def test_a_build_goes_on_after_a_reload(texts, page):
    texts.upload(rows=[(f"{text} {row}", FIRSTS.get(text, "")) for row, text in enumerate(SAMPLE.texts * 40)])
    page.get_by_role("button", name="Build the graph").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.wait_for_function("tacoLabConnection.copy?.whole?.document.includes('texts.building')")
    page.wait_for_timeout(1000)  # for the browser to store that copy
    page.reload()
    building, built = (page.get_by_role("button", name=name, exact=True) for name in ("Cancel", "Watch"))
    expect(building.or_(built)).to_be_visible(timeout=90_000)


def test_twenty_classes_a_warning_and_the_text_fit_beside_the_map_and_the_sidebar(page, server):
    page.goto(server)
    Player(page).settle()
    page.get_by_role("link", name="Texts").click()
    names = ["0", "1", *(f"a_long_name_of_class_{number}" for number in range(18))]
    rows = read_table(CASES / "off_topic.csv").column("text")
    given = dict(zip(rows, names * 2, strict=False))
    texts = Texts(page).upload(rows=[(text, given.get(text, "")) for text in rows]).build()
    expect(page.get_by_test_id("stSidebar").get_by_role("button", name="CSV")).to_be_in_viewport()
    for name in (*names, "Show them"):
        expect(texts.root.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=0.98)
    assert texts.in_hand.bounding_box()["height"] > 90

    texts.press("Show them")
    expect(texts.in_hand.get_by_role("checkbox").nth(3)).to_be_in_viewport()
    page.keyboard.press("d")
    texts.card.get_by_role("button", name="To check").click()
    expect(texts.card).to_contain_text("To check · row")
    shown = texts.in_hand.text_content()
    page.get_by_role("tab", name="To check").click()
    page.reload()
    expect(texts.in_hand).to_have_text(shown, timeout=90_000)
    expect(page.locator("dialog[open]")).to_have_count(0)  # Keys wait until the work is back.
    page.keyboard.press("1")
    assert texts.given() == given | {shown: "1"}


def test_a_key_labels_nothing_that_is_not_shown(texts, page):
    texts.upload().build().press("Present")
    page.keyboard.press("1")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Save and share").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("1")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()

    texts.type_in("Search the texts", "garlic")
    expect(texts.card).to_contain_text("texts selected")
    texts.find("17")
    expect(texts.card).to_contain_text("Row 17")
    assert texts.label("2") == {SAMPLE.texts[16]: "cooking"}

    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 50 + 28 * 4})
    page.keyboard.press("3")  # ahead of the page, which still has another text in hand
    expect(texts.in_hand).to_have_text(SAMPLE.texts[4])
    expect(texts.in_hand).to_be_in_viewport()
    assert texts.given() == FIRSTS | {SAMPLE.texts[16]: "cooking"}


def test_several_labels_are_switched_on_and_given_together(texts, page):
    texts.upload()
    page.get_by_text("How the file is read").click()
    page.get_by_text("Read a|b as two labels").click()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    shown = texts.build().in_hand.text_content()
    page.keyboard.type("2344g")
    assert texts.given() == FIRSTS | {shown: "cooking|gardening"}


def test_a_saved_project_opens_on_texts_with_its_table_labels_and_keys(texts, page, server):
    texts.upload().build().type_in("New class", "another")
    page.keyboard.type("s21")
    before = list(texts.table().rows())
    saved = texts.download("Project file")
    assert len(json.loads(saved)["skipped"]) == 1

    other = Texts(page.context.new_page())
    other.page.goto(server)
    Player(other.page).settle().load_project(saved)
    expect(other.card.get_by_role("button", name="another", exact=True)).to_have_attribute("aria-keyshortcuts", "5")
    assert other.page.url.endswith("/texts") and list(other.table().rows()) == before


def test_the_labels_of_a_table_that_another_replaced_can_be_continued(texts, page):
    given = FIRSTS | texts.upload().build().label("1")
    texts.has_given(5)
    page.get_by_role("button", name="Other texts or settings").click()
    texts.upload(rows=[("red apples", "fruit"), ("green apples", "")])
    expect(page.get_by_text("sets aside the 1 label")).to_be_visible()
    texts.build().has_given(1)
    page.get_by_role("button", name="Work kept").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Continue").click()
    expect(texts.card).to_be_visible(timeout=90_000)
    assert texts.given() == given


def test_the_empty_page_shows_a_file_and_tables_offer_no_unguarded_export(texts, page):
    expect(page.get_by_role("cell", name="The soup was cold")).to_be_visible()
    texts.upload(rows=[("=1+1", "sum"), ("1+1 is two", "")])
    expect(page.get_by_role("cell", name="=1+1")).to_be_visible()
    texts.build()
    table = page.get_by_test_id("stDataFrame")
    table.hover()
    expect(table.get_by_label("Search")).to_be_visible()
    expect(table.get_by_label("Download as CSV")).to_have_count(1)
    expect(table.get_by_label("Download as CSV")).to_be_hidden()
