"""How many of some known labels a result has right, in one wording for the page, the report and the shell."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from taco_lib.core.wording import counted, quoted
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.intervals import Count, exact_interval, percent
from taco_lib.numerics.arrays import Ints, Mask


@dataclass(frozen=True, eq=False, repr=False)
class Accuracy:
    """Of `size` rows, `right` had their label. `by_class` has (right, tested) for each class, and `baseline` is the
    share that always answering the `majority` class would get. `counts` is empty unless the classes' sizes are known.

    Only an audit or hidden truth tells the accuracy on the blank rows. Given labels are seldom a random sample.
    """

    source: Literal["audit", "truth", "given labels"]
    right: int
    size: int
    by_class: dict[Any, tuple[int, int]]
    majority: Any
    baseline: float
    counts: dict[Any, Count]

    @classmethod
    def of(cls, classes: Sequence[Any], truth: Mask, right: Mask, **fields: Any) -> Self:
        """`truth` is (rows, classes), and `right` is (rows,). `fields` are the others, and override what is found."""
        shares = truth.mean(axis=0)
        pairs = zip(truth[right].sum(axis=0).tolist(), truth.sum(axis=0).tolist(), strict=True)
        found: dict[str, Any] = {"by_class": dict(zip(classes, pairs, strict=True)), "counts": {}}
        found |= {"majority": classes[shares.argmax()], "baseline": float(shares.max())}
        return cls(right=int(right.sum()), size=len(right), **found | fields)

    @classmethod
    def of_answers(cls, before: Answers, after: Answers, rows: Ints, **fields: Any) -> Self:
        """Scores these rows of `before`, whose true labels `after` has as given ones."""
        truth = after.chosen[rows]
        if len(before.classes) == 1:  # A row is right if it has that class just when it should.
            share, (name,) = float(truth[:, 0].mean()), before.classes
            fields |= {"majority": name if share >= 0.5 else f"not {name}", "baseline": max(share, 1 - share)}
        return cls.of(after.classes, truth, right_rows(before, after, rows), **fields)

    @property
    def accuracy(self) -> float:
        return self.right / self.size if self.size else np.nan

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's 95% interval for `accuracy`."""
        low, high = exact_interval(self.right, self.size)
        return float(low), float(high)

    @property
    def beats_guessing(self) -> bool:
        return self.interval[0] > self.baseline

    @property
    def summary(self) -> str:
        score, (low, high) = f"{self.right:,} of {self.size:,}", self.interval
        if self.source == "given labels":
            return f"{score} given labels agree with the others."
        if self.source == "truth":
            return f"Accuracy {percent(self.accuracy)}: {score} hidden true labels were found."
        interval = f"95% interval {percent(low)} to {percent(high)}"
        return f"Audited accuracy {percent(self.accuracy)} ({interval}): {score} random rows were right."

    @property
    def standing(self) -> str:
        if self.beats_guessing:
            return "That is better than guessing."
        if self.interval[1] < self.baseline:
            return "That is worse than guessing."
        return f"That is {'not clearly' if self.accuracy > self.baseline else 'no'} better than guessing."

    @property
    def comparison(self) -> str:
        guessed = counted(round(self.baseline * self.size), "row")
        return f"{self.standing} Always answering {quoted(str(self.majority))} gets {guessed} right."

    @property
    def advice(self) -> str:
        """What follows from it, if anything does."""
        return ""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.summary, self.comparison, self.advice]))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.summary})"


@dataclass(frozen=True, eq=False, repr=False)
class Agreement(Accuracy):
    """Of the given labels, each while it was hidden. `coverage` is the share of the blank rows that got a label.

    `right_with_half` is what `right` was with half of the other labels, if that has been tried.
    """

    coverage: float | None
    right_with_half: int | None = None

    @property
    def estimate(self) -> Self:
        return self

    @property
    def trend(self) -> str:
        """Whether more labels are still helping, in words."""
        if self.right_with_half is None:
            return ""
        # The square root of the number that disagree is about the noise in that number.
        helping = self.right - self.right_with_half > (self.size - self.right_with_half) ** 0.5
        verdict = "More labels are still helping" if helping else "It is not clear that more labels help"
        return f"{verdict}: with half of them, {self.right_with_half:,} agreed."

    @property
    def advice(self) -> str:
        return f"{self.trend} Only an audit of random rows gives the accuracy and the class counts.".lstrip()


def right_rows(before: Answers, after: Answers, rows: Ints) -> Mask:
    """Where `before` has all the classes that `after` has, and no other. With one class, only that one counts."""
    said, truth = before.chosen[rows], after.chosen[rows]
    known = len(before.classes)
    return np.asarray((said == truth[:, :known]).all(axis=1) & (known == 1 or ~truth[:, known:].any(axis=1)))
