"""Why a vertex is trusted less. For TACO the reason is read from the terms of its disagreement D."""

from typing import Literal, NamedTuple

import numpy as np

from taco_lib.core.method import Method
from taco_lib.methods.shared.walk_probabilities import Walk
from taco_lib.methods.taco import Taco
from taco_lib.project.runs import PanelRun

_MOST = 0.5  # of D, for a source to be the reason
_MUCH = 1.5  # the ratio from which a score is much stronger
_FEW, _MANY = 3, 5  # edges

Kind = Literal["", "seed", "disagreement", "one neighbour", "few neighbours", "many edges", "degree"]


class Reason(NamedTuple):
    """`words` follow "because". `neighbour` is the row of the one that they are about, or -1."""

    kind: Kind = ""
    words: str = ""
    neighbour: int = -1
    part: float = 0  # of D, that the neighbours of other classes cause


def why_distrusted(
    panel_run: PanelRun, row: int, step: int, column: int, listener: int = -1, rival: int = -1
) -> Reason:
    """In the update that led to `step`, against a `rival` vertex, or else against the usual one.

    Neighbours have the classes that they are drawn in at that step. The `listener` is being decided, and has no vote.
    """
    trace = panel_run.trace
    assert trace is not None
    degrees = trace.graph.degrees
    if isinstance(trace.run.state, Walk):
        if trace.problem.seeded[row]:
            return Reason("seed", "it is a seed, where a walk tends to stop")
        if rival >= 0:
            return Reason("degree", "it has more edges") if degrees[row] > degrees[rival] else Reason()
        return Reason("degree", f"it has {degrees[row]:,} edges") if degrees[row] > np.median(degrees) else Reason()
    return _from_disagreement(panel_run, row, step, column, listener) if step > 1 and _has_d(trace.method) else Reason()


def why_muted(panel_run: PanelRun, row: int, step: int) -> Reason:
    """For the class that its voice is about: the one that led before `step`."""
    assert panel_run.trace is not None
    return why_distrusted(panel_run, row, step, int(panel_run.trace.scores[max(step - 1, 0), row].argmax()))


def _has_d(method: Method) -> bool:
    return isinstance(method, Taco) and method.has_equation_13 and method.can_swing and not method.full


def _from_disagreement(panel_run: PanelRun, row: int, step: int, column: int, listener: int) -> Reason:
    """The update reads the σ of the step before, which came from the scores of the step before that."""
    trace = panel_run.trace
    assert trace is not None
    (others, weights), scores = trace.graph.neighbours(row), trace.scores[step - 2, :, column]
    terms = weights * (scores[others] - scores[row]) ** 2
    own = (scores[row] - trace.run.state[row, column]) ** 2 * trace.problem.seeded[row]
    if not (total := terms.sum() + own):
        return Reason()
    if own >= _MOST * total:
        return Reason("seed", "it is a seed, whose score is far from its given label")

    votes, own_class = panel_run.codes[step, others], panel_run.codes[step, row]
    against = (votes >= 0) & (votes != own_class) & (own_class >= 0)
    voting = (votes >= 0) & (others != listener)
    if (part := terms[against & voting].sum() / total) >= _MOST and len(set(votes[voting].tolist())) > 1:
        top = terms.argmax()
        blamed = others[top] if terms[top] >= _MOST * total else -1
        return Reason("disagreement", "its neighbours disagree", blamed, part)
    if terms[top := terms.argmax()] >= _MOST * total:
        other = int(others[top])
        who = "a seed beside it" if trace.problem.seeded[other] else "one neighbour"
        if scores[other] > _MUCH * scores[row]:
            return Reason("one neighbour", f"{who} has a much stronger score", other)
        way = "higher" if scores[other] > scores[row] else "lower"
        return Reason("one neighbour", f"{who} has a {way} score", other)
    if len(others) < _MANY:
        return Reason("many edges", "its score differs from its neighbours’")
    few = np.argsort(-terms)[:_FEW]
    if len(others) > 3 * _FEW and terms[few].sum() >= _MOST * total:
        stronger = (scores[others[few]] > _MUCH * scores[row]).all()
        return Reason("few neighbours", f"a few neighbours have {'much stronger' if stronger else 'other'} scores")
    return Reason("many edges", f"differences in score add up over its {len(others):,} edges")
