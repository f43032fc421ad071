"""A graph from a file: its name, hiding its labels, and finding its vertices."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.core.errors import InputError
from taco_lib.files import read_graph
from taco_lib.project.drawing import redraw
from taco_lib.project.edits import keep_labels, rename_vertex
from taco_lib.project.find import find_vertex, has_texts
from taco_lib.project.from_graph import project_from_graph
from taco_lib.project.generators import GENERATORS
from taco_lib.project.hidden_labels import labels_kept, usual_count, vertices_to_keep, with_labels_kept
from taco_lib.project.runs import run_method
from taco_lib.storage.project_file import read_project, write_project


def loaded(names, labels=None, joined=None):
    """A path through the first `joined` vertices, whose ids count from 1."""
    rows = [
        f"{i},{name},{label}" for i, (name, label) in enumerate(zip(names, labels or "a" * len(names), strict=True), 1)
    ]
    edges = "source,target\n" + "".join(f"{i},{i + 1}\n" for i in range(1, joined or len(names)))
    nodes = "\n".join(["id,name,class", *rows]).encode()
    graph = read_graph(edges.encode(), nodes=nodes, name_attribute="name", class_attribute="class")
    return project_from_graph(graph, "path.csv")


def test_new_graphs_start_with_the_beta_that_suits_them():
    for project in (loaded("xyz"), *(make(20, 0) for make in GENERATORS.values())):
        assert project.methods == (tl.Taco(beta=0.1), tl.Mad())


@pytest.mark.parametrize("seed", range(5))
def test_each_class_keeps_the_number_asked_for_and_a_larger_number_only_adds_seeds(seed):
    labels = np.random.default_rng(seed).choice(["a", "b", "c", ""], 40, p=[0.5, 0.25, 0.1, 0.15]).tolist()
    whole, sizes = loaded(range(1, 41), labels), Counter(filter(None, labels))
    project = with_labels_kept(whole, 1)
    for count in range(2, max(sizes.values()) + 1):
        before, project = project, keep_labels(project, vertices_to_keep(project, count))
        assert Counter(project.seeds.values()) == {label: min(size, count) for label, size in sizes.items()}
        assert before.seeds.items() < project.seeds.items() <= project.truth.items() == whole.seeds.items()
        assert project.seeds == with_labels_kept(whole, count).seeds
        assert labels_kept(project) == (count, max(sizes.values()))
    assert with_labels_kept(whole, None).seeds == project.seeds == whole.seeds


def test_seeds_that_were_painted_make_the_number_uneven_and_are_the_first_to_be_kept():
    project = with_labels_kept(loaded(range(1, 21), "ab" * 10), 1)
    other = next(name for name, label in project.truth.items() if label == "a" and name not in project.seeds)
    painted = redraw(project, {"seeds": [(other, "a")]})
    assert labels_kept(painted) == (None, 10) and painted.seeds.keys() < set(vertices_to_keep(painted, 2))
    assert labels_kept(replace(project, truth={})) == (None, 0)


def test_the_labels_that_stay_as_seeds_are_on_vertices_with_edges():
    project = loaded(range(1, 41), "ab" * 20, joined=2)
    assert with_labels_kept(project, 1).seeds == {"1": "a", "2": "b"}
    assert len(with_labels_kept(project, 5).seeds) == 10


def test_the_number_proposed_leaves_most_labels_hidden():
    assert [usual_count(list("ab" * size)) for size in (2, 6, 10, 500)] == [1, 2, 3, 5]


def test_a_vertex_is_found_by_the_id_that_its_name_replaced_also_after_saving_and_renaming():
    names = ["Annabel", "room 3", "Anna", "1", *(f"v{i}" for i in range(5, 32))]
    project = read_project(write_project(loaded(names)))
    assert (project.title, project.graph.names) == ("path.csv", names)
    for after in (None, *names):
        found = [find_vertex(project, query, after) for query in ("Anna", " anna ", "3", "1", "id: 1", "4", "31")]
        assert found == ["Anna", "Anna", "Anna", "1", "Annabel", "1", "v31"]
    assert [find_vertex(project, "ann", after) for after in (None, "Annabel", "Anna")] == ["Annabel", "Anna", "Annabel"]
    assert find_vertex(rename_vertex(project, "Anna", "Hanna"), "3") == "Hanna"
    for query in ("id", "zebra", "32", " ", "id: "):
        with pytest.raises(InputError, match="No vertex has"):
            find_vertex(project, query)
    assert not has_texts(project)


def test_vertices_that_share_a_name_are_found_in_turn_or_by_id():
    project = loaded(["Annabel", "Anna", "room 4", "Anna"])
    assert [find_vertex(project, "Anna", after) for after in (None, "2", "4")] == ["2", "4", "2"]
    assert (find_vertex(project, "4"), find_vertex(project, "ROOM"), has_texts(project)) == ("4", "3", True)


def test_no_classifier_learns_from_the_ids_behind_names():
    assert run_method(loaded("wxyz", "abab"), tl.make_method("svm")).trace is None
