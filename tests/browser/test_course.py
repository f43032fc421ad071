"""From a teacher's view on Explore to a student's phone, with no server in between."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import taco_lib as tl
from taco_lib.cli import main
from taco_lib.lessons.text_graphs import sample_texts
from taco_lib.player.findings import Findings
from taco_lib.player.tour import tour
from taco_lib.project.runs import run_project
from taco_lib.storage.link import LINK_PARAMETER, write_link
from tests.browser.player import Player
from tests.course.samples import EDGES, QUESTION, SEEDS, STEPS, lesson_file, small_project

TACO = tl.Taco(beta=0.1)
WORDS = r"Is *b* <img src=x> calm? See $\sigma_b$ in [the paper](https://example.org/taco)."


def library_scores(method, name, step=STEPS):
    trace = tl.propagate(graph := tl.Graph.from_edges(EDGES), SEEDS, method, steps=STEPS)
    return dict(zip(trace.classes, trace.scores[step, graph.index[name]].tolist(), strict=True))


def assert_numbers_are_the_librarys(player, method, name, step=STEPS):
    """Both scores, the sum of the table, and in that each neighbour's score of the step before."""
    expect(player.root.locator(".inspector .bar")).to_contain_text(f"{name} at step {step}")
    column, scores = player.settle().explanation(0), library_scores(method, name, step)
    for label, score in scores.items():
        expect(column).to_contain_text(re.compile(re.escape(f"μ({label}) = {score:.4g}") + r"(?!\d)"))
    leader = max(scores, key=scores.get)
    expect(column.locator("tfoot td")).to_have_text(f"{scores[leader]:.4g}")
    at = column.locator("thead th").all_inner_texts().index("score")
    rows = [row.locator("th, td").all_inner_texts() for row in column.locator("tbody tr").all()]
    neighbours = {other for *ends, _ in EDGES if name in ends for other in ends} - {name}
    assert {row[0]: row[at] for row in rows} == {
        other: f"{library_scores(method, other, step - 1)[leader]:.4g}" for other in neighbours
    }


def write_lesson(page, server, answer):
    page.goto(f"{server}?{LINK_PARAMETER}={write_link(small_project())}")
    player, side = Player(page).settle(), page.get_by_test_id("stSidebar")
    player.open_sidebar()

    def add_stage(number, words):
        side.get_by_role("button", name="Add this view as a stage").click()
        expect(side.get_by_role("combobox", name="Stage")).to_have_value(f"{number}. No words yet")
        side.get_by_label("Words", exact=True).fill(words)

    player.root.press("End")
    add_stage(1, "The end.")
    expect(side.get_by_role("combobox", name="Stage")).to_have_value("1. The end.")  # without leaving the field
    side.get_by_text("second panel").click()
    player.find("b")
    add_stage(2, WORDS)
    side.get_by_text("Maths, emphasis and links").click()
    side.get_by_text("Number", exact=True).click()
    for label, text in {"Ask": "μ(−) at b?", "Answer": answer, "Give or take": "0.01", "Explanation": "So."}.items():
        side.get_by_label(label, exact=True).fill(text)
    side.get_by_role("button", name="Earlier").click()
    expect(side.get_by_role("button", name="Earlier")).to_be_disabled()
    side.get_by_role("button", name="Try or download").click()
    with page.expect_download() as saving:
        page.get_by_role("dialog").get_by_role("button", name="Download the file").click()
    return saving.value


def test_a_lesson_made_in_the_app_is_taken_from_a_folder(page, server, tmp_path):
    answer = library_scores(TACO, "b")["−"]
    write_lesson(page, server, f"{answer:.3f}").save_as(tmp_path / "week1.json")
    assert main(["publish", str(tmp_path / "week1.json"), "-o", str(tmp_path / "site")]) == 0

    page.goto("about:blank")
    page.context.set_offline(True)
    asked_for = []
    page.on("request", lambda request: asked_for.append(request.url))
    page.set_viewport_size({"width": 390, "height": 780})
    page.goto(home := (tmp_path / "site" / "index.html").as_uri())
    player, words = Player(page).settle(), page.locator(".lesson .words")
    expect(page.get_by_text("Drawing needs the TACO Lab app")).to_be_visible()
    expect(words).to_contain_text("Is b <img src=x> calm?")
    expect(words.locator("em, math msub, a[href='https://example.org/taco']")).to_have_count(3)
    expect(player.root.locator(".inspector")).to_be_hidden()

    field = page.get_by_label("Your answer")
    field.fill("a half")
    field.press("Enter")
    assert "Type a number" in field.evaluate("field => field.validationMessage")
    field.fill(f"{answer + 0.005:.3f}".replace(".", ","))
    field.press("Enter")
    expect(words).to_contain_text("Right!")
    assert_numbers_are_the_librarys(player, TACO, "b")

    player.open("Parameters")
    slider = player.root.get_by_role("slider", name="β", exact=True)
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
    dragged = replace(TACO, beta=float(slider.get_attribute("aria-valuetext")))
    assert dragged.beta > TACO.beta
    assert_numbers_are_the_librarys(player, dragged, "b")
    player.root.press("ArrowLeft")
    expect(player.explanation(0)).to_contain_text(f"only at step {STEPS}")
    player.root.press("ArrowRight")
    player.explanation(0).get_by_role("button", name="c", exact=True).click()
    player.root.press("ArrowLeft")
    expect(player.explanation(0)).to_contain_text(f"{library_scores(dragged, 'c', STEPS - 1)['−']:.4g}")
    expect(player.explanation(0)).to_contain_text("no working for this vertex")
    player.press("Reset")
    assert_numbers_are_the_librarys(player, TACO, "c", STEPS - 1)
    player.press("Pseudocode")
    expect(player.explanation(0)).to_contain_text("Average the old scores")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    player.press("Next")
    expect(words).to_have_text("The end.")
    expect(player.root.locator(".panel:visible")).to_have_count(1)
    assert page.url == f"{home}#week1/2"
    page.reload()
    page.get_by_placeholder("Your name").fill("Zoë Ng")
    with page.expect_download() as saving:
        player.press("My answers")
    sheet = saving.value.path().read_text("utf-8-sig")
    assert (
        "answered by Zoë Ng\n1 of 1 right" in sheet
        and f"μ(−) at b?\nMy answer: {round(answer + 0.005, 3)} (right)" in sheet
    )
    assert asked_for and all(url.startswith(("file:", "data:", "blob:")) for url in asked_for)


@pytest.mark.parametrize("page", [{"offline": True}], indirect=True)
def test_addresses_the_embed_snippet_and_a_missing_part(page, tmp_path):
    quick = {"methods": [{"name": "lp"}] * 2, "cues": []}
    (tmp_path / "Übung.json").write_bytes(lesson_file(quick, {"question": QUESTION}))
    assert main(["publish", str(tmp_path / "Übung.json"), "-o", str(tmp_path / "site")]) == 0
    page.goto(f"{(home := (tmp_path / 'site' / 'index.html').as_uri())}#übung/3")
    expect(page.locator(".trouble")).to_contain_text("no such lesson or stage")
    page.goto(f"{home}#übung/2")
    expect(page.locator(".question")).to_contain_text("Which?")
    page.get_by_role("button", name="Link and embed").click()
    snippet = page.get_by_label("To embed it").input_value()

    (tmp_path / "course.html").write_text(snippet)
    page.goto((tmp_path / "course.html").as_uri())
    frame = page.frame_locator("iframe")
    frame.locator(".question").get_by_role("button", name="+").click()
    expect(frame.locator(".question")).to_contain_text("You said: +. The answer: −.")
    for name in ("Back", "Stage 2"):
        frame.get_by_role("button", name=name, exact=True).click()
        expect(frame.locator(".question")).to_have_count(int(name != "Back"))
    expect(frame.locator(".question")).to_contain_text("You said: +.")
    frame.get_by_role("button", name="Ask again").click()
    expect(frame.locator(".question").get_by_role("button", name="+")).to_be_enabled()
    expect(frame.locator("header.site")).to_have_count(0)

    (tmp_path / "site" / "taco-lab-data").rename(tmp_path / "elsewhere")
    page.goto(home)
    expect(page.locator(".trouble")).to_contain_text("copy the whole folder")


def test_the_samples_tour_becomes_a_lesson_to_download_edit_and_play(page, server, tmp_path):
    page.goto(f"{server}/texts")
    page.get_by_role("button", name="Try the sample").click()
    page.get_by_role("button", name="Tour", exact=True).click(timeout=90_000)
    story, dialog, words = page.locator(".story"), page.get_by_role("dialog"), page.locator(".lesson .words")
    found = Findings.of(run_project(sample_texts()))
    stages = len(tour(found))
    for number in range(1, stages):
        expect(story).to_contain_text(f"{number} of {stages}.")
        story.get_by_role("button", name="Next").click()
    expect(page.locator(".summary")).to_contain_text(found.summary)
    story.get_by_role("button", name="Save as a lesson").click()
    expect(dialog).to_contain_text("Both hold the lesson's texts in full.")
    with page.expect_download(timeout=90_000) as saving:
        dialog.get_by_role("button", name="Download as a page").click()
    saving.value.save_as(tmp_path / "tour.html")
    dialog.get_by_role("button", name="Edit it in Explore").click()
    side = page.get_by_test_id("stSidebar")
    expect(side.get_by_label("Words", exact=True)).to_have_value(re.compile("36 labels spread over 300 texts"))
    side.get_by_role("button", name="Try or download").click()
    dialog.get_by_role("button", name="Try it in Learn").click()

    for address in (None, (tmp_path / "tour.html").as_uri()):
        if address:
            page.goto(address)
        expect(words).to_contain_text("36 labels spread over 300 texts")
        page.get_by_role("button", name="Stage 2").click()
        expect(words).to_contain_text(re.compile("This text is a muted hub.*its neighbours disagree"))
        expect(story).to_contain_text("my cake recipe")
        expect(page.locator(".player")).to_have_class(re.compile("close-up"))
