"""An exercise as a lesson's question. tests/browser/test_exercise.py has its marking."""

from dataclasses import replace

import pytest

from taco_lib.core.errors import InputError
from taco_lib.lessons.draft import Draft
from taco_lib.project.model import View
from tests.course.samples import QUESTION, STEPS, lesson, small_project

ASKED = {"exercise": "left", "selected": "b", "step": 2}


def test_a_view_becomes_an_exercise_with_no_typing_and_can_be_edited_again():
    draft = Draft.of(replace(small_project(), view=View(step=3, selected="b")))
    draft.stage.kind = "left"
    (again := Draft()).add_lesson(draft.lesson())
    for [stage] in (draft.lesson().stages, again.lesson().stages):
        revealed = stage.question.revealed
        assert (stage.question.exercise, stage.project.steps, stage.project.view.selected) == (0, 3, "b")
        assert (revealed.steps, revealed.view.step) == (STEPS, 3)


def test_an_exercise_of_the_right_panel_shows_that_panel():
    [stage] = lesson(ASKED | {"exercise": "right", "methods": [{"name": "lp"}, {"name": "mad"}], "cues": []}).stages
    assert "MAD's update at step 2" in stage.question.ask
    assert stage.staging.cues == ("second panel", "arrows")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"selected": None}, "a selected vertex"),
        ({"step": 0}, "a step after 0"),
        ({"exercise": "right"}, "for TACO and MAD"),
        ({"exercise": "TACO"}, '"left" or "right"'),
        ({"question": QUESTION}, 'the place of "question"'),
        ({"methods": [{"name": "taco", "full": True}, {"name": "lp"}]}, "full covariance"),
        ({"graph": {"edges": [["b", leaf] for leaf in "cdefghi"], "seeds": {"c": "x"}}}, "has 7 neighbours"),
    ],
)
def test_what_cannot_be_worked_by_hand_is_refused(change, said):
    with pytest.raises(InputError, match=f"Stage 1: .*{said}"):
        lesson(ASKED | change)
