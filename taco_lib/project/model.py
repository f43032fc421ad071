"""A project: everything that the player shows, and everything that a saved file restores."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.method import Method
from taco_lib.files import LoadedTexts
from taco_lib.methods.mad import Mad
from taco_lib.methods.taco import Taco
from taco_lib.numerics.arrays import Floats

MAX_PINNED = 5
FEATURE_SOURCES = ("tfidf", "paper", "positions")  # two weightings of the texts, or the points of the picture

Label = str | tuple[str, ...]  # a class, or in a multi-label table one or more
Queue = Literal["next", "check", "audit"]


@dataclass(frozen=True)
class View:
    """Where the reader is looking. Vertices are given by name."""

    step: int | None = None  # None is the last step
    selected: str | None = None
    pinned: tuple[str, ...] = ()  # While none is selected, the first is the watched vertex.
    region: tuple[str, ...] = ()  # vertices picked together, by a lasso or a search
    focus: str | None = None  # colour, size and thickness for this class alone
    part: str | None = None  # colour by one of `Method.parts`, or by the "margin"
    camera: tuple[float, ...] | None = None  # the centre, width and height of the box in view; None fits the graph
    # With a table:
    alone: bool = False  # one map of the final labels, in place of the two methods' panels
    queue: Queue = "next"  # the rows that the card offers
    query: str = ""  # the last search
    partial: bool = False  # whether a search matches parts of words


@dataclass(frozen=True, eq=False)
class LabellingJob:
    """The table whose rows are a project's vertices, named "1", "2", …, how its graph was built, and the work on it."""

    loaded: LoadedTexts
    k: int
    feature_kind: str
    skipped: frozenset[str] = frozenset()  # rows that Label next passes over
    relabelled: frozenset[str] = frozenset()  # rows whose label the user gave or removed
    audit: Mapping[str, Label] = field(default_factory=dict)  # the labels of the random sample, which are no seeds
    keywords: Mapping[str, str] = field(default_factory=dict)  # the classes that start from their name and these words
    keys: Mapping[str, str] = field(default_factory=dict)  # those that `class_keys` must leave as they are
    blank_unlike: bool = False


@dataclass(frozen=True, eq=False)
class Project:
    """Vertex names and classes are text here."""

    graph: Graph
    positions: Floats  # (n, 2), with y pointing down, in any unit
    classes: tuple[str, ...]  # Their order fixes colours and keys. Some may have no seed yet.
    seeds: Mapping[str, Label]
    methods: tuple[Method, Method] = (Taco(), Mad())
    steps: int = 10
    rule: str = "argmax"  # or "balance"; with a table, also "auto"
    title: str = "Untitled"
    note: str = ""  # what to watch
    texts: Sequence[str] | None = None  # one a vertex
    truth: Mapping[str, Label] = field(default_factory=dict)  # known, but hidden from the methods unless a seed too
    named: tuple[str, ...] | None = None  # whose names are written on the picture; None leaves that to its size
    feature_source: str = "tfidf"  # for a method that needs features, if the graph has none
    view: View = View()  # the one that it opens with
    job: LabellingJob | None = None  # A drawing has none.
    colours: Mapping[str, int] = field(default_factory=dict)  # those that `colour_numbers` must leave as they are

    def __post_init__(self) -> None:
        """What is chosen from the graph is chosen once, so that sliders show it, and files and copies keep it."""
        object.__setattr__(self, "methods", tuple(method.for_graph(self.graph) for method in self.methods))

    @property
    def multilabel(self) -> bool:
        return self.job is not None and self.job.loaded.multilabel


def job_of(project: Project) -> LabellingJob:
    """For the code that works on tables alone."""
    if project.job is None:
        raise InputError("This needs a table of texts. Open one on the Texts page.")
    return project.job


def with_job(project: Project, **changes: Any) -> Project:
    return replace(project, job=replace(job_of(project), **changes))


def colour_numbers(project: Project) -> dict[str, int]:
    """Each class's place in the palette, in the order of the classes. A new class takes the first that is free."""
    taken = {project.colours[name] for name in project.classes if name in project.colours}
    free = (number for number in count() if number not in taken)
    return {name: project.colours[name] if name in project.colours else next(free) for name in project.classes}


def classes_in(label: Label | None) -> tuple[str, ...]:
    return () if label is None else label if isinstance(label, tuple) else (label,)


def blank_project() -> Project:
    """No vertices, and two classes to paint with."""
    note = "Press Play to watch the seeds' labels spread."
    empty, methods = Graph.from_edges([]), (Taco(cpn=False), Mad(cpn=False))  # as one would work them by hand
    return Project(empty, np.zeros((0, 2)), ("−", "+"), {}, methods, steps=30, title="Your graph", note=note)


def known_view(project: Project, view: View) -> View:
    """The view without the vertices and the class that the project does not have."""
    known = project.graph.index
    return replace(
        view,
        selected=view.selected if view.selected in known else None,
        pinned=tuple(name for name in view.pinned if name in known)[:MAX_PINNED],
        region=tuple(name for name in view.region if name in known),
        focus=view.focus if view.focus in project.classes else None,
    )
