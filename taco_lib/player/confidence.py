"""A TACO run beside the same run with the Confidence switch the other way."""

from dataclasses import replace
from weakref import WeakKeyDictionary

from taco_lib.core.method import Trace
from taco_lib.methods.propagate import run_problem
from taco_lib.methods.taco import Taco
from taco_lib.project.runs import PanelRun

_twins: WeakKeyDictionary[Trace, Trace] = WeakKeyDictionary()


def with_and_without_sigma(panel_run: PanelRun) -> tuple[PanelRun, PanelRun] | None:
    """One of them is the panel's own. Of a run with σ held that is not, only the answer is kept."""
    method, trace = panel_run.method, panel_run.trace
    if trace is None or not isinstance(method, Taco):
        return None
    flipped = replace(method, hold_sigma=not method.hold_sigma)
    if trace not in _twins:
        _twins[trace] = run_problem(trace.problem, flipped, trace.steps, keep="last" if flipped.hold_sigma else "all")
    twin = replace(panel_run, method=flipped, trace=_twins[trace])
    return (twin, panel_run) if method.hold_sigma else (panel_run, twin)
