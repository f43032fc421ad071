"""The edit behind a drawing gesture: any number of vertices, edges and seeds at once, whole or not at all."""

from dataclasses import replace
from typing import Any, TypedDict

import numpy as np
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.limits import MAX_CLASSES, MAX_VERTICES
from taco_lib.layout import layout
from taco_lib.numerics.arrays import Floats
from taco_lib.project.model import Project, known_view

Place = tuple[str, float, float]


class Drawing(TypedDict, total=False):
    """Its parts take effect in this order."""

    added: list[Place]
    moved: list[Place]
    edges: list[tuple[str, str, Any]]  # The weight 0 deletes one. The graph checks weights, and names the edge's ends.
    seeds: list[tuple[str, str | None]]  # A class that is new is added, and None is no seed.
    deleted: list[str]


def redraw(project: Project, drawing: Drawing) -> Project:
    if added := drawing.get("added"):
        project = _add(project, added)
    if moved := drawing.get("moved"):
        positions = project.positions.copy()
        positions[[row_of(project, name) for name, _, _ in moved]] = _points(moved)
        project = replace(project, positions=positions)
    if edges := drawing.get("edges"):
        project = _set_edges(project, edges)
    if seeds := drawing.get("seeds"):
        project = _set_seeds(project, seeds)
    if deleted := drawing.get("deleted"):
        project = _delete(project, deleted)
    return project


def tidied(project: Project) -> Drawing:
    """A new layout, as large as the old one and in its place."""
    if len(project.graph) < 2:
        return {}
    old, new = project.positions, layout(project.graph)
    scale = (np.ptp(old, axis=0).max() or 1) / np.ptp(new, axis=0).max()
    placed = (new - _centre(new)) * scale + _centre(old)
    return {"moved": [(name, x, y) for name, (x, y) in zip(project.graph.names, placed.tolist(), strict=True)]}


def row_of(project: Project, name: str) -> int:
    if name not in project.graph.index:
        raise InputError(f"There is no vertex {name!r}. Check its name, or add it first.")
    return project.graph.index[name]


def new_name(name: str, taken: Any, kind: str) -> str:
    name = name.strip()
    if not name:
        raise InputError(f"A {kind} needs a name. Type one.")
    if name in taken:
        raise InputError(f"There is already a {kind} called {name!r}. Choose another name.")
    return name


def _add(project: Project, places: list[Place]) -> Project:
    names = dict.fromkeys(project.graph.names)
    for name, _, _ in places:
        names[new_name(name, names, "vertex")] = None
    if len(names) > MAX_VERTICES:
        raise InputError(f"A graph may have {MAX_VERTICES:,} vertices. Delete some before adding others.")
    adjacency = project.graph.adjacency.copy()
    adjacency.resize((len(names), len(names)))
    return replace(
        project,
        graph=Graph(list(names), adjacency),
        positions=np.vstack([project.positions, _points(places)]),
        texts=None if project.texts is None else [*project.texts, *[""] * len(places)],
        named=None if project.named is None else (*project.named, *list(names)[-len(places) :]),
    )


def _set_edges(project: Project, edges: list[tuple[str, str, Any]]) -> Project:
    for a, b, _ in edges:
        if row_of(project, a) == row_of(project, b):
            raise InputError(f"An edge cannot join {a!r} to itself. Choose two different vertices.")
    latest = {frozenset((a, b)): (a, b, weight) for a, b, weight in edges}.values()

    def matrix(listed: Any) -> sparse.csr_array:
        return Graph.from_edges(listed, project.graph.names).adjacency

    old = project.graph.adjacency
    adjacency = (old - old * matrix([(a, b) for a, b, _ in latest])) + matrix(list(latest))
    adjacency.eliminate_zeros()
    return replace(project, graph=replace(project.graph, adjacency=adjacency))


def _set_seeds(project: Project, seeds: list[tuple[str, str | None]]) -> Project:
    classes = list(project.classes)
    for name, label in seeds:
        row_of(project, name)
        if label is not None and label not in classes:
            if len(classes) >= MAX_CLASSES or new_name(label, classes, "class") != label:
                raise InputError(f"{label!r} cannot be a class. Use up to {MAX_CLASSES}, with no space at either end.")
            classes.append(label)
    given = {name: label for name, label in {**project.seeds, **dict(seeds)}.items() if label is not None}
    return replace(project, classes=tuple(classes), seeds=given)


def _delete(project: Project, names: list[str]) -> Project:
    gone = set(names)
    kept = np.delete(np.arange(len(project.graph)), [row_of(project, name) for name in names])
    project = replace(
        project,
        graph=Graph([project.graph.names[row] for row in kept], project.graph.adjacency[kept][:, kept]),
        positions=project.positions[kept],
        texts=None if project.texts is None else [project.texts[row] for row in kept.tolist()],
        seeds={name: label for name, label in project.seeds.items() if name not in gone},
        truth={name: label for name, label in project.truth.items() if name not in gone},
        named=None if project.named is None else tuple(name for name in project.named if name not in gone),
    )
    return replace(project, view=known_view(project, project.view))


def _points(places: list[Place]) -> Floats:
    points = np.array([(x, y) for _, x, y in places], dtype=float)
    if not np.isfinite(points).all():
        raise InputError("A vertex's position must be two finite numbers. Place it again.")
    return points


def _centre(points: Floats) -> Floats:
    return (points.min(axis=0) + points.max(axis=0)) / 2
