"""A session as the browser keeps it."""

import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import taco_lib as tl
from taco_lib.evaluation import Protocol, background
from taco_lib.evaluation.exports import to_json
from taco_lib.evaluation.workers import Workers
from taco_lib.files import File, read_table, texts_from
from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.project.model import LabellingJob, blank_project
from taco_lib.project.texts import labelled_table, table_project
from taco_lib.session import experiment, history
from taco_lib.session.session import Session
from taco_lib.session.uploads import Upload
from taco_lib.storage import project_file
from taco_lib.storage.examples import example
from taco_lib.storage.project_file import read_project, write_project
from tests.helpers import until

CSV = (
    "id,text,text,label\n01,red apples,=1,fruit|red\n02,green apples,é,\n03,red cars,,cars\n04,fast cars,x,\n".encode()
)
ACT = st.one_of(
    st.tuples(st.just("add_vertex"), st.sampled_from("abcdé"), st.floats(-9, 9), st.just(0)),
    st.tuples(st.just("set_seed"), st.sampled_from("abA"), st.sampled_from(["+", None])),
    st.tuples(st.just("configure"), st.builds(dict, steps=st.integers(1, 9))),
    st.sampled_from([("undo",), ("undo",), ("redo",), ("open", "figure1"), ("open", "two_hubs")]),
)


def reloaded(session):
    document, records = session.save()
    return Session.restore(document, {key: memoryview(bytes(record)) for key, record in records.items()})


def act(workspace, kind, *values):
    if kind == "open":
        workspace.open(example(*values), example=values[0])
    elif kind in ("undo", "redo"):
        getattr(workspace, kind)()
    else:
        with suppress(tl.InputError):  # Both sides are compared, so a refusal on one alone would show.
            workspace.edit([kind, *values])


@given(st.lists(ACT, max_size=25), st.lists(ACT, max_size=8))
def test_a_reload_at_any_moment_changes_nothing_that_follows(before, after):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "UNDO_STEPS", 4)
        session = Session()
        session.explore.open(blank_project())
        for each in before:
            act(session.explore, *each)
        ours, theirs = session.explore, reloaded(session).explore
        for each in [*after, *[("undo",)] * 9]:
            assert write_project(ours.project) == write_project(theirs.project)
            assert ours.opening.settings == theirs.opening.settings
            act(ours, *each), act(theirs, *each)


def with_table():
    session = Session()
    loaded = texts_from(read_table(CSV), text_column=["text", "text (2)"], label_column="label", multilabel=True)
    session.open(table_project(LabellingJob(loaded, 2, "tfidf"), "mine.csv"))
    for edit in (["label_rows", ["4"], ["Cars", "fast"]], ["label_rows", ["3"], []], ["skip_row", "2"]):
        session.texts.edit(edit)
    return session


def test_kept_edits_name_rows_and_hold_no_text():
    session = with_table()
    _, before = session.save()
    for edit in (["label_rows", ["1", "2"], ["x"]], ["audit_row", "3", ["x"]], ["merge_class", "x", "red"]):
        session.texts.edit(edit)
    assert session.texts.runs.audit.size == 1 and session.save()[1].keys() == before.keys()
    edits = b"".join(step.lines.data for step in session.texts.history.steps).decode()
    assert '["1", "2"]' in edits and "apples" not in edits


def test_a_table_comes_back_from_the_browser_and_from_a_file_with_all_its_work():
    session = with_table()
    project, table = session.texts.project, labelled_table(session.texts.project, session.texts.runs.answers)
    assert table.column("label") == ["fruit|red", "", "", "cars|fast"]
    from_file = Session()
    from_file.open(read_project(write_project(project)))
    for other in (reloaded(session), from_file):
        again = labelled_table(other.texts.project, other.texts.runs.answers)
        assert (again.header, again.columns) == (table.header, table.columns)
        assert write_project(other.texts.project) == write_project(project)
        assert other.tables[0].texts().texts == project.texts


def test_an_edit_adds_no_record_and_a_large_one_adds_only_its_own():
    session = with_table()
    before = set(session.save()[1])
    session.texts.edit(["label_rows", ["2"], ["fruit"]])
    assert set(session.save()[1]) == before
    session.texts.edit(["label_rows", ["2"] * 500, ["fruit"]])
    assert len(set(session.save()[1]) - before) == 1


def test_packed_edges_give_the_same_graph(monkeypatch):
    monkeypatch.setattr(project_file, "_MOST_LISTED_EDGES", 10)
    data = write_project(example("karate"), compress=True)
    assert "packed_edges" in project_file.project_to_json(example("karate"))
    assert np.array_equal(*(each.graph.adjacency.toarray() for each in (read_project(data), example("karate"))))
    with pytest.raises(tl.InputError, match="cut short"):
        read_project(data[:-20])


def test_uploads_choices_and_places_in_lessons_come_back():
    session = Session()
    session.put("texts", Upload().with_file("table", File(CSV.decode().encode("utf-16"), "mine.csv")))
    session.upload("texts").choose("text_column", ["text"])
    session.upload("texts").choose("label_column", "id")
    session.course.load_own(lesson_at(lesson_files()["03-figure-1"]))
    session.course.guess(0, "Both")
    again = reloaded(session)
    again.course.offer({})
    assert again.upload("texts").texts().labels == ["01", "02", "03", "04"]
    assert (again.course.place.guesses, again.course.lesson.title) == ({0: "Both"}, session.course.lesson.title)


def test_an_experiment_is_found_again_or_resumes_to_the_same_table(monkeypatch):
    monkeypatch.setattr(background, "_workers", lambda: Workers(1))
    session, protocol = Session(), Protocol(("taco",), tuning_draws=10, draws=3)
    session.start_experiment("Karate club", protocol.fitted(experiment.dataset("Karate club")))
    job = session.experiments[-1].job
    until(lambda: len(job.checkpoint))
    other_tab = reloaded(session).experiments[-1]
    assert other_tab.job is job
    other_tab.stop()
    session.save()
    assert (job.running or job.results) and not other_tab.job.running
    job.stop()
    document, records = session.save()
    job.start().wait()

    experiment._jobs.clear()  # as after a restart
    resumed = Session.restore(document, records).experiments[-1]
    assert resumed.job is not job and resumed.runs
    resumed.job.wait()
    assert to_json(resumed.job.results) == to_json(job.results)


@pytest.mark.parametrize(
    ("damage", "message"),
    [({"version": 3}, "newer TACO Lab"), ({"explore": {"steps": [], "at": 3}}, "damaged"), ({"texts": "?"}, "damaged")],
)
def test_work_that_cannot_be_opened_is_refused_with_its_cause(damage, message):
    with pytest.raises(tl.InputError, match=message):
        Session.restore(json.dumps(json.loads(Session().save()[0]) | damage).encode(), {})


@pytest.mark.parametrize("edit", [["drop_table"], ["add_vertex", "a"], ["add_vertex", 1, 2, 3], ["configure", []]])
def test_an_edit_that_does_not_fit_its_schema_is_refused(edit):
    session = Session()
    session.explore.open(blank_project())
    with pytest.raises(tl.InputError, match="could not be read"):
        session.explore.edit(edit)
    assert len(session.explore.history.steps) == 1
