"""Intervals for shares, and for class counts that a random sample has corrected."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from taco_lib.core.wording import counted
from taco_lib.numerics.arrays import Floats, Ints, Mask

COUNTS_METHOD = (
    "The counts are corrected by the audited rows, as in prediction-powered inference (Angelopoulos and others, 2023), "
    "so they differ from the numbers of predicted labels."
)


def exact_interval(hits: Any, trials: Any) -> tuple[Floats, Floats]:
    """Clopper and Pearson's 95% interval for a share. It errs on the wide side, and is 0 to 1 without a trial."""
    from scipy.special import betaincinv

    misses = trials - hits
    low = np.where(hits > 0, betaincinv(np.maximum(hits, 1), misses + 1, 0.025), 0.0)
    return low, np.where(misses > 0, betaincinv(hits + 1, np.maximum(misses, 1), 0.975), 1.0)


def percent(share: float) -> str:
    """A whole percentage that says 0% only of none, and 100% only of all."""
    return f"{share:.0%}" if share in (0, 1) or 0.01 <= share <= 0.99 else "under 1%" if share < 0.5 else "over 99%"


@dataclass(frozen=True)
class Count:
    """How many of `total` rows are truly of one class: an `estimate`, and a 95% interval from `low` to `high`."""

    estimate: float
    low: int
    high: int
    total: int

    @property
    def share(self) -> float:
        return self.estimate / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """That of the share."""
        return self.low / self.total, self.high / self.total

    def __str__(self) -> str:
        if self.low == self.high:
            return f"{counted(self.low, 'row')}, {self.share:.1%}"
        low, high = self.interval
        return f"{self.estimate:,.0f} rows ({self.low:,} to {self.high:,}), {self.share:.1%} ({low:.1%} to {high:.1%})"


def corrected_counts(known: Mask, unread: Ints, predicted: Ints, truth: Mask, multilabel: bool) -> list[Count]:
    """Each class's count, by prediction-powered inference (Angelopoulos and others, 2023) in two strata.

    `known` is (rows, m), the classes of the rows that someone has read. `unread` has the predicted column of each other
    row, or -1. A random sample had the columns `predicted` and the (sample, m) classes `truth`. Of the unread rows
    that were given a class, and of those that were not, as many are taken to be of it as in the sample. The two exact
    intervals are joined by adding their squared distances from the estimate (Zou and Donner's MOVER).
    """
    classes = truth.shape[1]
    said = predicted[:, None] == np.arange(classes)
    in_class = np.bincount(unread[unread >= 0], minlength=classes)
    sizes = np.array([in_class, len(unread) - in_class])
    hits = np.array([(said & truth).sum(axis=0), (~said & truth).sum(axis=0)])
    trials = np.array([said.sum(axis=0), (~said).sum(axis=0)])
    # A stratum that the sample missed is taken to be as often right as the sample is, with an interval of 0 to 1.
    right = (said & truth).sum() / max(len(truth), 1)
    shares = np.where(trials > 0, hits / np.maximum(trials, 1), [[right], [(1 - right) / classes]])
    found = (sizes * shares).sum(axis=0)
    below, above = (np.hypot(*(sizes * (end - shares))) for end in exact_interval(hits, trials))
    estimates = found if multilabel or not found.any() else found * len(unread) / found.sum()
    lows = np.floor(np.minimum(found - below, estimates) + 1e-9).clip(0)
    highs = np.ceil(np.maximum(found + above, estimates) - 1e-9).clip(0, len(unread))
    total = len(known) + len(unread)
    return [
        Count(float(read + estimate), int(read + low), int(read + high), total)
        for read, estimate, low, high in zip(known.sum(axis=0), estimates, lows, highs, strict=True)
    ]
