"""Edits, undo, and what an edit changed."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import taco_lib as tl
from taco_lib.project import edits
from taco_lib.project.model import blank_project
from taco_lib.project.what_if import sweep
from taco_lib.session import history
from taco_lib.session.workspace import Workspace
from taco_lib.storage.examples import example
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


def test_what_if_lists_the_last_change_of_labels_and_undoes_that_and_not_a_later_drag():
    workspace = opened(example("figure1"))
    assert workspace.runs.traces[1].labels()[12] == "+"
    for edit in (["set_edge", "A", "B", 0], ["move_vertex", "C", 5, 6]):
        workspace.edit(edit)
        changed, project = workspace.change.rows(1, workspace.runs.panels[1]), workspace.project
        assert {project.graph.names[row]: project.classes[old] for row, old in changed.items()} == {"B": "+"}
    workspace.undo_change()
    moved = edits.move_vertex(example("figure1"), "C", 5, 6)
    assert write_project(workspace.project) == write_project(moved)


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


def test_a_sweep_is_one_run_for_each_value():
    project = example("figure1")
    scores, answers = sweep(replace(project, methods=(tl.Taco(), tl.Mad(1, 0.01, 1))), 1, "mu3", [0.01, 1], "B")
    direct = tl.propagate(project.graph, project.seeds, tl.Mad(), 100)
    assert scores[0].tolist() == direct.scores[-1, 12, ::-1].tolist() and answers[0] == "−"


def test_balancing_is_an_edit_of_its_own_and_is_not_blamed_for_the_one_before():
    workspace = opened(example("figure1"))
    first = workspace.runs.panels[0].codes[-1]
    for name, label in workspace.project.seeds.items():
        workspace.edit(["set_seed", name, "+" if label == "−" else "−"])
    flipped = workspace.runs.panels[0].codes[-1]
    workspace.edit(["configure", {"rule": "balance"}])
    balanced = workspace.runs.panels[0]
    assert (first != flipped).all()
    assert list(workspace.change.rows(0, balanced)) == np.flatnonzero(flipped != balanced.codes[-1]).tolist()
