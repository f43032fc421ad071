"""The TACO paper's five metrics, as shares from 0 to 1. A vertex without an answer is never counted right.

Throughout, `truth` is (n,) columns of the true classes, `predicted` is (n,) columns with `NO_ANSWER` where there is
none, `scores` is (n, m), and `evidence` is (n,), False where the scores rest on no seed. A macro average runs over
the classes that occur in `truth`.
"""

from dataclasses import dataclass

import numpy as np

from taco_lib.core.decision import TIE_TOLERANCE, Status
from taco_lib.core.method import Trace
from taco_lib.numerics.arrays import Floats, Ints, Mask

NO_ANSWER = -1

METRICS = {
    "prbep": "PRBEP",
    "acc": "Accuracy",
    "m_acc": "Macro accuracy",
    "mrr": "MRR",
    "m_mrr": "Macro MRR",
    "coverage": "Coverage",
}


@dataclass(frozen=True, eq=False)
class RunMetrics:
    """How one run did. `metrics` has the keys of `METRICS`; `class_prbep` is (m,), NaN for a class not tested;
    `confusion` is (m, m + 1) counts, true class by predicted class, with "no answer" last."""

    metrics: dict[str, float]
    class_prbep: Floats
    confusion: Ints


def accuracy(truth: Ints, predicted: Ints) -> float:
    """The share of vertices that got their true class."""
    return float(np.mean(truth == predicted))


def macro_accuracy(truth: Ints, predicted: Ints) -> float:
    """The mean of each class's accuracy.

    >>> macro_accuracy(np.array([0, 0, 0, 1]), np.array([0, 0, 0, NO_ANSWER]))
    0.5
    """
    return macro_mean(truth, truth == predicted)


def macro_mean(truth: Ints, values: Floats | Mask) -> float:
    """The mean over classes of the mean of each class's values."""
    sizes = np.bincount(truth)
    return float(np.mean(np.bincount(truth, values)[sizes > 0] / sizes[sizes > 0]))


def reciprocal_ranks(truth: Ints, scores: Floats, evidence: Mask) -> Floats:
    """(n,) 1/rank of the true class; their mean is MRR. It ranks behind any class that it ties with, and counts 0
    without evidence."""
    own = scores[np.arange(len(truth)), truth][:, None]
    ranks = (scores >= own - TIE_TOLERANCE * np.abs(own)).sum(axis=1)
    return np.where(evidence, 1 / ranks, 0.0)


def break_even(relevant: Mask, scores: Floats, evidence: Mask) -> float:
    """One class's precision-recall break-even point: the precision of the best p vertices, if p are relevant.

    Vertices that tie for the last places share them equally. One without evidence takes no place. NaN if p is 0.
    """
    wanted = int(relevant.sum())
    if not wanted:
        return float("nan")
    relevant, scores = relevant[evidence], scores[evidence]
    if len(scores) <= wanted:
        return float(relevant.sum() / wanted)
    last = np.partition(scores, -wanted)[-wanted]
    tied = np.abs(scores - last) <= TIE_TOLERANCE * abs(last)
    above = (scores > last) & ~tied
    return float((relevant[above].sum() + (wanted - above.sum()) * relevant[tied].mean()) / wanted)


def confusion(truth: Ints, predicted: Ints, classes: int) -> Ints:
    """(m, m + 1) counts of true class by predicted class. The last column is "no answer"."""
    cells = truth * (classes + 1) + np.where(predicted == NO_ANSWER, classes, predicted)
    return np.bincount(cells, minlength=classes * (classes + 1)).reshape(classes, classes + 1)


def measure_run(trace: Trace, rows: Ints, truth: Ints, balance: bool = False, *, step: int | None = None) -> RunMetrics:
    """Every metric of a run's answer, or of one step, on the vertices `rows`, whose true columns are `truth`."""
    decision = trace.decide(balance, step=step)
    scores = trace.deciding_scores(balance, step=step)[rows]
    answered = decision.labelled[rows]
    evidence = answered | (decision.status[rows] == Status.TIE)
    predicted = np.where(answered, decision.winner[rows], NO_ANSWER)
    ranks = reciprocal_ranks(truth, scores, evidence)
    class_prbep = np.array([break_even(truth == r, column, evidence) for r, column in enumerate(scores.T)])
    metrics = {
        "prbep": float(np.nanmean(class_prbep)),
        "acc": accuracy(truth, predicted),
        "m_acc": macro_accuracy(truth, predicted),
        "mrr": float(ranks.mean()),
        "m_mrr": macro_mean(truth, ranks),
        "coverage": float(answered.mean()),
    }
    return RunMetrics(metrics, class_prbep, confusion(truth, predicted, scores.shape[1]))
