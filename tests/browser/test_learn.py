import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.player.findings import CROWDED_FROM
from tests.browser.player import Player
from tests.lessons.reading import figures_in

OWN = (Path(__file__).parents[1] / "promises" / "bf5bf5f" / "lesson-1.json").read_bytes()
LESSONS = {name: lesson_at(path) for name, path in lesson_files().items()}

NOTE_CANVAS_TEXT = """
const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  clearRect(...values) { this.canvas.written = []; clearRect.apply(this, values); },
  fillText(...values) { this.canvas.written?.push(values[0]); fillText.apply(this, values); },
});
"""
# Outside the lesson's own words, and not scrolled out of sight.
TEXT_IN_SIGHT = """root => {
  const seen = [...root.querySelectorAll("canvas")].flatMap((each) => (each.checkVisibility() && each.written) || []);
  const [walker, range] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Range()];
  for (let node; (node = walker.nextNode()); ) {
    if (!/\\d/.test(node.data) || node.parentElement.closest(".lesson, .toolbar")) continue;
    range.selectNode(node);
    const { top, height } = range.getBoundingClientRect();
    const frame = (node.parentElement.closest(".column") ?? root).getBoundingClientRect();
    if (height && frame.top < top + height / 2 && top + height / 2 < frame.bottom) seen.push(node.data);
  }
  return seen.join(" ");
}"""


@pytest.fixture
def learn(page, server):
    page.add_init_script(NOTE_CANVAS_TEXT)
    page.goto(f"{server}/learn")
    return Player(page).settle()


def band(player):
    return player.root.get_by_role("region", name="Lesson")


def choose_lesson(page, title):
    page.get_by_role("combobox", name="Lesson").click()
    page.get_by_role("option", name=title).click()


def shows(player, project, words):
    """Waits for these words. Each figure in them must be in sight in the picture or the inspector."""
    expect(band(player)).to_contain_text(words)
    if project.view.selected and len(project.graph) < CROWDED_FROM:
        expect(player.root.locator(".inspector")).to_contain_text(project.view.selected[:12])
    player.settle()
    assert set(figures_in(words)) <= set(figures_in(player.root.evaluate(TEXT_IN_SIGHT))), words
    expect(player.root).to_be_in_viewport(ratio=1)


def test_every_figure_of_every_lesson_is_in_sight(learn, page):
    for lesson in LESSONS.values():
        for stage in lesson.stages:
            shows(learn, stage.project, stage.text)
            if question := stage.question:
                page.keyboard.press("PageDown")
                shows(learn, question.revealed, question.explanation)
            page.keyboard.press("PageDown")
    expect(band(learn).get_by_role("button", name="Next")).to_be_disabled()


def test_a_teacher_presents_and_takes_a_question_to_explore(learn, page):
    first, second = LESSONS["03-figure-1"].stages[:2]
    question, words = first.question, band(learn)
    choose_lesson(page, "3. Figure 1")
    expect(words).to_contain_text(question.ask)
    page.keyboard.press("PageDown")  # The drop-down still has the focus.
    expect(words).to_contain_text("The answer: TACO only")

    learn.press("Present")
    learn.press("Back")
    expect(words).not_to_contain_text(question.explanation)
    learn.root.press("End")
    learn.at_step(0)
    learn.press("MAD only")
    for kept in (question.ask, question.explanation, "You said: MAD only"):
        expect(words).to_contain_text(kept)
    learn.at_step(100)
    learn.press("Next")
    expect(words).to_contain_text(second.text)
    learn.press("Parameters")
    learn.root.get_by_role("combobox").first.focus()
    page.keyboard.press("PageUp")
    expect(words).to_contain_text("You said: MAD only")
    expect(learn.root.locator(".panel h3").first).to_contain_text("TACO")
    learn.press("Stage 3")
    expect(words).to_contain_text(LESSONS["03-figure-1"].stages[2].text)
    learn.press("Stage 1")
    expect(words).to_contain_text("You said: MAD only")
    learn.press("Ask again")
    expect(words).to_contain_text(first.text)
    expect(page.locator(".player.presenting")).to_be_in_viewport(ratio=1)

    learn.press("Leave (Esc)")
    page.get_by_role("button", name="Open in Explore").click()
    expect(learn.root.locator(".headline")).to_contain_text(LESSONS["03-figure-1"].title)
    expect(learn.root).to_contain_text("Step 0 of 100")
    page.get_by_role("link", name="Learn").click()
    expect(words).to_contain_text(first.text)


def test_the_arrow_keys_step_after_page_down_from_the_list_of_lessons(learn, page):
    choose_lesson(page, "3. Figure 1")
    expect(band(learn)).to_contain_text(LESSONS["03-figure-1"].stages[0].question.ask)
    for _ in range(3):
        page.keyboard.press("PageDown")
    learn.settle().at_step(56)
    page.keyboard.press("ArrowRight")
    learn.at_step(57)


def test_the_pointer_may_rest_on_a_panel_that_the_next_stage_hides(learn, page):
    choose_lesson(page, "8. α")
    expect(learn.root).to_contain_text(LESSONS["06-parameters"].title)
    page.keyboard.press("PageDown")
    for _ in range(2):
        page.keyboard.press("PageDown")
        expect(learn.settle().root.locator(".panel:visible")).to_have_count(2)
        page.mouse.move(*learn.spot(0.3, 0.5, panel=1), steps=3)
        page.keyboard.press("PageDown")
        learn.settle()
        page.mouse.move(*learn.spot(0.9, 0.5), steps=3)
    expect(learn.root).to_contain_text("Stage 4 of 4")


def load(page, data):
    page.get_by_test_id("stFileUploaderDropzoneInput").set_input_files(
        {"name": "lesson.json", "mimeType": "application/json", "buffer": data}
    )


def test_download_and_load_a_lesson_whose_text_stays_text(learn, page):
    page.get_by_role("button", name="Lesson file").click()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download the file").click()
    assert saving.value.path().read_bytes() == LESSONS["01-spreading"].source

    words, first = band(learn), json.loads(OWN)["stages"][0]
    load(page, OWN)
    expect(words).to_contain_text(first["text"])
    load(page, OWN[:200])
    expect(page.get_by_test_id("stAlert")).to_contain_text("damaged at line")
    expect(words).to_contain_text(f"{first['note']} {first['text']}")
    page.keyboard.press("Escape")
    learn.press("Next")
    learn.press("$dogs$")
    expect(words).to_contain_text("The answer: **cats**")
    expect(page.locator("img[src='x'], .lesson :is(em, code, math)")).to_have_count(0)


def test_a_second_lesson_is_begun_beside_a_draft(learn, page):
    first, second = LESSONS["01-spreading"], LESSONS["04a-torn-hub"]
    side = page.get_by_test_id("stSidebar")
    for lesson in (first, second):
        page.get_by_role("link", name="Learn").click()
        choose_lesson(page, lesson.title)
        expect(band(learn)).to_contain_text(lesson.stages[0].text)
        page.get_by_role("button", name="Lesson file").click()
        page.get_by_role("button", name="Edit a copy in Explore").click()
        expect(side.get_by_label("Title", exact=True)).to_have_value(lesson.title)
    side.get_by_role("button", name="New lesson").click()
    expect(side.get_by_role("button", name="Back to “")).to_have_count(2)
    side.get_by_role("button", name=first.title).click()
    expect(side.get_by_role("textbox", name="Words", exact=True)).to_have_value(first.stages[0].text)
