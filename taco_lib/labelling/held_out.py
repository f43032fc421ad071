"""Hiding given labels, a fold at a time, to see what the method would have said of them."""

from dataclasses import dataclass, fields

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.decision import Decision, Status
from taco_lib.core.graph import Graph
from taco_lib.core.method import Method, Trace
from taco_lib.core.problem import Problem
from taco_lib.core.progress import Progress
from taco_lib.labelling.scales import graph_scores
from taco_lib.methods.propagate import run_problem
from taco_lib.numerics.arrays import Floats, Ints, Mask

FOLDS = 5
# The automatic rule spends this many (edge, class) pairs on folds. More would keep the user waiting.
_PATIENCE = 15_000_000


@dataclass(frozen=True, eq=False)
class Fold:
    """Seeds' `rows`, with their decisions and their `graph_scores` while hidden, by whether balance is on."""

    rows: Ints
    decisions: dict[bool, Decision]
    scores: dict[bool, Floats]


@dataclass(frozen=True, eq=False)
class Tested:
    """What was decided of each of these `rows` while it was hidden, and the (rows, m) classes that it was `given`."""

    rows: Ints
    decision: Decision
    given: Mask

    @property
    def right(self) -> Mask:
        """True where the best class is the given one, or among the given ones."""
        return self.decision.labelled & self.given[np.arange(len(self.rows)), self.decision.winner]

    def without_copies(self, graph: Graph) -> "Tested":
        """Copies of a text that have the same label are one test, and count once."""
        kinds = np.column_stack([text_numbers(graph)[self.rows], self.given.argmax(axis=1)])
        first = np.sort(np.unique(kinds, axis=0, return_index=True)[1])
        return Tested(self.rows[first], self.decision.of(first), self.given[first])


class HeldOut:
    """Five-fold cross-validation over the `given` seeds. Each fold costs one run, when it is first asked for.

    With `halved`, each fold also goes without half of the labels that it does not test.
    """

    def __init__(
        self, problem: Problem, method: Method, steps: int, given: Mask | None = None, halved: bool = False
    ) -> None:
        self.problem, self.method, self.steps, self.halved = problem, method, steps, halved
        self.given = problem.seeded if given is None else given
        self._done: list[Fold] = []

    @cached_property
    def hidden(self) -> list[Ints]:
        """The seeds that each fold tests. A class's last seed is never hidden."""
        seeds = np.flatnonzero(self.problem.seeded)
        folds = (self._sparing(fold, seeds) for fold in deal(self.problem, np.flatnonzero(self.given), FOLDS))
        return [fold for fold in folds if len(fold)]

    @property
    def affordable(self) -> int:
        """How many folds the automatic rule may run."""
        problem = self.problem
        work = problem.graph.adjacency.nnz // 2 * len(problem.classes)
        mostly_labelled = 2 * problem.seeded.sum() > len(problem.graph)
        return min(max(_PATIENCE // max(work, 1), int(mostly_labelled)), FOLDS)

    @property
    def finished(self) -> bool:
        """Whether every fold has been run."""
        return len(self._done) == len(self.hidden)

    def removed(self, fold: Ints) -> Ints:
        """The seeds that the run of this fold goes without."""
        if not self.halved:
            return fold
        rest = np.setdiff1d(np.flatnonzero(self.problem.seeded), fold)
        return np.concatenate([fold, self._sparing(deal(self.problem, rest[self.given[rest]], 2)[1], rest)])

    def folds(self, count: int = FOLDS, progress: Progress | None = None) -> list[Fold]:
        """The first `count` folds."""
        wanted = self.hidden[:count]
        for number in range(len(self._done), len(wanted)):
            if progress:
                progress(number / len(wanted), "Testing on the given labels")
            self._done[number : number + 1] = [self._run(wanted[number])]
        return self._done[:count]

    def tested(self, decisions: list[Decision]) -> Tested:
        """As one, the decisions of the first folds."""
        rows = np.concatenate([np.zeros(0, dtype=int), *self.hidden[: len(decisions)]])
        parts = [Decision(np.zeros(0, dtype=int), np.full(0, Status.LABELLED), np.zeros(0)), *decisions]
        joined = (np.concatenate([getattr(part, entry.name) for part in parts]) for entry in fields(Decision))
        return Tested(rows, Decision(*joined), self.problem.given[rows] > 0)

    def under(self, balance: bool, count: int = FOLDS, progress: Progress | None = None) -> Tested:
        """What the method alone decides, under one of the two rules."""
        return self.tested([fold.decisions[balance] for fold in self.folds(count, progress)])

    def _sparing(self, rows: Ints, seeds: Ints) -> Ints:
        """These rows, but for the texts without which some class would have none of `seeds` left."""
        given, texts = self.problem.given, text_numbers(self.problem.graph)[rows]
        emptied = given[rows].sum(axis=0) == given[seeds].sum(axis=0)
        return rows[~np.isin(texts, texts[given[rows][:, emptied].any(axis=1)])]

    def _run(self, rows: Ints) -> Fold:
        given = self.problem.given.copy()
        given[self.removed(rows)] = 0.0
        fewer = Problem(self.problem.graph, self.problem.classes, given)
        # Read as a run of the whole problem, the scores are balanced over the rows that are truly blank. A fold then
        # shows the harm that balance does when those rows are not spread over the classes.
        trace = Trace(self.problem, self.method, run_problem(fewer, self.method, self.steps, keep="last").run)
        decisions = {balance: trace.decide(balance).of(rows) for balance in (False, True)}
        return Fold(rows, decisions, {balance: graph_scores(trace, balance, rows) for balance in decisions})


def text_numbers(graph: Graph) -> Ints:
    """(n,) the same number for the copies of a text, and its own for every other vertex."""
    own = np.arange(len(graph)) + len(graph)
    distinct = graph.features.distinct if graph.features else None
    return own if distinct is None else np.where(distinct < 0, own, distinct)


def deal(problem: Problem, seeds: Ints, count: int) -> list[Ints]:
    """These seeds in `count` parts with even shares of each class. The copies of a text stay together."""
    texts = text_numbers(problem.graph)[seeds]
    # Dealt out by class and then by strength, so that the parts do not depend on the order of the rows.
    strengths = np.round(np.log1p(problem.graph.strengths[seeds]), 5)
    order = np.lexsort((texts, strengths, problem.given[seeds].argmax(axis=1)))
    _, first, text = np.unique(texts[order], return_index=True, return_inverse=True)
    part = np.argsort(np.argsort(first))[text] % count
    return [seeds[order][part == number] for number in range(count)]
