"""From scores to answers. No evidence, no answer: a vertex without a label has a reason instead."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from taco_lib.core.problem import Problem
from taco_lib.numerics.arrays import Floats, Ints, Mask

# Two best scores this close, relative to their size, differ by rounding alone.
TIE_TOLERANCE = 1e-9


class Status(IntEnum):
    """Whether a vertex has a label, and if not, why."""

    LABELLED = 0
    TIE = 1
    ISOLATED = 2
    NO_SEED = 3
    NOT_REACHED = 4
    NO_FEATURES = 5
    NOT_STARTED = 6

    @property
    def reason(self) -> str:
        return _WORDS[self][0]

    @property
    def remedy(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Status.LABELLED: ("", ""),
    Status.TIE: ("tie", "Its two best classes score the same. Label it, or a vertex near it."),
    Status.ISOLATED: ("isolated", "It has no edge. Label it, or join it to another vertex."),
    Status.NO_SEED: ("no seed in its component", "No path leads to a seed. Label one vertex of its component."),
    Status.NOT_REACHED: (
        "not reached yet",
        "A path leads to a seed, but no label has come that far. Run more steps, or let the method reach further.",
    ),
    Status.NO_FEATURES: ("no usable words", "It has no word that the method has learnt from. Label it."),
    Status.NOT_STARTED: ("not started", "Step 0 shows the seeds, before the classifier is trained. Step forward."),
}


@dataclass(frozen=True, eq=False)
class Decision:
    """Three (n,) arrays. `winner` is a column of the scores, and counts only where `status` is LABELLED.

    `margin` runs from 0 to 1: the gap between the two best scores, as a share of the vertex's total score. It is
    not a probability.
    """

    winner: Ints
    status: Ints
    margin: Floats

    @property
    def labelled(self) -> Mask:
        return self.status == Status.LABELLED

    @property
    def reasons(self) -> list[str | None]:
        """Why each row has no label; None where it has one."""
        words = [status.reason or None for status in Status]
        return [words[status] for status in self.status.tolist()]

    def of(self, rows: Ints | int) -> "Decision":
        """The decisions of these rows alone."""
        return Decision(self.winner[rows], self.status[rows], self.margin[rows])


def class_masses(scores: Floats, unlabelled: Mask) -> Floats:
    """(m,) what class mass normalisation divides each class's scores by: their sum over the unlabelled vertices."""
    mass = scores[unlabelled].sum(axis=0)
    present = mass > np.finfo(np.float64).tiny ** 0.5
    return np.where(present, mass, mass[present].min()) if present.any() else np.ones_like(mass)


def argmax(scores: Floats, evidence: Mask, without: Ints | Status, *, signed: bool) -> Decision:
    """The best class wherever there is evidence and no tie. `without` is the status where there is no evidence.

    Signed scores have no total to take a share of, so their margin is relative to the widest gap of any vertex.
    """
    ranked = np.sort(scores, axis=-1)
    best = ranked[..., -1]
    alone = scores.shape[-1] == 1
    gap = np.ones_like(best) if alone else best - ranked[..., -2]
    size = gap if alone else np.abs(scores).max(axis=-1)
    if signed:
        size = size.max(axis=-1, initial=0, keepdims=True)
    total = gap.max(axis=-1, initial=0, keepdims=True) if signed or alone else scores.sum(axis=-1)

    status = np.where(evidence, np.where(gap > TIE_TOLERANCE * size, Status.LABELLED, Status.TIE), without)
    margin = np.divide(gap, total, out=np.zeros_like(gap), where=status == Status.LABELLED)
    return Decision(scores.argmax(axis=-1), status.astype(np.int8), margin)


def why_no_evidence(problem: Problem) -> Ints:
    """(n,) the status that each vertex has while a method that works on the graph has no evidence for it."""
    out_of_reach = np.where(problem.graph.degrees == 0, Status.ISOLATED, Status.NO_SEED)
    features = problem.graph.features
    if features and features.counts is not None and features.distinct is not None:
        out_of_reach = np.where(features.distinct < 0, Status.NO_FEATURES, out_of_reach)
    return np.where(problem.reachable, Status.NOT_REACHED, out_of_reach)
