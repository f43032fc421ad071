"""Project files and links: they restore everything, and nothing in them is trusted."""

import base64
import json
import zlib
from collections import Counter
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import taco_lib as tl
from taco_lib.methods import METHODS
from taco_lib.player.scene import build_scene
from taco_lib.player.wire import encode
from taco_lib.project.edits import apply
from taco_lib.project.generators import grid
from taco_lib.project.model import Project, View, blank_project, colour_numbers
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import EXAMPLES, example
from taco_lib.storage.link import read_link, write_link
from taco_lib.storage.project_file import SavedView, read_project, write_project

VERSION_1 = (Path(__file__).parents[1] / "promises" / "7159e9a" / "project-by-hand.json").read_bytes()


def changed(**keys):
    return json.dumps(json.loads(VERSION_1) | keys).encode()


def test_a_version_1_file_opens_whole():
    project = read_project(VERSION_1)
    assert project.graph.names == ["a", "é", "01", "alone"]
    assert project.graph.adjacency.toarray()[:3, :3].tolist() == [[0, 1, 0], [1, 0, 2.5], [0, 2.5, 0]]
    assert project.positions.tolist() == [[0, 0], [10, -5.5], [20, 0], [30, 30]]
    assert project.texts == ["cats purr", "cats and dogs", "dogs bark", ""]
    assert (project.title, project.note, project.named) == ("Pets", "Watch é.", ("é",))
    assert project.classes == ("dogs", "cats", "unused")
    assert (project.seeds, project.truth) == ({"a": "cats", "01": "dogs"}, {"é": "dogs"})
    assert project.methods == (tl.Taco(2, 0.5, 3, True, False, False), tl.Mad(2, 1, 0.5, False, 3, "orbach"))
    assert (project.steps, project.rule, project.feature_source) == (12, "balance", "paper")
    assert project.view == View(7, "é", ("a",), ("a", "01"), "cats", None, (10, 0, 40, 30))
    assert project.graph.features.vectors.tolist() == [[1, 0], [0.5, 0.5], [0, 1], [0, 0]]
    assert project.graph.features.counts.toarray().tolist() == [[1, 0], [1, 1], [0, 2], [0, 0]]


@pytest.mark.parametrize("project", [*map(example, EXAMPLES), read_project(VERSION_1), blank_project()])
def test_a_file_and_a_link_give_back_the_same_picture(project):
    for copy in (read_project(write_project(project)), read_link(write_link(project))):
        assert write_project(copy) == write_project(project)
        assert encode(build_scene(run_project(copy))) == encode(build_scene(run_project(project)))


def test_features_are_kept_for_a_method_that_learns_from_them():
    graph = tl.text_graph(["cats purr", "cats nap", "dogs bark", "dogs dig"])
    graph = replace(graph, names=list("abcd"))
    methods = (tl.make_method("svm"), tl.make_method("nb"))
    project = Project(graph, np.zeros((4, 2)), ("c", "d"), {"a": "c", "c": "d"}, methods)
    for saved, opened in zip(
        run_project(project).traces, run_project(read_project(write_project(project))).traces, strict=True
    ):
        assert np.array_equal(saved.scores, opened.scores)
        assert opened.explain("b", "c").sentence == saved.explain("b", "c").sentence


@pytest.mark.parametrize("name", METHODS)
def test_a_file_with_texts_opens_with_any_method(name):
    results = run_project(read_project(changed(methods=[{"name": "taco"}, {"name": name}], matrices=None)))
    assert (results.traces[1] is None) == (name == "cotrain")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_windows_editor_opens(encoding):
    assert read_project(VERSION_1.decode().replace("\n", "\r\n").encode(encoding)).note == "Watch é."


def test_classes_keep_their_colours():
    project = apply(read_project(VERSION_1), ["delete_class", "dogs"])
    assert colour_numbers(read_project(write_project(project))) == {"cats": 1, "unused": 2}


def test_every_part_of_the_view_is_in_its_schema():
    assert set(SavedView.__struct_fields__) == {each.name for each in fields(View)}


def test_edges_alone_make_a_project():
    project = read_project(b'{"version": 1, "edges": [["a", "b"], ["b", "c", 2]], "seeds": {"a": "x"}}')
    assert run_project(project).traces[0].labels() == ["x"] * 3 and len(np.unique(project.positions, axis=0)) == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (changed(version=5), "version 5, from a newer TACO Lab"),
        (VERSION_1[:300], "damaged at line"),
        (b"[" * 100_000, "cannot be read as JSON"),
        (b'{"nodes": []}', 'no "version"'),
        (changed(format="taco-lab lesson"), "not a project file"),
        (changed(steps=10**6), '"steps" must be a whole number of at most 500'),
        (changed(steps=True), '"steps" must be a whole number, not true or false'),
        (changed(vertices=[{"name": "a", "x": "1"}]), r'"vertices\[0\].x" must be a number, not text'),
        (changed(vertices=[{"x": 1}]), r'"vertices\[0\]" has no "name"'),
        (VERSION_1.replace(b'"x"', b'"z"', 1), "Vertex 'a' has no \"x\""),
        (changed(edges=[["a"]]), r'"edges\[0\]" must have 2 or 3 entries, not 1'),
        (changed(features="words"), "one of tfidf, paper, positions"),
        (changed(seeds={"nobody": "cats"}), "'nobody', which is not a vertex"),
        (changed(edges=[["a", "01", -1]]), "negative weight"),
        (changed(edges=[["a", "typo"]]), "leads to 'typo'"),
        (changed(vertices=[{"name": "a"}, {"name": "a"}], edges=[]), "Two vertices are called 'a'"),
        (changed(methods=[{"name": "taco", "alpha": 0}, {"name": "mad"}]), "alpha must be"),
        (changed(methods=[{"name": "os.system"}, {"name": "mad"}]), "no method 'os.system'"),
        (
            changed(matrices={"vectors": {"columns": 1, "indptr": [0, 1, 1, 1, 1], "indices": [9], "data": [1]}}),
            "damaged",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(data, message):
    with pytest.raises(tl.InputError, match=message):
        read_project(data)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["a", "", "taco", "\ud800"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["name", "x", "a"]), inner),
    max_leaves=5,
)


def test_any_value_anywhere_opens_or_gets_the_products_own_error():
    outcomes = Counter()

    @settings(max_examples=400, derandomize=True)
    @given(st.data(), JUNK | st.sampled_from([None, 0, 1, 0.5, "a"]))
    def put_junk_somewhere(data, junk):
        holder = document = json.loads(VERSION_1)
        while True:
            key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
            if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 3))):
                break
            holder = holder[key]
        holder[key] = junk
        try:
            project = read_project(json.dumps(document).encode())
        except tl.InputError as error:
            assert "`" not in str(error)  # none of msgspec's own wording
            outcomes["refused"] += 1
        else:
            assert encode(build_scene(run_project(project))) and read_project(write_project(project))
            outcomes["opened"] += 1

    put_junk_somewhere()
    assert min(outcomes["opened"], outcomes["refused"]) >= 10, outcomes


@pytest.mark.parametrize("key", sorted(json.loads(VERSION_1).keys() - {"format", "version"}))
def test_null_counts_as_absent(key):
    without = json.dumps({name: value for name, value in json.loads(changed(matrices=None)).items() if name != key})
    with_null = changed(**{"matrices": None, key: None})
    if key == "vertices":
        assert read_project(with_null).graph.names == ["a", "é", "01"]
    assert write_project(read_project(with_null)) == write_project(read_project(without.encode()))


def as_link(data):
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode()


def test_a_link_is_bounded_in_what_it_unpacks_to_and_asks_for():
    with pytest.raises(tl.InputError, match="more than a link may"):
        read_link(as_link(b" " * 5_000_000))
    greedy = {"version": 1, "steps": 500, "vertices": [{"name": str(i)} for i in range(200)]}
    with pytest.raises(tl.InputError, match="the limit here"):
        read_link(as_link(json.dumps(greedy | {"seeds": {str(i): str(i) for i in range(200)}}).encode()))
    with pytest.raises(tl.InputError, match="cut short"):
        read_link(write_link(example("figure1"))[:-9])
    with pytest.raises(tl.InputError, match="Save the project file"):
        write_link(grid(900))
