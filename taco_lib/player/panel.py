"""One panel of the picture: what each drawn vertex and edge shows at each step. It is `Panel` in js/types.js."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from taco_lib.core.method import Trace
from taco_lib.numerics.arrays import Floats, Ints, Mask
from taco_lib.player import captions
from taco_lib.player.mathml import mathml
from taco_lib.player.sample import Sample
from taco_lib.player.votes import hub_votes
from taco_lib.project.runs import PanelRun, Runs
from taco_lib.project.what_if import Change

MARGIN = "margin"  # the `View.part` that colours by the margin
_SCORES_ON_HOVER = 3
# Above this many vertices a few extreme values must not set a scale.
_SMALL = 200
_FEW = 30
_NUMBERS_AT_ONCE = 200_000


def build_panel(runs: Runs, number: int, sample: Sample, before: Change | None = None) -> dict[str, Any]:
    """`before` holds the answers before the last edit, so that the vertices it changed can be marked."""
    panel_run = runs.panels[number]
    method, trace = panel_run.method, panel_run.trace
    described = {
        "method": method.name,
        "title": runs.titles[number],
        "summary": method.describe(),
        "settings": captions.panel_settings(runs, number),
        "citation": method.citation,
        "equation": mathml(method.equation),
        "sizeName": method.size_name,
        "sizeIsMean": trace is not None and trace.sigma is not None and runs.project.view.focus is None,
        "usesEdges": method.needs == "graph",
        "refusal": panel_run.refusal if len(runs.project.graph) else "",
        "run": None,
    }
    if trace is not None:
        changed = list(before.rows(number, panel_run)) if before else []
        described["run"] = {
            "steps": trace.steps,
            "converged": trace.converged,
            "notes": captions.panel_notes(runs, panel_run),
            "noteLasts": bool(trace.run.captions) or runs.accuracy(panel_run) is not None,
            "warning": captions.collapse_warning(runs, panel_run),
            "changed": np.isin(sample.rows, changed),
            "changedCount": len(changed),
            "boundaries": _boundaries(runs, trace),
            **_arrays(runs, panel_run, sample),
            **hub_votes(runs.project, panel_run),
        }
    return described


def vertex_distrust(trace: Trace, step: int, column: int | None = None, rows: Ints | slice = slice(None)) -> Floats:
    values = trace.method.distrust(trace, step)
    assert values is not None
    return _per_vertex(values[rows], column)


def _arrays(runs: Runs, panel_run: PanelRun, sample: Sample) -> dict[str, Any]:
    """Arrays are indexed by step first. One that is the same at every step is sent once."""
    trace, rows, view = panel_run.trace, sample.rows, runs.project.view
    assert trace is not None
    column = trace.classes.index(view.focus) if view.focus in trace.classes else None
    steps, method, unseeded = range(trace.steps + 1), trace.method, ~trace.problem.seeded[rows]
    scores = trace.scores[:, rows]
    balanced = panel_run.balance and not method.signed
    deciding = np.array([trace.deciding_scores(True, step=step)[rows] for step in steps]) if balanced else scores
    best = np.argsort(-deciding, axis=2, kind="stable")[:, :, :_SCORES_ON_HOVER]
    batch = 1 + _NUMBERS_AT_ONCE // (trace.scores[0].size + len(sample.edges[0]) * len(trace.classes))

    def in_batches(at_step: Callable[[int], Any]) -> Iterator[Any]:
        """A small graph's steps are reduced together, since each call of NumPy takes longer than its numbers."""
        return (np.array(list(map(at_step, steps[start : start + batch]))) for start in steps[::batch])

    used = _once(
        [_per_edge(each, column) for each in in_batches(lambda t: method.used_weights(trace, t, sample.edges))]
    )
    if view.part == MARGIN:
        shown = panel_run.history.margin[:, rows]
    else:
        own = np.zeros(deciding.shape[:2]) if column is None else deciding[:, :, column]
        shown = deciding.max(axis=2) if view.focus is None else own
    full = full_colour(shown[-1, unseeded])
    arrays: dict[str, Any] = {
        "answer": panel_run.codes[:, rows].astype(np.int16),
        "final": panel_run.last_codes[rows].astype(np.int16),
        "swings": _swinging(panel_run)[rows] & unseeded,
        "strength": colour_strength(shown, full),
        "full": full,
        "bestClass": panel_run.columns[best].astype(np.int16),
        "bestScore": np.take_along_axis(scores, best, axis=2),
        "used": used,
        "usedRange": _range(used, used[-1] > 0, len(rows)),
        "marked": _once(list(in_batches(lambda t: method.marked_edges(trace, t, sample.edges)))),
    }
    if balanced:
        arrays["bestBalanced"] = np.take_along_axis(deciding, best, axis=2)
    if method.distrust(trace, 0) is not None:
        size = _once([_per_vertex(sizes[:, rows], column) for sizes in in_batches(lambda t: method.distrust(trace, t))])
        arrays |= {"size": size, "sizeRange": size_range(size, unseeded)}
        if len(rows) > _SMALL and unseeded.any():  # In a crowd σ falls as the labels spread, so each step has a scale.
            arrays["sizeRanges"] = np.quantile(size[:, unseeded], [0.02, 0.995], axis=1).T
    if view.part is not None and view.part in (parts := method.parts(trace)):
        arrays["part"] = parts[view.part][rows] / (np.abs(parts[view.part]).max() or 1.0)
    return arrays


def _swinging(panel_run: PanelRun) -> Mask:
    """True where a label has gone to and fro over the last three steps."""
    codes = panel_run.codes
    if len(codes) < 3 or not panel_run.method.can_swing:
        return np.zeros(codes.shape[1], dtype=bool)
    return (codes[-1] != codes[-2]) & (codes[-1] == codes[-3]) & ((codes[-1] >= 0) | (codes[-2] >= 0))


def full_colour(values: Floats) -> float:
    """The round value that gets the full colour: just above what the unlabelled vertices end with.

    Of many, it is above three in four, since the few beside a seed would leave all the others pale.
    """
    positive = np.sort(values[values > 0])
    if not len(positive):
        return 1.0
    usual = positive[-1 if len(positive) <= _FEW else 3 * len(positive) // 4]
    unit = 10.0 ** np.floor(np.log10(max(usual, np.finfo(np.float64).tiny)))
    return float(f"{np.ceil(usual / unit - 1e-6) * unit:.1g}")


def colour_strength(values: Floats, full: float) -> Floats:
    """1 at `full`. It goes on beyond that, so that two panels can be put on one scale."""
    return np.sqrt(np.clip(values / full, 0, 1e30))


def size_range(sizes: Floats, unseeded: Mask) -> list[float]:
    """Seeds are a case apart, and do not set it."""
    return _range(sizes, unseeded if unseeded.any() else ~unseeded, len(unseeded))


def _range(values: Floats, counted: Mask, vertices: int) -> list[float]:
    """One range for all steps, from the later half: the first steps' values are conventions, or pass with the front."""
    later = values[len(values) // 2 :][:, counted]
    if not later.size:
        return [1.0, 1.0]
    return [
        float(end) for end in ((later.min(), later.max()) if vertices <= _SMALL else np.quantile(later, [0.01, 0.99]))
    ]


def _boundaries(runs: Runs, trace: Trace) -> list[list[float] | None]:
    """For each step, [w₁, w₂, b] of a linear method whose features are the points of the picture."""
    if runs.project.feature_source != "positions":
        return []
    lines = [trace.method.boundary(trace, step) for step in range(trace.steps + 1)]
    return [None if line is None else [*map(float, line[0]), float(line[1])] for line in lines]


def _per_vertex(values: Floats, column: int | None) -> Floats:
    """From a number for each class, on the last axis, to one: the chosen class's, or their mean."""
    return values.mean(axis=-1) if column is None or values.shape[-1] == 1 else values[..., column]


def _per_edge(weights: Floats, column: int | None) -> Floats:
    """As `_per_vertex`, with the geometric mean."""
    if column is not None or weights.shape[-1] == 1:
        return _per_vertex(weights, column)
    return np.exp(np.log(np.maximum(weights, np.finfo(np.float64).tiny)).mean(axis=-1))


def _once(batches: list[Any]) -> Any:
    stacked = np.concatenate(batches)
    return stacked[:1] if (stacked == stacked[0]).all() else stacked
