"""TACO and MAD against their authors' programs, and against the equations written out with loops."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.linalg import inv
from numpy.testing import assert_allclose
from scipy.linalg import sqrtm
from scipy.optimize import minimize

import taco_lib as tl
from tests.helpers import random_problem, reference_runs

CLOSE = {"rtol": 1e-9, "atol": 1e-9}


@pytest.mark.parametrize(("graph", "seeds", "run"), reference_runs("orbach", "taco", "taco_full"))
def test_taco_matches_orbachs_program(graph, seeds, run):
    full = run["algorithm"] == "taco_full"
    trace = tl.propagate(graph, seeds, tl.Taco(**run["params"], full=full))
    for step, scores in run["scores"].items():
        assert_allclose(trace.scores[int(step)], scores, rtol=0, atol=1e-9)
        assert_allclose((trace.covariance if full else trace.sigma)[int(step)], run["sigma"][step], rtol=0, atol=1e-9)


def check_mad(trace, run):
    for step, scores in run["scores"].items():
        assert_allclose(np.column_stack([trace.scores[int(step)], trace.dummy[int(step)]]), scores, rtol=0, atol=1e-9)


@pytest.mark.parametrize(("graph", "seeds", "run"), reference_runs("orbach", "mad"))
def test_mad_matches_orbachs_program(graph, seeds, run):
    check_mad(tl.propagate(graph, seeds, tl.Mad(**run["params"], variant="orbach")), run)


@pytest.mark.parametrize(("graph", "seeds", "run"), reference_runs("junto", "mad"))
def test_mad_matches_junto(graph, seeds, run):
    check_mad(tl.propagate(graph, seeds, tl.Mad(**run["params"], cpn=False)), run)


def literal_prior(n, seeds, cpn):
    counts = np.bincount(list(seeds.values()))
    y = np.zeros((n, len(counts)))
    for vertex, label in seeds.items():
        y[vertex, label] = counts.max() / counts[label] if cpn else 1
    return y


def literal_taco(w, seeds, taco, steps):
    """Yields (μ, Σ, objective) by equations 5, 7, 8, 10 and 11. Keeping R's diagonal gives 12 and 13."""
    y = literal_prior(len(w), seeds, taco.cpn)
    n, m = y.shape
    eye = np.eye(m)
    mu, cov = np.zeros((n, m)), np.array([eye] * n)
    for _ in range(steps + 1):
        new_mu, new_cov, cost = np.zeros_like(mu), np.zeros_like(cov), 0
        for i in range(n):
            k = [w[i, j] * (inv(cov[i]) + inv(cov[j])) for j in range(n)]
            p = (i in seeds) * (inv(cov[i]) + eye / taco.gamma)
            if i in seeds or w[i].any():
                new_mu[i] = inv(sum(k) + p) @ (sum(k[j] @ mu[j] for j in range(n)) + p @ y[i])
            r = sum(w[i, j] * np.outer(mu[i] - mu[j], mu[i] - mu[j]) for j in range(n)) / 2
            r = r + (i in seeds) * np.outer(mu[i] - y[i], mu[i] - y[i]) / 2
            r = r if taco.full else np.diag(np.diag(r))
            new_cov[i] = (taco.beta * eye + sqrtm(taco.beta**2 * eye + 4 * taco.alpha * r)) / (2 * taco.alpha)
            cost += sum((mu[i] - mu[j]) @ k[j] @ (mu[i] - mu[j]) for j in range(n)) / 4
            cost += (mu[i] - y[i]) @ p @ (mu[i] - y[i]) / 2
            cost += taco.alpha * np.trace(cov[i]) - taco.beta * np.log(np.linalg.det(cov[i]))
        yield mu, cov, cost
        mu, cov = new_mu, new_cov


@given(
    st.integers(0, 999),
    st.builds(tl.Taco, st.floats(0.1, 10), st.floats(0.001, 2), st.floats(0.2, 5), st.booleans(), st.booleans()),
)
def test_taco_matches_the_literal_equations(seed, taco):
    w, seeds = random_problem(seed, n=9, density=0.25)
    trace = tl.propagate(tl.Graph.from_adjacency(w), seeds, taco, steps=5)
    for step, (mu, cov, cost) in enumerate(literal_taco(w, seeds, taco, 5)):
        assert_allclose(trace.scores[step], mu, **CLOSE)
        assert_allclose(trace.sigma[step], np.einsum("nrr->nr", cov), **CLOSE)
        assert_allclose(trace.objective[step], cost, rtol=1e-8)
        if taco.full:
            assert_allclose(trace.covariance[step], cov, **CLOSE)


def literal_walk(w, seeds, beta, variant):
    for v, row in enumerate(w):
        shares = [x / row.sum() for x in row if x]
        h = -sum(p * (np.log(p) if variant == "paper" else np.log2(p)) for p in shares)
        c = np.log(beta) / np.log(beta + (h if variant == "junto" else np.exp(h)))
        d = (v in seeds) * (1 - c) * np.sqrt(h)
        if variant == "junto" and v in seeds and h == 0:
            c, d = 0.01, 0.99
        z = max(c + d, 1)
        yield c / z, d / z, 1 - c / z - d / z


@given(
    st.integers(0, 999),
    st.builds(
        tl.Mad,
        *[st.floats(0.01, 10)] * 3,
        st.booleans(),
        st.floats(1.5, 5),
        st.sampled_from(["junto", "orbach", "paper"]),
    ),
)
def test_mad_matches_the_literal_equations(seed, mad):
    w, seeds = random_problem(seed, density=0.2)
    trace = tl.propagate(tl.Graph.from_adjacency(w), seeds, mad, steps=6)
    cont, inj, abnd = np.array(list(literal_walk(w, seeds, mad.beta, mad.variant))).T
    y = np.pad(literal_prior(len(w), seeds, mad.cpn), ((0, 0), (0, 1)))
    dummy, f = np.eye(4)[-1], y
    for step in range(7):
        assert_allclose(np.column_stack([trace.scores[step], trace.dummy[step]]), f, **CLOSE)
        cost = sum(
            mad.mu1 * inj[v] * ((f[v] - y[v]) ** 2).sum()
            + mad.mu2 * cont[v] * w[v] @ ((f[v] - f) ** 2).sum(axis=1)
            + mad.mu3 * ((f[v] - abnd[v] * dummy) ** 2).sum()
            for v in range(len(w))
        )
        assert_allclose(trace.objective[step], cost, **CLOSE)
        a = (cont[:, None] + cont) * w
        f = mad.mu1 * inj[:, None] * y + mad.mu2 * a @ f + mad.mu3 * abnd[:, None] * dummy
        f /= (mad.mu1 * inj + mad.mu2 * a.sum(axis=1) + mad.mu3)[:, None]


def test_tacos_limit_is_the_minimum_that_a_solver_finds():
    w, seeds = random_problem(3, n=7, classes=2, density=0.7)
    y, s = literal_prior(7, seeds, True), np.isin(np.arange(7), list(seeds))[:, None]

    def cost(x):
        mu, sigma = x[:14].reshape(7, 2), np.exp(x[14:].reshape(7, 2))
        edges = w[:, :, None] * (1 / sigma[:, None] + 1 / sigma) * (mu[:, None] - mu) ** 2
        return edges.sum() / 4 + (s * (1 / sigma + 1) * (mu - y) ** 2).sum() / 2 + (sigma - np.log(sigma) / 2).sum()

    best = minimize(cost, np.zeros(28), tol=1e-9)
    trace = tl.propagate(tl.Graph.from_adjacency(w), seeds, tl.Taco(beta=0.5), steps=500)
    assert_allclose(trace.objective[-1], best.fun, rtol=1e-8)
    assert_allclose(trace.scores[-1].ravel(), best.x[:14], atol=1e-4)


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.parametrize("alpha", [1e-12, 1e-8, 100, 1e12])
@pytest.mark.parametrize("beta", [1e-12, 1e-8, 100, 1e12])
def test_taco_stays_finite_at_the_ends_of_its_ranges(alpha, beta, full):
    w, seeds = random_problem(1, density=0.15)
    trace = tl.propagate(tl.Graph.from_adjacency(w), seeds, tl.Taco(alpha, beta, full=full), steps=30)
    assert np.isfinite(trace.scores).all() and np.isfinite(trace.objective).all()
    assert (trace.sigma >= min(beta / alpha, 1) * (1 - 1e-6)).all()


@pytest.mark.parametrize(
    "method", [tl.Taco(), tl.Taco(full=True), tl.Taco(hold_sigma=True), tl.Mad(), tl.Mad(1, 1, 0, variant="paper")]
)
@pytest.mark.parametrize("seed", range(3))
def test_explanations_add_up_for_every_vertex(method, seed):
    w, seeds = random_problem(seed, density=0.15)
    trace = tl.propagate(tl.Graph.from_adjacency(w), seeds, method, steps=6)
    for step, vertex, label in np.ndindex(6, len(w), 3):
        explanation = trace.explain(vertex, label, step=step + 1)
        assert_allclose(explanation.tables[0].values[:, -1].sum(), trace.scores[step + 1, vertex, label], atol=1e-11)
        if method == tl.Taco():
            sigma = (0.1 + np.sqrt(0.1**2 + 2 * explanation.tables[1].values[:, -1].sum())) / 2
            assert_allclose(sigma, trace.sigma[step + 1, vertex, label], rtol=1e-12)
