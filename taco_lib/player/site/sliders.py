"""The parameters on a site, where each stop of a slider is a run that was computed ahead."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.method import Method
from taco_lib.player.controls import is_small, method_controls, with_parameter
from taco_lib.player.packing import packed_panel
from taco_lib.player.panel import build_panel
from taco_lib.player.precomputed import plan, working
from taco_lib.player.sample import drawn_sample
from taco_lib.project.runs import Runs, run_project

FEWEST_STOPS = 3
_CONFIDENCE = "hold_sigma"
_PAGES_AT_THE_SWITCH = 20  # Elsewhere only the watched vertices are explained.
_WIDEST_STRIDE = 1 / 9  # of a slider's range, which is a factor of ten for most
_ONE_AT_A_TIME = "These runs were computed ahead, so one parameter moves at a time, and the others go back."
_TOO_LARGE = "This graph is too large for runs computed ahead. Its parameters move in the app."


def site_controls(runs: Runs, shown: int, most: int) -> dict[str, Any]:
    """It is `Controls` in js/types.js, for the first `shown` panels, with `most` stops to a slider.

    A large graph has only the confidence switch, and so has, besides its sliders, a stage with the fewest stops.
    """
    project, small = runs.project, is_small(runs)

    def offered(control: dict[str, Any]) -> bool:
        slides = not isinstance(control["value"], bool | str)
        return control["name"] == _CONFIDENCE or (small and (slides or most > FEWEST_STOPS))

    panels = [
        [
            control | {"stops": stops}
            for control in (method_controls(method) if number < shown else ())
            if offered(control) and len(stops := _kept_stops(method, control, most)) > 1
        ]
        for number, method in enumerate(method.for_graph(project.graph) for method in project.methods)
    ]
    return {
        "methods": list({method.name: method.title for method in project.methods}.items()),
        "panels": panels,
        "steps": project.steps,
        "stepStops": [project.steps],
        "followsSteps": False,
        "balance": None,
        "problem": None,
        "limits": _ONE_AT_A_TIME if small else _TOO_LARGE,
    }


def runs_at_stops(runs: Runs, number: int, control: dict[str, Any]) -> list[dict[str, Any]]:
    """They are `Stops` in js/precomputed/types.js: two files, since only the working depends on the view."""
    project, name, panels, parts = runs.project, control["name"], [], []
    values = [value for value in control["stops"] if value != control["value"]]
    if project.view.step == runs.last_step:  # The player then stays at the end, which a value may move.
        project = replace(project, view=replace(project.view, step=None))
    sample, budget = drawn_sample(project, runs.last_step), _PAGES_AT_THE_SWITCH * (name == _CONFIDENCE)
    for value in values:
        tried = run_project(with_parameter(project, number, name, value), runs)
        panels.append(packed_panel(build_panel(tried, number, sample)))
        parts.append([working(tried, number, part, exercises=False) for part in plan(tried, number, budget)])
    return [{"values": values, "panels": panels}, {"working": parts}]


def _kept_stops(method: Method, control: dict[str, Any], most: int) -> list[Any]:
    """Of a slider's, at most `most`, evenly spaced around its own; and of those, what the method allows."""
    stops, allowed = control["stops"], []
    if len(stops) > most:
        own, stride = stops.index(control["value"]), math.ceil(len(stops) * min(1 / most, _WIDEST_STRIDE))
        nearest = sorted(range(own % stride, len(stops), stride), key=lambda at: abs(at - own))[:most]
        stops = [stops[at] for at in sorted(nearest)]
    for value in stops:
        with suppress(InputError):
            allowed.append(getattr(replace(method, **{control["name"]: value}), control["name"]))
    return allowed
