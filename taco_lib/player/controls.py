"""The parameters that the player lets one move, and the runs that it is sent ahead so that a drag repaints at once."""

from dataclasses import replace
from secrets import token_hex
from typing import Any

from taco_lib.core.limits import MAX_STEPS
from taco_lib.core.method import Method
from taco_lib.core.parameters import Parameter, parameters
from taco_lib.methods import METHODS
from taco_lib.player.panel import build_panel
from taco_lib.player.sample import drawn_sample
from taco_lib.player.watch import watch
from taco_lib.player.wire import encode
from taco_lib.project.model import Project, View
from taco_lib.project.runs import Runs, run_project
from taco_lib.project.what_if import stops
from taco_lib.session.workspace import Workspace

_STEP_CHOICES = (1, 2, 3, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, MAX_STEPS)
# Runs are sent ahead up to these sizes, at which one slider's take about a second and a few megabytes.
_MOST_VERTICES = 200
_MOST_NUMBERS = 30_000  # (vertices × classes + edges) × steps


def build_controls(workspace: Workspace) -> dict[str, Any]:
    """It is `Controls` in js/types.js."""
    project = workspace.project
    return {
        "methods": [(name, method.title) for name, method in METHODS.items()],
        "panels": [method_controls(method) for method in project.methods],
        "steps": project.steps,
        "stepStops": sorted({*_STEP_CHOICES, project.steps}),
        "followsSteps": any(method.follows_steps for method in project.methods),
        "balance": None if project.job else project.rule == "balance",
        "problem": _problem_id(workspace) if is_small(workspace.runs) else None,
    }


def runs_ahead(workspace: Workspace, number: int, name: str) -> bytes:
    """A panel at each stop of one parameter, with the controls that they belong to. The workspace is not held up."""
    with workspace.lock:
        runs, controls = workspace.runs, build_controls(workspace)
    known = controls["problem"] and any(entry["name"] == name for entry in controls["panels"][number])
    return encode({"controls": controls, "stops": panel_at_stops(runs, number, name) if known else []})


def panel_at_stops(runs: Runs, number: int, name: str) -> list[dict[str, Any]]:
    project, found = runs.project, []
    watched, sample = _watched_vertex(project.view), drawn_sample(project, runs.last_step)
    for value in next(each["stops"] for each in method_controls(project.methods[number]) if each["name"] == name):
        tried = run_project(with_parameter(project, number, name, value), runs)
        seen = None if watched is None else watch(project, tried.panels[number], watched)
        found.append({"value": value, "panel": build_panel(tried, number, sample), "watch": seen})
    return found


def with_parameter(project: Project, number: int, name: str, value: Any) -> Project:
    left, right = (replace(each, **{name: value}) if i == number else each for i, each in enumerate(project.methods))
    return replace(project, methods=(left, right))


def _watched_vertex(view: View) -> str | None:
    return next(iter(view.pinned), None) if view.selected is None else view.selected


def method_controls(method: Method) -> list[dict[str, Any]]:
    """Each is a `Control` in js/types.js."""
    return [
        {
            "name": entry.name,
            "label": entry.label,
            "help": entry.help,
            "value": getattr(method, entry.name),
            "stops": _stops(method, entry),
        }
        for entry in parameters(method)
    ]


def _stops(method: Method, entry: Parameter) -> list[Any]:
    if isinstance(entry.default, bool):
        return [False, True]
    return list(entry.choices) or sorted({*stops(entry), entry.default, getattr(method, entry.name)} - {None})


def is_small(runs: Runs) -> bool:
    project, graph = runs.project, runs.project.graph
    numbers = (len(graph) * len(project.classes) + graph.adjacency.nnz // 2) * (runs.last_step + 1)
    return not project.job and len(graph) <= _MOST_VERTICES and numbers <= _MOST_NUMBERS


def _problem_id(workspace: Workspace) -> str:
    """It changes with everything that a panel depends on, but its own parameters."""
    project, view = workspace.project, workspace.view
    given = project.graph, project.seeds, project.classes, project.named, project.steps, project.rule
    seen = view.selected, view.pinned, view.focus, view.part, tuple(method.name for method in project.methods)
    return workspace.cache.get("problem id", lambda: token_hex(4), *given, *seen, project.positions.tobytes())
