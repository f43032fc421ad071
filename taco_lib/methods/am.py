"""Alternating minimisation, also called measure propagation (Subramanya and Bilmes, 2008)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import numpy as np

from taco_lib.core.explanation import Average, Breakdown, Explanation, tex
from taco_lib.core.method import Method, Run, Trace
from taco_lib.core.parameters import parameter
from taco_lib.core.problem import Problem
from taco_lib.core.recording import Step, record
from taco_lib.methods.shared.reach import within_hops
from taco_lib.numerics.arrays import Floats
from taco_lib.numerics.sums import neighbour_sum


@dataclass(frozen=True)
class Am(Method[Floats]):
    """Each vertex holds two distributions over the classes, p and q, and each is fitted to the other in turn.

    With W' = W + αI and ω its row sums, from a uniform q:

        p_i ← softmax(μ Σ_j W'_ij ln q_j / (ν + μ ω_i))
        q_i ← (Y_i + μ Σ_j W'_ij p_j) / (s_i + μ ω_i)

    Both lower Σ_seeds KL(Y_i‖q_i) + μ Σ_ij W'_ij KL(p_i‖q_j) − ν Σ_i entropy(p_i). The scores are p; the state is q.
    """

    name = "am"
    title = "AM"
    summary = "makes neighbours' distributions over the classes alike"
    citation = "Subramanya and Bilmes (2008), Soft-Supervised Learning for Text Classification"
    equation = r"p_i=\frac{1}{Z_i}\exp\frac{\mu\sum_j w'_{ij}\,\ln\,q_j}{\nu+\mu\sum_j w'_{ij}}"
    can_swing = False  # Each vertex listens to itself too.
    _recorded = True

    mu: float = parameter(
        0.01,
        "μ",
        "How much neighbours must agree, against seeds keeping their labels.",
        legal=(1e-12, 1e12),
        slider=(1e-4, 1e2),
        log=True,
        grid=(1e-8, 1e-4, 0.01, 0.1, 1.0, 10.0, 100.0),
    )
    nu: float = parameter(
        1e-4,
        "ν",
        "How strongly every distribution is drawn to the uniform one.",
        legal=(0, 1e12),
        slider=(1e-8, 1),
        log=True,
        grid=(1e-8, 1e-6, 1e-4, 0.01, 0.1),
    )
    alpha: float = parameter(
        2.0, "α", "The weight that ties a vertex's own p and q together.", legal=(1e-6, 1e12), slider=(0.1, 10)
    )

    def trace_size(self, problem: Problem, steps: int) -> int:
        return 2 * super().trace_size(problem, steps)

    def run(self, problem: Problem, steps: int) -> Run[Floats]:
        run = record(problem, steps, self._steps(problem))
        return replace(run, state=run.state[0])

    def _steps(self, problem: Problem) -> Iterator[Step]:
        target = _target(problem)
        pull = self.mu * (problem.graph.strengths + self.alpha)[:, None]
        p_scale, q_total = self.mu / (self.nu + pull), problem.seeded[:, None] + pull
        p = q = np.full(target.shape, 1 / target.shape[1])
        # The labels enter q at step 1, and from then on each half step carries them over one edge.
        nowhere = np.zeros(len(target), dtype=bool)
        for evidence in chain([nowhere, nowhere], islice(within_hops(problem), 1, None, 2)):
            yield Step(p, evidence=evidence, own=(q,))
            exponent = p_scale * self._around(problem, _log(q))
            odds = np.exp(exponent - exponent.max(axis=1, keepdims=True))
            p = odds / odds.sum(axis=1, keepdims=True)
            q = (target + self.mu * self._around(problem, p)) / q_total

    def _around(self, problem: Problem, values: Floats) -> Floats:
        """W'·values."""
        return neighbour_sum(problem.graph.adjacency, values) + self.alpha * values

    def objective(self, trace: Trace[Floats], step: int) -> dict[str, float]:
        p, log_q, target = trace.scores[step], _log(trace.run.state[step]), _target(trace.problem)
        negentropy = (p * _log(p)).sum(axis=1)
        cross = (p * self._around(trace.problem, log_q)).sum()
        return {
            "neighbours agree": float(self.mu * ((trace.graph.strengths + self.alpha) @ negentropy - cross)),
            "seeds keep their labels": float((target * (_log(target) - log_q)).sum()),
            "distributions stay broad": float(self.nu * negentropy.sum()),
        }

    def explain(self, trace: Trace[Floats], vertex: int, step: int, column: int) -> Explanation:
        score = trace.scores[step, vertex, column]
        if step == 0:
            return Explanation(
                "Every vertex starts with uniform p and q. A seed's label enters q at step 1, and p at step 2.",
                (rf"p_i=q_i=\frac{{1}}{{{len(trace.classes)}}}={tex(score)}",),
            )
        q = trace.run.state
        others, weights = trace.graph.neighbours(vertex)
        heard, raw = np.append(others, vertex), np.append(weights, self.alpha)
        rows: list[int | str] = [*others.tolist(), "itself (α)"]
        shares = self.mu * raw / (self.nu + self.mu * raw.sum())
        terms = shares[:, None] * _log(q[step - 1, heard])
        exponent, normaliser = terms[:, column].sum(), np.exp(terms.sum(axis=0)).sum()
        values = np.column_stack([raw, shares, q[step - 1, heard, column], terms[:, column]])
        columns = ("weight", "share", "q", "share·ln q")
        sources = Average(rows, raw, self.mu * raw, trace.scores[step, heard, column])
        sentence = f"Its p is a weighted geometric mean of the q around it at step {step - 1}, scaled to sum to 1: "
        sentence += f"{sources.loudest(trace.graph.names)}. Its q is then a weighted average of the new p."
        if trace.problem.seeded[vertex]:
            given = trace.problem.given[vertex]
            sources = sources.plus("its own seed", 1.0, 1.0, given[column] / given.sum())
        new_q = q[step, vertex, column]
        return Explanation(
            sentence,
            (
                self.equation,
                rf"p_i=\frac{{e^{{{tex(exponent)}}}}}{{{tex(normaliser)}}}={tex(score)}",
                r"q_i=\frac{Y_i+\mu\sum_j w'_{ij}p_j}{s_i+\mu\sum_j w'_{ij}}="
                rf"\frac{{{tex(sources.numerator)}}}{{{tex(sources.denominator)}}}={tex(new_q)}",
            ),
            (
                Breakdown("The exponent behind p", rows, columns, values, exponent, columns[:2]),
                replace(sources.table(new_q), title="Where q comes from"),
            ),
            {"its q": new_q},
            aside=1,
        )


def _target(problem: Problem) -> Floats:
    """Y with each seed's row scaled to a distribution, which matters for seeds with several labels."""
    return problem.given / np.maximum(problem.given.sum(axis=1, keepdims=True), 1)


def _log(distributions: Floats) -> Floats:
    return np.log(np.maximum(distributions, 1e-300))
