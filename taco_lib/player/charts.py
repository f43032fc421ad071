"""Plotly charts of a project's runs."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING, Any

import numpy as np

from taco_lib.core.method import Trace
from taco_lib.core.parameters import Parameter
from taco_lib.numerics.arrays import Floats
from taco_lib.player.colours import PANEL_COLOURS, class_colour, class_colours
from taco_lib.project.model import Project
from taco_lib.project.runs import Runs

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_SYMBOLS = ("circle", "diamond", "square", "triangle-up", "x")


def chart_text(text: object) -> str:
    """A user's text for Plotly, which would read HTML tags, `$maths$` and `%{templates}` in it."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def objective_chart(title: str, trace: Trace) -> Figure | None:
    if trace.objective is None:
        return None
    figure = _figure(f"{title}: the cost that it tries to lower", "step", "the objective and its terms")
    series = (
        {"total": trace.objective, **trace.objective_terms} if len(trace.objective_terms) > 1 else trace.objective_terms
    )
    for i, (name, values) in enumerate(series.items()):
        _add_line(figure, name, values, class_colour(i), i)
    # The first steps are often a hundred times the rest.
    return figure.update_yaxes(_scale(trace.objective))


def change_chart(runs: Runs) -> Figure:
    figure = _figure("How much the scores still move", "step", "sum of squared changes in μ").update_yaxes(type="log")
    for i, (title, _, trace) in enumerate(runs.ran):
        changes = [((trace.scores[step + 1] - trace.scores[step]) ** 2).sum() for step in range(trace.steps)]
        _add_line(figure, title, np.array([np.nan, *changes]), PANEL_COLOURS[i], i)
    return figure


def accuracy_chart(runs: Runs) -> Figure | None:
    count = len(runs.hidden[0])
    if not count:
        return None
    figure = _figure(f"Accuracy on the {count:,} hidden labels", "step", "share labelled rightly")
    for i, (title, panel_run, _) in enumerate(runs.ran):
        _add_line(figure, title, np.asarray(runs.accuracy(panel_run)), PANEL_COLOURS[i], i)
    return figure.update_yaxes(tickformat=".0%", range=[0, 1.02])


def sweep_chart(
    title: str, entry: Parameter, values: list[Any], scores: Floats, answers: list[str], project: Project
) -> Figure:
    """One vertex's scores for its leading classes, against a parameter."""
    figure = _figure(chart_text(title), entry.label, "its final score (μ)")
    known = np.flatnonzero(~np.isnan(scores).all(axis=0))
    for i, r in enumerate(known[np.argsort(-np.nanmax(scores[:, known], axis=0, initial=-np.inf))][:5].tolist()):
        figure.add_scatter(
            x=values,
            y=scores[:, r],
            name=f"“{chart_text(project.classes[r])}”",
            line={"color": class_colours(project)[r], "dash": _DASHES[i]},
            marker={"symbol": _SYMBOLS[i], "size": 8},
            hovertext=[f"answer: {chart_text(answer)}" for answer in answers],
        )
    drawn = np.array([score for line in figure.data for score in line.y if not np.isnan(score)])
    return figure.update_xaxes(type="log" if entry.log else "linear").update_yaxes(_scale(drawn))


def _scale(values: Floats) -> dict[str, Any]:
    """Logarithmic where the values span more than a factor of twenty."""
    wide = len(values) and values.min() > 0 and values.max() > 20 * values.min()
    return (
        {"type": "log", "dtick": 1}
        if wide and values.max() < 1e7 * values.min()
        else {"type": "log" if wide else "linear"}
    )


def _add_line(figure: Figure, name: str, values: Floats, colour: str, number: int) -> None:
    mode = "lines" if len(values) > 15 else "lines+markers"
    figure.add_scatter(y=values, name=name, mode=mode, line={"color": colour, "dash": _DASHES[number % len(_DASHES)]})


def _figure(title: str, across: str, up: str) -> Figure:
    from plotly.graph_objects import Figure

    return Figure(
        layout={
            "title": {"text": title, "font": {"size": 15}, "y": 0.88},
            "xaxis": {"title": across, "exponentformat": "power"},
            "yaxis": {"title": up, "exponentformat": "power"},
            "height": 350,
            "margin": {"l": 10, "r": 10, "t": 62, "b": 10},  # The toolbar, always there on a touch screen, is on top.
            "dragmode": False,  # A finger scrolls the page, until the toolbar's zoom is chosen.
            "showlegend": True,
            "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
        }
    )
