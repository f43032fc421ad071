"""The picture at every stop of the two dials, sent ahead. It is `DialStops` in js/dials/types.js."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Any

from taco_lib.player.dials import Settings, at_stop, settings
from taco_lib.player.inspector import inspect_vertex
from taco_lib.player.packing import pack, packed_panel, short_numbers
from taco_lib.player.sample import drawn_sample
from taco_lib.player.scene import drawn_runs
from taco_lib.player.wire import encode
from taco_lib.project.dials import DEGREES, NAMED, SPLITS
from taco_lib.project.model import Project
from taco_lib.project.runs import run_project


def stops_ahead(project: Project) -> bytes:
    """For the app, where Python explains whatever vertex is chosen."""
    return encode({"packed": pack(_stops(settings(project), ()))})


def add_stops(scene: dict[str, Any], project: Project, add_file: Callable[[dict[str, Any]], str]) -> None:
    """For a page without Python, if its scene has dials. The named vertices get the working of the last step."""
    if scene["dials"]:
        scene["dials"]["file"] = add_file(_stops(settings(project), NAMED))


@lru_cache(maxsize=4)
def _stops(given: Settings, explained: tuple[str, ...]) -> dict[str, Any]:
    stops = {}
    for degree, eighths in product(DEGREES, range(len(SPLITS))):
        runs = run_project(at_stop(given, degree, eighths))
        scene = drawn_runs(runs, drawn_sample(runs.project, runs.last_step))
        scene["panels"] = list(map(packed_panel, scene["panels"]))
        inspections = [inspect_vertex(runs, name, steps=range(runs.last_step + 1)[-1:]) for name in explained]
        for panel in (panel for inspection in inspections for panel in inspection["panels"]):
            panel["classes"] = short_numbers(panel["classes"])
        stops[f"{degree},{eighths}"] = {"scene": scene, "inspections": inspections}
    return {"key": repr(given), "stops": stops}
