"""Mistakes in a lesson's settings that a project would pass over in silence."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.methods.exercises import why_no_exercise
from taco_lib.project.model import Project
from taco_lib.project.runs import run_project
from taco_lib.storage.project_file import SavedProject, SavedVertex, SavedView

_DASHES = re.compile("[-‐‑‒–—−﹣－]")


def check_names(names: Iterable[Any], owner: str, known: Collection[str], kind: str = "key") -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{owner} has the unknown {kind} {str(name)[:40]!r}. Use one of {', '.join(known)}.")


def check_exercise(project: Project, panel: int) -> None:
    view, graph = project.view, project.graph
    if view.selected is None or view.step == 0 or not project.steps or not project.seeds:
        raise InputError("An exercise needs seeds, a selected vertex and a step after 0. Choose them.")
    if why := why_no_exercise(project.methods[panel], graph.degrees[graph.index[view.selected]]):
        raise InputError(why)


def check_settings(entry: dict[str, Any], document: dict[str, Any], project: Project) -> None:
    """Those of a stage's or a reveal's `entry`, which led to `document`, from which `project` was read."""
    graph = entry["graph"] if isinstance(entry.get("graph"), dict) else {}
    view = entry.get("view") or graph.get("view") or {}
    check_names(graph, 'The "graph"', SavedProject.__struct_fields__)
    check_names(view, 'The "view"', SavedView.__struct_fields__)
    for vertex in graph.get("vertices") or ():
        check_names(vertex, f"The vertex {vertex['name']!r}", SavedVertex.__struct_fields__)

    for key, names in (("named", document.get("named")), ("region", view.get("region"))):
        for name in (name for name in names or () if name not in project.graph.index):
            raise InputError(f'"{key}" has {name!r}, which is not a vertex. Correct its name.')

    step = entry.get("step", view.get("step"))
    # Some methods take more steps than the project's, so only a run can tell.
    if step is not None and step > project.steps and step > (last := run_project(project).last_step):
        raise InputError(f'"step" is {step:,}, but the run ends at step {last}. Lower it, or raise "steps".')

    listed, first_spelt = document.get("classes") or (), dict[str, str]()
    for label in project.classes:
        twin = first_spelt.setdefault(_DASHES.sub("-", label).strip().casefold(), label)
        if twin != label and label not in listed:
            dash = " Their dashes differ: a keyboard's - is not the minus sign −." * bool(_DASHES.search(label))
            raise InputError(f"The label {label!r} makes a class of its own beside {twin!r}.{dash} Spell both alike.")
