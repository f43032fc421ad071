"""Work it out. The student here calculates by equations 12 and 13, or MAD's update, from the givens as shown."""

import re
from collections import Counter
from dataclasses import replace
from math import sqrt
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import taco_lib as tl
from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.player.inspector import course
from taco_lib.player.mathml import Typesetter
from taco_lib.player.packing import short_numbers
from taco_lib.player.site.publish import lesson_page
from taco_lib.project.model import View
from taco_lib.storage.link import LINK_PARAMETER, write_link
from tests.browser.player import Player
from tests.browser.test_learn import NOTE_CANVAS_TEXT
from tests.course.samples import small_project

MARKING = (Path(tl.__file__).parent / "player" / "js" / "exercise" / "marking.js").read_text(encoding="utf-8")
MARK = """async ([source, tries]) => {
  const { hintFor } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  return tries.map(([typed, blank]) => hintFor(typed, blank));
}"""
# Each slip, the part in which it is made, and a word of its hint.
SLIPS = [
    ("no square", "D", "Square each"),
    ("no weight", "D", "weight w"),
    ("no seed", "D", "seed"),
    ("no root", "new σ", "root"),
    ("no weight", "k", "weight w"),
    ("new σ", "k", "old σ"),
    ("one end", "k", "Both ends"),
    ("no μ2", "k", "μ2"),
    ("no seed", "score", "seed"),
    ("no division", "score", "Divide"),
    ("no μ3", "score", "μ3"),
]


def by_hand(own, columns, seed, slip=None, digits=17):
    """Each part's numbers, each rounded to `digits` before the next part uses it."""

    def kept(*values):
        return [float(f"{value:.{digits}g}") for value in values]

    scores = columns.get("μ") or columns["F"]
    edges = range(len(scores) - seed)
    w = [1 if slip == "no weight" else weight for weight in columns["w"]]
    y, delta, done = scores[-1], seed and slip != "no seed", {}
    if "σ" in own:
        mu, alpha, beta, power = own["μ"], own["α"], own["β"], 1 if slip == "no square" else 2
        done["D"] = kept(sum(w[j] * abs(mu - scores[j]) ** power for j in edges) + delta * abs(mu - y) ** power)
        inside = beta**2 + 2 * alpha * done["D"][0]
        done["new σ"] = kept(beta / (2 * alpha) + (inside if slip == "no root" else sqrt(inside)) / (2 * alpha))
        trust = 1 / (done["new σ"][0] if slip == "new σ" else own["σ"])
        k = [w[j] * (trust * (slip != "one end") + 1 / columns["σ"][j]) for j in edges]
        p, rest = trust + 1 / columns["σ"][-1], 0
    else:
        mu2 = 1 if slip == "no μ2" else own["μ2"]
        k = [mu2 * w[j] * (own["cont"] * (slip != "one end") + columns["cont"][j]) for j in edges]
        p, rest = seed and own["μ1"] * own["inj"], own["μ3"] * (slip != "no μ3")
    k = done["k"] = kept(*k, *[p] * seed)
    heard, total = sum(k[j] * scores[j] for j in edges) + delta * k[-1] * y, sum(k[j] for j in edges) + delta * k[-1]
    return done | {"score": kept(heard if slip == "no division" else heard / (total + rest))}


def random_exercises():
    """With whether the vertex is a seed, and the run's score."""
    random = np.random.default_rng(20)
    for _ in range(40):
        ends = {(a, int(random.integers(a))) for a in range(1, 7) for _ in range(3)}
        graph = tl.Graph.from_edges([(f"v{a}", f"v{b}", random.choice([1, random.uniform(0.1, 4)])) for a, b in ends])
        a, b, c = (10 ** random.uniform(-2, 1, 3)).tolist()
        taco = tl.Taco(alpha=a, beta=b, gamma=c, cpn=random.random() < 0.5, hold_sigma=random.random() < 0.15)
        for method in (taco, tl.Mad(mu1=a, mu2=b, mu3=c)):
            trace = tl.propagate(graph, {"v0": "a", "v3": "b", "v6": "a"}, method, steps=40)
            for row, name in enumerate(graph.names):
                step = min(int(random.choice([1, 2, 3, 5, 40])), trace.steps)
                found = course(trace, row, "a", [step], Typesetter())
                sent = short_numbers(found) if row % 2 else found  # as on a site
                yield sent["pages"][step]["exercise"], name in ("v0", "v3", "v6"), found["scores"][step]


def test_right_working_is_marked_right_and_a_slip_gets_its_hint(page):
    right, slipped = [], []
    for exercise, seed, score in random_exercises():
        givens = exercise["own"], exercise["columns"], seed
        parts = {part["name"]: part["blanks"] for part in exercise["parts"][:-1]}
        parts["score"] = exercise["parts"][-1]["blanks"]
        exact = by_hand(*givens)
        assert exact["score"][0] == pytest.approx(score, rel=0.003)
        for digits in (3, 4, 17):
            done = by_hand(*givens, digits=digits)
            right += [each for name, blanks in parts.items() for each in zip(done[name], blanks, strict=True)]
        for slip, name, word in SLIPS:
            if name in parts and (slip != "new σ" or "D" in parts):
                for typed, good, blank in zip(by_hand(*givens, slip)[name], exact[name], parts[name], strict=True):
                    # One that three digits cannot tell from the answer is no slip to see.
                    if abs(typed - good) > 0.006 * good and typed != pytest.approx(blank["right"][0], rel=0.006):
                        slipped.append(((typed, blank), (slip, name, word)))

    assert set(page.evaluate(MARK, [MARKING, [list(each) for each in right]])) == {""}
    hints = page.evaluate(MARK, [MARKING, [list(attempt) for attempt, _ in slipped]])
    assert [each for each, hint in zip(slipped, hints, strict=True) if not hint] == []
    made = Counter(kind for _, kind in slipped)
    named = Counter(kind for (_, kind), hint in zip(slipped, hints, strict=True) if kind[2] in hint)
    # Two slips can give one number, and then only one of them is named.
    assert {kind: named[kind] / made[kind] for kind in SLIPS if named[kind] < 0.7 * made[kind] or made[kind] < 20} == {}


class Sheet:
    """The exercise on the screen."""

    def __init__(self, player):
        self.player, self.region = player, player.root.get_by_role("region", name="Exercise")
        expect(self.region.locator("input").first).to_be_visible()
        said = self.region.locator("p").first.inner_text()
        own = {name: float(value) for name, value in re.findall(r"(\w+)\s=\s([\d.]*\d)", said)}
        heads, *rows = (row.locator("th, td").all_inner_texts()[1:] for row in self.region.locator("tr").all())
        columns = {head[:-1]: [float(row[i]) for row in rows if row[i]] for i, head in enumerate(heads)}
        self.givens = own, columns, "own label" in said

    def answer(self, part, slip=None):
        """By keyboard, from the blank that has the focus."""
        first, *others = by_hand(*self.givens, slip, 3)[part]
        keyboard = self.player.page.keyboard
        expect(self.region.locator("input").first).to_be_focused()
        keyboard.type(str(first))
        for value in others:
            keyboard.press("Tab")
            keyboard.type(str(value))
        keyboard.press("Enter")
        self.player.settle()

    def drawn(self, panel=0):
        return self.player.settle().root.locator(".frame canvas").nth(panel).evaluate("canvas => canvas.written")


def test_the_picture_follows_the_working_and_a_teacher_asks_it_in_two_clicks(page, server):
    project = small_project()
    project = replace(project, methods=(project.methods[0], tl.Mad()), view=View(step=4, selected="b"))
    page.add_init_script(NOTE_CANVAS_TEXT)
    page.goto(f"{server}?{LINK_PARAMETER}={write_link(project)}")
    player = Player(page).settle()
    player.press("Work it out")
    sheet, callout = Sheet(player), player.root.locator(".callout").first
    weights, bare = [f"{k:.3g}" for k in by_hand(*sheet.givens)["k"]], [sheet.drawn(0), sheet.drawn(1)]
    assert not any("%" in text or text in weights for text in bare[0])
    expect(player.explanation(0)).to_be_hidden()

    sheet.region.locator("input").click()
    sheet.answer("D", "no square")
    expect(sheet.region.get_by_role("status")).to_have_text("D: Square each difference.")
    assert sheet.drawn() == bare[0]
    sheet.answer("D")
    assert sheet.drawn() != bare[0]
    sheet.answer("new σ")
    sheet.answer("k", "new σ")
    expect(sheet.region.get_by_role("status")).to_contain_text("Use the old σ")
    assert not set(weights) & set(sheet.drawn())
    sheet.answer("k")
    assert set(weights) <= set(sheet.drawn()) and sheet.drawn(1) == bare[1]
    expect(callout).not_to_contain_text("calls b")
    sheet.answer("score")
    expect(sheet.region).to_contain_text("Worked out after 2 wrong tries.")
    expect(callout).to_contain_text("calls b")

    sheet.region.get_by_role("button", name="MAD").click()
    expect(sheet.region).to_contain_text("cont")
    sheet = Sheet(player)
    player.press("Show me")
    sheet.answer("score")
    expect(sheet.region).to_contain_text("Done with help for k.")

    player.open_sidebar()
    side = page.get_by_test_id("stSidebar")
    side.get_by_role("button", name="Add this view as a stage").click()
    side.get_by_text("Work it out, right panel").click()
    expect(side).to_contain_text("Students work out the update of b")
    side.get_by_role("button", name="Try or download").click()
    page.get_by_role("button", name="Try it in Learn").click()
    expect(player.root.locator(".lesson")).to_contain_text("Work out MAD's update at step 4")
    asked = Sheet(player)
    assert asked.givens == sheet.givens
    asked.region.locator("input").first.click()
    for part in ("k", "score"):
        asked.answer(part)
    expect(player.root.locator(".lesson")).to_contain_text("Worked out at the first try.")


def test_a_hub_has_no_exercise_and_play_leaves_one(explore):
    explore.find("C")
    explore.settle().press("Work it out")
    region = explore.root.get_by_role("region", name="Exercise")
    expect(region).to_have_text("This vertex has 24 neighbours. To work by hand, choose one with 1 to 6.")
    expect(explore.caption).not_to_contain_text("under way")
    explore.find("B")
    expect(region.get_by_label("D =")).to_be_visible()
    expect(explore.caption).to_contain_text("under way")
    expect(explore.root.locator(".lane")).to_have_count(0)
    explore.press("Play")
    expect(region).to_be_hidden()
    expect(explore.root.locator(".lane")).to_have_count(2)


@pytest.mark.parametrize("page", [{"viewport": {"width": 390, "height": 780}}], indirect=True)
def test_a_lesson_in_one_page_keeps_the_answer_back_and_counts_the_exercise(page, tmp_path):
    lesson = lesson_at(lesson_files()["02-sigma"])
    (path := tmp_path / "sigma.html").write_text(lesson_page("sigma", lesson), encoding="utf-8")
    page.goto(f"{path.as_uri()}#sigma/{len(lesson.stages)}")
    player = Player(page).settle()
    for key in ("Escape", "]", "Home", " "):
        player.root.press(key)
    expect(player.root.locator(".inspector .bar")).to_contain_text("Q at step 4")
    expect(player.root.get_by_role("button", name="Score")).to_be_hidden()
    sheet = Sheet(player)
    sheet.region.locator("input").focus()
    sheet.answer("D", "no square")
    for part in ("D", "new σ", "k", "score"):
        sheet.answer(part)
    with page.expect_download() as saving:
        player.press("My answers")
    answers = saving.value.path().read_text(encoding="utf-8")
    assert "1 of 3 right" in answers and "My answer: Worked out after 1 wrong try. (right)" in answers
    player.press("Ask again")
    expect(sheet.region.get_by_label("D =")).to_have_value("")
