"""What a user takes away: an answer that does not swing, the default β, and voice."""

import csv

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import taco_lib as tl
from taco_lib.cli import main
from taco_lib.core.graph import Features
from taco_lib.labelling import label
from taco_lib.methods import METHODS
from taco_lib.project.model import Project
from taco_lib.project.runs import run_project
from taco_lib.sklearn import GraphClassifier
from tests.helpers import path_graph, random_problem

ON_THE_GRAPH = [name for name, kind in METHODS.items() if kind.needs == "graph"]
STEPPING = [name for name in ON_THE_GRAPH if METHODS[name].follows_steps]


def users_and_items(seed):
    """Two communities of 20 users and 20 items. One seed is a user, and the other an item."""
    chances = [[0, 0, 0.4, 0.02], [0, 0, 0.02, 0.4], [0.4, 0.02, 0, 0], [0.02, 0.4, 0, 0]]
    graph = tl.Graph.from_networkx(nx.stochastic_block_model([20] * 4, chances, seed=seed))
    return graph, {0: "a", 79: "b"}, ["ab"[vertex // 20 % 2] for vertex in graph.names]


def mirrored(half, joints):
    """A graph joined to its mirror image, with a seed at vertex 0 of each. By symmetry, each half is one class."""
    half, size = nx.convert_node_labels_to_integers(half), len(half)
    edges = [*half.edges, *((a + size, b + size) for a, b in half.edges), *((each, each + size) for each in joints)]
    return tl.Graph.from_edges(edges, range(2 * size)), {0: "a", size: "b"}, ["a"] * size + ["b"] * size


SHAPES = {
    "path of 6": mirrored(nx.path_graph(3), [2]),
    "path of 10": mirrored(nx.path_graph(5), [4]),
    "grid": mirrored(nx.grid_2d_graph(3, 3), [6, 7, 8]),
    "stars": mirrored(nx.Graph([(1, 0), *((0, leaf) for leaf in range(2, 6))]), [1]),
    **{f"tree {seed}": mirrored(nx.random_labeled_tree(8, seed=seed), [7]) for seed in range(4)},
}


@pytest.mark.parametrize("name", STEPPING)
@pytest.mark.parametrize("shape", SHAPES)
def test_each_half_keeps_its_class_after_odd_and_even_steps(name, shape):
    graph, seeds, truth = SHAPES[shape]
    for steps in (9, 10, 11):
        for keep in ("all", "last"):
            assert tl.propagate(graph, seeds, tl.make_method(name), steps, keep=keep).labels() == truth


@pytest.mark.parametrize("name", METHODS)
def test_no_method_depends_on_the_parity_on_users_and_items(name):
    for seed in range(3):
        graph, seeds, truth = users_and_items(seed)
        rows = graph.adjacency + np.eye(len(graph))
        counts = type(graph.adjacency)(rows)
        graph = (
            graph
            if name in ON_THE_GRAPH
            else tl.Graph(graph.names, graph.adjacency, features=Features(counts, counts, (counts, counts)))
        )
        even, odd = (np.array(tl.propagate(graph, seeds, tl.make_method(name), steps).labels()) for steps in (10, 11))
        assert (even == odd).mean() >= 0.95
        assert name not in ("taco", "spreading") or (even == truth).mean() >= 0.95


def test_the_iterates_still_swing_as_the_papers_do():
    trace = tl.propagate(path_graph(6), {0: "red", 5: "blue"}, tl.Taco(beta=0.001))
    assert trace.labels(step=10) == trace.labels(step=-1) == ["red", "red", "blue", "red", "blue", "blue"]
    assert trace.labels() == trace.to_frame()["label"].tolist() == ["red"] * 3 + ["blue"] * 3
    assert_allclose(trace.final_scores, (trace.scores[9] + trace.scores[10]) / 2)


def test_the_southern_women_fall_into_two_circles_of_women_and_events():
    davis = nx.davis_southern_women_graph()
    graph = tl.Graph.from_networkx(davis)
    found = dict(zip(graph.names, tl.propagate(graph, {"Evelyn Jefferson": "A", "E13": "B"}).labels(), strict=True))
    assert [found[name] for name in ("Laura Mandeville", "E3", "Nora Fayette", "E12")] == ["A", "A", "B", "B"]


def test_every_interface_gives_one_answer(tmp_path):
    graph, seeds, _ = users_and_items(7)
    named = tl.Graph([f"v{vertex}" for vertex in graph.names], graph.adjacency)
    given = {f"v{vertex}": each for vertex, each in seeds.items()}
    (tmp_path / "e.csv").write_text(
        "source,target\n" + "".join(f"v{a},v{b}\n" for a, b, _ in zip(*graph.edges(), strict=True))
    )
    (tmp_path / "s.csv").write_text("id,label\nv0,a\nv79,b\n")
    assert main(["label", f"{tmp_path}/e.csv", "--seeds", f"{tmp_path}/s.csv", "-o", f"{tmp_path}/o.csv"]) == 0
    with (tmp_path / "o.csv").open(encoding="utf-8-sig") as output:
        written = {row["id"]: row["predicted_label"] for row in csv.DictReader(output)}
    app = run_project(Project(named, np.zeros((80, 2)), ("a", "b"), given)).panels[0]
    estimator = GraphClassifier(kernel="precomputed", steps=10, balance=False)
    estimator.fit(graph.adjacency, [seeds.get(vertex, "-1") for vertex in graph.names])

    library = tl.propagate(named, given)
    assert library.method == app.method == estimator.trace_.method == tl.Taco(beta=0.1)
    assert library.labels() == label(named, given).answers.labels == [written[name] for name in named.names]
    assert library.labels() == estimator.transduction_.tolist() == [app.words(code) for code in app.last_codes]


def test_texts_get_the_small_beta_and_a_given_one_stays():
    graph = tl.text_graph(["cats purr", "cats nap", "shares fell", "shares rose"])
    assert tl.propagate(graph, {0: "a", 2: "b"}).method.beta == 0.00005
    assert tl.propagate(graph, {0: "a", 2: "b"}, tl.Taco(beta=2)).method.beta == 2
    assert Project(graph, np.zeros((4, 2)), (), {}).methods[0].beta == 0.00005


@pytest.mark.parametrize("method", [tl.Taco(beta=0.01), tl.Mad(), tl.make_method("adsorption")])
@pytest.mark.parametrize("seed", range(4))
def test_voice_is_its_definition(method, seed):
    w, seeds = random_problem(seed, density=0.2)
    graph = tl.Graph.from_adjacency(w)
    trace = tl.propagate(graph, seeds, method, 6)
    for step in (1, 3, 6):
        expected = np.ones(len(w))
        for j in np.flatnonzero(w.any(axis=1)):
            leading = trace.scores[step - 1, j].argmax()
            trust = trace.run.state.cont if trace.sigma is None else 1 / trace.sigma[step - 1, :, leading]
            k, heard_by = w * (trust[:, None] + trust), np.flatnonzero(w[j])
            expected[j] = sum(k[i, j] / k[i].sum() for i in heard_by) / sum(w[i, j] / w[i].sum() for i in heard_by)
        assert_allclose(trace.voice(step), expected, rtol=1e-6)
    assert_allclose(tl.propagate(graph, seeds, method, 6, keep="last").voice(), trace.voice())


@pytest.mark.parametrize("method", [tl.Taco(hold_sigma=True), tl.make_method("lp"), tl.make_method("poisson")])
def test_without_trust_every_voice_is_one(method):
    w, seeds = random_problem(0)
    assert_allclose(tl.propagate(tl.Graph.from_adjacency(w), seeds, method).voice(), 1)
