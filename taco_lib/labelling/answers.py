"""A label, its source, its margin and any reason to read it, for each row: the columns that are added to a table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.decision import Decision, Status
from taco_lib.core.problem import ordered_classes
from taco_lib.core.review import HANGING, NO_CUT, SMALL_MARGIN, UNLIKE
from taco_lib.core.wording import counted
from taco_lib.labelling.label_sets import SEPARATOR
from taco_lib.numerics.arrays import Floats, Mask


@dataclass(frozen=True, eq=False, repr=False)
class Answers:
    """`chosen` is (rows, m), True for each class that a row ends with. `given` is (rows,), True where it came with it.

    `sigma` is (rows,) TACO's σ, the mean over classes, or None for another method. `unlike`, `hanging` and `close` are
    (rows,), the three reasons to read a row. If `ranked`, there is one class, and the margin is the likeness to it,
    and `close` marks the rows that stay blank because the ranking has no cut.
    """

    classes: list[Any]
    chosen: Mask
    given: Mask
    decision: Decision
    sigma: Floats | None
    multilabel: bool
    unlike: Mask
    hanging: Mask
    close: Mask
    ranked: bool = False

    def __repr__(self) -> str:
        return f"Answers({self.summary()})"

    def summary(self) -> str:
        """Such as "20 given, 279 inferred, 1 without a label"."""
        counts = {"given": self.given, "inferred": self.inferred, "without a label": self.missing}
        return ", ".join(f"{rows.sum():,} {kind}" for kind, rows in counts.items() if rows.any()) or "no rows"

    @cached_property
    def inferred(self) -> Mask:
        return self.chosen.any(axis=1) & ~self.given

    @cached_property
    def missing(self) -> Mask:
        return ~self.inferred & ~self.given

    @property
    def withheld(self) -> Mask:
        """True where a row has a best class, and was left blank as unlike, or in a ranking without a cut."""
        return self.missing & self.decision.labelled

    @property
    def to_read(self) -> Mask:
        """True where `reviews` gives a reason."""
        return self.missing | self.unlike | self.hanging | self.close

    @cached_property
    def labels(self) -> list[Any]:
        """Each row's label, or its tuple of labels in a multi-label run; None where it has none."""
        labels: list[Any] = [None] * len(self.chosen)
        for row, column in zip(*(side.tolist() for side in np.nonzero(self.chosen)), strict=True):
            labels[row] = (*(labels[row] or ()), self.classes[column]) if self.multilabel else self.classes[column]
        return labels

    @property
    def sources(self) -> list[str]:
        """For each row, "given", "inferred" or "none"."""
        return np.where(self.given, "given", np.where(self.inferred, "inferred", "none")).tolist()

    @cached_property
    def margins(self) -> Floats:
        """(rows,) from 0 to 1, and no probability. A given label has 1, and a row without a label has 0.

        In a ranking, a row that was left blank keeps its place.
        """
        return np.where(self.given, 1.0, np.where(self.inferred | self.ranked, self.decision.margin, 0.0))

    @property
    def reasons(self) -> list[str | None]:
        """Why each row has no label; None where it has one."""
        rows = zip(self.missing.tolist(), self.decision.reasons, self.close.tolist(), strict=True)
        return [why or (NO_CUT if close else UNLIKE) if missing else None for missing, why, close in rows]

    @property
    def reviews(self) -> list[str]:
        """Why a person should read each row, or ""."""
        causes = np.array([self.unlike, self.hanging, self.close, self.decision.status * self.missing])
        _, first, kinds = np.unique([1, 2, 4, 8] @ causes, return_index=True, return_inverse=True)
        return np.array([self.review(row) for row in first], dtype=object)[kinds].tolist()

    @property
    def why_close(self) -> str:
        return NO_CUT if self.ranked else SMALL_MARGIN

    def review(self, row: int) -> str:
        """One of `reviews`."""
        gap = "" if self.given[row] or self.inferred[row] else Status(self.decision.status[row]).reason
        reasons = {UNLIKE: self.unlike[row], gap: gap, HANGING: self.hanging[row], self.why_close: self.close[row]}
        return "; ".join(reason for reason, holds in reasons.items() if holds)

    def with_given(self, labels: Mapping[int, Any]) -> Answers:
        """With these rows, by number, given these labels. A class that is new goes after the others."""
        sets = {
            row: list(label) if self.multilabel and isinstance(label, list | tuple | set | frozenset) else [label]
            for row, label in labels.items()
        }
        new = ordered_classes({each for several in sets.values() for each in several} - set(self.classes))
        column = {label: number for number, label in enumerate([*self.classes, *new])}
        chosen, given = np.pad(self.chosen, ((0, 0), (0, len(new)))), self.given.copy()
        for row, several in sets.items():
            chosen[row], given[row] = False, True
            chosen[row, [column[each] for each in several]] = True
        flags: dict[str, Any] = {name: getattr(self, name) & ~given for name in ("unlike", "hanging", "close")}
        return replace(self, classes=list(column), chosen=chosen, given=given, **flags)

    def written(self, label: Any) -> str:
        """One of `labels` as the text of a cell."""
        return "" if label is None else SEPARATOR.join(map(str, label)) if self.multilabel else str(label)

    def columns(self) -> dict[str, list[Any]]:
        """`predicted_label`, `source`, `margin`, for TACO `sigma`, and `review`."""
        return {
            "predicted_label": [self.written(label) for label in self.labels],
            "source": self.sources,
            "margin": self.margins.tolist(),
            **({} if self.sigma is None else {"sigma": self.sigma.tolist()}),
            "review": self.reviews,
        }

    def gaps(self) -> list[str]:
        """A sentence for each reason that left rows without a label, with its remedy."""
        statuses, counts = np.unique(self.decision.status[self.missing & ~self.withheld], return_counts=True)
        withheld = {UNLIKE: int((self.withheld & ~self.close).sum()), NO_CUT: int((self.withheld & self.close).sum())}
        blank = [
            f"{counted(rows, 'row was', 'rows were')} left blank ({why})." for why, rows in withheld.items() if rows
        ]
        return blank + [
            f"{counted(count, 'row has', 'rows have')} no label ({status.reason}). "
            + (status.remedy if count == 1 else f"For each: {status.remedy[0].lower()}{status.remedy[1:]}")
            for status, count in zip(map(Status, statuses.tolist()), counts.tolist(), strict=True)
        ]
