"""What the inspector shows of a vertex: its methods' explanations at every step, and its course over the steps."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

import numpy as np

from taco_lib.core.explanation import Breakdown, Explanation
from taco_lib.core.method import Trace
from taco_lib.core.pseudocode import Line
from taco_lib.methods.exercises import exercise, why_no_exercise
from taco_lib.player.mathml import Typesetter
from taco_lib.player.watch import leading_classes, watch
from taco_lib.project.runs import Runs

ROWS_SHOWN = 7
_ROWS_ON_REQUEST = 500
_NUMBERS_ON_EDGES = 24
CLASSES_EXPLAINED = 4
_SHORT_RUN = 12


def inspect_vertex(
    runs: Runs,
    name: str,
    *,
    steps: range | None = None,
    also: tuple[str, ...] = (),
    watches: Sequence[dict[str, Any] | None] | None = None,
    exercises: bool = True,
) -> dict[str, Any]:
    """For the vertex's leading classes and those in `also`. Its course is whole, and `steps` are explained: or all.

    Given each panel's `watches`, a step is explained only for the class that leads there, which is all the app shows.
    """
    steps = range(runs.last_step + 1) if steps is None else steps
    row, typesetter = runs.project.graph.index[name], Typesetter()
    labels = list(dict.fromkeys([*_leading(runs, row, range(runs.last_step + 1) if watches else steps), *also]))
    panels: list[dict[str, Any]] = []
    for number, panel_run in enumerate(runs.panels):
        by_class, trace = {}, panel_run.trace
        seen = watches[number] if watches else watch(runs.project, panel_run, name)
        for label in labels:
            if trace is not None and seen is not None and label in trace.classes:
                r = runs.project.classes.index(label)
                wanted = [step for step in steps if not watches or seen["leaders"][min(step, trace.steps)] == r]
                by_class[r] = course(trace, row, label, wanted, typesetter, exercised=None if exercises else ())
        panels.append({"classes": by_class, "watch": seen})
    return {
        "name": name,
        "classes": [runs.project.classes.index(label) for label in labels],
        "panels": panels,
        "templates": typesetter.templates,
    }


def steps_in_sight(runs: Runs, moving: bool) -> range:
    """The steps to explain: all of a short run, or those around the player's, and more of them if it is moving."""
    last, step, reach = runs.last_step, runs.project.view.step, _SHORT_RUN if moving else 2
    now = last if step is None else min(step, last)
    return range(last + 1) if last <= _SHORT_RUN else range(max(now - reach, 0), min(now + reach, last) + 1)


def table_rows(table: Breakdown, names: list[Any], more: int = 0) -> list[dict[str, Any]]:
    """The largest rows, every source that is no vertex, and one row for the rest. They add up as the table does.

    That last row holds up to `more` of the rows that it stands for, to show on request.
    """
    weight = table.values[:, table.columns.index("share")] if "share" in table.columns else table.values[:, -1]
    order = np.lexsort((-np.abs(table.values[:, -1]), -np.abs(weight))).tolist()
    words = [i for i in order if isinstance(table.rows[i], str)]
    kept = set(order[:ROWS_SHOWN] + (words if len(words) <= 3 else [])) if len(order) > ROWS_SHOWN + 1 else set(order)

    def line(i: int) -> dict[str, Any]:
        source = table.rows[i]
        vertex = not isinstance(source, str)
        cells = [value if value == value else None for value in table.values[i].tolist()]  # NaN is a blank.
        return {"name": names[int(source)] if vertex else source, "vertex": vertex, "values": cells}

    def summed(rest: list[int]) -> dict[str, Any]:
        sums = zip(table.columns, table.values[rest].sum(axis=0).tolist(), strict=True)
        values = [total if column in (*table.additive, table.columns[-1]) else None for column, total in sums]
        return {"name": f"{len(rest):,} more", "vertex": False, "values": values}

    rows = [line(i) for i in order if i in kept]
    if rest := [i for i in order if i not in kept]:
        hidden = [*map(line, rest[:more]), *([summed(rest[more:])] if rest[more:] else [])]
        rows.append(summed(rest) | ({"rows": hidden} if more else {}))
    return rows


def _leading(runs: Runs, row: int, steps: range) -> list[str]:
    """The classes that lead at these steps, then those that end up scoring highest, in turns between the panels."""
    project, ranked, leaders = runs.project, [], []
    for _, panel_run, trace in runs.ran:
        best = np.argsort(-trace.deciding_scores(panel_run.balance)[row], kind="stable")
        ranked.append([trace.classes[column] for column in best])
        leaders += leading_classes(project, panel_run, row)[np.minimum(steps, trace.steps).astype(int)].tolist()
    highest = list(dict.fromkeys(label for labels in zip(*ranked, strict=True) for label in labels))
    return list(dict.fromkeys([*highest[:CLASSES_EXPLAINED], *(project.classes[number] for number in leaders)]))


def course(
    trace: Trace,
    row: int,
    label: str,
    explained: Iterable[int],
    typesetter: Typesetter,
    more: int = _ROWS_ON_REQUEST,
    exercised: Container[int] | None = None,
) -> dict[str, Any]:
    """It is `Course` in js/types.js. `more` is that of `table_rows`, and `exercised` limits the exercises' steps."""
    column, steps = trace.classes.index(label), range(trace.steps + 1)
    sizes = (trace.method.distrust(trace, step) for step in steps)
    own_sizes = [float(each[row, min(column, each.shape[1] - 1)]) for each in sizes if each is not None]
    wanted = {min(step, trace.steps) for step in explained}  # A shorter run stays at its last step.
    no_exercise = why_no_exercise(trace.method, trace.graph.degrees[row])

    def page(step: int) -> dict[str, Any]:
        explanation = trace.method.explain(trace, row, step, column)
        if no_exercise or not step or (exercised is not None and step not in exercised):
            return _page(explanation, trace, typesetter, more)
        task = exercise(trace, row, step, column, explanation)
        task["parts"] = [part | {"formula": typesetter.equation(part["formula"])} for part in task["parts"]]
        return _page(explanation, trace, typesetter, more) | {"exercise": task}

    return {
        "scores": trace.scores[:, row, column].tolist(),
        "sizes": own_sizes or None,
        "pages": [page(step) if step in wanted else None for step in steps],
        "noExercise": no_exercise,
    }


def _page(explanation: Explanation, trace: Trace, typesetter: Typesetter, more: int) -> dict[str, Any]:
    return {
        "sentence": explanation.sentence,
        "equations": [typesetter.equation(latex) for latex in explanation.equations],
        "aside": explanation.aside,
        "tables": [
            {
                "title": table.title,
                "columns": table.columns,
                "rows": table_rows(table, trace.graph.names, more),
                "total": float(table.total),
            }
            for table in explanation.tables
        ],
        "facts": [[name, float(value)] for name, value in explanation.facts.items()],
        "matrix": None if explanation.matrix is None else _matrix(explanation, trace),
        "pseudocode": [_line(line, trace, typesetter) for line in explanation.pseudocode],
    }


def _line(line: Line, trace: Trace, typesetter: Typesetter) -> dict[str, Any]:
    largest = sorted(line.on_edges.items(), key=lambda item: -item[1])[:_NUMBERS_ON_EDGES]
    return {
        "words": line.words,
        "formula": typesetter.equation(line.formula) if line.formula else None,
        "part": line.part,
        "inLoop": line.in_loop,
        "onEdges": [[trace.graph.names[other], float(value)] for other, value in largest],
    }


def _matrix(explanation: Explanation, trace: Trace) -> dict[str, Any]:
    """The covariance, or its block for the eight classes of largest variance."""
    assert explanation.matrix is not None
    kept = np.sort(np.argsort(-explanation.matrix.diagonal(), kind="stable")[:8])
    return {"classes": [trace.classes[r] for r in kept], "values": explanation.matrix[np.ix_(kept, kept)].tolist()}
