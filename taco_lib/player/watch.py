"""The watched vertex in one panel: whom it listens to and why, and when its label came, changed and settled."""

from collections.abc import Container
from typing import Any, NamedTuple

import numpy as np

from taco_lib.core.decision import Status
from taco_lib.core.method import Trace
from taco_lib.core.wording import shortened
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.player.confidence import with_and_without_sigma
from taco_lib.player.names import called, capitalised, percent
from taco_lib.player.reasons import why_distrusted
from taco_lib.project.model import Project
from taco_lib.project.runs import PanelRun

_MOST_ARROWS = 24
_NOTABLY = 1.03  # the ratio from which two shares, weights or trusts count as different
_WORTH_TELLING = 0.02  # the share from which the loudest neighbour is worth a sentence
_AT_REST = 0.005  # the change in a step, as a share of the vertex's best score, below which it has settled

Tag = tuple[str, str, str]  # a neighbour's name, words to write at it, and their reason if there is one
Said = tuple[str, list[Tag]]


class _Update(NamedTuple):
    """One vertex's update of one class, with its neighbours' shares in it."""

    project: Project
    panel_run: PanelRun
    trace: Trace
    row: int
    step: int
    column: int
    shares: Floats


def watch(
    project: Project, panel_run: PanelRun, name: str, *, worded: Container[int] | None = None
) -> dict[str, Any] | None:
    """It is `Watch` in js/types.js. Shares are those of the chosen class, or else of the one that leads at the step.

    The steps in `worded` are put into words, or else all.
    """
    if (trace := panel_run.trace) is None:
        return None
    graph, row = trace.graph, project.graph.index[name]
    leaders = leading_classes(project, panel_run, row)
    columns = (panel_run.columns == leaders[:, None]).argmax(axis=1)
    others = graph.neighbours(row)[0]
    shares = trace.method.shares(trace, row, columns) if trace.method.needs == "graph" else np.zeros((len(columns), 0))
    loudest = np.argsort(-shares.max(axis=0), kind="stable")[:_MOST_ARROWS]
    compared = np.flatnonzero(np.isin(others, [graph.index[other] for other in project.named or ()]))
    pulls, rivals = _pulls(panel_run, trace, row, columns, shares, alone=project.view.focus in trace.classes)

    def in_words(step: int, column: int) -> Said:
        where = _Update(project, panel_run, trace, row, step, column, shares[step])
        whom, tags = _listening(where, compared if len(compared) > 1 else None)
        how, more = _outvoting(where)
        return whom + how, tags + more

    said = [
        in_words(*each) if worded is None or each[0] in worded else ("", []) for each in enumerate(columns.tolist())
    ]
    return {
        "leaders": leaders.astype(np.int16),
        "rivals": panel_run.columns[rivals].astype(np.int16),
        "sources": [graph.names[other] for other in others[loudest].tolist()],
        "shares": shares[:, loudest],
        "pulls": None if pulls is None else pulls[:, loudest],
        "rest": _other_sources(trace, row, int(columns[-1])) if shares[-1].any() else "",
        "reasons": [sentence for sentence, _ in said],
        "tags": [tags for _, tags in said],
        "withoutSigma": without_sigma(panel_run, row),
        "events": _events(panel_run.codes[:, row], trace.scores[:, row]),
    }


def without_sigma(panel_run: PanelRun, row: int) -> str:
    """What the vertex's answer would be with σ held, if the panel is TACO with confidence on."""
    pair = None if getattr(panel_run.method, "hold_sigma", True) else with_and_without_sigma(panel_run)
    if pair is None or (own := pair[0].last_codes[row]) < 0:
        return ""
    held = pair[1].last_codes[row]
    other = f"be “{shortened(panel_run.words(held), 24)}”" if held >= 0 else "have no label"
    return f"With confidence off it would {'get the same answer' if held == own else other}."


def leading_classes(project: Project, panel_run: PanelRun, row: int) -> Ints:
    """By step, the number of the class to explain. Before the vertex has a label, it is the first that it will get."""
    codes, focus = panel_run.codes[:, row], project.view.focus
    if panel_run.trace is not None and focus in panel_run.trace.classes:
        return np.full(len(codes), project.classes.index(focus))
    first = codes[codes >= 0][0] if (codes >= 0).any() else panel_run.history.winner[-1, row]
    return np.where(codes >= -Status.TIE, panel_run.history.winner[:, row], first)


def _other_sources(trace: Trace, row: int, column: int) -> str:
    """They are why the arrows' shares may not add up to 100%."""
    tables = trace.method.explain(trace, row, trace.steps, column).tables
    return " and ".join(source.partition(" (")[0] for source in tables[0].rows if isinstance(source, str))


def _pulls(
    panel_run: PanelRun, trace: Trace, row: int, columns: Ints, shares: Floats, alone: bool
) -> tuple[Floats | None, Ints]:
    """What each neighbour adds to the class, share × score, less what it adds to the best rival; and those rivals.

    A step's pulls are scaled to a whole of 1. They add up to the class's lead, so the heavier side is the winner.
    There are none if the score is not an average of the step before.
    """
    if not (trace.method.can_swing and trace.method.heeds_trust and trace.covariance is None and shares.any()):
        return None, columns
    steps, others = np.arange(len(columns)), trace.graph.neighbours(row)[0]
    raw = trace.scores[:, row]
    deciding = trace.deciding_course(panel_run.balance, row)
    rivals = np.where(np.arange(raw.shape[1]) == columns[:, None], -np.inf, deciding).argmax(axis=1)
    scale = np.divide(deciding, raw, out=np.ones_like(raw), where=raw > 0)

    def added(chosen: Ints, their_shares: Floats) -> Floats:
        heard = trace.scores[np.maximum(steps - 1, 0)[:, None], others, chosen[:, None]]
        return their_shares * heard * scale[steps, chosen, None]

    pulls = added(columns, shares)
    if not alone and raw.shape[1] > 1:
        pulls -= added(rivals, trace.method.shares(trace, row, rivals))
    return pulls / np.maximum(np.abs(pulls).sum(axis=1, keepdims=True), np.finfo(float).tiny), rivals


def _listening(update: _Update, compared: Ints | None) -> Said:
    """A sentence on the loudest and the quietest neighbour, of those `compared`; and the one that is trusted less."""
    project, panel_run, trace, row, step, column, shares = update
    if not shares.any():
        return "", []
    others, weights = trace.graph.neighbours(row)
    among = np.arange(len(shares)) if compared is None else compared
    pair = among[[shares[among].argmax(), shares[among].argmin()]]
    (loud, quiet), (most, least), (heavy, light) = others[pair].tolist(), shares[pair].tolist(), weights[pair].tolist()
    loud_name, quiet_name = called(project, loud), called(project, quiet)
    if len(others) == 1:
        return f"It has one neighbour, {loud_name} ({percent(most)}).", []
    if most < _WORTH_TELLING:
        return "", []
    if most < least * _NOTABLY or percent(most) == percent(least):
        named = " and ".join(called(project, other) for other in others[among].tolist()[:2])
        whom = named if len(among) == 2 and compared is not None else "its neighbours"
        whom = "those named" if 2 < len(among) < len(others) else whom
        about = "about " * (percent(most) != percent(least))
        return f"It listens to {whom} {about}alike ({about}{percent((most + least) / 2)} each).", []
    if len(among) == 2:
        said = f"It listens more to {loud_name} ({percent(most)}) than to {quiet_name} ({percent(least)})."
    else:
        whom = "It" if len(among) == len(others) else "Of those named, it"
        said = f"{whom} listens most to {loud_name} ({percent(most)}), and least to {quiet_name} ({percent(least)})."

    distrust = trace.method.distrust(trace, step - 1) if trace.method.heeds_trust else None
    ratio = 1.0 if distrust is None else float(np.divide(*distrust[[quiet, loud], min(column, distrust.shape[1] - 1)]))
    heavier = f"edge is heavier ({max(heavy, light):.3g} against {min(heavy, light):.3g})"
    if ratio > _NOTABLY and ratio * light >= heavy:
        cause = why_distrusted(panel_run, quiet, step, column, row, loud).words
        although = f", although its {heavier}" if light > heavy * _NOTABLY else ""
        why = f"{capitalised(quiet_name)} is trusted less{f', because {cause}' * bool(cause)}{although}"
        return f"{said} Why? {why}.", [(trace.graph.names[quiet], "trusted less", cause)]
    if heavy > light * _NOTABLY:
        why = f"{said} Why? {capitalised(loud_name)}’s {heavier}"
        if ratio * _NOTABLY < 1:
            cause = why_distrusted(panel_run, loud, step, column, row, quiet).words
            return f"{why}, which outweighs its lower trust.", [(trace.graph.names[loud], "trusted less", cause)]
        return f"{why}{', and both are trusted alike' * (distrust is not None and ratio <= _NOTABLY)}.", []
    return said, []


def _outvoting(update: _Update) -> Said:
    """Where a label wins without most of the shares, a sentence on the neighbour whose score makes up for them."""
    project, _, trace, row, step, column, shares = update
    won = trace.method.can_swing and not trace.problem.seeded[row] and trace.scores[step, row].argmax() == column
    if not won or not shares.any():
        return "", []
    others = trace.graph.neighbours(row)[0]
    heard = trace.scores[step - 1, others]
    best = heard.max(axis=1)
    backing, against = (best > 0) & (heard[:, column] == best), (best > 0) & (heard[:, column] < best)
    if not backing.any() or shares[backing].sum() > shares[against].sum() * _NOTABLY or not against.any():
        return "", []
    strongest = np.where(backing, shares * best, 0).argmax()
    own, rival = float(best[strongest]), float(best[against].max())
    winner = int(others[strongest])
    if own < 1.1 * rival:
        leads = best - np.sort(heard, axis=1)[:, -2]
        clearer = leads[strongest] > leads[against].max()
        return f" Yet {called(project, winner)} wins: it leans more clearly to its class." * bool(clearer), []
    times = f"{own / rival:.2g}×" if own < 99 * rival else "many times"
    sentence = f" Yet {called(project, winner)} wins: its score is {times} as strong as any against it."
    return sentence, [(trace.graph.names[winner], f"score {times} as strong", "")]


def _events(codes: Ints, scores: Floats) -> list[tuple[int, str]]:
    reached, labelled = np.flatnonzero(codes >= -Status.TIE), np.flatnonzero(codes >= 0)
    if not len(reached):
        return []
    flips = labelled[1:][np.diff(codes[labelled]) != 0].tolist()
    moving = np.flatnonzero(np.abs(np.diff(scores, axis=0)).max(axis=1) > _AT_REST * np.abs(scores[-1]).max()) + 1
    rest = max([int(reached[0]), *flips, *moving[-1:].tolist()])
    # Under a swing, one quiet step proves nothing.
    settled = [(rest, "settled")] if rest < len(codes) - 2 else []
    return [(int(reached[0]), "reached"), *((step, "flipped") for step in flips), *settled]
