"""Slips in a lesson's settings that a project would pass over in silence."""

import re
from collections.abc import Collection, Iterator
from dataclasses import fields
from typing import Any

from taco_lib.project.model import Project, View, blank_project
from taco_lib.project.runs import run_project
from taco_lib.storage.project_file import project_to_json

_DASHES = re.compile("[-‐‑‒–—−﹣－]")


def unknown_keys(entry: dict[str, Any], owner: str, keys: Collection[str]) -> Iterator[str]:
    for key in entry:
        if key not in keys:
            yield f"{owner} has the unknown key {key[:40]!r}. Use one of {', '.join(keys)}."


def slips(entry: dict[str, Any], document: dict[str, Any], project: Project) -> Iterator[str]:
    """Those of a stage's or a reveal's `entry`, which led to `document`, from which `project` was read."""
    graph = entry["graph"] if isinstance(entry.get("graph"), dict) else {}
    view = graph.get("view") or {}
    yield from unknown_keys(graph, 'The "graph"', [*project_to_json(blank_project()), "matrices"])
    yield from unknown_keys(view, 'The graph\'s "view"', [field.name for field in fields(View)])
    for vertex in graph.get("vertices") or ():
        yield from unknown_keys(vertex, f"The vertex {vertex['name']!r}", ("name", "x", "y", "text"))

    for key, names in (("named", document.get("named")), ("region", view.get("region"))):
        for name in (name for name in names or () if name not in project.graph.index):
            yield f'"{key}" has {name!r}, which is not a vertex. Correct its name.'

    step = entry.get("step", view.get("step"))
    # Some methods take more steps than the project's, so only a run can tell.
    if step is not None and step > project.steps and step > (last := run_project(project).last_step):
        yield f'"step" is {step:,}, but the run ends at step {last}. Lower it, or raise "steps".'

    listed, first_spelt = document.get("classes") or (), dict[str, str]()
    for label in project.classes:
        twin = first_spelt.setdefault(_DASHES.sub("-", label).strip().casefold(), label)
        if twin != label and label not in listed:
            dash = " Their dashes differ: a keyboard's - is not the minus sign −." * bool(_DASHES.search(label))
            yield f"The label {label!r} makes a class of its own beside {twin!r}.{dash} Spell both alike."
