"""An audit: a person labels a random sample of the blank rows, which the result has not learnt from."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.wording import counted
from taco_lib.labelling.accuracy import Accuracy, right_rows
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.intervals import Count, corrected_counts, exact_interval
from taco_lib.numerics.arrays import Floats, Ints, Mask

DEFAULT_TARGET = 0.9


def usable_rows(graph: Graph) -> Mask:
    """(n,) the rows that are sampled and counted: all but those with no word or number in them."""
    distinct = graph.features.distinct if graph.features else None
    return np.ones(len(graph), dtype=bool) if distinct is None else distinct >= 0


def random_rows(graph: Graph, given: Mask, count: int) -> Ints:
    """The first `count` blank rows of one fixed shuffle. Any start of it is a random sample."""
    if isinstance(count, bool) or not isinstance(count, Integral) or count < 0:
        raise InputError(f"count must be a whole number, 0 or more, not {count!r}.")
    order = _shuffle(graph)
    return order[~given[order]][:count]


def passed_over(graph: Graph, given: Mask, audited: Collection[int]) -> Ints:
    """The blank rows that the shuffle draws before the last audited one, and that are not audited."""
    order = random_rows(graph, given, len(graph))
    read = np.isin(order, list(audited))
    return order[~read & np.logical_or.accumulate(read[::-1])[::-1]]


def _shuffle(graph: Graph) -> Ints:
    # RandomState never changes its stream, so a saved audit goes on with the same rows under a later NumPy.
    order = np.random.RandomState(20_120_924).permutation(len(graph))
    return order[usable_rows(graph)[order]]


def _flaw(graph: Graph, given: Mask, audited: Collection[int], passed: Ints) -> tuple[str, str] | None:
    """Why these rows are no random sample of the blank ones, and the remedy."""
    if len(passed):
        lacking = counted(len(passed), "row of its sample has", "rows of its sample have")
        return f"{lacking} no label", "Label every row, with a new class such as 'other' where none fits."
    order = _shuffle(graph)
    learnt = given[order[np.isin(order, list(audited))]]
    # An earlier audit that was learnt from as a whole comes first, and does no harm.
    if picked := int((learnt & np.logical_or.accumulate(~learnt)).sum()):
        some = counted(picked, "of its rows is", "of its rows are")
        return f"{some} among the given labels", "Take those labels out, or give all of them and audit a new sample."
    return None


@dataclass(frozen=True, eq=False, repr=False)
class Audit(Accuracy):
    """`answers` are the result's, with the audited labels as given ones. `margin` is the least at which the rows reach
    the accuracy `target`, or None if the audit shows no such margin.

    Rows that were picked from a sample are no sample. Then `flaw` has the cause and the remedy, `passed` the rows that
    lack a label, and there is no figure: no counts, and nan for the accuracy.
    """

    answers: Answers
    target: float
    margin: float | None
    passed: Ints
    flaw: tuple[str, str] | None = None

    @property
    def summary(self) -> str:
        return f"The audit gives no accuracy and no counts: {self.flaw[0]}." if self.flaw else super().summary

    @property
    def standing(self) -> str:
        return "" if self.flaw else super().standing

    @property
    def comparison(self) -> str:
        return "" if self.flaw else super().comparison

    @property
    def advice(self) -> str:
        """Which rows need no reading, in words."""
        if self.flaw:
            return self.flaw[1]
        target, inferred = f"{100 * self.target:g}%", int(self.answers.inferred.sum())
        if self.margin is None:
            return (
                f"The audit shows no margin above which {target} are right. "
                "Audit more rows, give more labels, or choose a lower accuracy."
            )
        unread = int((self.answers.inferred & (self.answers.margins >= self.margin)).sum())
        if unread == inferred:
            return f"The inferred rows reach {target} at any margin, and can go unread."
        return (
            f"Rows with a margin of {self.margin:g} or more reach {target}, and can go unread: {unread:,} of the "
            f"{inferred:,} inferred. Read the other {inferred - unread:,}."
        )


def audit_of(graph: Graph, before: Answers, labels: Mapping[int, Any], target: float, own_sample: bool) -> Audit:
    """`labels` go by row. Unless they are the caller's `own_sample`, they must be a start of `random_rows`."""
    if isinstance(target, bool) or not isinstance(target, Real) or not 0 < target < 1:
        raise InputError(f"The target accuracy must lie between 0 and 1, such as 0.9, not {target!r}.")
    rows = np.array([row for row in labels if not before.given[row]], dtype=np.int64)
    if not len(rows):
        raise InputError("The audit holds no label for a blank row. Label the rows of the random sample.")
    after = before.with_given({row: labels[row] for row in rows.tolist()})
    passed = rows[:0] if own_sample else passed_over(graph, before.given, labels)
    if not own_sample and (flaw := _flaw(graph, before.given, labels, passed)):
        return Audit("audit", 0, 0, {}, None, np.nan, {}, after, target, None, passed, flaw)
    guesses, others = np.where(before.inferred, before.decision.winner, -1), usable_rows(graph) & ~after.given
    known, answered = after.chosen[after.given], rows[before.inferred[rows]]
    counts = corrected_counts(known, guesses[others], guesses[rows], after.chosen[rows], before.multilabel)
    return Audit.of_answers(
        before,
        after,
        rows,
        source="audit",
        counts=dict(zip(after.classes, counts, strict=True)),
        answers=after,
        target=target,
        margin=safe_margin(before.margins[answered], right_rows(before, after, answered), target),
        passed=passed,
    )


def against_truth(graph: Graph, before: Answers, truth: Mapping[int, Any]) -> Accuracy | None:
    """The accuracy on the blank rows whose true labels are known, and the classes' sizes if all of them are."""
    hidden = {row: label for row, label in truth.items() if not before.given[row]}
    if not hidden:
        return None
    after, counts = before.with_given(hidden), {}
    if after.given[usable_rows(graph)].all():
        sizes, total = after.chosen[after.given].sum(axis=0).tolist(), int(after.given.sum())
        counts = {name: Count(size, size, size, total) for name, size in zip(after.classes, sizes, strict=True)}
    return Accuracy.of_answers(before, after, np.array(list(hidden)), source="truth", counts=counts)


def safe_margin(margins: Floats, right: Mask, target: float) -> float | None:
    """The least margin at which the rows reach the target, with one-sided 97.5% confidence.

    Margins are tested from high to low, and the first failure ends the search, so that the confidence holds for the
    one that is chosen. Which are tested does not depend on which rows are right: those at which one more error
    becomes allowable, from a third of the sample on, and at last the whole sample.
    """
    from scipy.special import bdtr

    size, ranked = len(margins), np.sort(np.floor(margins * 1000) / 1000)[::-1]
    limits, errors = [], 0
    for count in range(1, size):
        if bdtr(errors, count, 1 - target) <= 0.025:
            errors += 1
            if 3 * count >= size:
                limits.append(float(ranked[count - 1]))
    safe = None
    for limit in [*limits, 0.0]:
        above = right[margins >= limit]
        if exact_interval(above.sum(), len(above))[0] < target:
            break
        safe = limit
    return safe
