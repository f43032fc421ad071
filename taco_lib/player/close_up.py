"""One vertex of a crowded graph among its neighbours. It is `CloseUp` in js/findings/types.js."""

from typing import Any

import numpy as np

from taco_lib.core.decision import Status
from taco_lib.core.method import Trace
from taco_lib.core.voice import voices
from taco_lib.numerics.arrays import Ints
from taco_lib.player.chain import strongest_chain
from taco_lib.player.findings import NOTABLY, Findings, found_vertices, is_crowded
from taco_lib.player.names import percent, text_of, title_of
from taco_lib.player.reasons import Reason, why_muted
from taco_lib.player.tour import tour
from taco_lib.player.watch import leading_classes, without_sigma
from taco_lib.project.model import Project, classes_in
from taco_lib.project.runs import PanelRun, Runs
from taco_lib.text import shared_words

_MOST_DOTS = 400
_TEXT_LENGTH, _NEIGHBOUR_LENGTH = 600, 70


def close_ups(runs: Runs, more: tuple[str, ...] = ()) -> list[dict[str, Any]]:
    """For a file: those of the findings, the tour and the chosen vertex."""
    found = Findings.of(runs)
    names = [runs.project.view.selected, *(stage.selected for stage in (tour(found) if found else ())), *more]
    wanted = dict.fromkeys([*names, *found_vertices(found)]) if is_crowded(runs) else {}
    return [close_up(runs, name) for name in wanted if name is not None]


def close_up(runs: Runs, name: str) -> dict[str, Any]:
    """Only the nearest neighbours get a dot, but all are counted."""
    project, row = runs.project, runs.project.graph.index[name]
    others, weights = project.graph.neighbours(row)
    drawn = others[np.argsort(-weights, kind="stable")[:_MOST_DOTS]]
    return {
        **_vertex(project, row, _TEXT_LENGTH),
        "isText": bool(text_of(project, row, 1)),
        "degree": len(others),
        "truth": None if name in project.seeds else ", ".join(classes_in(project.truth.get(name))) or None,
        "neighbours": [_vertex(project, other, _NEIGHBOUR_LENGTH) for other in drawn.tolist()],
        "panels": [each.trace and _panel(project, each, each.trace, row, drawn) for each in runs.panels],
    }


def _vertex(project: Project, row: int, length: int) -> dict[str, Any]:
    name = project.graph.names[row]
    given = classes_in(project.seeds.get(name))
    return {
        "name": name,
        "title": title_of(project, row, length),
        "xy": project.positions[row].tolist(),
        "seed": project.classes.index(given[0]) if given else -1,
    }


def _panel(project: Project, panel_run: PanelRun, trace: Trace, row: int, drawn: Ints) -> dict[str, Any]:
    """Arrays are by step, and then by drawn neighbour or by class. Unlabelled neighbours count in a last column."""
    steps, width = range(trace.steps + 1), len(project.classes) + 1
    codes = panel_run.codes[:, trace.graph.neighbours(row)[0]]
    groups = np.where(codes >= 0, codes, width - 1)
    leaders = leading_classes(project, panel_run, row)
    columns = (panel_run.columns == leaders[:, None]).argmax(axis=1)
    along_edges = trace.method.needs == "graph"
    shares = trace.method.shares(trace, row, columns) if along_edges else np.zeros(codes.shape)
    added = np.zeros((len(steps), width))
    if along_edges and not trace.method.signed:
        reached = panel_run.codes[:, row, None] >= -Status.TIE
        added[1:, panel_run.columns] = (trace.deciding_course(panel_run.balance, row) * reached)[1:]
    heard = _voices(trace, row)
    reasons = [_reason(panel_run, row, step, voice) for step, voice in enumerate(heard)]
    place = {other: at for at, other in enumerate(drawn.tolist())}
    return {
        "answers": panel_run.codes[:, row].astype(np.int16),
        "final": int(panel_run.last_codes[row]),
        "labels": panel_run.codes[:, drawn].astype(np.int16),
        "counts": np.array([np.bincount(each, minlength=width) for each in groups], float),
        "shares": np.array([np.bincount(*each, minlength=width) for each in zip(groups, shares, strict=True)], float),
        "added": added / np.maximum(added.sum(axis=1, keepdims=True), np.finfo(float).tiny),
        "voices": heard or None,
        "reasons": [_sentence(trace, voice, reason) for voice, reason in zip(heard, reasons, strict=True)],
        "blamed": [place.get(int(reason.neighbour), -1) for reason in reasons],
        "withoutSigma": without_sigma(panel_run, row),
        "chain": _chain(project, panel_run, trace, row),
    }


def _voices(trace: Trace, row: int) -> list[float]:
    """`trace.voice` of one vertex at every step, or nothing if the method has no trust."""
    trust = []
    for read in [0, *range(trace.steps)]:
        if (distrust := trace.method.distrust(trace, read)) is None or not trace.method.heeds_trust:
            return []
        trust.append(1 / distrust[:, min(trace.scores[read, row].argmax(), distrust.shape[1] - 1)])
    return list(voices(trace.graph, np.column_stack(trust), row)[0].tolist())


def _reason(panel_run: PanelRun, row: int, step: int, voice: float) -> Reason:
    return why_muted(panel_run, row, step) if percent(voice) != "100%" and voice < 1 else Reason()


def _sentence(trace: Trace, voice: float, reason: Reason) -> str:
    """On how much the vertex is heard."""
    method, because = trace.method, f" because {reason.words}" * bool(reason.words)
    if getattr(method, "hold_sigma", False):
        return "With confidence off, every vertex is heard alike."
    if voice < 1 - NOTABLY:
        because += f": those of other classes cause {percent(reason.part)} of its disagreement D" * bool(reason.part)
        return f"It is muted{' a little' * (voice > 0.9)}{because}."
    if voice > 1 + NOTABLY:
        why = ": its scores differ less from its neighbours’ than is usual there" * (trace.sigma is not None)
        return f"It is trusted more than the vertices around it{why}."
    return "It is heard about as usual."


def _chain(project: Project, panel_run: PanelRun, trace: Trace, row: int) -> list[dict[str, Any]]:
    """The one by which the vertex first got the class that is its answer."""
    answer = panel_run.last_codes[row]
    steps = np.flatnonzero(panel_run.codes[:, row] == answer)
    if answer < 0 or not len(steps) or not trace.method.can_swing or trace.method.signed:
        return []
    chain = strongest_chain(trace, row, int(steps[0]), trace.classes.index(project.classes[answer]))
    return [
        _vertex(project, at, _NEIGHBOUR_LENGTH)
        | {"step": step, "words": shared_words(project.graph, chain[place - 1][0], at, 4) if place else []}
        for place, (at, step) in enumerate(chain)
    ]
