"""The player in a notebook, for traces that were made in Python."""

import html
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.edge_tables import is_missing
from taco_lib.core.errors import InputError
from taco_lib.core.method import Trace
from taco_lib.core.problem import Problem, ordered_classes
from taco_lib.core.wording import counted
from taco_lib.files import write_atomically
from taco_lib.layout import layout
from taco_lib.numerics.arrays import Floats
from taco_lib.player.offline import player_html
from taco_lib.player.thumbnails import thumbnails
from taco_lib.project.model import Project
from taco_lib.project.runs import PanelRun, Runs

# Jupyter's own bars take 130 pixels, and Play should be in view together with the picture.
_STYLE = "width: 100%; height: clamp(640px, 100vh - 130px, 820px); border: 0"
_FRAME = f'sandbox="allow-scripts allow-downloads" allow="fullscreen" style="{_STYLE}"'


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Shows as the player in a notebook. It needs neither a kernel nor a network, so it survives an export."""

    _runs: Runs
    _image_of: Callable[[int], str] | None

    def save(self, path: str | PathLike[str]) -> None:
        """Write the player as one HTML file."""
        write_atomically(Path(path), self._page.encode())

    @cached_property
    def _page(self) -> str:
        return player_html(self._runs, self._image_of)

    def _repr_html_(self) -> str:
        return f'<iframe title="TACO Lab player" {_FRAME} srcdoc="{html.escape(self._page)}"></iframe>'

    def __repr__(self) -> str:
        return f"Comparison({self._runs.project.title}, {self._runs.project.graph!r})"


def compare(
    trace_a: Trace,
    trace_b: Trace | None = None,
    positions: Any = None,
    truth: Any = None,
    images: Any = None,
    *,
    balance: bool = False,
) -> Comparison:
    """Two runs on one graph with the same seeds, side by side. `.save("x.html")` writes it to a file.

    `positions`, `truth` and `images` each have an entry for every vertex: in the order of `graph.names`, or in a
    mapping from names. Positions are (x, y), with y pointing up. `truth` may leave vertices out, or give them None.
    """
    traces = [trace_a] if trace_b is None else [trace_a, trace_b]
    _check(traces)
    problem, names = trace_a.problem, trace_a.graph.names
    known = _truth(truth, problem)
    labels = [*problem.classes, *ordered_classes(set(known.values()) - set(problem.classes))]
    text_of = dict(zip(labels, _as_text(labels), strict=True))
    graph = replace(problem.graph, names=_as_text(names))
    classes = [text_of[label] for label in problem.classes]
    seeds = {graph.names[row]: classes[problem.given[row].argmax()] for row in np.flatnonzero(problem.seeded)}
    project = Project(
        graph,
        layout(graph) if positions is None else _positions(positions, names),
        tuple(text_of.values()),
        seeds,
        (trace_a.method, traces[-1].method),
        steps=max(trace.steps for trace in traces),
        rule="balance" if balance else "argmax",
        title=" and ".join(trace.method.title for trace in traces),
        note=f"{counted(len(graph), 'vertex', 'vertices')} and {counted(len(seeds), 'seed')}. Press Play.",
        truth={graph.names[row]: text_of[label] for row, label in known.items()},
    )
    in_words = Problem(graph, classes, problem.given)
    panels = (PanelRun(each.method, project.classes, balance, replace(each, problem=in_words)) for each in traces)
    return Comparison(Runs(project, tuple(panels)), None if images is None else thumbnails(images, names))


def _check(traces: list[Trace]) -> None:
    for trace in traces:
        if not isinstance(trace, Trace):
            raise InputError(f"compare takes what propagate returns, not a {type(trace).__name__}.")
        if trace.run.first_step:
            raise InputError(f'The player needs every step of {trace.method.title}. Run it with keep="all".')
    a, b = traces[0], traces[-1]
    if a.graph is not b.graph and (a.graph.names != b.graph.names or (a.graph.adjacency != b.graph.adjacency).nnz):
        raise InputError("The two runs are on different graphs, and the panels share one. Show each by itself.")
    if a.classes != b.classes or not np.array_equal(a.problem.given, b.problem.given):
        raise InputError("The two runs have different seeds, and the panels share theirs. Show each by itself.")


def _positions(positions: Any, names: list[Any]) -> Floats:
    if isinstance(positions, Mapping):
        for name in (name for name in names if name not in positions):
            raise InputError(f"The vertex {name!r} has no position. Give every vertex one, or leave positions out.")
        positions = [positions[name] for name in names]
    try:
        points = np.asarray(positions, dtype=np.float64)
    except (TypeError, ValueError):
        points = np.zeros(0)
    if points.shape != (len(names), 2) or not np.isfinite(points).all():
        raise InputError(f"positions must be a finite x and y for each vertex, of the shape ({len(names)}, 2).")
    return points * (1, -1)


def _truth(truth: Any, problem: Problem) -> dict[int, Any]:
    """By row. Unless −1 is a class, it means unknown."""
    index = problem.graph.index
    if truth is None:
        return {}
    if hasattr(truth, "items"):
        for name in (name for name, _ in truth.items() if name not in index):
            raise InputError(f"truth names {name!r}, which is not a vertex. Use graph.names, or a list in their order.")
        by_row = {index[name]: label for name, label in truth.items()}
    else:
        by_row = dict(enumerate(truth.tolist() if hasattr(truth, "tolist") else truth))
        if len(by_row) != len(index):
            raise InputError(f"truth has {len(by_row):,} labels for {len(index):,} vertices. Give None where unknown.")
    if not all(isinstance(label, Hashable) for label in by_row.values()):
        raise InputError("truth must give each vertex one label, and not a list of them.")
    known = {
        row: label for row, label in by_row.items() if not is_missing(label) and (label != -1 or -1 in problem.classes)
    }
    if known and set(known.values()).isdisjoint(problem.classes):
        raise InputError(
            f"truth has labels such as {next(iter(known.values()))!r}, and none is a class of the seeds, such as "
            f"{problem.classes[0]!r}. Write both alike."
        )
    return known


def _as_text(values: list[Any]) -> list[str]:
    """Values such as 1 and "1" stay apart."""
    texts = [str(value) for value in values]
    return texts if len(set(texts)) == len(texts) else [repr(value) for value in values]
