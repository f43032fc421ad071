import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taco_lib.core.errors import InputError
from taco_lib.lessons.course import Course
from taco_lib.lessons.lesson_file import MAX_BYTES, read_lesson
from taco_lib.methods.taco import Taco
from taco_lib.project.model import View
from taco_lib.storage.examples import example

V1 = (Path(__file__).parents[1] / "promises" / "bf5bf5f" / "lesson-1.json").read_bytes()
QUESTION = {"ask": "?", "choices": ["a", "b"], "answer": "a", "explanation": "So."}


def with_stage(**stage):
    document = json.loads(V1)
    document["stages"][1:] = [{"text": "Words.", **stage}]
    return json.dumps(document).encode()


def test_version_1_and_what_stages_inherit():
    first, asked, reseeded, other = read_lesson(V1).stages
    assert (first.project.steps, first.project.view.step, first.project.note) == (8, 0, "A note with **a** and $x$.")
    assert first.project.methods[1].gamma == 0.5 and first.project.feature_source == "positions"
    assert asked.question.revealed.view == View(selected="b", pinned=("a",), focus="cats")
    assert reseeded.project.view == View(selected="b", pinned=("a",))
    assert reseeded.project.seeds == {"a": "dogs", "c": "cats"}
    assert (reseeded.project.methods, reseeded.project.steps) == (first.project.methods, 8)
    assert (reseeded.project.positions == first.project.positions).all()
    assert (other.project.methods, other.project.view) == ((Taco(beta=0.001), example("figure1").methods[1]), View())


def test_a_question_cannot_be_played_past_its_step():
    asked = read_lesson(V1).stages[1]
    assert (asked.project.steps, asked.question.revealed.steps) == (0, 8)
    assert asked.project.note == "What is *b*? **cats** · $dogs$"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_editors_encoding(encoding):
    assert read_lesson(V1.decode().replace("Pets", "Café").encode(encoding)).title.startswith("Café")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (V1[:200], "damaged at line"),
        (V1.replace(b'"version": 1', b'"version": 99'), "newer TACO Lab"),
        (V1.replace(b"lab lesson", b"lab project"), "not a lesson file"),
        (V1 + b" " * MAX_BYTES, "over 50 MB"),
        (b'{"version": 1, "title": "T", "stages": []}', 'no "stages"'),
        (b'{"version": 1, "title": "T", "stages": [{"text": "a"}]}', 'Stage 1: There is no "graph"'),
        (with_stage(graph="sample_data/figure1.json"), "Stage 2: There is no example"),
        (with_stage(graph=2), "Stage 2: .*the number of one of the 1 written out"),
        (with_stage(selcted="a"), "unknown key 'selcted'"),
        (with_stage(selected="z"), "'z' is selected"),
        (with_stage(focus="birds"), "cats, dogs"),
        (with_stage(seeds={"z": "cats"}), "not a vertex"),
        (with_stage(steps=10**6), "at most 500"),
        (with_stage(text="a" * 1001), "1,000 characters"),
        (with_stage(question=QUESTION | {"answer": "c"}), "not one of the"),
        (with_stage(question=QUESTION | {"choices": ["a", "a"]}), "different"),
        (with_stage(question=QUESTION | {"reveal": {"text": "a"}}), "unknown key 'text'"),
        (with_stage(question=QUESTION | {"hint": "a"}), "\"question\" has the unknown key 'hint'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_told_why(data, message):
    with pytest.raises(InputError, match=message):
        read_lesson(data)


SCALARS = st.none() | st.booleans() | st.integers(-1, 3) | st.sampled_from(["", "a", "name", "edges", "view", "pinned"])
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(SCALARS.map(str), inner), max_leaves=5)
KEYS = [
    "note",
    "text",
    "question",
    "graph",
    "methods",
    "seeds",
    "steps",
    "balance",
    "features",
    "step",
    "selected",
    "pinned",
    "focus",
    "view",
]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(KEYS), VALUES)
def test_any_value_is_read_or_refused(key, value):
    try:
        assert len(read_lesson(with_stage(**{key: value})).stages) == 2
    except InputError as error:
        assert str(error).startswith("Stage 2: ")


def test_a_course_reveals_before_it_moves_on_and_keeps_each_lessons_place():
    course, places = Course(), []
    course.offer({name: read_lesson(V1) for name in "ab"})
    for _ in range(5):
        places.append((course.place.at, course.asking))
        course.forward()
    assert places == [(0, False), (1, True), (1, False), (2, False), (3, False)]
    course.offer({name: read_lesson(V1) for name in "ab"})
    assert (course.chosen, course.following, course.places["a"].at) == ("b", None, 3)
    course.chosen = "a"
    for _ in range(3):
        course.back()
    assert (course.place.at, course.asking) == (1, True)


def test_going_back_or_to_any_stage_keeps_the_readers_answers():
    course = Course()
    course.offer({"a": read_lesson(V1)})
    course.go(1)
    course.guess(1, "$dogs$")
    course.go(99)
    assert course.finished
    for _ in range(5):
        course.back()
    assert (course.place.at, course.place.guesses) == (0, {1: "$dogs$"})
    course.forward()
    assert not course.asking
    course.ask_again()
    assert course.asking
