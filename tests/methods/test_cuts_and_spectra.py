"""Mincut, SGT, the eigenmap classifier and the diffusion kernel against independent answers."""

from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.linalg import block_diag, eigh, expm
from sklearn.svm import SVC

import taco_lib as tl
from taco_lib.methods.sgt import minimum_on_sphere
from taco_lib.methods.shared import spectrum
from taco_lib.methods.shared.heat import heat_from
from tests.helpers import path_graph, random_problem
from tests.methods.problems import FEW, SEEDS, connected_problem, dense_laplacian, run


@given(SEEDS, st.booleans(), st.sampled_from([1e-40, 1.0, 1e40]))
def test_mincut_labels_just_the_vertices_on_which_all_lightest_cuts_agree(seed, unit_weights, scale):
    w, seeds = random_problem(seed, n=10, classes=2)
    w = scale * (w > 0 if unit_weights else w**6)
    sides = np.array(list(product(*([2 * seeds[v] - 1] if v in seeds else [-1, 1] for v in range(10)))))
    weights = np.array([w[side > 0][:, side < 0].sum() for side in sides])
    lightest = sides[weights <= weights.min() * (1 + 1e-12)]
    trace = run("mincut", w, seeds)
    assert_allclose(trace.objective[1], weights.min(), rtol=1e-9)
    assert (trace.scores[1, :, 1] == np.trunc(lightest.mean(axis=0))).all()
    edges = trace.graph.edges()
    assert_allclose(edges[2][trace.method.marked_edges(trace, 1, edges)].sum(), weights.min(), rtol=1e-9)


def test_mincut_makes_networkxs_cut_for_each_class():
    w, seeds, _ = connected_problem(0, n=60)
    total = 0
    for label in range(3):
        network = nx.from_numpy_array(w, edge_attr="capacity")
        network.add_edges_from(("source" if own == label else "sink", vertex) for vertex, own in seeds.items())
        total += nx.minimum_cut_value(network, "source", "sink")
    assert_allclose(run("mincut", w, seeds).objective[1], total, rtol=1e-10)


def test_mincut_sees_a_difference_that_32_bits_cannot_hold():
    graph = tl.Graph.from_edges([(0, 1, 1e6), (1, 2, 1.0), (2, 3, 1 + 2e-9)])
    assert run("mincut", graph, {0: "a", 3: "b"}).labels() == ["a", "a", "b", "b"]


def test_mincut_is_lopsided_where_sgt_is_not():
    shape = nx.barbell_graph(6, 0)
    shape.add_edge(0, "leaf", weight=0.5)
    graph, seeds = tl.Graph.from_networkx(shape), {"leaf": "a", 11: "b"}
    assert run("mincut", graph, seeds).labels().count("a") == 1
    assert run("sgt", graph, seeds, c=10).labels().count("a") == 7


def literal_sgt(w, positive, negative, d, c=3200):
    """The paper's route: a generalised eigenproblem, then the smallest real eigenvalue of a block matrix."""
    n, high, low = len(w), len(positive), len(negative)
    a = w / w.sum(axis=1, keepdims=True)
    a = a + a.T
    sums = a.sum(axis=1)
    v = eigh(dense_laplacian(a) + 3 * np.outer(sums, sums) / sums.sum(), np.diag(sums))[1][:, :d]
    v /= np.linalg.norm(v, axis=0)
    gamma, costs = np.zeros(n), np.zeros(n)
    gamma[positive], gamma[negative] = np.sqrt(low / high), -np.sqrt(high / low)
    costs[positive], costs[negative] = (high + low) / (2 * high), (high + low) / (2 * low)
    g, b = np.diag(np.arange(1.0, d + 1) ** 2) + c * v.T @ np.diag(costs) @ v, c * v.T @ (costs * gamma)
    roots = np.linalg.eigvals(np.block([[g, -np.eye(d)], [-np.outer(b, b) / n, g]]))
    mix = np.linalg.solve(g - roots[abs(roots.imag) < 1e-9].real.min() * np.eye(d), b)
    return v @ mix - (gamma[positive[0]] + gamma[negative[0]]) / 2


def check_sgt(w, seeds, d):
    trace = run("sgt", w, seeds, eigenvectors=d, c=100)
    for label in trace.classes:
        positive, negative = ([v for v in seeds if (seeds[v] == label) == side] for side in (True, False))
        assert_allclose(trace.scores[1, :, label], literal_sgt(w, positive, negative, d, 100), atol=1e-5)


@FEW
@given(SEEDS, st.integers(2, 3), st.integers(2, 13))
def test_sgt_matches_the_papers_route(seed, classes, d):
    check_sgt(*connected_problem(seed, classes=classes)[:2], d)


def test_sgt_drops_the_constant_and_no_other_vector_when_the_graph_is_in_pieces():
    (first, seeds, _), (second, more, _) = connected_problem(1, classes=2), connected_problem(2, classes=2)
    check_sgt(block_diag(first, second), seeds | {14 + v: label for v, label in list(more.items())[:3]}, 6)


@FEW
@given(SEEDS)
def test_the_minimum_on_the_sphere_carries_its_proof(seed):
    rng = np.random.default_rng(seed)
    half, b = rng.normal(size=(6, 6)), rng.normal(size=6) * 10 ** rng.uniform(-2, 2)
    g = half @ half.T
    w = minimum_on_sphere(g, b, 20)
    multiplier = w @ (g @ w - b) / 20
    assert_allclose(w @ w, 20)
    assert_allclose(g @ w - multiplier * w, b, atol=1e-8)
    assert multiplier <= np.linalg.eigvalsh(g)[0] + 1e-12


@pytest.mark.parametrize("name", ["sgt", "eigenmap", "diffusion", "poisson"])
def test_repeated_eigenvalues_do_not_break_a_rings_symmetry(name):
    labels = run(name, tl.Graph.from_networkx(nx.cycle_graph(12)), {0: "a", 6: "b"}).labels()
    assert labels == ["a"] * 3 + [None] + ["b"] * 5 + [None] + ["a"] * 2


@FEW
@given(SEEDS, st.integers(3, 5))
def test_eigenmap_is_a_least_squares_fit_of_the_lowest_eigenvectors(seed, p):
    w, seeds, y = connected_problem(seed)
    e = np.linalg.eigh(dense_laplacian(w))[1][:, :p]
    expected = e @ np.linalg.pinv(e[list(seeds)]) @ (2 * y[list(seeds)] - 1)
    assert_allclose(run("eigenmap", w, seeds, eigenvectors=p).scores[1], expected, rtol=1e-6, atol=1e-7)


def test_eigenmap_with_every_eigenvector_reproduces_the_seeds():
    w, seeds, y = connected_problem(0)
    assert_allclose(run("eigenmap", w, seeds, eigenvectors=14).scores[1, list(seeds)], 2 * y[list(seeds)] - 1)


@pytest.mark.parametrize("name", ["sgt", "eigenmap"])
@pytest.mark.parametrize("thin", [False, True])
def test_the_sparse_eigensolvers_agree_with_the_dense_one(name, thin, monkeypatch):
    w, seeds, _ = connected_problem(0, n=120)
    dense = run(name, w, seeds, eigenvectors=4).scores
    monkeypatch.setattr(spectrum, "_MEMO", {})
    monkeypatch.setattr(spectrum, "_DENSE_UP_TO", 10)
    monkeypatch.setattr(spectrum, "is_thin", lambda _: thin)
    assert_allclose(run(name, w, seeds, eigenvectors=4).scores, dense, rtol=1e-5, atol=1e-6)


@FEW
@given(SEEDS, st.floats(0.5, 10))
def test_diffusion_is_scikit_learns_svm_on_the_matrix_exponential(seed, beta):
    w, seeds, y = connected_problem(seed)
    values, vectors = np.linalg.eigh(dense_laplacian(w) / w.sum(axis=1).mean())
    rows = sorted(seeds)
    k = ((vectors * np.exp(-beta * values)) @ vectors.T)[:, rows]
    k = (k - k[rows].mean()) / (k[rows].diagonal().mean() - k[rows].mean())
    trace = run("diffusion", w, seeds, beta=beta)
    for label in range(3):
        machine = SVC(C=10, kernel="precomputed", tol=1e-8).fit(k[rows], y[rows, label])
        # With no seed strictly inside its bounds a range of biases is optimal, so they are compared by their loss.
        ours, theirs = trace.scores[1, :, label], machine.decision_function(k)
        assert_allclose(ours - ours.mean(), theirs - theirs.mean(), atol=1e-3)
        signs = np.where(y[rows, label] > 0, 1, -1)
        assert_allclose(*((1 - signs * f[rows]).clip(0).mean() for f in (ours, theirs)), atol=1e-3)


def test_diffusion_gives_no_answer_where_no_heat_arrives():
    labels = run("diffusion", path_graph(100), {0: "a", 1: "a", 99: "b"}).labels()
    assert (labels[2], labels[50], labels[98]) == ("a", None, "b")


@pytest.mark.parametrize("beta", [1e-3, 5, 300])
@pytest.mark.parametrize(
    "graph",
    [
        nx.star_graph(300),
        nx.path_graph(200),
        nx.barabasi_albert_graph(300, 2, 0),
        nx.complete_graph(3),
        nx.wheel_graph(99),
    ],
)
def test_the_heat_is_the_matrix_exponential_whatever_the_hubs(graph, beta):
    laplacian = sparse.csr_array(nx.laplacian_matrix(graph) * beta / 2)
    sources = np.arange(min(len(graph), 11))
    assert np.abs(heat_from(laplacian, sources) - expm(-laplacian.toarray())[:, sources]).max() < 1e-11
