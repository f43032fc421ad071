"""The formats that came after 7159e9a: versions 2 and 3 of the project file, and the work that browsers keep."""

import base64
import json
from pathlib import Path

import pytest

from taco_lib.lessons.lesson_file import Staging, read_lesson
from taco_lib.project.edits import apply
from taco_lib.project.model import job_of
from taco_lib.session.session import Session
from taco_lib.storage.project_file import read_project, write_project

LATER = Path(__file__).parent / "later"


@pytest.mark.parametrize("name", ["project-table.json", "project-audit.json"])
def test_a_project_with_a_table_opens_with_every_key(name):
    data = (LATER / name).read_bytes()
    assert json.loads(write_project(read_project(data))) == json.loads(data)


def test_a_table_opens_with_its_kinds_of_cell_and_its_way_of_writing_labels():
    project = read_project(data := (LATER / "project-typed-table.json").read_bytes())
    assert project.seeds == {"1": ("fruit", "red"), "3": ("cars",)}
    assert job_of(project).loaded.table.kinds == {3: ["n0%", "n0%", "dyyyy-mm-dd"]}
    assert json.loads(write_project(project))["table"] == json.loads(data)["table"]


def test_the_kept_edits_of_an_audit_and_of_classes_apply():
    project = read_project((LATER / "project-table.json").read_bytes())
    for edit in json.loads((LATER / "edits-audit.json").read_bytes()):
        project = apply(project, edit)
    saved = read_project((LATER / "project-audit.json").read_bytes())
    for field in ("classes", "seeds", "audit", "keywords", "keys", "blank_unlike"):
        assert getattr(project, field) == getattr(saved, field)


def test_packed_edges_open():
    graph = read_project((LATER / "project-packed.json").read_bytes()).graph
    assert (graph.names, graph.adjacency.toarray().tolist()) == (list("abc"), [[0, 2.5, 0], [2.5, 0, 1], [0, 1, 0]])


def test_kept_work_with_every_kind_of_edit_opens():
    kept = json.loads((LATER / "kept-work.json").read_bytes())
    records = {key: memoryview(base64.b64decode(record)) for key, record in kept["records"].items()}
    session = Session.restore(json.dumps(kept["document"]).encode(), records)

    drawn, texts = session.explore.project, session.texts.project
    assert (drawn.graph.names, drawn.seeds, drawn.positions[0].tolist()) == (["a", "é", "c"], {"a": "cats"}, [5, 6])
    assert drawn.graph.adjacency[0, 1] == 2.5
    assert (texts.seeds, texts.job.skipped) == ({"1": ("fruit", "red"), "4": ("cars", "quick")}, {"2"})
    assert (texts.steps, texts.rule, texts.methods[1].name) == (5, "argmax", "lp")
    session.texts.redo()
    assert list(session.texts.project.seeds) == ["4"]
    assert session.tables[0].texts().texts == texts.texts and session.course.place.guesses == {0: "Both"}
    assert len(session.experiments[0].job.checkpoint) == 2


def test_a_lesson_opens_with_its_staging_its_markup_and_its_number():
    lesson = read_lesson((LATER / "lesson-staged.json").read_bytes())
    first, asked = lesson.stages
    assert lesson.words(first.text) == ["A ", ["em", {}, ["torn"]], " hub."]
    assert (first.staging, asked.staging) == (
        Staging(("size", "arrows"), "parameters", True),
        Staging(("size", "arrows")),
    )
    assert (asked.question.answer, asked.question.within) == ("19", 1.5)
    assert asked.question.staging == Staging(("second panel",), "trust")
    assert (asked.project.steps, asked.question.revealed.methods[0].beta) == (3, 0.1)
