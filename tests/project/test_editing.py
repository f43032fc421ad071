"""Edits, undo, and what an edit changed."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import taco_lib as tl
from taco_lib.core.parameters import parameters
from taco_lib.project import edits
from taco_lib.project.drawing import redraw, tidied
from taco_lib.project.model import blank_project
from taco_lib.project.what_if import sweep
from taco_lib.session import history
from taco_lib.session.workspace import Workspace
from taco_lib.storage.examples import example
from taco_lib.storage.migrations import current_edit
from taco_lib.storage.project_file import write_project

NAMES = st.sampled_from("abcde")
EDIT = st.one_of(
    st.tuples(st.just("add_vertex"), NAMES, st.just(0), st.just(1)),
    st.tuples(st.just("set_edge"), NAMES, NAMES, st.sampled_from([0, 0.1, 3])),
    st.tuples(st.just("set_seed"), NAMES, st.sampled_from(["+", "−", None])),
    st.tuples(st.just("rename_vertex"), NAMES, NAMES),
    st.tuples(st.just("delete_vertex"), NAMES),
)


def opened(project):
    workspace = Workspace()
    workspace.open(project)
    return workspace


def is_legal(graph, kind, name, *rest):
    if kind == "add_vertex":
        return name not in graph
    if kind == "set_edge":
        return name != rest[0] and name in graph and rest[0] in graph
    return name in graph and (kind != "rename_vertex" or rest[0] == name or rest[0] not in graph)


def mirror(graph, kind, name, *rest):
    if kind == "add_vertex":
        graph.add_node(name, seed=None)
    elif kind == "set_edge":
        graph.add_edge(name, rest[0], weight=rest[1])
    elif kind == "set_seed":
        graph.nodes[name]["seed"] = rest[0]
    elif kind == "rename_vertex":
        nx.relabel_nodes(graph, {name: rest[0]}, copy=False)
    else:
        graph.remove_node(name)


@given(st.lists(EDIT, min_size=10, max_size=40))
def test_edits_do_what_networkx_does_and_undo_takes_all_back(script):
    workspace, graph = opened(blank_project()), nx.Graph()
    for edit in [*(("add_vertex", name, 0, 0) for name in "abc"), *script]:
        if is_legal(graph, *edit):
            workspace.edit(edit)
            mirror(graph, *edit)
        else:
            with pytest.raises(tl.InputError):
                workspace.edit(edit)
        assert workspace.runs.project.graph is workspace.project.graph
    project = workspace.project
    assert set(project.graph.names) == set(graph) and len(project.positions) == len(graph)
    assert project.seeds == {name: seed for name, seed in graph.nodes(data="seed") if seed}
    assert np.array_equal(project.graph.adjacency.toarray(), nx.to_numpy_array(graph, project.graph.names))
    assert project.graph.adjacency.data.all()
    for travel, expected in ((workspace.undo, blank_project()), (workspace.redo, project)):
        for _ in range(45):
            travel()
        assert write_project(workspace.project) == write_project(expected)


@pytest.mark.parametrize("room", [10**9, 0], ids=["projects held", "projects made again"])
def test_undo_goes_back_as_far_as_promised_however_long_the_work(monkeypatch, room):
    monkeypatch.setattr(history, "UNDO_STEPS", 5)
    monkeypatch.setattr(history, "_HELD_BYTES", room)
    workspace = opened(blank_project())
    for count in range(1, 24):
        workspace.edit(["add_vertex", str(count), count, 0])
        back = min(count, 5)
        for _ in range(back):
            workspace.undo()
        assert workspace.project.graph.names == [str(name) for name in range(1, count - back + 1)]
        for _ in range(back):
            workspace.redo()
    assert len(workspace.history.steps) <= 10 and len(workspace.project.graph) == 23


def test_a_move_reruns_nothing_and_a_slider_reruns_one_panel():
    workspace = opened(example("figure1"))
    taco, mad = workspace.runs.traces
    workspace.edit(["move_vertex", "A", 1, 2])
    assert workspace.runs.traces == [taco, mad] and workspace.change is None
    workspace.edit(["configure", {"left": {"name": "taco", "alpha": 2}}])
    assert workspace.runs.traces[0] is not taco and workspace.runs.traces[1] is mad


def changed(workspace, panel=0):
    return {workspace.project.graph.names[row] for row in workspace.change.rows(panel, workspace.runs.panels[panel])}


def test_the_last_change_of_labels_stays_marked_through_a_later_drag():
    workspace = opened(example("figure1"))
    assert workspace.runs.traces[1].labels()[12] == "+"
    for edit in (["set_edge", "A", "B", 0], ["move_vertex", "C", 5, 6]):
        workspace.edit(edit)
        assert changed(workspace, 1) == {"B"}


@pytest.mark.parametrize(
    ("edit", "marked"),
    [(["delete_class", "x"], "ab"), (["merge_class", "x", "z"], "ab"), (["rename_class", "x", "w"], "")],
)
def test_a_change_of_classes_marks_only_the_vertices_whose_label_is_another(edit, marked):
    pairs = {"edges": [(*pair, 1) for pair in ("ab", "cd", "ef")], "seeds": ["ax", "cy", "ez"]}
    workspace = opened(redraw(blank_project(), {"added": [(name, 0, 0) for name in "abcdef"], **pairs}))
    assert workspace.runs.traces[0].labels() == list("xxyyzz")
    workspace.edit(edit)
    assert changed(workspace) == set(marked)


@given(st.lists(st.tuples(NAMES, NAMES, st.sampled_from([0, 0.1, 3])).filter(lambda edge: edge[0] != edge[1])))
def test_one_drawing_does_what_its_edits_do_in_turn(edges):
    drawing = {
        "added": [(name, i, 0) for i, name in enumerate("abcde")],
        "edges": edges,
        "seeds": [("a", "+"), ("b", "−"), ("c", "+"), ("a", None)],
        "deleted": [("b",), ("e",)],
    }
    in_turn = blank_project()
    for kind, part in zip(("add_vertex", "set_edge", "set_seed", "delete_vertex"), drawing.values(), strict=True):
        for values in part:
            in_turn = edits.apply(in_turn, current_edit([kind, *values]))
    assert write_project(redraw(blank_project(), drawing | {"deleted": ["b", "e"]})) == write_project(in_turn)


def test_tidying_untangles_a_ring_where_it_lies_and_reruns_nothing():
    order = [0, 5, 2, 7, 4, 1, 6, 3]
    added = [(str(i), 900 + 50 * np.cos(at * np.pi / 4), 50 * np.sin(at * np.pi / 4)) for i, at in enumerate(order)]
    ring = redraw(blank_project(), {"added": added, "edges": [(str(i), str((i + 1) % 8), 1) for i in range(8)]})
    tidy = redraw(ring, tidied(ring))
    lengths = np.linalg.norm(tidy.positions - np.roll(tidy.positions, 1, axis=0), axis=1)
    assert tidy.graph is ring.graph and lengths.max() < 45  # They were all 92.
    assert tidy.positions.mean(axis=0) == pytest.approx([900, 0], abs=2)


def test_a_method_comes_back_with_the_parameters_that_it_had():
    workspace = opened(example("figure1"))
    for method in ({"name": "taco", "alpha": 5}, {"name": "lp"}):
        workspace.edit(["configure", {"left": method, "right": {"name": "am"}}])
    assert workspace.last_used(0, "taco") == tl.Taco(alpha=5)
    assert workspace.last_used(1, "mad") == example("figure1").methods[1] != tl.Mad()
    assert workspace.last_used(1, "poisson") == tl.make_method("poisson")


def test_undo_brings_back_the_work_that_an_example_replaced():
    workspace = opened(blank_project())
    workspace.edit(["add_vertex", "mine", 0, 0])
    workspace.open(example("karate"))
    workspace.undo()
    assert workspace.project.graph.names == ["mine"]


@pytest.mark.parametrize(("panel", "name"), [(0, "alpha"), (1, "mu3")])
def test_a_sweep_gives_the_final_scores_and_finds_the_turning_point_to_two_digits(panel, name):
    project = example("figure1")
    method, row = project.methods[panel], project.graph.index["B"]
    entry = next(entry for entry in parameters(method) if entry.name == name)
    values, scores, answers = sweep(project, panel, entry, "B")
    assert (values[0], values[-1]) == entry.slider
    turn = next(i for i, answer in enumerate(answers) if answer != answers[0])
    assert values[turn] - values[turn - 1] == pytest.approx(10 ** (np.floor(np.log10(values[turn - 1])) - 1))
    for i in (turn - 1, turn):
        direct = tl.propagate(project.graph, project.seeds, replace(method, **{name: values[i]}), project.steps)
        assert answers[i] == direct.labels()[row]
        assert scores[i] == pytest.approx(direct.scores[-2:, row, ::-1].mean(axis=0))


def test_balancing_is_an_edit_of_its_own_and_is_not_blamed_for_the_one_before():
    workspace = opened(example("figure1"))
    first = workspace.runs.panels[0].last_codes
    for name, label in workspace.project.seeds.items():
        workspace.edit(["set_seed", name, "+" if label == "−" else "−"])
    flipped = workspace.runs.panels[0].last_codes
    workspace.edit(["configure", {"rule": "balance"}])
    balanced = workspace.runs.panels[0]
    assert (first != flipped).all()
    assert list(workspace.change.rows(0, balanced)) == np.flatnonzero(flipped != balanced.last_codes).tolist()
