"""An SVM on the diffusion kernel (Kondor and Lafferty, 2002)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.explanation import SOURCES, Explanation, largest_term, sum_of_products, tex, tex_added
from taco_lib.core.method import Trace
from taco_lib.core.parameters import parameter
from taco_lib.core.problem import Problem
from taco_lib.methods.shared.closed_form import ClosedForm, Solution, Solved, parts_by_class
from taco_lib.methods.shared.heat import heat_from, most_moves
from taco_lib.methods.shared.hinge import MOST_SEEDS, cost_parameter, fit_exactly
from taco_lib.methods.shared.linear import margin_terms
from taco_lib.numerics.arrays import Floats, Ints

_FAINTEST = 1e-8  # Less heat than this is lost in the rounding of the bias.


class _Machine(NamedTuple):
    seeds: Ints
    kernel: Floats  # (n, seeds)
    mix: Floats  # (seeds, k) α·y
    bias: Floats


@dataclass(frozen=True)
class Diffusion(ClosedForm[_Machine]):
    """K = exp(−βL/d̄) says how much heat flows between two vertices, and an SVM on the seeds uses it as its kernel.

    d̄ is the mean of the vertices' summed weights, so that β counts moves whatever the weights' unit. K's entries are
    tiny, so it is scaled to give the seeds a variance of 1.
    """

    name = "diffusion"
    title = "Diffusion kernel"
    summary = "an SVM on the heat that reaches each vertex"
    citation = "Kondor and Lafferty (2002), Diffusion Kernels on Graphs and Other Discrete Input Spaces"
    equation = r"f_i=\sum_{j\in S}\alpha_j y_j K_{ij}+b,\quad K\propto e^{-\beta L/\bar{d}}"

    beta: float = parameter(
        5.0,
        "β",
        "How long heat flows, in moves of a walk from a typical vertex.",
        legal=(1e-3, 1e4),
        slider=(0.1, 100),
        log=True,
        grid=(1.0, 2.0, 5.0, 10.0, 20.0),
    )
    c: float = cost_parameter()

    def check_ahead(self, problem: Problem) -> None:
        super().check_ahead(problem)
        self._check_size(len(problem.graph), int(problem.seeded.sum()))

    def slow(self, problem: Problem) -> bool:
        return len(problem.graph) * int(problem.seeded.sum()) >= 2e6

    def _check_size(self, vertices: int, seeds: int) -> None:
        self.refuse_above(seeds, MOST_SEEDS, "the seeds")
        self.refuse_above(seeds * vertices, 3e7, "vertices × seeds")

    def solve(self, weights: sparse.csr_array, targets: Floats) -> Solution[_Machine]:
        seeds = np.flatnonzero(targets[:, 0])
        self._check_size(len(targets), len(seeds))
        kernel = self._heat(weights, seeds)
        variance = kernel[seeds].diagonal().mean() - kernel[seeds].mean()
        if variance <= _FAINTEST * kernel[seeds].mean():
            raise InputError(f"At β = {self.beta:g} the heat is the same at every seed of this graph. Lower β.")
        kernel /= variance
        level = kernel[seeds].mean()  # Taking it off changes nothing, as the α·y sum to 0, and spares digits.
        fits = [fit_exactly(kernel[seeds] - level, labels, np.full(len(seeds), self.c)) for labels in targets[seeds].T]
        mix, bias = np.column_stack([fit[0] for fit in fits]), np.array([fit[1] for fit in fits])
        caption, reached = f"An SVM on the heat from {len(seeds):,} seeds", kernel.max(axis=1) > _FAINTEST
        return Solution(kernel @ mix + bias, caption, _Machine(seeds, kernel, mix, bias), reached)

    def _heat(self, weights: sparse.csr_array, seeds: Ints) -> Floats:
        """The seeds' columns of K."""
        strengths = weights.sum(axis=1)
        laplacian = sparse.csr_array(sparse.diags_array(strengths) - weights) / strengths.mean() * self.beta
        work = most_moves(laplacian) * max(laplacian.nnz * len(seeds), 1e5)
        self.refuse_above(work, 1e11, "edges × seeds × the moves that β asks for")
        return heat_from(laplacian, seeds)

    def parts(self, trace: Trace[Solved[_Machine]]) -> dict[str, Floats]:
        solved = trace.run.state
        if not solved.solution:
            return {}
        seeds, kernel, _, _ = solved.solution.details
        given = trace.problem.given[solved.rows[seeds]]
        return parts_by_class(trace, "heat from", lambda column: solved.everywhere(kernel @ given[:, column]))

    def objective(self, trace: Trace[Solved[_Machine]], step: int) -> dict[str, float]:
        """The SVM's; at step 0, that of f = 0."""
        solved = trace.run.state
        targets = solved.contests.targets
        if not step or not solved.solution:
            return margin_terms(0 * targets, 0 * targets, np.zeros(1), targets, self.c)
        seeds, _, mix, bias = solved.solution.details
        return margin_terms(solved.solution.scores[seeds], mix, bias, targets[seeds], self.c)

    def explain_solved(
        self, trace: Trace[Solved[_Machine]], solution: Solution[_Machine], vertex: int, contest: int, sign: float
    ) -> Explanation:
        solved = trace.run.state
        (seeds, kernel, mix, biases), place = solution.details, solved.place(vertex)
        score, bias = sign * solution.scores[place, contest], sign * biases[contest]
        factors = {"heat K": kernel[place], "α·y": sign * mix[:, contest]}
        table = sum_of_products(SOURCES, solved.rows[seeds], factors, {"the bias b": bias})
        sentence = f"Its score weighs the heat that it gets from each seed. {largest_term(table, trace.graph.names)}"
        if kernel[place].max() <= _FAINTEST:
            sentence = "Almost no heat has come this far, so its score is no evidence. Raise β."
        filled = rf"f_i=\sum_j\alpha_j y_j K_{{ij}}+b={tex(score - bias)}{tex_added(bias)}={tex(score)}"
        return Explanation(sentence, (filled,), (table,))
