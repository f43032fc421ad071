"""With labels of one class only: ranking the rows by likeness to those examples, and where to cut the ranking.

A row gets the class if its likeness is 60% of the way from that of an ordinary row to that of a hidden example. If the
hidden examples hardly stand out from the ordinary rows, nothing shows where the class ends, and no row gets it.
"""

import numpy as np

from taco_lib.core.problem import Problem
from taco_lib.labelling.held_out import FOLDS, deal
from taco_lib.labelling.likeness import Likeness
from taco_lib.labelling.walks import Walks

_STEPS = 6
_ORDINARY = 0.25  # this quantile of the blank rows, which is outside the class even if that fills half of the table
_WAY = 0.6
_CLEAR_LEAD = 1.5  # times an ordinary row's likeness


def likeness_to_examples(problem: Problem) -> Likeness:
    graph, walks = problem.graph, Walks(problem.graph)
    examples = np.flatnonzero(problem.seeded & (graph.degrees > 0))
    folds = [fold for fold in deal(problem, examples, FOLDS) if 0 < len(fold) < len(examples)]
    ends = np.outer(problem.seeded * walks.inverse, np.ones(1 + len(folds)))
    for column, fold in enumerate(folds, 1):
        ends[fold, column] = 0
    walked = walks.ending_at(ends, _STEPS)
    walked /= np.maximum(graph.strengths @ walked / max(graph.strengths.sum(), 1e-30), 1e-30)

    hidden = [value for column, fold in enumerate(folds, 1) for value in walked[fold, column]]
    blank = walked[(graph.degrees > 0) & ~problem.seeded, 0]
    example, ordinary = np.median(hidden or 0), np.quantile(blank, _ORDINARY) if len(blank) else 0
    unit = max(example, 1)
    cut = float(ordinary + _WAY * (example - ordinary)) / unit
    return Likeness(walked[:, 0] / unit, cut if example > _CLEAR_LEAD * ordinary else None, [])
