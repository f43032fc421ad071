"""How like the labelled rows each row is, whatever their classes: the evidence for "none of these".

A row's likeness is the chance that a random walk of ten steps from it ends at a labelled row. Each class counts the
same, and a label counts for less where labels crowd, so that the likeness is about level wherever they reach. The
same walk is taken five more times without a fifth of the labels. That shows how low the likeness of a row of a known
class can be, and which rows owe all of theirs to one label.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from taco_lib.core.problem import Problem
from taco_lib.labelling.groups import components
from taco_lib.labelling.held_out import FOLDS, deal, text_numbers
from taco_lib.labelling.walks import Walks
from taco_lib.numerics.arrays import Floats, Ints, Mask

_STEPS = 10
_USUAL = 0.7  # The unit is this quantile of the blank rows, which stays among known classes if half are of none.
_MISTAKEN = 0.05  # the share of held-out labels that fall below the limit
_LOWEST_LIMIT, _UNTESTED_LIMIT, _HIGHEST_LIMIT = 0.35, 0.5, 0.8
_HIGHEST_BY_NAMES = 0.7
_ENOUGH_TESTED = 20
# A row hangs on a label if it keeps less than this share of its likeness without it; the second, if it had little.
_LEFT_WITHOUT, _LEFT_OF_LITTLE = 1 / 4, 2 / 3
_SMALLEST_REGION = 10


@dataclass(frozen=True, eq=False)
class Likeness:
    """`values` is (n,), and about 1 for a usual row. Below `limit`, a row is unlike every labelled one.
    A ranking that cannot be cut has no limit.

    `regions` holds (seed, blank rows) for each region that hangs on one label, the largest first.
    """

    values: Floats
    limit: float | None
    regions: list[tuple[int, Ints]]

    @classmethod
    def of(cls, problem: Problem, given: Mask, matching: Ints) -> Likeness:
        """Of the problem's seeds, only the `given` ones show what is usual for a row of a known class.

        While those are few, the rows `matching` the classes' keywords show it.
        """
        graph, seeds = problem.graph, np.flatnonzero(problem.seeded)
        folds = deal(problem, seeds, FOLDS)
        walked = _walked(problem, [seeds, *(np.setdiff1d(seeds, fold) for fold in folds)])
        blank = (graph.degrees > 0) & ~problem.seeded
        usual = walked[blank if blank.sum() >= _ENOUGH_TESTED else graph.degrees > 0]
        walked /= np.maximum(np.quantile(usual, _USUAL, axis=0) if len(usual) else 1, 1e-3 * walked.max(axis=0) + 1e-30)

        tested = []
        for column, fold in enumerate(folds, 1):
            others = problem.given[seeds].sum(axis=0) > problem.given[fold].sum(axis=0)
            fair = given[fold] & problem.given[fold][:, others].any(axis=1) & (graph.degrees[fold] > 0)
            tested += walked[fold[fair], column].tolist()
        untested, named = _UNTESTED_LIMIT, walked[matching[blank[matching]], 0]
        if len(named) >= _ENOUGH_TESTED:
            untested = np.clip(np.quantile(named, _MISTAKEN), _LOWEST_LIMIT, _HIGHEST_BY_NAMES)
        highest = np.interp(len(tested), (0, _ENOUGH_TESTED), (untested, _HIGHEST_LIMIT))
        limit = np.clip(np.quantile(tested, _MISTAKEN) if tested else highest, _LOWEST_LIMIT, highest)
        return cls(walked[:, 0].copy(), float(limit), _regions(problem, walked))

    @property
    def hanging(self) -> Mask:
        """(n,) True in the `regions`."""
        hanging = np.zeros(len(self.values), dtype=bool)
        for _, rows in self.regions:
            hanging[rows] = True
        return hanging


def _walked(problem: Problem, seed_sets: list[Ints]) -> Floats:
    """(n, sets) the likeness to each set of seeds, in no unit."""
    walks, weights = Walks(problem.graph), np.zeros((len(problem.graph), len(seed_sets)))
    for column, seeds in enumerate(seed_sets):
        given = problem.given[seeds]
        weights[seeds, column] = given @ (1 / np.maximum(given.sum(axis=0), 1)) * walks.inverse[seeds]
    return walks.ending_at(weights / np.maximum(walks.ending_at(weights, _STEPS), 1e-30), _STEPS)


def _regions(problem: Problem, walked: Floats) -> list[tuple[int, Ints]]:
    graph, texts, regions = problem.graph, text_numbers(problem.graph), []
    least = np.where(walked[:, 0] < _LOWEST_LIMIT, _LEFT_OF_LITTLE, _LEFT_WITHOUT) * walked[:, 0]
    for without in walked.T[1:]:
        rows = np.flatnonzero(without < least)
        for part in components(rows, graph.adjacency[rows][:, rows], _SMALLEST_REGION + 1):
            seeds = part[problem.seeded[part]]
            if len(set(texts[seeds].tolist())) == 1:
                regions.append((int(seeds[0]), part[~problem.seeded[part]]))
    return sorted((region for region in regions if len(region[1])), key=lambda region: -len(region[1]))
