"""An experiment's charts. A method has one colour and one marker in all of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from taco_lib.evaluation.metrics import METRICS
from taco_lib.evaluation.protocol import show_value
from taco_lib.evaluation.results import Outcome, Results
from taco_lib.player.charts import chart_text
from taco_lib.player.colours import class_colour

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")
_MOST_WRITTEN = 12


def means_chart(results: Results) -> go.Figure:
    """Each metric's mean and 95% interval, for each method."""
    figure = _figure(260, yaxis_title="percent", scattermode="group", scattergap=0.55)
    for number, outcome in enumerate(results.main.values()):
        shown = [(outcome, metric) for metric in METRICS if metric != "coverage"]
        figure.add_trace(_points(number, [METRICS[metric] for _, metric in shown], shown, "markers"))
    # Grouped points would start the axis at 0, and leave the intervals too small to read.
    means, intervals = (np.array([trace[part] for trace in figure.data]) for part in ("y", "customdata"))
    return figure.update_yaxes(range=[(means - intervals).min() - 3, (means + intervals).max() + 3])


def curve_chart(results: Results, metric: str) -> go.Figure:
    counts = list(results.outcomes)
    axis = {"title": "seeds", "type": "log", "tickvals": counts}
    figure = _figure(380, xaxis=axis, yaxis_title=f"{METRICS[metric]}, percent")
    for number, name in enumerate(results.main):
        shown = [(outcomes[name], metric) for outcomes in results.outcomes.values()]
        figure.add_trace(_points(number, counts, shown, "lines+markers"))
    return figure


def confusion_chart(outcome: Outcome, classes: Sequence[Any]) -> go.Figure:
    """Each row is a true class, and sums to 100 percent."""
    counts = outcome.confusion
    totals = counts.sum(axis=1, keepdims=True)
    shares = np.divide(100 * counts, totals, out=np.full(counts.shape, np.nan), where=totals > 0)
    names = [chart_text(str(label)[:40]) for label in classes]
    figure = _heat_map(shares, ("predicted class", [*names, "<i>no answer</i>"]), ("true class", names), ".0f")
    figure.update_traces(zmin=0, zmax=100, customdata=counts, hovertemplate="%{z:.1f}%: %{customdata:,}<extra></extra>")
    return figure.update_yaxes(autorange="reversed")


def grid_chart(outcome: Outcome, metric: str, across: str, up: str | None) -> go.Figure:
    """The metric on the tuning draws against two of `Setting.labelled_values`, with the others as chosen."""
    chosen = outcome.setting.labelled_values
    held = {label: value for label, value in chosen.items() if label not in (across, up)}
    cells = {
        (values[across], values.get(up or "", "")): means[metric]
        for setting, means in outcome.grid.items()
        if held.items() <= (values := setting.labelled_values).items()
    }
    xs, ys = (list(dict.fromkeys(axis)) for axis in zip(*cells, strict=True))
    axes = [(label or "", [show_value(value) for value in values]) for label, values in ((across, xs), (up, ys))]
    figure = _heat_map(np.array([[cells[x, y] for x in xs] for y in ys]), axes[0], axes[1], ".1f")
    figure.update_traces(hovertemplate=f"{METRICS[metric]}: %{{z:.1f}}<extra></extra>")
    x, y = xs.index(chosen[across]), ys.index(chosen.get(up or "", ""))
    frame = {"color": class_colour(1), "width": 4}
    return figure.add_shape(type="rect", x0=x - 0.5, x1=x + 0.5, y0=y - 0.5, y1=y + 0.5, line=frame)


def _figure(height: int, **layout: Any) -> go.Figure:
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 14}}
    margin = {"l": 10, "r": 10, "t": 30, "b": 10}
    return (
        go.Figure()
        .update_layout(height=height, margin=margin, legend=legend, showlegend=True, **layout)
        .update_xaxes(tickfont_size=14)
        .update_yaxes(tickfont_size=14)
    )


def _points(number: int, x: Sequence[Any], shown: list[tuple[Outcome, str]], mode: str) -> go.Scatter:
    intervals = [outcome.interval(metric) for outcome, metric in shown]
    return go.Scatter(
        x=x,
        y=[outcome.mean(metric) for outcome, metric in shown],
        error_y={"array": intervals},
        customdata=intervals,
        hovertemplate="%{y:.1f} ± %{customdata:.1f}",
        name=shown[0][0].title,
        mode=mode,
        marker={"color": class_colour(number), "symbol": _SYMBOLS[number % len(_SYMBOLS)], "size": 10},
    )


def _heat_map(values: Any, x: tuple[str, list[str]], y: tuple[str, list[str]], digits: str) -> go.Figure:
    """Cells sit at 0, 1, 2…, so that Plotly takes no name for a number or a date."""
    xaxis, yaxis = (
        {"title": title, "tickvals": list(range(len(names))), "ticktext": names, "showgrid": False, "zeroline": False}
        for title, names in (x, y)
    )
    written = f"%{{z:{digits}}}" if len(x[1]) <= 2 * _MOST_WRITTEN else None
    cells = go.Heatmap(
        z=values,
        colorscale="Blues",
        texttemplate=written,
        textfont_size=14 if len(x[1]) <= _MOST_WRITTEN else 10,
        xgap=1,
        ygap=1,
        colorbar={"title": "percent"},
    )
    return _figure(370 if len(y[1]) <= _MOST_WRITTEN else 680, xaxis=xaxis, yaxis=yaxis).add_trace(cells)
