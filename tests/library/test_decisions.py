"""No evidence, no answer; labels are any values; bad input is named."""

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import taco_lib as tl
from tests.helpers import path_graph, random_problem

BOTH = pytest.mark.parametrize("method", [tl.Taco(), tl.Taco(full=True), tl.Mad()])


@BOTH
@pytest.mark.parametrize("balance", [False, True])
def test_each_vertex_without_a_label_has_its_own_reason(method, balance):
    graph = tl.Graph.from_edges([("a", "tie"), ("tie", "b"), ("c", "d")], names=["alone"])
    trace = tl.propagate(graph, {"a": 0, "b": 1}, method)
    assert trace.labels(balance) == [None, 0, None, 1, None, None]
    assert trace.reasons(balance) == ["isolated", None, "tie", None, *["no seed in its component"] * 2]
    assert np.isfinite(trace.scores).all() and np.isfinite(trace.margins(balance)).all()


@BOTH
def test_a_long_path_is_not_reached_yet_and_then_splits_evenly(method):
    seeds = {0: "left", 100: "right"}
    assert set(tl.propagate(path_graph(101), seeds, method).reasons()[11:90]) == {"not reached yet"}
    labels = tl.propagate(path_graph(101), seeds, method, steps=60).labels()
    assert labels == ["left"] * 50 + [None] + ["right"] * 50


@pytest.mark.parametrize("pair", [(-1, 1), (0, "0"), ("", "nan"), ((1, 2), 3.5), (False, True), ("None", -1)])
def test_no_label_is_a_sentinel(pair):
    assert tl.propagate(path_graph(4), {0: pair[0], 3: pair[1]}).labels() == [pair[0]] * 2 + [pair[1]] * 2


@BOTH
def test_one_class_and_isolated_seeds(method):
    graph = tl.Graph.from_edges([(0, 1)], names=range(4))
    assert tl.propagate(graph, {0: "x"}, method).labels(True) == ["x", "x", None, None]
    assert tl.propagate(graph, {0: "x", 2: "y"}, method).labels(True) == ["x", "x", "y", None]
    assert tl.propagate(graph, dict(enumerate("xxyz")), method).labels(True) == list("xxyz")


def test_balance_divides_by_the_mass_of_the_unlabelled():
    w, seeds = random_problem(5, n=40)
    trace = tl.propagate(tl.Graph.from_adjacency(w), seeds)
    scores = trace.scores[-2:].mean(axis=0)
    mass = np.delete(scores, list(seeds), axis=0).sum(axis=0)
    assert trace.labels(balance=True) == (scores / mass).argmax(axis=1).tolist() != trace.labels()


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, sparse.csr_matrix, sparse.coo_array, sparse.lil_array])
def test_any_matrix_form_gives_one_graph_and_is_left_alone(form):
    w = np.array([[5, 1, 0], [1, 0, 2], [0, 2, 0]])
    matrix = form(w)
    graph = tl.Graph.from_adjacency(matrix)
    assert graph.names == [0, 1, 2] and graph.adjacency.format == "csr" and graph.adjacency.dtype == np.float64
    assert graph.adjacency.toarray().tolist() == [[0, 1, 0], [1, 0, 2], [0, 2, 0]]
    assert (sparse.csr_array(matrix).toarray() == w).all()


def test_networkx_directions_and_parallel_edges():
    multi = nx.MultiDiGraph([("a", "b"), ("a", "b"), ("b", "a", {"weight": 1.5}), ("c", "c")])
    assert tl.Graph.from_networkx(multi).adjacency.toarray().tolist() == [[0, 2, 0], [2, 0, 0], [0, 0, 0]]
    karate = nx.karate_club_graph()
    assert (tl.Graph.from_networkx(karate).adjacency != nx.to_scipy_sparse_array(karate)).nnz == 0


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: tl.Graph.from_adjacency([[0, -1], [-1, 0]], "ab"), "'a' – 'b' has the negative weight -1"),
        (lambda: tl.Graph.from_adjacency([[0, np.nan], [np.nan, 0]]), "0 – 1 has the non-finite weight nan"),
        (lambda: tl.Graph.from_edges([("a", "b", np.inf)]), "non-finite weight inf"),
        (lambda: tl.Graph.from_networkx(nx.Graph([(1, 2, {"weight": "x"})])), "1 – 2 has the weight 'x'"),
        (lambda: tl.Graph.from_adjacency([[0, 1], [0, 0]]), "not symmetric: 0 → 1"),
        (lambda: tl.Graph.from_adjacency([[0, 1, 2]]), "must be square"),
        (lambda: tl.Graph.from_adjacency(np.zeros((2, 2)), "aa"), "'a' stands for more than one"),
        (lambda: tl.propagate(path_graph(3), {9: "x"}), "seed 9 is not a vertex"),
        (lambda: tl.propagate(path_graph(3), {"1": "x"}), "calls it 1"),
        (lambda: tl.propagate(path_graph(3), {}), "no seeds"),
        (lambda: tl.propagate(path_graph(3), {0: float("nan")}), "Leave unlabelled vertices out"),
        (lambda: tl.propagate(path_graph(3), {0: "x"}, steps=-1), "steps must be"),
        (lambda: tl.propagate(path_graph(3), {0: "x"}, steps=10**9), "the limit is 3 GB"),
        (lambda: tl.propagate(path_graph(501), {i: i for i in range(501)}), "limit is 500 classes"),
        (lambda: tl.Taco(alpha=0), "alpha must be a number from"),
        (lambda: tl.Taco(gamma=np.nan), "gamma must be"),
        (lambda: tl.Mad(mu2=-1), "mu2 must be"),
        (lambda: tl.Mad(beta=1), "beta must be"),
        (lambda: tl.Mad(variant="other"), "variant must be one of junto, orbach, paper"),
        (lambda: tl.make_method("taco", mu1=1), "no parameter 'mu1'"),
    ],
)
def test_bad_input_is_named(action, message):
    with pytest.raises(tl.InputError, match=message):
        action()
