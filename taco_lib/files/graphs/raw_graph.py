"""A graph as its file gives it, before any attribute is chosen or any edge is merged."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS, MAX_COLUMNS, MAX_LOADED_EDGES, MAX_VERTICES
from taco_lib.core.wording import counted, listed
from taco_lib.files.cells import as_text, as_texts
from taco_lib.files.graphs.long_columns import distinct_cells
from taco_lib.files.messages import check_limit
from taco_lib.numerics.arrays import Ints

_NOT_A_NUMBER = ("nan", "NaN", "NAN")  # as NetworkX, igraph and Gephi write a missing value


@dataclass
class RawGraph:
    """Edge i joins `ids[sources[i]]` to `ids[targets[i]]`.

    An attribute has one text a vertex. An edge attribute is a sequence of texts, or a NumPy array of
    numbers, with one entry an edge. `directed` is None if the file does not say. In formats with `label_is_name`, the
    attribute `label` is by definition what is written beside a vertex. Only delimited text is not `typed`: elsewhere,
    the format says that a point marks decimals.
    """

    ids: list[str]
    sources: Ints
    targets: Ints
    attributes: dict[str, list[str]] = field(default_factory=dict)
    edge_attributes: dict[str, Any] = field(default_factory=dict)
    directed: bool | None = None
    y_down: bool = False
    label_is_name: bool = False
    typed: bool = True


def vertex_id(cell: str) -> str:
    """NumPy's `savetxt` writes the vertex 7 as `7.000000000000000000e+00`."""
    cell = cell.strip()
    if len(cell) == 24 and re.fullmatch(r"\d\.\d{18}e\+0\d", cell):
        return repr(float(cell)).removesuffix(".0")
    return unicodedata.normalize("NFC", cell)


def numbered(sources: Sequence[str], targets: Sequence[str], first: Iterable[str] = ()) -> tuple[list[str], Ints]:
    """The ids, `first` and then the others as they appear, and (edges, 2) rows among them. A blank is -1."""
    spellings, codes = distinct_cells(sources, targets)
    check_limit(len(spellings) // 3, MAX_VERTICES, "vertices")  # Spaces make several spellings of a name.
    index = {name: row for row, name in enumerate(["", *first], -1)}
    rows = np.array([index.setdefault(vertex_id(name), len(index) - 1) for name in spellings], dtype=np.int32)
    return list(index)[1:], rows[codes]


@dataclass
class GraphBuilder:
    """Collects vertices and edges one by one, and stops as soon as a limit is passed."""

    vertices: dict[str, dict[str, str]] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    of_edges: dict[str, dict[int, str]] = field(default_factory=dict)

    def vertex(self, name: str | None, attributes: dict[str, str]) -> None:
        if not (name := vertex_id(name or "")):
            raise InputError("A vertex has no id. Correct the file, or export it again.")
        self.vertices[name] = attributes | self.vertices.get(name, {})
        check_limit(len(self.vertices), MAX_VERTICES, "vertices")

    def edge(self, source: str, target: str, attributes: dict[str, str]) -> None:
        for attribute, value in attributes.items():
            self.of_edges.setdefault(attribute, {})[len(self.sources)] = value
        self.sources.append(source)
        self.targets.append(target)
        check_limit(len(self.sources) // 2, MAX_LOADED_EDGES, "edges")  # each may be given in both directions

    def build(self, notes: list[str], directed: bool | None, y_down: bool = False, named: bool = True) -> RawGraph:
        ids, pairs = numbered(self.sources, self.targets, self.vertices)
        if (pairs < 0).any():
            raise InputError("An edge lacks its source or its target. Correct the file, or export it again.")
        if self.vertices and (extra := ids[len(self.vertices) :]):
            notes.append(f"Added {counted(len(extra), 'vertex', 'vertices')} that only edges name: {listed(extra)}.")
        vertices = attribute_columns([self.vertices.get(name, {}) for name in ids])
        for cells in vertices.values():
            cells[:] = ["" if cell in _NOT_A_NUMBER else cell for cell in cells]
        check_limit(len(self.of_edges) * len(pairs), MAX_CELLS, "attribute values")
        edges = {name: [cells.get(at, "") for at in range(len(pairs))] for name, cells in self.of_edges.items()}
        return RawGraph(ids, pairs[:, 0], pairs[:, 1], vertices, edges, directed, y_down, named)


def attribute_columns(items: list[dict[str, Any]]) -> dict[str, list[str]]:
    """Each attribute's value in every item, as text."""
    names = dict.fromkeys(chain.from_iterable(items))
    check_limit(len(names), MAX_COLUMNS, "attributes")
    check_limit(len(names) * len(items), MAX_CELLS, "attribute values")
    return {as_text(name): as_texts([item.get(name) for item in items]) for name in names}
