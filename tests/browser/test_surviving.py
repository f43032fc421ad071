"""On every page, work survives a reload, a lost connection and a restarted server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.texts import FIRSTS, Texts
from tests.browser.unreliable import Unreliable


@pytest.fixture(scope="module")
def unreliable():
    with Unreliable() as running:
        yield running


def mishaps(page, server):
    """Each of them in turn. Every one makes the server forget the visitor."""

    def reload():
        page.reload()

    def cut():
        server.cut()
        expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        server.mend()

    def restart():
        server.stop()
        server.start()

    for mishap in (reload, cut, restart):
        before = page.evaluate("tacoLabConnection.id")
        yield
        mishap()
        page.wait_for_function(
            "id => ![undefined, '', id].includes(globalThis.tacoLabConnection?.met)",
            arg=before,
            timeout=120_000,
        )
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def test_explore_keeps_its_graph_settings_view_and_undo(page, unreliable):
    page.goto(unreliable.address)
    player = Player(page).settle()
    player.press("Parameters")
    page.get_by_role("slider", name="μ3").press("ArrowLeft")
    expect(player.root.locator(".settings").nth(1)).to_contain_text("μ3=0.5")
    player.find("C")
    page.get_by_role("slider", name="Step", exact=True).fill("7")
    count = len(player.project()["vertices"])
    for number, _ in enumerate(mishaps(page, unreliable)):
        player.settle().at_step(7)
        player.press("Vertex")
        player.settle().click(0.05 + 0.1 * number, 0.06)
    project = player.project()
    assert (len(project["vertices"]), project["methods"][1]["mu3"], project["view"]["step"]) == (count + 3, 0.5, 7)

    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    assert len(player.project()["vertices"]) == count + 1
    player.open("Parameters")
    player.press("Reset")
    expect(player.root.locator(".settings").nth(1)).to_contain_text("μ3=1")


def test_texts_keeps_every_label_even_those_given_at_the_last_moment(page, unreliable):
    page.goto(f"{unreliable.address}/texts")
    texts, given = Texts(page).upload().build(), dict(FIRSTS)
    for _ in mishaps(page, unreliable):
        texts.settle()
        for key in "1234":
            given |= texts.label(key)
        in_hand = texts.in_hand.text_content()
    expect(texts.in_hand).to_have_text(in_hand)

    unreliable.cut()
    given |= texts.label("1")
    texts.label("2")
    page.keyboard.press("u")
    page.close(run_before_unload=False)
    unreliable.mend()
    later = Texts(page.context.new_page())
    later.page.goto(unreliable.address)
    later.page.get_by_role("button", name="Continue").click()
    expect(later.card).to_be_visible(timeout=90_000)
    assert len(given) == len(FIRSTS) + 13 and later.given() == given


def test_learn_keeps_the_stage_and_the_guess(page, unreliable):
    page.goto(f"{unreliable.address}/learn")
    words = Player(page).settle().root.locator(".lesson")
    for _ in mishaps(page, unreliable):
        before = words.inner_text()
        choice = words.locator(".question button").first
        (choice if choice.count() and choice.is_enabled() else words.locator(".moves .primary")).click()
        expect(words).not_to_have_text(before, use_inner_text=True)
        page.wait_for_timeout(500)
        reached = words.inner_text()
    expect(words).to_have_text(reached, use_inner_text=True)
    expect(page.locator(".toolbar")).not_to_contain_text("Stage 1 ")


def test_an_experiment_on_ones_own_table_goes_on_and_its_results_stay(page, unreliable):
    page.goto(f"{unreliable.address}/texts")
    Texts(page).upload(rows=[(f"word{row % 3} and word{row % 7 + 3}", f"class {row % 3}") for row in range(90)])
    expect(page.get_by_text("90 labelled")).to_be_visible()
    page.get_by_role("link", name="Experiments").click()
    page.get_by_label("Data", exact=True).click()
    page.get_by_role("option", name="Your texts").click()
    page.get_by_role("button", name="Use mine.csv").click()
    page.get_by_text("More settings").click()
    page.get_by_label("Tuning draws", exact=True).fill("80")
    page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile(r"classes; \d\d,\d\d\d runs"))).to_be_visible()
    page.get_by_role("button", name="Run the experiment").click()

    stop = page.get_by_test_id("stMainBlockContainer").get_by_role("button", name="Stop")

    def kept():
        stop.click()
        count = page.get_by_text("Stopped after").inner_text().split("Stopped after ")[1].split()[0]
        page.get_by_role("button", name="Resume").click()
        expect(stop).to_be_visible()
        page.wait_for_function("!JSON.parse(tacoLabConnection.copy.whole.document).experiments.at(-1).stopped")
        expect(page.get_by_role("button", name="Work kept")).to_be_visible()
        return int(count.replace(",", ""))

    page.wait_for_function(
        "JSON.parse(tacoLabConnection.copy.whole.document).experiments[0]?.runs.length", timeout=90_000
    )
    counts = [kept() for _ in mishaps(page, unreliable)] + [kept()]
    assert counts == sorted(counts) and counts[0] > 0

    stop.click()
    page.get_by_text("TACO Lab's defaults").click()
    page.get_by_role("button", name="Run the experiment").click()
    table = page.get_by_test_id("stTable").first
    expect(table).to_be_visible(timeout=120_000)
    scores = table.inner_text()
    expect(page.get_by_role("button", name="Work kept")).to_be_visible()
    page.reload()
    expect(table).to_have_text(scores, use_inner_text=True, timeout=90_000)
    expect(page.get_by_text("earlier data or settings")).to_be_hidden()


def test_drawing_goes_on_while_the_server_is_down_and_a_reload_finds_the_page(page, unreliable):
    page.goto(unreliable.address)
    player = Player(page).settle()
    count = len(player.project()["vertices"])
    player.press("Vertex")
    player.settle()
    page.evaluate("""() => new MutationObserver(() => {
        globalThis.complained ||= document.body.textContent.includes("Connection error");
    }).observe(document.body, { childList: true, subtree: true })""")
    unreliable.stop()
    page.wait_for_function("globalThis.complained", timeout=90_000)
    expect(page.get_by_role("dialog")).to_be_hidden()
    for place in range(6):
        player.click(0.05 + 0.1 * place, 0.06)
    expect(player.root).to_have_attribute("data-pending", "6")
    page.goto("about:blank")
    unreliable.start()
    page.goto(f"{unreliable.address}/explore")
    assert len(player.project()["vertices"]) == count + 6


def test_no_page_is_drawn_before_the_work_is_back(page, unreliable):
    page.goto(f"{unreliable.address}/experiments")
    start = page.get_by_role("button", name="Run the experiment")
    expect(start).to_be_visible()
    page.wait_for_function("tacoLabConnection.copy.whole")
    held = []
    page.route("**/taco-lab-mail?*", lambda route: held.append(route))
    page.reload()
    expect(page.get_by_text("Bringing back your work")).to_be_visible()
    expect(page.get_by_text("Waiting for the browser")).to_be_visible()
    expect(page.get_by_text("Which method is better")).to_be_hidden()
    held[0].continue_()
    expect(start).to_be_visible()
