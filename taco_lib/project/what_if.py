"""What if: which answers an edit changed, and how one vertex's answer moves with a parameter."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from taco_lib.core.parameters import Parameter
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.project.model import Project
from taco_lib.project.runs import PanelRun, Runs, run_method


@dataclass(frozen=True, eq=False)
class Change:
    """The steps after `since` and up to `until` changed the runs. `codes` are each panel's last ones before that."""

    since: str
    until: str
    names: list[Any]
    classes: tuple[str, ...]
    codes: tuple[Ints | None, ...]

    @classmethod
    def after(cls, runs: Runs, since: str, until: str) -> "Change":
        codes = tuple(None if each.trace is None else each.codes[-1].copy() for each in runs.panels)
        return cls(since, until, runs.project.graph.names, runs.project.classes, codes)

    def rows(self, panel: int, panel_run: PanelRun) -> dict[int, int]:
        """For each row whose label at the last step is another now, the code that it had."""
        old = self.codes[panel]
        if old is None or panel_run.trace is None:
            return {}
        graph = panel_run.trace.graph
        same = graph.names is self.names
        rows = np.arange(len(old)) if same else np.array([graph.index.get(name, -1) for name in self.names])
        # Classes are only ever added or renamed by an edit, so their numbers compare.
        moved = (rows >= 0) & (np.maximum(old, -1) != np.maximum(panel_run.codes[-1, rows], -1))
        return dict(zip(rows[moved].tolist(), old[moved].tolist(), strict=True))


def stops(entry: Parameter) -> list[Any]:
    """Round values across the slider's range: 1, 2, 5 in each decade, or up to about fifty even steps."""
    low, high = entry.slider
    if entry.log:
        decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        values = [float(f"{digit}e{decade}") for decade in decades for digit in (1, 2, 5)]
    else:
        unit = 10 ** math.floor(math.log10((high - low) / 10))
        values = [round(i * unit, 12) for i in range(math.floor(low / unit), math.ceil(high / unit) + 1)]
    kind = entry.kind
    return [kind(value) for value in (low, *values, high) if low <= value <= high and kind(value) == value]


def sweep(project: Project, panel: int, name: str, values: list[Any], vertex: str) -> tuple[Floats, list[str]]:
    """One vertex's last scores, (values, classes), and its answers, as one parameter takes each of `values`."""
    row = project.graph.index[vertex]
    scores, answers = np.full((len(values), len(project.classes)), np.nan), []
    for i, value in enumerate(values):
        panel_run = run_method(project, replace(project.methods[panel], **{name: value}))
        if panel_run.trace is None:
            answers.append(panel_run.refusal)
            continue
        scores[i, panel_run.columns] = panel_run.trace.scores[-1, row]
        answers.append(panel_run.words(panel_run.codes[-1, row]))
    return scores, answers
