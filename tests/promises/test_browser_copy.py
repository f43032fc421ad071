"""The work that a browser kept for a release opens whole."""

import base64
import json
from dataclasses import replace
from pathlib import Path

import pytest

import taco_lib as tl
from taco_lib.evaluation import Protocol
from taco_lib.project.edits import EDITS
from taco_lib.session.requests import SETTINGS
from taco_lib.session.session import Session
from taco_lib.storage.browser_copy import VERSION

KEPT = json.loads((Path(__file__).parent / "bf5bf5f" / "browser.json").read_bytes())
[WORK] = KEPT["works"]
RECORDS = {key: memoryview(base64.b64decode(record)) for key, record in KEPT["records"].items()}
OLD_TACO = tl.Taco(beta=0.001)


@pytest.fixture(params=["as it was kept", "kept again"])
def session(request):
    session = Session.restore(WORK["copy"]["document"].encode(), RECORDS)
    if request.param == "kept again":
        document, records = session.save()
        assert json.loads(document)["version"] == VERSION
        session = Session.restore(document, records)
    return session


def test_the_drawing_and_its_undo(session):
    project, graph = session.explore.project, session.explore.project.graph
    assert (graph.names, project.positions[-1].tolist()) == (["a", "b", "c", "d", "é", "g"], [7, 8])
    assert (graph.adjacency[0, 5], graph.adjacency.nnz, project.texts[0]) == (2.5, 12, "my cat purrs")
    assert project.seeds == {"a": "pets", "d": "money", "g": "fowl"}
    left = replace(OLD_TACO, alpha=2, solver="alternating")
    assert (project.methods, project.steps, project.rule) == ((left, replace(left, gamma=3)), 9, "balance")
    session.explore.redo()
    assert session.explore.project.seeds == {"b": "pets", "é": "money"}
    for _ in range(13):
        session.explore.undo()
    assert (session.explore.project.title, session.explore.opening.example) == ("Figure 1", "figure1")


def test_the_table_with_its_audit_and_the_edits_that_were_not_acknowledged(session):
    project = session.texts.project
    seeds = {"1": "fruit", "2": "fruit", "5": "vehicles", "7": "vehicles", "9": "weather"}
    assert (project.classes, project.seeds) == (("vehicles", "fruit", "weather"), seeds)
    assert (project.job.audit, project.job.skipped) == ({"10": "weather", "11": "weather"}, {"4"})
    assert project.job.keywords == {"weather": "sky sun", "vehicles": "road"}
    assert (project.job.keys, project.job.blank_unlike) == ({"vehicles": "1", "fruit": "2", "weather": "3"}, True)
    assert project.methods == (OLD_TACO, tl.Mad())
    assert session.upload("texts").texts().texts == project.texts and project.texts[11] == "sun after rain"

    for edit in WORK["edits"]:
        kind, values = edit["kind"], edit["values"]
        assert edit["opening"] == session.texts.opening_id
        if kind == "undo":
            session.texts.undo(*values)
        else:
            made = SETTINGS[kind](session.texts, *values) if kind in SETTINGS else [kind, *values]
            session.texts.edit(made, edit["step"])
    later = session.texts.project
    assert (later.seeds, later.job.audit) == (seeds | {"3": "fruit", "4": "fruit"}, project.job.audit)
    assert later.methods[0] == replace(OLD_TACO, alpha=5)


def test_every_edit_of_the_release_is_in_it_and_is_still_known(session):
    steps = [*session.explore.history.steps, *session.texts.history.steps]
    names = {edit[0] for step in steps for edit in step.edits}
    assert len(names) == 14 and names <= EDITS.keys()  # Of its 18, the five that drew are now one.


def test_the_lesson_that_was_read_and_the_one_that_was_written(session):
    session.course.offer({})
    assert (session.course.place.at, session.course.place.guesses) == (1, {1: "$dogs$"})
    assert session.course.project.methods[1] == replace(OLD_TACO, gamma=0.5)
    session.draft.undelete()
    first, second, third = session.draft.lesson().stages
    assert [first.text, second.text, third.text] == ["First words.", "Second words.", "Gone."]
    assert (second.question.ask, second.question.answer, second.question.within) == ("How many?", "3", 0.5)
    assert (first.project.methods, first.project.seeds["g"]) == (session.explore.project.methods, "fowl")


def test_the_experiment_has_its_protocol_and_its_results(session):
    [experiment] = session.experiments
    wanted = Protocol(seeds_per_run=4, curve=(2, 8), tune_by="none", ks=(25,), features="tfidf", stop_below=0)
    assert experiment.protocol == replace(wanted, steps=10, mean_of_two=False, beta=0.001)
    assert session.settings == {"experiments.data": "Karate club", "experiments.preset": "product"}
    experiment.job.wait()
    means = {name: round(outcome.mean("m_acc"), 2) for name, outcome in experiment.job.results.main.items()}
    assert means == {"taco": 93.35, "mad": 89.0, "am": 73.68}
    assert len(experiment.job.checkpoint) == 180  # No run was made again.


def test_an_edit_that_left_beta_out_gets_the_old_one():
    document = json.loads(WORK["copy"]["document"])
    steps, at = document["explore"]
    steps[at]["lines"] = '["configure", {"left": {"name": "taco"}}]\n'
    assert Session.restore(json.dumps(document).encode(), RECORDS).explore.project.methods[0] == OLD_TACO


def test_an_upload_keeps_the_labels_that_would_now_be_taken_for_blanks():
    document = json.loads(WORK["copy"]["document"])
    [upload] = document["uploads"].values()
    upload["files"]["table"][1] = "text,label\nred apples,1\nfast cars,0\nrain today,-1\nsnow today,NA\n"
    session = Session.restore(json.dumps(document).encode(), RECORDS)
    assert session.upload("texts").texts().labels == ["1", "0", "-1", "NA"]
