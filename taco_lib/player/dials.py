"""Under each panel, its method's map of the hub's share over both dials. It is `Dials` in js/dials/types.js."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from taco_lib.project.dials import DEGREES, HUB, PLUS, SPLITS, X, dials_of, hub_drawing, turn_dials
from taco_lib.project.model import Project, View
from taco_lib.project.runs import PanelRun, run_method

Settings = tuple[tuple[str, Any], ...]  # fields of a project, in a form that a cache can hold


def build_dials(project: Project) -> dict[str, Any] | None:
    if (at := dials_of(project)) is None:
        return None
    maps = [_map(settings(replace(project, methods=(each, each), view=View()))) for each in project.methods]
    return {"at": at, "degrees": DEGREES, "splits": SPLITS, "maps": maps, "key": repr(settings(project))}


def settings(project: Project) -> Settings:
    """All that the pictures at the stops depend on."""
    fields = {name: getattr(project, name) for name in ("methods", "steps", "rule", "classes", "feature_source")}
    return (*fields.items(), ("view", View(focus=project.view.focus, part=project.view.part)))


def at_stop(given: Settings, degree: int, eighths: int) -> Project:
    return turn_dials(replace(hub_drawing(degree, 0), **dict(given)), degree, eighths)


def hub_share(panel_run: PanelRun) -> int | None:
    """In percent of what X hears from its two neighbours, for “+” at the last step; None if it hears neither."""
    if (trace := panel_run.trace) is None or trace.method.needs != "graph":
        return None
    graph, columns = trace.graph, np.full(trace.steps + 1, trace.classes.index(PLUS))
    shares = trace.method.shares(trace, graph.index[X], columns)[-1]
    from_hub = shares[graph.neighbours(graph.index[X])[0] == graph.index[HUB]]
    return round(100 * from_hub.sum() / shares.sum()) if shares.sum() > 0 else None


@lru_cache(maxsize=64)
def _map(given: Settings) -> list[list[dict[str, Any]]]:
    def cell(project: Project) -> dict[str, Any]:
        panel_run = run_method(project, project.methods[0])
        answer = -1 if panel_run.trace is None else max(int(panel_run.last_codes[project.graph.index[X]]), -1)
        return {"share": hub_share(panel_run), "answer": answer}

    return [[cell(at_stop(given, degree, eighths)) for degree in DEGREES] for eighths in range(len(SPLITS))]
