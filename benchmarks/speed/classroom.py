"""The load test of benchmarks/classroom, as lines of the table."""

from collections.abc import Iterator

import numpy as np

from benchmarks.classroom.lesson import run_class
from benchmarks.classroom.report import MOST_SLOWING, SHORTEST_JUDGED_MINUTES, failures
from benchmarks.speed.measure import Line, Setting, duration


def edits(setting: Setting) -> Iterator[Line]:
    clients, minutes = max(setting.scaled(30), 2), max(SHORTEST_JUDGED_MINUTES * setting.scale, 1)
    record = run_class(clients, minutes)
    phases = {"": record.in_class, " while an experiment runs": record.with_experiment}
    for when, waits in phases.items():
        if not waits:
            raise SystemExit("\n".join([*record.faults, f"No edit was timed in the class{when}."]))
        for name, percent, at_most in (("median", 50, None), ("95th percentile", 95, MOST_SLOWING)):
            ours, lone = (float(np.percentile(each, percent)) for each in (waits, record.alone))
            work, baseline = f"an edit in a class of {clients}{when}: {name}", f"a lone client's, {duration(lone)}"
            peak = int(max(record.memory) * 1e6)
            yield Line(work, "app", duration(ours), baseline, ours / lone, "× the time", at_most=at_most, peak=peak)
    if failed := failures(record, minutes):
        raise SystemExit("\n".join(failed))
