"""The work that a browser keeps: continuing it, deleting it, two tabs, large work, and no storage."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from taco_lib.storage.examples import example
from taco_lib.storage.link import write_link
from tests.browser.player import Player


def draw(player, x):
    player.press("Vertex")
    player.settle().click(x, 0.06)
    expect(player.settle().page.get_by_role("button", name="Work kept")).to_be_visible()


def vertices(player):
    expect(player.page.get_by_text("Bringing back your work")).to_be_hidden(timeout=90_000)
    return len(player.project()["vertices"])


def new_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return Player(tab).settle()


def test_two_tabs_that_share_work_go_their_own_ways(explore, page, server):
    start = vertices(explore)
    draw(explore, 0.05)
    other = new_tab(page, server)
    other.page.get_by_role("button", name="Your work").click()
    with other.page.expect_event("load"):
        other.page.get_by_role("button", name="Open a copy").click()
    assert vertices(other.settle()) == start + 1
    draw(other, 0.15)
    for player, count in ((explore, start + 1), (other, start + 2)):
        player.page.reload()
        assert vertices(player.settle()) == count


def test_a_closed_tabs_work_is_offered_and_can_be_deleted_without_a_trace(explore, page, server):
    explore.blank()
    draw(explore, 0.5)
    page.close()
    later = new_tab(page, server).page
    panel = later.get_by_role("region", name="Your work")
    expect(panel).to_contain_text("Explore: Your graph, 1 vertex")
    panel.get_by_role("button", name="Delete").click()
    panel.get_by_role("button", name="Delete for good?").click()
    expect(panel).to_contain_text("Nothing is kept yet")
    stored = later.evaluate("""async () => {
        const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
        const database = await result(indexedDB.open("taco-lab"));
        const all = (name) => result(database.transaction(name).objectStore(name).getAll());
        return JSON.stringify(await all("works")) + (await all("records")).map((r) => new TextDecoder().decode(r));
    }""")
    assert "Figure 1" in stored and "Your graph" not in stored


def test_a_graph_of_many_records_comes_back_whole(explore, page):
    rng = np.random.default_rng(0)
    ends = np.unique(np.sort(rng.integers(0, 30_000, (400_000, 2)), axis=1), axis=0)
    document = {
        "version": 1,
        "vertices": [{"name": f"v{i}", "x": i % 200, "y": i // 200} for i in range(30_000)],
        "edges": [[f"v{a}", f"v{b}", rng.random()] for a, b in ends.tolist() if a != b],
        "seeds": {"v0": "a", "v1": "b"},
        "steps": 2,
    }
    explore.load_project(json.dumps(document).encode())
    expect(explore.caption).to_contain_text("of 30,000 vertices", timeout=90_000)
    expect(page.get_by_role("button", name="Work kept")).to_be_visible()
    saved = explore.download("Project file")
    assert len(saved) > 4_000_000
    page.reload()
    expect(explore.caption).to_contain_text("of 30,000 vertices", timeout=90_000)
    assert explore.download("Project file") == saved


def test_without_storage_it_says_so_at_the_first_edit_and_asks_before_leaving(page, server):
    page.add_init_script("IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }")
    page.goto(server)
    player = Player(page).settle()
    player.press("Vertex")
    expect(page.get_by_text("cannot keep your work")).to_be_hidden()
    player.settle().click(0.05, 0.06)
    expect(page.get_by_text("cannot keep your work, because its storage is full")).to_be_visible()
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_a_link_opens_over_the_tabs_work_and_a_damaged_one_keeps_its_message(explore, page, server):
    count = vertices(explore) + 1
    draw(explore, 0.05)
    link = f"{server}/?p={write_link(example('two_hubs'))}"
    page.goto(link[:-40])
    assert vertices(explore.settle()) == count
    expect(page.get_by_text("This link is damaged or cut short")).to_be_visible()
    page.goto(link)
    assert vertices(explore.settle()) == len(example("two_hubs").graph)
    page.keyboard.press("Control+z")
    assert vertices(explore) == count


def test_save_and_share_stores_the_step_on_screen_during_playback(explore, page):
    explore.press("Play")
    page.wait_for_function("step => step.dataset.step > 3 && step.dataset.step < 50", arg=explore.root.element_handle())
    step = explore.project()["view"]["step"]
    assert 3 < step < 100
    explore.at_step(step)


@pytest.mark.parametrize(("granted", "status"), [("true", "Work kept"), ("false", "Work kept for now")])
def test_the_browser_is_asked_to_keep_work_once_there_is_some(page, server, granted, status):
    page.add_init_script(f"window.asked = 0; StorageManager.prototype.persist = async () => (asked++, {granted})")
    page.goto(server)
    player = Player(page).settle()
    assert page.evaluate("asked") == 0
    draw(player, 0.05)
    draw(player, 0.15)
    page.get_by_role("button", name=status, exact=True).click()
    expect(page.get_by_text("may delete it")).to_be_visible(visible=granted == "false")
    assert page.evaluate("asked") == 1


def test_the_player_works_where_site_data_is_blocked(page, server):
    """As in Firefox, where each of these throws."""
    page.add_init_script("""
        const refuse = function () { throw new DOMException("The operation is insecure.", "SecurityError"); };
        window.BroadcastChannel = refuse;
        for (const name of ["indexedDB", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
    """)
    page.goto(server)
    player = Player(page).settle()
    count = vertices(player)
    player.press("Vertex")
    player.settle().click(0.05, 0.06)
    expect(page.get_by_text("it does not allow this page to store anything")).to_be_visible()
    assert vertices(player) == count + 1


@pytest.mark.parametrize("page", [{"viewport": {"width": 390, "height": 844}}], indirect=True)
def test_on_a_phone_the_menu_closes_without_drawing_anything(page, server):
    page.goto(server)
    player, menu = Player(page).settle(), page.get_by_test_id("stSidebar")
    player.open_sidebar()
    menu.get_by_role("button", name="Blank").click()
    expect(menu).to_have_attribute("data-collapsed", "true")
    expect(page.get_by_role("button", name="Work kept")).to_be_visible()
    player.open_sidebar()
    player.click(0.95, 0.5)
    expect(menu).to_have_attribute("data-collapsed", "true")
    player.open_sidebar()
    page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
    expect(menu).to_have_attribute("data-collapsed", "true")
    assert vertices(player) == 0
