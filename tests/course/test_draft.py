import json
from dataclasses import replace
from pathlib import Path

import pytest

from taco_lib.core.errors import InputError
from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.lessons.draft import Draft
from taco_lib.lessons.lesson_file import MAX_STAGES
from taco_lib.lessons.text_graphs import sample_texts
from taco_lib.player.findings import Findings
from taco_lib.player.tour import tour
from taco_lib.project.model import View, blank_project
from taco_lib.project.runs import run_project
from taco_lib.session.session import Session
from taco_lib.storage.project_file import write_project
from tests.course.samples import STEPS, small_project

LESSON_FILES = [*lesson_files().values(), Path(__file__).parents[1] / "promises" / "bf5bf5f" / "lesson-1.json"]
NUMBER = {"kind": "number", "ask": "How much?", "number": "0,25", "within": "0.01", "explanation": "So."}
CHOICE = {"kind": "choice", "ask": "Which?", "choices": " a\n\nb\na", "answer": "b", "explanation": "So."}


def draft_of(*stages, view=None):
    draft = Draft()
    for fields in stages:
        draft.add(replace(small_project(), view=view or View()))
        for name, value in ({"text": "Words."} | fields).items():
            setattr(draft.stage, name, value)
    return draft


def shown(stage):
    def picture(project):
        return json.loads(write_project(replace(project, note="")))

    asked = stage.question and replace(stage.question, revealed=picture(stage.question.revealed))
    return stage.text, stage.note, stage.staging, picture(stage.project), asked


def test_a_stage_shows_the_view_that_was_added():
    view = View(step=3, selected="a", pinned=("b",), focus="+", camera=(1.0, 2.0, 3.0, 4.0))
    [stage], project = draft_of({}, view=view).lesson().stages, small_project()
    assert (stage.project.view, stage.project.methods, stage.project.seeds) == (view, project.methods, project.seeds)
    assert stage.project.positions == pytest.approx(project.positions, abs=1e-3)


def test_a_question_holds_the_view_back_until_it_is_answered():
    number, choice = draft_of(NUMBER | {"ask_at": "1"}, CHOICE, view=View(step=3, selected="a")).lesson().stages
    assert (number.project.steps, number.project.view.selected) == (1, None)
    assert (number.question.revealed.steps, number.question.revealed.view) == (STEPS, View(step=3, selected="a"))
    assert (number.question.answer, number.question.within) == ("0.25", 0.01)
    assert (choice.question.choices, choice.question.answer) == (("a", "b"), "b")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": " "}, "“Words” is empty"),
        (NUMBER | {"number": "a half"}, "“Answer”"),
        (NUMBER | {"number": "nan"}, "“Answer”"),
        (NUMBER | {"number": "1,250"}, "decimals or thousands"),
        (NUMBER | {"within": "5%"}, "“Give or take”"),
        (NUMBER | {"ask_at": "-1"}, "whole number"),
        (NUMBER | {"ask_at": "40"}, f"“Ask at step” is 40, but the run ends at step {STEPS}"),
        (CHOICE | {"choices": "b"}, "Choices"),
        (CHOICE | {"choices": "a\nb\nc\nd\ne\nf"}, "Choices"),
        (CHOICE | {"choices": "b\n" + "c" * 81}, "Choices"),
        (CHOICE | {"answer": "c"}, "no Right answer"),
    ],
)
def test_what_is_lacking_is_named_as_the_app_names_it(fields, message):
    with pytest.raises(InputError, match=f"Stage 2: .*{message}"):
        draft_of({}, fields).lesson()


def test_moving_deleting_and_bringing_back():
    draft = draft_of(*({"text": text} for text in "abc"))
    draft.move(-1)
    draft.delete()
    assert [stage.text for stage in draft.stages] == ["a", "b"]
    draft.undelete()
    draft.move(-1)
    draft.move(-1)
    assert [stage.text for stage in draft.lesson().stages] == ["c", "a", "b"] and draft.at == 0


def test_an_empty_graph_and_a_stage_too_many_are_refused():
    draft = draft_of({})
    with pytest.raises(InputError, match="no graph"):
        draft.add(blank_project())
    draft.stages *= MAX_STAGES
    with pytest.raises(InputError, match=f"{MAX_STAGES} stages"):
        draft.add(small_project())


def test_marks_that_will_not_show_are_remarked_on():
    assert draft_of({"text": "$5 or $6"}).markup_remark() == ""
    draft = draft_of(CHOICE | {"choices": "*a*\nb"})
    assert "as typed" in draft.markup_remark()
    draft.markup = True
    assert draft.markup_remark() == ""
    draft.stage.note = r"$\nosuch$"
    assert "cannot be typeset" in draft.markup_remark()


def test_an_unfinished_draft_is_kept_with_the_work():
    session = Session(draft=draft_of(NUMBER, {"text": ""}))
    document, records = session.save()
    draft = Session.restore(document, {key: memoryview(bytes(each)) for key, each in records.items()}).draft
    draft.stage.text = session.draft.stage.text = "Now."
    assert draft.lesson().source == session.draft.lesson().source


@pytest.mark.parametrize("path", LESSON_FILES, ids=lambda path: path.stem)
def test_a_copy_of_a_lesson_is_the_same_lesson(path):
    draft, lesson = Draft(), lesson_at(path)
    draft.add_lesson(lesson)
    assert list(map(shown, draft.lesson().stages)) == list(map(shown, lesson.stages))


def test_the_vertex_that_a_question_holds_back_is_named_meanwhile():
    draft = draft_of(CHOICE, view=View(selected="b"))
    draft.add(replace(small_project(), view=View(selected="b"), named=("a",)))
    for name, value in ({"text": "Words."} | CHOICE).items():
        setattr(draft.stage, name, value)
    assert [stage.project.named for stage in draft.lesson().stages] == [None, ("a", "b")]


def test_a_new_view_for_the_answer_leaves_the_questions_own_picture():
    draft, lesson = Draft(), lesson_at(lesson_files()["04a-torn-hub"])
    draft.add_lesson(lesson)
    draft.at = 1
    assert lesson.stages[1].project.methods != lesson.stages[1].question.revealed.methods
    draft.retake(draft.stage.picture.project)
    assert shown(draft.lesson().stages[1]) == shown(lesson.stages[1])
    draft.retake(replace(draft.stage.asked.project, named=("X",)), asked=True)
    stage = draft.lesson().stages[1]
    assert stage.project.named == ("X",) != stage.question.revealed.named


def test_another_lesson_can_be_begun_and_the_first_is_kept():
    session = Session(draft=draft_of({"text": "First."}))
    session.write_lesson(Draft())
    session.write_lesson(draft_of({"text": "Second."}))
    session = Session.restore(*session.save())
    [first] = session.other_drafts
    session.write_lesson(first)
    assert [each.stage.text for each in (session.draft, *session.other_drafts)] == ["First.", "Second."]


def tour_of_the_sample():
    project = sample_texts()
    return project, Draft.of_tour(project, tour(Findings.of(run_project(project)), quoting=False))


def test_a_tour_holds_its_graph_once_and_its_words_are_true_of_the_lesson():
    project, draft = tour_of_the_sample()
    lesson = Session.restore(*Session(draft=draft).save()).draft.lesson()
    assert lesson.source.count(project.texts[0].encode()) == 1
    assert len({id(stage.project.graph) for stage in lesson.stages}) == 1
    again = tour(Findings.of(run_project(lesson.stages[0].project)), quoting=False)
    assert [(stage.text, stage.project.view.selected) for stage in lesson.stages] == again and len(again) > 2
    assert {stage.staging.opens for stage in lesson.stages} == {"findings"}
    assert not any(text[:20] in stage.text for text in project.texts for stage in lesson.stages)


def test_a_graph_is_written_once_whatever_comes_between_its_stages():
    _, draft = tour_of_the_sample()
    large = draft.stage.picture.project
    for project in (small_project(), replace(large, steps=3, seeds={"1": "travel"}), small_project()):
        draft.add(project)
        draft.stage.text = "More."
    lesson = draft.lesson()
    assert [stage["graph"] for stage in json.loads(lesson.source)["stages"]][-2:] == [1, 2]
    changed = lesson.stages[-2].project
    assert (changed.steps, changed.seeds, changed.texts) == (3, {"1": "travel"}, large.texts)
