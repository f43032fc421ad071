"""TACO's alternating solver, against equation 5 written out and a general optimiser."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize

import taco_lib as tl
from taco_lib.methods import taco_alternating
from taco_lib.project.edits import method_from, method_to_json
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import example
from tests.helpers import path_graph, random_problem
from tests.methods.problems import connected_problem
from tests.methods.test_contract import check_whole


def alternating(weights, seeds, steps, tol=None, **settings):
    return tl.propagate(tl.Graph.from_adjacency(weights), seeds, tl.Taco(solver="alternating", **settings), steps, tol)


def equation_5(w, y, mu, covariance, alpha, beta, gamma):
    precision, gaps, miss = np.linalg.inv(covariance), mu[:, None] - mu, (mu - y) * y.any(axis=1)[:, None]
    return (
        np.einsum("ij,ijr,ijrs,ijs->", w, gaps, precision[:, None] + precision, gaps) / 4
        + np.einsum("ir,irs,is->", miss, precision + np.eye(y.shape[1]) / gamma, miss) / 2
        + alpha * np.einsum("irr->", covariance)
        - beta * np.linalg.slogdet(covariance)[1].sum()
    )


@pytest.mark.parametrize("full", [False, True])
def test_it_reaches_the_minimum_that_a_general_optimiser_finds(full):
    (w, seeds, y), settings = connected_problem(1, n=7, classes=2), {"alpha": 2.0, "beta": 0.2, "gamma": 0.5}

    def objective(x):
        mu, root = x[:14].reshape(7, 2), np.exp(x[14:28].reshape(7, 2, 1)) * np.eye(2)
        root[:, 1, 0] = x[28:] if full else 0
        return equation_5(w, y, mu, root @ root.mT, **settings)

    best = minimize(objective, np.zeros(28 + 7 * full), method="BFGS")
    trace = alternating(w, seeds, 500, 1e-10, cpn=False, full=full, **settings)
    assert trace.converged and best.fun - 1e-7 < trace.objective[-1] <= best.fun + 1e-12
    assert_allclose(trace.scores[-1], best.x[:14].reshape(7, 2), atol=1e-4)
    check_whole(trace, vertices=(0, *seeds))


@pytest.mark.parametrize(
    ("alpha", "beta", "gamma"), [(1, 1e-3, 1), (100, 1e-8, 5), (1e-8, 100, 1), (1e12, 1e-12, 1e12)]
)
@pytest.mark.parametrize("seed", range(3))
def test_its_objective_never_rises(seed, alpha, beta, gamma):
    objective = alternating(*random_problem(seed, density=0.15), 12, alpha=alpha, beta=beta, gamma=gamma).objective
    assert (np.diff(objective) <= 1e-12 * np.abs(objective[:-1])).all()


@pytest.mark.parametrize("full", [False, True])
def test_conjugate_gradients_agree_with_factors(monkeypatch, full):
    by_factors = alternating(*random_problem(0, n=40), 5, full=full)
    monkeypatch.setattr(taco_alternating, "_DIRECT_UP_TO", 0)
    monkeypatch.setattr(taco_alternating, "is_thin", lambda matrix: False)
    assert_allclose(alternating(*random_problem(0, n=40), 5, full=full).scores, by_factors.scores, atol=1e-10)


def test_on_figure_1_it_needs_a_few_dozen_rounds_and_ends_where_the_papers_updates_would_stay():
    figure, paper, solver = example("figure1"), tl.Taco(beta=0.001), tl.Taco(beta=0.001, solver="alternating")
    panels = run_project(replace(figure, methods=(paper, solver), steps=10)).traces
    assert [(trace.steps, trace.converged) for trace in panels] == [(10, False), (51, True)]
    limit = tl.propagate(figure.graph, figure.seeds, solver, 500, 1e-11, "last")
    assert limit.scores[-1, figure.graph.index["B"]].max() == pytest.approx(0.673, abs=1e-3)
    at_rest = limit.scores[-1], limit.sigma[-1]
    assert_allclose(paper.update(limit.problem, limit.problem.prior(True), *at_rest), at_rest, atol=1e-9)


def test_one_round_crosses_a_long_path():
    trace = tl.propagate(path_graph(5000), {0: "a", 4999: "b"}, tl.Taco(solver="alternating"), 1)
    assert trace.labels() == ["a"] * 2500 + ["b"] * 2500
    assert not trace.explain(1, "a").pseudocode and "this same step" in trace.explain(1, "a").sentence


def test_the_solver_is_stored():
    method = tl.Taco(solver="alternating")
    assert method_from(method_to_json(method)) == method
