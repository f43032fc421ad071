"""Drawing by mouse, touch and keyboard: an edit happens whole or not at all, is one undo, and does nothing besides."""

from collections import Counter
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player

LEFT, RIGHT, BETWEEN, EMPTY = (0.3, 0.5), (0.7, 0.5), (0.5, 0.5), (0.5, 0.2)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def blank(page, server):
    page.goto(server)
    return Player(page).settle().blank()


@pytest.fixture
def pair(blank):
    """Vertices 1 and 2, joined by an edge of weight 1."""
    blank.click(*LEFT)
    blank.press("Edge")
    blank.drag(LEFT, RIGHT)
    return blank.settle()


def text_of(player):
    return player.root.get_by_label("The graph as text")


def lists(player, *lines):
    """The graph, once Python has answered, is this one."""
    expect(text_of(player.settle())).to_have_value("".join(f"{line}\n" for line in lines))


def test_two_hubs_of_eight_leaves_take_twelve_gestures(blank, page):
    gestures = [
        partial(blank.click, *BETWEEN),
        partial(blank.click, *BETWEEN),
        partial(page.keyboard.type, "X\n"),
        partial(blank.press, "Edge"),
        partial(blank.drag, BETWEEN, LEFT),
        partial(blank.drag, BETWEEN, RIGHT),
        partial(blank.click, *LEFT, button="right"),
        partial(blank.press, "Add 8 leaves of −"),
        partial(blank.click, *RIGHT, button="right"),
        partial(blank.press, "Add 4 leaves of +"),
        partial(blank.click, *RIGHT, button="right"),
        partial(blank.press, "Add 4 leaves of −"),
    ]
    page.evaluate("presses = 0; addEventListener('pointerdown', () => presses++, true)")
    for gesture in gestures:
        gesture()
    assert page.evaluate("presses") + 1 == len(gestures) <= 12  # One gesture is typed.
    project = blank.project()
    hubs = [b for a, b, _ in project["edges"] if a == "X"]
    leaves = [Counter(project["seeds"][b] for a, b, _ in project["edges"] if a == hub) for hub in hubs]
    assert leaves == [{"−": 8}, {"+": 4, "−": 4}] and len(project["vertices"]) == 19
    assert not any(method["cpn"] for method in project["methods"])


def test_a_selection_is_moved_seeded_duplicated_pasted_and_deleted_in_one_undo_each(pair, page):
    before = pair.project()["vertices"]
    page.get_by_test_id("stSidebarHeader").hover()
    page.get_by_test_id("stSidebarCollapseButton").click()
    expect(page.get_by_test_id("stSidebar")).to_have_css("width", "0px")
    pair.press("Select")
    pair.drag((0.1, 0.3), (0.4, 0.7))
    page.keyboard.down("Shift")
    pair.click(*RIGHT)
    page.keyboard.up("Shift")
    pair.drag(LEFT, (0.3, 0.3))
    pair.click(0.7, 0.3, button="right")
    pair.press("Seed of +")
    pair.press("As text")
    seeded = ["1 - 2", "1: +", "2: +"]
    lists(pair, *seeded)
    page.keyboard.press("Control+d")
    twice = ["1 - 2", "3 - 4", *(f"{name}: +" for name in "1234")]
    lists(pair, *twice)
    for key in ("Control+a", "Control+c", "Delete"):
        page.keyboard.press(key)
    lists(pair)
    page.keyboard.press("Control+v")
    lists(pair, *twice)
    for lines in ([], twice, seeded, ["1 - 2"]):
        page.keyboard.press("Control+z")
        lists(pair, *lines)
    moves = {
        (new["x"] - old["x"], round(new["y"] - old["y"]))
        for old, new in zip(before, pair.project()["vertices"], strict=True)
    }
    assert len(moves) == 1 and moves != {(0, 0)}
    pair.press("Undo")
    assert pair.project()["vertices"] == before


def test_the_text_and_the_picture_follow_each_other_and_a_bad_line_changes_nothing(pair, page):
    pair.press("As text")
    text, status = text_of(pair), pair.root.locator(".graph-text [role=status]")
    for bad in ("1 - 2: heavy", "1 - 2: -1", "1 - 2: 1,000", "1 - 2: 1e200", "1 - 1", "1 -", "1:", 'p - "q', "q - p"):
        text.fill(f"p - q\n{bad}")
        text.blur()
        expect(status).to_contain_text("Line 2:")
        expect(text).to_have_attribute("aria-invalid", "true")
    assert pair.project()["edges"] == [["1", "2", 1]]

    for label in ("c", "ca", "cats"):
        text.fill(f'2-1: 0,125\n"a-b",big hub,3\nalone\n1: -\nbig hub: {label}')
        text.blur()
    project = pair.project()
    assert project["edges"] == [["1", "2", 0.125], ["a-b", "big hub", 3]] and len(project["vertices"]) == 5
    assert (project["classes"], project["seeds"]) == (["−", "+", "cats"], {"1": "−", "big hub": "cats"})
    pair.press("Edit")
    pair.press("Add a vertex")
    lists(pair, "1 - 2: 0.125", '"a-b" - big hub: 3', "1: −", "big hub: cats", "alone", "3")
    pair.press("Undo")
    pair.press("Undo")
    lists(pair, "1 - 2")


def test_a_click_that_confirms_does_nothing_else_and_what_is_refused_is_dropped(pair, page):
    alert = pair.root.get_by_role("alert")
    pair.click(*BETWEEN)
    page.keyboard.type("1,000\n")
    expect(alert).to_contain_text("Type 1000 or 1.")
    pair.click(*BETWEEN, button="right")
    pair.press("Set the weight…")
    expect(pair.root.get_by_role("textbox", name="Weight")).to_have_value("1")
    page.keyboard.type("1,5\n")
    pair.press("Vertex")
    for spot, name in ((LEFT, "boxed"), (RIGHT, "boxed")):
        pair.click(*spot)
        page.keyboard.type(name)
        pair.click(*EMPTY)
    expect(alert).to_contain_text("already a vertex called 'boxed'")
    pair.press("As text")
    lists(pair, "boxed - 2: 1.5")


def test_the_enter_that_ends_a_composition_does_not_confirm(pair, page):
    pair.press("Vertex")
    pair.click(*LEFT)
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": "猫"})
    page.keyboard.type("s\n")
    pair.press("As text")
    lists(pair, "猫s - 2")


def test_all_of_it_works_by_keyboard_alone(blank, page):
    def tab_to(name, role="button"):
        control = blank.settle().root.get_by_role(role, name=name, exact=True)
        for _ in range(80):
            if control.evaluate("each => each.matches(':focus')"):
                return control
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}.")

    def use(*names):
        for name in names:
            tab_to(name)
            page.keyboard.press("Enter")

    use("Draw", "Draw")
    tab_to("The graph as text", "textbox")
    page.keyboard.type("X - hub\nX - s\ns: +\n")
    page.keyboard.press("Shift+Tab")
    for key in "]]m":
        page.keyboard.press(key)
    use("Add n leaves of −")
    page.keyboard.type("3\n")
    page.keyboard.press("m")
    use("Edge to…")
    page.keyboard.type("X\n")
    use("Cut")
    expect(blank.root.locator(".status").first).to_contain_text("changed by last edit")
    page.keyboard.press("m")
    use("Select it with its leaves", "Edit", "Flip")
    expect(blank.root.get_by_role("button", name="Edit", exact=True)).to_be_focused()
    for key in ("ArrowDown", "Escape", "4"):
        page.keyboard.press(key)
    use("Delete class", "Edit", "Tidy the layout", "Edit", "Title…")
    page.keyboard.type("Mine\n")
    use("Edit", "Note…")
    page.keyboard.type("Look.\n")
    project = blank.project()
    assert (project["title"], project["note"], project["classes"]) == ("Mine", "Look.", ["+"])
    assert project["seeds"] == dict.fromkeys("s123", "+")
    assert [edge[:2] for edge in project["edges"]] == [["X", "s"], *(["hub", leaf] for leaf in "123")]


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_long_press_opens_the_menu_without_using_the_tool_and_a_finger_selects(blank, page):
    page.touchscreen.tap(*blank.spot(*BETWEEN))
    blank.press("Seed")
    x, y = blank.settle().spot(*BETWEEN)
    finger = page.context.new_cdp_session(page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    menu = blank.root.get_by_role("dialog", name="Vertex 1")
    expect(menu).to_be_in_viewport(ratio=1)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    menu.get_by_role("button", name="Add 2 leaves of +").tap()
    blank.press("Select")
    for kind, spots in (("Start", [(0.05, 0.05)]), ("Move", [(0.5, 0.5)]), ("Move", [(0.95, 0.9)]), ("End", [])):
        points = [dict(zip("xy", blank.settle().spot(*spot), strict=True)) for spot in spots]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    for name in ("Edit", "Duplicate", "As text"):
        blank.root.get_by_role("button", name=name, exact=True).tap()
    lists(blank, "1 - 2", "1 - 3", "4 - 5", "4 - 6", *(f"{name}: +" for name in "2356"))
