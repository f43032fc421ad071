"""Everything that the player draws, as plain data. Its JavaScript type is `Scene` in player/js/types.js."""

from dataclasses import asdict
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from taco_lib.core.graph import Graph
from taco_lib.core.wording import excerpt
from taco_lib.labelling.regions import named_regions
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.player import captions
from taco_lib.player.colours import class_colours, class_marks
from taco_lib.player.dials import build_dials
from taco_lib.player.findings import Findings, findings_data, is_crowded
from taco_lib.player.panel import build_panel
from taco_lib.player.sample import Sample, drawn_sample
from taco_lib.player.tour import tour
from taco_lib.project.model import Label, Project, classes_in
from taco_lib.project.runs import REASONS, Runs
from taco_lib.project.what_if import Change

_ALL_NAMED_UP_TO = 40
_HOVER_CHARACTERS = 220
_named_regions: WeakKeyDictionary[Graph, tuple[Floats, list[dict[str, Any]]]] = WeakKeyDictionary()


def build_scene(runs: Runs, before: Change | None = None) -> dict[str, Any]:
    """`before` holds the answers before the last edit, so that the vertices it changed can be marked."""
    project = runs.project
    sample, dials = drawn_sample(project, runs.last_step), build_dials(project)
    found = None if project.view.alone or dials else Findings.of(runs)
    marks, colours = class_marks(project.classes), class_colours(project)
    return {
        "title": project.title,
        "note": project.note,
        "classes": [{"name": label, "colour": colours[r], "mark": marks[r]} for r, label in enumerate(project.classes)],
        "reasons": [{"name": reason, "remedy": remedy} for reason, remedy in REASONS],
        **drawn_runs(runs, sample, None if dials else before),
        "dials": dials,
        "balanced": runs.balance,
        "focus": project.view.focus,
        "part": project.view.part,
        "parts": list(dict.fromkeys(name for _, _, trace in runs.ran for name in trace.method.parts(trace))),
        "statement": sample.statement,
        "regions": _regions(project),
        "crowded": is_crowded(runs) and not dials,
        "findings": found and findings_data(found, sample.rows) | {"tour": [each._asdict() for each in tour(found)]},
    }


def drawn_runs(runs: Runs, sample: Sample, before: Change | None = None) -> dict[str, Any]:
    return {
        "lastStep": runs.last_step,
        "graph": _graph(runs.project, sample),
        "panels": [build_panel(runs, number, sample, before) for number in range(len(runs.panels))],
        "captions": captions.captions(runs),
    }


def _regions(project: Project) -> list[dict[str, Any]]:
    """They are found once for a graph and its layout."""
    positions, regions = _named_regions.get(project.graph, (None, []))
    if positions is not project.positions:
        regions = list(map(asdict, named_regions(project.graph, project.positions)))
        _named_regions[project.graph] = project.positions, regions
    return regions


def _graph(project: Project, sample: Sample) -> dict[str, Any]:
    graph, rows = project.graph, sample.rows
    names = [graph.names[row] for row in rows.tolist()]
    number = {label: r for r, label in enumerate(project.classes)}
    named = set(project.named) if project.named is not None else set(names if len(graph) <= _ALL_NAMED_UP_TO else ())
    texts = project.texts
    return {
        "totals": {"vertices": len(graph), "edges": graph.adjacency.nnz // 2, "seeds": len(project.seeds)},
        "names": names,
        "named": np.array([name in named for name in names]),
        "texts": None if texts is None else [excerpt(texts[row], _HOVER_CHARACTERS) for row in rows.tolist()],
        "xy": project.positions[rows].ravel().tolist(),
        "degree": graph.degrees[rows].astype(np.int32),
        "seed": np.array(
            [number[classes_in(project.seeds[name])[0]] if name in project.seeds else -1 for name in names], np.int16
        ),
        "truth": [", ".join(classes_in(project.truth.get(name))) or None for name in names] if project.truth else None,
        "hidden": _hidden_truth(project, names),
        "ends": np.searchsorted(rows, np.column_stack(sample.edges[:2])).astype(np.int32),
        "weight": sample.edges[2].tolist(),
        "nextName": 1 + max((int(name) for name in graph.names if name.isdecimal() and len(name) < 10), default=0),
    }


def _hidden_truth(project: Project, names: list[str]) -> Ints:
    """The number of each vertex's true class, or -1 where that is unknown or given."""
    number: dict[Label | None, int] = {label: r for r, label in enumerate(project.classes) if not project.multilabel}
    hidden = (None if name in project.seeds else project.truth.get(name) for name in names)
    return np.array([number.get(label, -1) for label in hidden], np.int16)
