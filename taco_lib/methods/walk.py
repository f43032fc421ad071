"""Markov random walks (Szummer and Jaakkola, 2001)."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice

import numpy as np
from scipy import sparse

from taco_lib.core.cached import cached_property
from taco_lib.core.decision import TIE_TOLERANCE
from taco_lib.core.explanation import SOURCES, Explanation, largest_term, sum_of_products, tex
from taco_lib.core.method import Method, Run, Trace
from taco_lib.core.parameters import parameter
from taco_lib.core.problem import Problem
from taco_lib.core.recording import Step, record
from taco_lib.methods.shared.memo import remembered
from taco_lib.methods.shared.reach import within_hops
from taco_lib.numerics.arrays import Floats
from taco_lib.numerics.sums import neighbour_sum

_WORK, _MOST_WORK = "edges × classes × moves, both ways,", 1e11


@dataclass(frozen=True, eq=False)
class _Walks:
    """R, applied without being built: R_ki is the chance that a walk which ends at k began at i."""

    moves: sparse.csr_array  # W with self-loops
    length: int
    memo: dict[Hashable, Floats] = field(default_factory=dict)

    @cached_property
    def _strengths(self) -> Floats:
        return self.moves.sum(axis=1)[:, None]

    @cached_property
    def _arrivals(self) -> Floats:
        return self._carried(np.ones_like(self._strengths))

    def _carried(self, values: Floats) -> Floats:
        for _ in range(self.length):
            values = neighbour_sum(self.moves, values / self._strengths)
        return values

    def forward(self, at_starts: Floats) -> Floats:
        """R·values."""
        return self._carried(at_starts) / self._arrivals

    def back(self, at_ends: Floats) -> Floats:
        """Rᵀ·values."""
        values = at_ends / self._arrivals
        for _ in range(self.length):
            values = neighbour_sum(self.moves, values) / self._strengths
        return values

    def starts(self, end: int) -> Floats:
        """(n,) one row of R."""
        return remembered(self.memo, end, lambda: self.back(np.eye(len(self._strengths), 1, -end))[:, 0])


_Fitted = tuple[_Walks, Floats]  # R, and Θ at each step


@dataclass(frozen=True)
class RandomWalk(Method[_Fitted]):
    """Each vertex holds a distribution Θ_i over the classes, and scores the mean Θ of where walks to it began: RΘ.

    EM raises the likelihood of the seeds' labels, from a uniform Θ: Θ_ir ∝ Θ_ir Σ_{seeds k of r} R_ki / (RΘ)_kr.
    The margin rule takes one step, and puts Θ_i on the class whose seeds have the largest mean R_ki.
    """

    name = "walk"
    title = "Markov random walks"
    summary = "asks where a short walk to each vertex began"
    citation = "Szummer and Jaakkola (2001), Partially Labeled Classification with Markov Random Walks"
    equation = r"F_k=\sum_i R_{ki}\,\Theta_i"
    can_swing = False  # Each vertex listens to itself too.
    _recorded = True

    length: int = parameter(
        8, "Walk length t", "Longer walks see coarser clusters.", legal=(1, 200), slider=(1, 50), grid=(2, 4, 8, 16)
    )
    estimate: str = parameter(
        "em", "Estimate", "Fit Θ by EM, step by step, or at once by the largest mean margin.", choices=("em", "margin")
    )

    def trace_size(self, problem: Problem, steps: int) -> int:
        return 2 * super().trace_size(problem, steps)

    def run(self, problem: Problem, steps: int) -> Run[_Fitted]:
        weights, given = problem.graph.adjacency, problem.given
        steps = steps if self.estimate == "em" else min(steps, 1)
        work = 2 * self.length * (weights.nnz + len(given)) * given.shape[1]
        most = steps if problem.tol is None else min(steps, max(1, int(_MOST_WORK // work)))
        self.refuse_above(work * most, _MOST_WORK, _WORK)
        loops = sparse.eye_array(len(given)) * (weights.data.max() if weights.nnz else 1.0)
        walks = _Walks(sparse.csr_array(weights + loops), self.length)
        run = record(problem, most, self._steps(problem, walks))
        if not run.converged:
            self.refuse_above(work * steps, _MOST_WORK, _WORK)
        return replace(
            run, state=(walks, run.state[0]), converged=run.converged if self.estimate == "em" else steps > 0
        )

    def _steps(self, problem: Problem, walks: _Walks) -> Iterator[Step]:
        given = problem.given
        theta = scores = np.full(given.shape, 1 / given.shape[1])
        yield Step(scores, evidence=np.zeros(len(given), dtype=bool), caption="Θ is uniform", own=(theta,))
        evidence = next(islice(within_hops(problem), 2 * self.length, None))
        for step in count(1):
            if self.estimate == "em":
                claims, caption = theta * walks.back(given / np.maximum(scores, 1e-150)), f"EM iteration {step}"
            else:
                means, caption = walks.back(given / given.sum(axis=0)), "Θ by the largest mean margin"
                claims = (means > 0) * (means >= (1 - TIE_TOLERANCE) * means.max(axis=1, keepdims=True)) * 1.0
            total = claims.sum(axis=1, keepdims=True)
            theta = np.divide(claims, total, out=theta.copy(), where=total > 0)
            scores = walks.forward(theta)
            yield Step(scores, evidence=evidence, caption=caption, own=(theta,))

    def objective(self, trace: Trace[_Fitted], step: int) -> dict[str, float]:
        if self.estimate != "em":
            return {}
        return {"seeds' labels are likely": -float(np.log(trace.scores[step][trace.problem.given > 0]).sum())}

    def explain(self, trace: Trace[_Fitted], vertex: int, step: int, column: int) -> Explanation:
        walks, theta = trace.run.state
        chances = walks.starts(vertex)
        starts = np.flatnonzero(chances)
        table = sum_of_products(SOURCES, starts, {"began here": chances[starts], "Θ": theta[step, starts, column]})
        return Explanation(
            f"Its score is the mean Θ of the vertices where a walk of {self.length} moves to it may have begun. "
            + (largest_term(table, trace.graph.names) if step else "Every Θ starts uniform."),
            (f"{self.equation}={tex(trace.scores[step, vertex, column])}",),
            (table,),
            {"its own Θ": theta[step, vertex, column]},
        )
