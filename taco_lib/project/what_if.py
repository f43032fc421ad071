"""Which answers an edit changed, and how one vertex's answer moves with a parameter."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from taco_lib.core.parameters import Parameter
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.project.model import Project
from taco_lib.project.runs import PanelRun, Runs, run_method

_MOST_SWEPT = 24  # of a slider's stops
_MOST_TURNS = 6  # beyond which turning points are not narrowed down


@dataclass(frozen=True, eq=False)
class Change:
    """The steps after `since` and up to `until` changed the runs. `codes` are each panel's final ones before that."""

    since: str
    until: str
    names: list[Any]
    classes: tuple[str, ...]
    codes: tuple[Ints | None, ...]

    @classmethod
    def after(cls, runs: Runs, since: str, until: str) -> "Change":
        codes = tuple(None if each.trace is None else each.last_codes for each in runs.panels)
        return cls(since, until, runs.project.graph.names, runs.project.classes, codes)

    def rows(self, panel: int, panel_run: PanelRun) -> list[int]:
        """The rows whose final label is another now. A class that was only renamed is the same."""
        old, classes = self.codes[panel], panel_run.classes
        if old is None or panel_run.trace is None:
            return []
        graph = panel_run.trace.graph
        same = graph.names is self.names
        rows = np.arange(len(old)) if same else np.array([graph.index.get(name, -1) for name in self.names])

        def number_now(number: int, name: str) -> int:
            renamed = len(classes) == len(self.classes) and classes[number] not in self.classes
            return classes.index(name) if name in classes else number if renamed else len(classes)

        was = np.array([*(number_now(*each) for each in enumerate(self.classes)), -1])[np.maximum(old, -1)]
        return rows[(rows >= 0) & (was != np.maximum(panel_run.last_codes[rows], -1))].tolist()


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


def sweep(project: Project, panel: int, entry: Parameter, vertex: str) -> tuple[list[Any], Floats, list[str]]:
    """Rising values of a parameter, and at each, one vertex's final scores, (values, classes), and its answer.

    Where the answer turns, values are added until the two on either side are neighbours at two significant digits.
    """
    row, scores, answers = project.graph.index[vertex], {}, {}
    wanted = stops(entry)
    wanted = [*wanted[:: -(-len(wanted) // _MOST_SWEPT)], wanted[-1]]
    while wanted:
        for value in set(wanted):
            panel_run = run_method(project, replace(project.methods[panel], **{entry.name: value}))
            scores[value], answers[value] = np.full(len(project.classes), np.nan), panel_run.refusal
            if panel_run.trace is not None:
                scores[value][panel_run.columns] = panel_run.trace.final_scores[row]
                answers[value] = panel_run.words(panel_run.last_codes[row])
        values = sorted(answers)
        turns = [(low, high) for low, high in pairwise(values) if answers[low] != answers[high]]
        middles = [(low, entry.kind(float(f"{(low + high) / 2:.2g}")), high) for low, high in turns[:_MOST_TURNS]]
        wanted = [middle for low, middle, high in middles if low < middle < high and middle > entry.slider[1] * 1e-12]
    return values, np.array([scores[value] for value in values]), [answers[value] for value in values]
