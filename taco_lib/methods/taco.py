"""TACO (Orbach and Crammer, 2012). Equation numbers are the paper's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from taco_lib.core.explanation import Explanation
from taco_lib.core.graph import Graph
from taco_lib.core.method import Method, Run, Trace
from taco_lib.core.parameters import cpn_parameter, parameter
from taco_lib.core.problem import Problem
from taco_lib.core.recording import Step, record
from taco_lib.methods import taco_alternating, taco_explanation, taco_full
from taco_lib.methods.shared.sources import neighbour_sources
from taco_lib.methods.taco_variants import disown_the_paper
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.numerics.sums import trusted, trusted_sums

_POSITIVE: dict[str, Any] = {"legal": (1e-12, 1e12), "log": True}
_GRID = (1e-8, 1e-4, 1e-2, 1.0, 10.0, 100.0)


def default_beta(graph: Graph) -> float:
    """β is 0.00005 on a graph of texts, whose scores are tiny, and 0.1 on any other."""
    of_texts = graph.features is not None and graph.features.counts is not None
    return 0.00005 if of_texts else 0.1


@dataclass(frozen=True)
class Taco(Method[Floats]):
    """Each vertex takes a weighted average of its neighbours' scores μ, and listens less where σ is large.

    From μ = 0 and σ = 1, all vertices `update` at once.
    With `full`, each vertex has a covariance matrix over the classes, and the updates are (8) and (11).
    A variant is a subclass that overrides `uncertainty` or `update`.
    """

    name = "taco"
    title = "TACO"
    summary = "listens less to vertices whose neighbours disagree"
    citation = "Orbach and Crammer (2012), Graph-Based Transduction with Confidence"
    equation = taco_explanation.MEAN
    size_name = "σ"
    has_equation_13 = True
    _recorded = True

    alpha: float = parameter(
        1.0, "α", "The price of doubt: a larger α makes every σ smaller.", slider=(1e-4, 1e3), grid=_GRID, **_POSITIVE
    )
    beta: float = parameter(  # type: ignore[assignment]  # It is a number once `for_graph` has chosen it.
        None, "β", "σ never falls below β/α. A small β lets trust vary.", slider=(1e-6, 1e2), grid=_GRID, **_POSITIVE
    )
    gamma: float = parameter(
        1.0,
        "γ",
        "Doubt in the seeds: a larger γ holds them less firmly.",
        slider=(1e-3, 1e2),
        grid=(1.0, 2.0, 5.0),
        **_POSITIVE,
    )
    full: bool = parameter(False, "Full covariance", "Keep a matrix over the classes at each vertex (eq. 8 and 11).")
    cpn: bool = cpn_parameter()
    hold_sigma: bool = parameter(False, "Hold σ constant", "Keep every σ at 1, to see what confidence alone adds.")
    solver: str = parameter(
        "jacobi",
        "Solver",
        "Jacobi is the paper's. Alternating solves for all μ exactly, then updates σ, to reach eq. 5's minimum.",
        choices=("jacobi", "alternating"),
    )

    def update(self, problem: Problem, y: Floats, mu: Floats, sigma: Floats) -> tuple[Floats, Floats]:
        """One step: the new (n, m) μ and σ, both from the old ones. δ is 1 on seeds, and `y` has their labels.

        With k_ij = w_ij (1/σ_i + 1/σ_j),  p_i = δ_i (1/σ_i + 1/γ),  D_i = Σ_j w_ij (μ_i − μ_j)² + δ_i (μ_i − y_i)²:

            μ_i ← (Σ_j k_ij μ_j + p_i y_i) / (Σ_j k_ij + p_i)    (12)
            σ_i ← (β + √(β² + 2α D_i)) / 2α                      (13)
        """
        w, seeds = problem.graph.adjacency, problem.seeded.nonzero()[0]
        k_mu, k, d = trusted_sums(w, mu, 1 / sigma)  # Σ k_ij μ_j,  Σ k_ij,  Σ w_ij (μ_i − μ_j)²
        p, label = self._seed_weight(sigma[seeds]), y[seeds]
        k_mu[seeds] += p * label
        k[seeds] += p
        d[seeds] += (mu[seeds] - label) ** 2
        k[k == 0] = 1.0  # An isolated vertex hears nothing, and stays at 0.
        return k_mu / k, self.uncertainty(d)  # (12), (13)

    def uncertainty(self, disagreement: Floats) -> Floats:
        """σ from the disagreement D: equation 13."""
        return (self.beta + np.sqrt(self.beta**2 + 2 * self.alpha * disagreement)) / (2 * self.alpha)

    def _sigma(self, disagreement: Floats) -> Floats:
        return np.ones_like(disagreement) if self.hold_sigma else self.uncertainty(disagreement)

    def _seed_weight(self, sigma: Floats) -> Floats:
        """p of equation 12. A seed's label is like a neighbour at weight 1 whose σ is γ."""
        return 1 / sigma + 1 / self.gamma

    def run(self, problem: Problem, steps: int) -> Run[Floats]:
        y = problem.prior(self.cpn)
        if self.solver == "alternating":
            rounds = min(steps, 1) if problem.tol is not None else steps
            self.refuse_above(self._entries(problem) * rounds, 1e9, "edges × classes × steps")
            solver = taco_alternating.full_steps if self.full else taco_alternating.steps
            sequence = solver(problem, y, self.gamma, self._sigma)
        else:
            sequence = taco_full.steps(problem, y, self.gamma, self._sigma) if self.full else self._steps(problem, y)
        return replace(record(problem, steps, sequence), state=y)

    def _steps(self, problem: Problem, y: Floats) -> Iterator[Step]:
        mu, sigma = np.zeros_like(y), np.ones_like(y)
        while True:
            yield Step(mu, sigma)
            mu, new_sigma = self.update(problem, y, mu, sigma)
            sigma = sigma if self.hold_sigma else new_sigma

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        disown_the_paper(cls, Taco)

    def for_graph(self, graph: Graph) -> Self:
        return self if self.beta is not None else replace(self, beta=default_beta(graph))

    @property
    def can_swing(self) -> bool:
        return self.solver == "jacobi"

    def describe(self) -> str:
        if self.solver == "alternating":
            return "goes to its minimum" + (", with σ held at 1" if self.hold_sigma else ": solves for μ, then σ")
        return "with σ held at 1, trusts every vertex alike" if self.hold_sigma else self.summary

    def check(self, problem: Problem) -> None:
        super().check(problem)
        if self.full and self.solver == "alternating":
            self.refuse_above(self._entries(problem), 2e7, "edges × classes²")

    def _entries(self, problem: Problem) -> int:
        return problem.graph.adjacency.nnz // 2 * len(problem.classes) ** (1 + self.full)

    def slow(self, problem: Problem) -> bool:
        return self.solver == "alternating" and problem.given.size >= 200_000

    def trace_size(self, problem: Problem, steps: int) -> int:
        return super().trace_size(problem, steps) * (2 + self.full * len(problem.classes))

    def distrust(self, trace: Trace[Floats], step: int) -> Floats:
        assert trace.sigma is not None
        return trace.sigma[step]

    def shares(self, trace: Trace[Floats], vertex: int, columns: Ints) -> Floats:
        if self.full:
            return super().shares(trace, vertex, columns)
        assert trace.sigma is not None
        (others, weights), before = trace.graph.neighbours(vertex), np.arange(trace.steps)[:, None]
        trust = 1 / trace.sigma[before, np.append(others, vertex), columns[1:, None]]
        k = trusted(weights, trust[:, -1:], trust[:, :-1])
        p = trace.problem.seeded[vertex] * self._seed_weight(1 / trust[:, -1:])
        return np.vstack([np.zeros(len(others)), k / (k.sum(axis=1, keepdims=True) + p)])

    def objective(self, trace: Trace[Floats], step: int) -> dict[str, float]:
        """Equation 5. Its first two sums come to tr(Σ_i⁻¹·R_i) for each vertex, with R of equation 10."""
        scores, sigma, seeded = trace.scores[step], self.distrust(trace, step), trace.problem.seeded
        miss = (scores - trace.run.state)[seeded]
        if self.full:
            smoothness, seed_miss, log_det = taco_full.objective_sums(trace, step, miss)
        else:
            smoothness = (trusted_sums(trace.graph.adjacency, scores, 1 / sigma)[2] / sigma).sum()
            seed_miss, log_det = (miss**2 / sigma[seeded]).sum(), np.log(sigma).sum()
        return {
            "neighbours agree": float(smoothness / 2),
            "seeds keep their labels": float((seed_miss + (miss**2).sum() / self.gamma) / 2),
            "σ stays moderate": float(self.alpha * sigma.sum() - self.beta * log_det),
        }

    def explain(self, trace: Trace[Floats], vertex: int, step: int, column: int) -> Explanation:
        where, seed = (vertex, step, column), bool(trace.problem.seeded[vertex])
        solved, own_sigma = self.solver == "alternating", not self.has_equation_13
        how = taco_explanation.Settings(self.alpha, self.beta, self.gamma, self.hold_sigma, solved, own_sigma)
        if step == 0:
            return taco_explanation.start(seed, self.hold_sigma, how.follows_figure_2 and not self.full)
        sources = neighbour_sources(trace, vertex, step, column)
        if solved:
            sources = replace(sources, scores=trace.scores[step, trace.graph.neighbours(vertex)[0], column])
        if seed:
            p = self._seed_weight(self.distrust(trace, step - 1)[vertex])[column]
            sources = sources.plus("its own seed", 1.0, p, trace.run.state[vertex, column])
        return (taco_full.explain if self.full else taco_explanation.diagonal)(trace, where, sources, how)
