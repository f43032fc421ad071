"""Modified Adsorption (Talukdar and Crammer, 2009)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.explanation import Average, Explanation, seeds_only, tex
from taco_lib.core.method import Method, Run, Trace
from taco_lib.core.parameters import cpn_parameter, parameter
from taco_lib.core.problem import Problem
from taco_lib.core.recording import Step, record
from taco_lib.methods.mad_pseudocode import pseudocode
from taco_lib.methods.shared.sources import neighbour_sources
from taco_lib.methods.shared.walk_probabilities import Walk, beta_parameter, variant_parameter, walk_probabilities
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.numerics.sums import neighbour_sum, trusted_sums, trusted_weights

_WEIGHT: dict[str, Any] = {"slider": (1e-4, 1e3), "log": True}
_GRID = (1e-8, 1e-4, 1e-2, 1.0, 10.0, 100.0, 1000.0)


def fixed_terms(
    w: sparse.csr_array, y: Floats, walk: Walk, mu1: float, mu2: float, mu3: float
) -> tuple[sparse.csr_array, Floats, Floats]:
    """What no step changes: μ2·A, the (n, m + 1) B and the (n, 1) M. The last column is that of the dummy label δ.

    A_ij = w_ij (cont_i + cont_j),   B_i = μ1 inj_i Y_i + μ3 abnd_i δ,   M_i = μ1 inj_i + μ2 Σ_j A_ij + μ3
    """
    mu2_a = trusted_weights(w, mu2 * walk.cont)
    b = np.column_stack([mu1 * walk.inject[:, None] * y, mu3 * walk.abandon])
    m = mu1 * walk.inject + mu2_a @ np.ones(len(y)) + mu3
    return mu2_a, b, np.where(m > 0, m, 1.0)[:, None]  # A vertex that hears nothing stays at 0.


def update(f: Floats, mu2_a: sparse.csr_array, b: Floats, m: Floats) -> Floats:
    """One step:  F_i ← (B_i + μ2 Σ_j A_ij F_j) / M_i."""
    return (b + neighbour_sum(mu2_a, f)) / m


@dataclass(frozen=True)
class Mad(Method[Walk]):
    """Each vertex takes a weighted average of its neighbours' scores F, and listens less where edges are many.

    From F = Y, all vertices `update` at once. A dummy label δ soaks up the abandoned walks.
    Its limit minimises μ1 Σ inj_i |F_i − Y_i|² + μ2 Σ_ij cont_i w_ij |F_i − F_j|² + μ3 Σ |F_i − abnd_i δ|².
    """

    name = "mad"
    title = "MAD"
    summary = "listens less to vertices with many edges"
    citation = "Talukdar and Crammer (2009), New Regularized Algorithms for Transductive Learning"
    equation = (
        r"F_i=\frac{\mu_1\,\mathrm{inj}_i\,Y_i+\mu_2\sum_j w_{ij}(\mathrm{cont}_i+\mathrm{cont}_j)F_j}"
        r"{\mu_1\,\mathrm{inj}_i+\mu_2\sum_j w_{ij}(\mathrm{cont}_i+\mathrm{cont}_j)+\mu_3}"
    )
    size_name = "1/continuation"
    _recorded = True

    mu1: float = parameter(1.0, "μ1", "How firmly seeds keep their labels.", legal=(0, 1e12), **_WEIGHT)
    mu2: float = parameter(0.01, "μ2", "How much neighbours must agree.", legal=(0, 1e12), grid=_GRID, **_WEIGHT)
    mu3: float = parameter(0.01, "μ3", "How fast scores fade to “no label”.", legal=(0, 1e12), grid=_GRID, **_WEIGHT)
    cpn: bool = cpn_parameter()
    beta: float = beta_parameter()
    variant: str = variant_parameter()

    def run(self, problem: Problem, steps: int) -> Run[Walk]:
        y, walk = problem.prior(self.cpn), walk_probabilities(problem, self.beta, self.variant)
        return replace(record(problem, steps, self._steps(problem, y, walk)), state=walk)

    def _steps(self, problem: Problem, y: Floats, walk: Walk) -> Iterator[Step]:
        mu2_a, b, m = fixed_terms(problem.graph.adjacency, y, walk, self.mu1, self.mu2, self.mu3)
        f = np.column_stack([y, np.zeros(len(y))])
        while True:
            yield Step(f[:, :-1], dummy=f[:, -1])
            f = update(f, mu2_a, b, m)

    def distrust(self, trace: Trace[Walk], step: int) -> Floats:
        return trace.run.state.distrust

    def shares(self, trace: Trace[Walk], vertex: int, columns: Ints) -> Floats:
        fixed = self._sources(trace, vertex, 1, 0).shares[: trace.graph.degrees[vertex]]
        return np.outer(np.arange(trace.steps + 1) > 0, fixed)

    def objective(self, trace: Trace[Walk], step: int) -> dict[str, float]:
        assert trace.dummy is not None
        walk, scores, dummy = trace.run.state, trace.scores[step], trace.dummy[step]
        whole = np.column_stack([scores, dummy])
        disagreement = trusted_sums(trace.graph.adjacency, whole, np.ones_like(whole))[2].sum(axis=1)
        miss = ((scores - trace.problem.prior(self.cpn)) ** 2).sum(axis=1) + dummy**2
        return {
            "neighbours agree": float(self.mu2 * walk.cont @ disagreement),
            "seeds keep their labels": float(self.mu1 * walk.inject @ miss),
            "scores stay small": float(self.mu3 * ((scores**2).sum() + ((dummy - walk.abandon) ** 2).sum())),
        }

    def explain(self, trace: Trace[Walk], vertex: int, step: int, column: int) -> Explanation:
        walk, score = trace.run.state, trace.scores[step, vertex, column]
        seed, cont = bool(trace.problem.seeded[vertex]), walk.cont[vertex]
        if step == 0:
            return walk.explained(vertex, replace(seeds_only(score), pseudocode=pseudocode(seed, cont)))
        sources, others = self._sources(trace, vertex, step, column), trace.graph.neighbours(vertex)[0]
        explanation = Explanation(
            f"Its score is a weighted average of the scores at step {step - 1}: {sources.loudest(trace.graph.names)}. "
            "The weights were fixed beforehand, by the edges and seeds alone.",
            (rf"{self.equation}=\frac{{{tex(sources.numerator)}}}{{{tex(sources.denominator)}}}={tex(score)}",),
            (sources.table(score).with_column("cont", walk.cont[others]),),
            pseudocode=pseudocode(seed, cont, sources, score),
        )
        return walk.explained(vertex, explanation)

    def _sources(self, trace: Trace[Walk], vertex: int, step: int, column: int) -> Average:
        sources, inject = neighbour_sources(trace, vertex, step, column, self.mu2), trace.run.state.inject[vertex]
        if trace.problem.seeded[vertex]:
            sources = sources.plus("its own seed", 1.0, self.mu1 * inject, trace.scores[0, vertex, column])
        return sources.plus("“no label” (μ3)", 1.0, self.mu3, 0.0)
