"""The lessons' words against what their pictures show."""

import json
import re
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache
from typing import get_args

import numpy as np
import pytest

from taco_lib.core.graph import Graph
from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.lessons.lesson_file import VERSION, Cue, read_lesson
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import example
from taco_lib.storage.paths import APP_FOLDER
from tests.lessons.claims import ANSWER, CLAIMS, TAUGHT
from tests.lessons.reading import LEFT, RIGHT, NotShownError, figures_in, pictures_of

COUNTS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
COUNTS = {word: count for count, word in enumerate(COUNTS, 2)}
COUNT = re.compile(rf"\b(?:{'|'.join(COUNTS)})\b")
TWO_LINES = 280  # characters, in the band at 1366 px

each_lesson = pytest.mark.parametrize("name", lesson_files())


@cache
def pictures(name):
    return pictures_of(lesson_at(lesson_files()[name]))


def holds(phrase, measured):
    values = measured if isinstance(measured, tuple) else (measured,)
    truths = [value for value in values if isinstance(value, bool | np.bool_)]
    texts = [value for value in values if isinstance(value, str)]
    counts = [value for value in values if not isinstance(value, bool | np.bool_ | str)]
    spelt = [COUNTS[word] for word in COUNT.findall(phrase.lower())]
    return bool(values) and all(truths) and figures_in(" ".join(texts)) == figures_in(phrase) and counts == spelt


def unbacked(words, phrases):
    for phrase in phrases:
        words = words.replace(phrase, " ")
    return figures_in(words) + COUNT.findall(words.lower())


def test_the_checks_can_fail():
    assert holds("0.29 at three", ("0.29", 3, True))
    for measured in ["0.286", "0.29%", 0.29, ("0.29", False), True]:
        assert not holds("0.29", measured)
    assert unbacked("D3 has 20%, and C four of 0.5.", ["has 20%"]) == ["0.5", "four"]


def test_a_number_is_shown_only_with_its_cue_panel_and_tab():
    votes_alone, arrows, inspected = pictures("02-sigma")[0], *pictures("04a-torn-hub")[2:4]
    assert "55%" in arrows.figures() and "1.264" in inspected.figures() - arrows.figures()
    assert "42%" not in arrows.figures()  # MAD's, in the panel that is held back
    for read in (lambda: votes_alone.size(LEFT, "P"), lambda: inspected.facts(LEFT), lambda: arrows.arrows(RIGHT)):
        with pytest.raises(NotShownError):
            read()


def test_every_lesson_has_claims_and_is_of_todays_version():
    assert list(CLAIMS) == list(lesson_files())
    assert {json.loads(path.read_bytes())["version"] for path in lesson_files().values()} == {VERSION}


@each_lesson
def test_every_claim_is_made_and_true(name):
    false = [
        (phrase, measure(picture))
        for picture, claims in zip(pictures(name), CLAIMS[name], strict=True)
        for phrase, measure in claims.items()
        if phrase != ANSWER and not (phrase in picture.words and holds(phrase, measure(picture)))
    ]
    assert not false


@each_lesson
def test_every_figure_is_on_the_screen_and_backed_by_a_claim(name):
    for picture, claims in zip(pictures(name), CLAIMS[name], strict=True):
        assert set(figures_in(picture.words)) <= picture.figures(), picture.words
        assert not unbacked(picture.words, claims), picture.words
        assert len(picture.told) <= TWO_LINES


@each_lesson
def test_answers_are_right_and_play_does_not_give_them_away(name):
    assert any(picture.asking for picture in pictures(name))
    for picture, claims in zip(pictures(name), CLAIMS[name], strict=True):
        assert not any(panel["refusal"] for panel in picture.scene["panels"])
        if picture.question and picture.question.exercise is None and not picture.asking:
            assert claims[ANSWER](picture) == picture.question.answer
            asked = copy(picture.before)
            for step in range(asked.scene["lastStep"] + 1):
                asked.step = step
                with suppress(NotShownError):
                    assert claims[ANSWER](asked) is None, (asked.words, step)


def test_a_cue_is_shown_only_once_it_is_taught():
    known = set()
    for name in lesson_files():
        for picture in pictures(name):
            for cue in picture.cues - known:
                assert TAUGHT[cue] in picture.told, (name, cue)
            known |= picture.cues
    assert known == set(get_args(Cue))


def test_two_moons_has_one_edge_across_the_gap_which_causes_every_mistake():
    moons = example("two_moons")
    names, truth = moons.graph.names, moons.truth
    edges = [(names[a], names[b], weight) for a, b, weight in zip(*moons.graph.edges(), strict=True)]
    inside = [(a, b, weight) for a, b, weight in edges if truth[a] == truth[b]]

    def mistakes(graph):
        traces = run_project(replace(moons, graph=graph)).traces
        return [
            {got for name, got in zip(graph.names, each.labels(), strict=True) if got != truth[name]} for each in traces
        ]

    assert "One edge crosses the gap, and by it “lower” takes" in moons.note
    assert len(edges) - len(inside) == 1
    assert mistakes(moons.graph) == [{"lower"}, {"lower"}] and mistakes(Graph.from_edges(inside)) == [set(), set()]


def test_the_manuals_lesson_opens_and_is_right():
    manual = (APP_FOLDER / "docs" / "teaching.md").read_text(encoding="utf-8")
    _, revealed, swapped = pictures_of(read_lesson(re.search(r"```json(.*?)```", manual, re.DOTALL)[1].encode()))
    assert (revealed.label(LEFT, "b"), swapped.label(LEFT, "b")) == ("cats", "dogs")
    assert revealed.arrows(LEFT) == {"a": f"{float(revealed.question.answer):.0%}", "c": "25%"}
