"""The projects, links and lessons that users stored with a release open whole."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.lessons.lesson_file import Staging, read_lesson
from taco_lib.project.model import View
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import example
from taco_lib.storage.link import read_link
from taco_lib.storage.project_file import VERSION, read_project, write_project

HERE = Path(__file__).parent
OLD_TACO = tl.Taco(beta=0.001)
TABLE_NOTE = "Dots are rows, joined to those most like them; squares have given labels."


def stored(name):
    return (HERE / name).read_bytes()


def opened(name):
    return read_link(stored(name).decode().strip()) if name.endswith(".txt") else read_project(stored(name))


def holds(now, released):
    """Equal but for keys that were added."""
    if isinstance(released, dict):
        return all(holds(now[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(now) == len(released) and all(map(holds, now, released))
    return now == released


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("7159e9a/project.json", "7159e9a/project"),
        ("7159e9a/link.txt", "7159e9a/project"),
        ("bf5bf5f/project-1.json", "bf5bf5f/project-1"),
        ("bf5bf5f/link.txt", "bf5bf5f/project-1"),
        ("bf5bf5f/project-2-packed.json.gz", "bf5bf5f/project-1"),
    ],
)
def test_a_graph_opens_with_every_key_and_the_same_scores(name, plain):
    project = opened(name)
    assert holds(json.loads(write_project(project)), json.loads(stored(f"{plain}.json")) | {"version": VERSION})
    for trace, released in zip(run_project(project).traces, json.loads(stored(f"{plain}-scores.json")), strict=True):
        assert np.allclose(trace.scores[-1], released, atol=1e-6)


@pytest.mark.parametrize("name", ["bf5bf5f/project-2.json", "bf5bf5f/project-3.json"])
def test_a_table_is_written_again_with_every_key(name):
    released, again = json.loads(stored(name)), write_project(opened(name))
    released["table"]["label_columns"] = [released["table"].pop("label_column")]
    assert holds(json.loads(again), released | {"version": VERSION, "note": TABLE_NOTE})
    assert write_project(read_project(again)) == again


def test_version_2_opens_with_its_table_and_the_work_on_it():
    project = opened("bf5bf5f/project-2.json")
    assert project.seeds == {"1": "fruit", "2": "fruit", "5": "cars", "9": "weather"}
    assert (project.job.skipped, project.job.relabelled, project.job.k) == ({"4"}, {"2"}, 3)
    assert (project.methods, project.steps, project.rule) == ((OLD_TACO, tl.Mad()), 6, "balance")
    assert (project.texts[11], project.job.loaded.table.column("id")[0]) == ("sun after rain", "01")
    assert project.view == View(step=2, selected="3")


def test_a_table_of_numbers_is_read_as_it_was_then():
    project = opened("bf5bf5f/project-2-numbers.json")
    for each in (project, read_project(write_project(project))):
        assert each.job.loaded.numbers.tolist() == [[1.25, 0.5], [750, 1.25], [2.5, 2], [900, 1200.5]]
        assert each.seeds == {"1": "NA", "2": "-1", "3": "1"}


def test_version_3_opens_with_its_audit_its_keywords_and_its_kinds_of_cell():
    project = opened("bf5bf5f/project-3.json")
    job = project.job
    assert project.seeds == {"1": ("fruit", "red"), "5": ("vehicles", "red"), "9": ("weather",)}
    assert job.audit == {"7": ("vehicles",), "10": ("weather",), "2": ("fruit", "green")}
    assert (job.keywords, job.keys["vehicles"], job.blank_unlike) == ({"sky": "sun,snow"}, "1", True)
    assert job.loaded.table.kinds == {1: ["n0%"] * 12, 2: ["dyyyy-mm-dd"] * 12}
    assert job.loaded.seeds == {0: ("fruit", "red"), 4: ("cars", "red"), 8: ("weather",)}  # "?" is still a blank
    assert project.view == View(region=("3", "4"), alone=True, queue="audit", query="pear", partial=True)


def test_a_lesson_of_the_first_release_opens_with_its_words_question_and_settings():
    stages = read_lesson(data := stored("7159e9a/lesson.json")).stages
    assert [stage.text for stage in stages] == [stage["text"] for stage in json.loads(data)["stages"]]
    assert (stages[0].question.answer, stages[0].question.revealed.steps) == ("TACO only", 100)
    assert [stage.project.view.selected for stage in stages] == [None, None, "B", None, "B"]
    assert (stages[0].project.methods[0], stages[0].project.view.pinned) == (OLD_TACO, ())
    assert stages[-1].project.methods == (replace(OLD_TACO, hold_sigma=True), tl.Mad())


def test_a_lesson_of_version_1_keeps_the_beta_that_it_left_out():
    first, asked, _, last = read_lesson(stored("bf5bf5f/lesson-1.json")).stages
    assert first.project.methods == (tl.make_method("lp"), replace(OLD_TACO, gamma=0.5))
    assert (asked.question.choices, asked.question.answer) == (("**cats**", "$dogs$"), "**cats**")
    assert (last.project.methods, last.project.view) == ((OLD_TACO, example("figure1").methods[1]), View())


def test_a_lesson_from_the_writer_opens_with_its_staging_its_markup_and_both_kinds_of_question():
    lesson, graph = read_lesson(stored("bf5bf5f/lesson-2.json")), opened("bf5bf5f/project-1.json")
    first, choice, number = lesson.stages
    assert lesson.words(first.text) == ["A ", ["em", {}, ["first"]], " stage."]
    assert (first.note, first.staging) == ("A headline.", Staging(("size", "arrows"), "parameters", True))
    assert (choice.question.choices, choice.question.answer, choice.project.steps) == (("pets", "money"), "pets", 1)
    assert (number.question.answer, number.question.within, number.question.explanation) == ("3", 0.5, "Three.")
    for project in (first.project, number.question.revealed):
        assert write_project(replace(project, title=graph.title, note=graph.note, named=graph.named)) == write_project(
            graph
        )


def test_a_built_in_lesson_of_version_2_opens_with_the_example_as_it_is():
    first, *_ = stages = read_lesson(data := stored("bf5bf5f/lesson-2-built-in.json")).stages
    assert [stage.text for stage in stages] == [stage["text"] for stage in json.loads(data)["stages"]]
    assert first.project.methods == (tl.Taco(beta=0.1), tl.Mad(mu1=1, mu2=1, mu3=1))


@pytest.mark.parametrize("methods", [{}, {"methods": None}, {"methods": [{"name": "taco"}, {"name": "mad"}]}])
def test_a_missing_beta_was_a_number_and_is_now_chosen_from_the_graph(methods):
    graph = {"edges": [["a", "b"]], "seeds": {"a": "x"}}

    def project(version):
        return read_project(json.dumps({"version": version, **graph, **methods}).encode())

    def lesson(version, **stage):
        document = {"version": version, "title": "T", "stages": [{"text": "Words.", **stage}]}
        return read_lesson(json.dumps(document).encode()).pictures[-1]

    question = {"ask": "?", "answer": 1, "explanation": "So.", "reveal": methods}
    old = [project(1), project(2), project(3), lesson(3, graph={"version": 1, **graph, **methods})]
    for version in (1, 2):
        old += [lesson(version, graph=graph | methods), lesson(version, graph=graph, **methods)]
        old += [lesson(version, graph=graph, question=question)]
    assert {each.methods for each in old} == {(OLD_TACO, tl.Mad())}
    for new in (project(4), lesson(3, graph=graph, **methods)):
        assert new.methods[0] == tl.Taco().for_graph(new.graph) != OLD_TACO


def test_a_variant_of_taco_keeps_the_beta_that_it_inherited():
    tl.register(type("Mine", (tl.Taco,), {"name": "mine"}))
    document = {"version": 1, "edges": [["a", "b"]], "methods": [{"name": "mine"}, {"name": "mad"}]}
    assert [method.beta for method in read_project(json.dumps(document).encode()).methods] == [0.001, 2]
