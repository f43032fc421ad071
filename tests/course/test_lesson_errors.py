import pytest

from taco_lib.core.errors import InputError
from tests.course.samples import GRAPH, QUESTION, SEEDS, STEPS, lesson

FORGIVEN_IN_VERSION_1 = [
    ({"graph": GRAPH | {"seed": {}}}, "\"graph\" has the unknown key 'seed'"),
    ({"graph": GRAPH | {"view": {"select": "a"}}}, "unknown key 'select'"),
    ({"graph": {"vertices": [{"name": "a", "lable": "+"}]}}, "vertex 'a' has the unknown key 'lable'"),
    ({"named": ["a", "B"]}, "'B', which is not a vertex"),
    ({"step": STEPS + 1}, f"is {STEPS + 1}, but the run ends at step {STEPS}"),
    ({"question": QUESTION | {"reveal": {"step": 50}}}, "is 50, but the run ends"),
    ({"seeds": SEEDS | {"a": "-"}}, "'-' makes a class of its own beside '−'. Their dashes differ"),
    ({"graph": "figure1", "seeds": {"A": "+", "C": "-"}}, "Their dashes differ"),
    ({"seeds": {"p": "cats", "n": "Cats"}}, "'Cats' makes a class of its own beside 'cats'|'cats' makes a class"),
]
REFUSED = [
    ({"selected": "B"}, "'B' is selected or pinned, but is not a vertex"),
    ({"seeds": {"q": "+"}}, "'q'"),
    ({"graph": "figure 1"}, "no example 'figure 1'"),
    ({"methods": [{"name": "tako"}, {"name": "lp"}]}, "tako"),
    ({"methods": [{"name": "taco", "betta": 1}, {"name": "lp"}]}, "betta"),
    ({"focus": "-"}, "one of the classes"),
    ({"cues": ["arrow"]}, "'arrow'.* arrows"),
    ({"opens": "pseudocode"}, "'pseudocode'.* step by step"),
    ({"question": QUESTION | {"answer": "-"}}, 'not one of the "choices"'),
    ({"question": QUESTION | {"answer": 1}}, 'has no "choices"'),
    ({"question": QUESTION | {"within": 1}}, '"within" goes with'),
    ({"question": {"ask": "?", "explanation": ".", "answer": 1, "within": -1}}, "at least 0"),
]


@pytest.mark.parametrize(("stage", "message"), FORGIVEN_IN_VERSION_1 + REFUSED)
def test_a_mistake_is_refused_with_its_stage(stage, message):
    with pytest.raises(InputError, match=f"Stage 2: .*({message})"):
        lesson({}, stage)


@pytest.mark.parametrize("stage", [stage for stage, _ in FORGIVEN_IN_VERSION_1])
def test_a_file_of_version_1_opens_with_them(stage):
    assert len(lesson({}, stage, {}, version=1).stages) == 3
    with pytest.raises(InputError, match="Stage 2: "):
        lesson({}, stage, version=2)


@pytest.mark.parametrize(
    "stage",
    [
        {"step": STEPS},
        {"graph": GRAPH | {"classes": ["a-b", "A-B"], "seeds": {"p": "a-b", "n": "A-B"}}},
        {"graph": GRAPH | {"seeds": {"p": "+", "n": "-"}}},
    ],
)
def test_what_is_meant_is_no_mistake(stage):
    assert len(lesson({}, stage).stages) == 2


def test_a_number_question():
    question = lesson({"question": {"ask": "?", "explanation": ".", "answer": 0.1, "within": 0.02}}).stages[0].question
    assert (question.choices, question.answer, question.within) == ((), "0.1", 0.02)
