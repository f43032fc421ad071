"""A graph as its file gives it, before any attribute is chosen or any edge is merged."""

from __future__ import annotations

import re
import unicodedata
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS, MAX_COLUMNS, MAX_LOADED_EDGES, MAX_VERTICES
from taco_lib.core.wording import counted, listed
from taco_lib.files.messages import check_limit
from taco_lib.numerics.arrays import Ints

_WORTH_IMPORTING_ARROW = 500_000
_NO_END = "An edge lacks its source or its target."
_NOT_A_NUMBER = ("nan", "NaN", "NAN")  # as NetworkX, igraph and Gephi write a missing value


@dataclass
class RawGraph:
    """Edge i joins `ids[sources[i]]` to `ids[targets[i]]`.

    An attribute has one text a vertex. An edge attribute is a list of texts, or a NumPy array of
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


def numbered(sources: Sequence[str], targets: Sequence[str]) -> tuple[list[str], Ints]:
    """The ids in the order of their first appearance, and (edges, 2) rows among them. A blank is -1."""
    ends = [""] * (2 * len(sources))
    ends[::2], ends[1::2] = sources, targets
    if len(ends) < _WORTH_IMPORTING_ARROW:
        spellings = {name: code for code, name in enumerate(dict.fromkeys(ends))}
        codes = list(map(spellings.__getitem__, ends))
    else:
        import pyarrow as pa

        encoded = pa.array(ends, pa.string()).dictionary_encode()
        check_limit(len(encoded.dictionary) // 3, MAX_VERTICES, "vertices")  # Spaces make several spellings of a name.
        spellings, codes = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    index = {"": -1}
    rows = np.array([index.setdefault(vertex_id(name), len(index) - 1) for name in spellings], dtype=np.int32)
    return list(index)[1:], rows[codes].reshape(-1, 2)


class GraphBuilder:
    """Collects vertices and edges one by one, and stops as soon as a limit is passed."""

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}
        self._declared: set[int] = set()
        self._repeated: list[str] = []
        self._ends = array("i")
        self._of_vertices: dict[str, dict[int, str]] = {}
        self._of_edges: dict[str, dict[int, str]] = {}

    def vertex(self, name: str | None, attributes: Mapping[str, str]) -> None:
        row = self._row(name, "A vertex has no id.")
        if row in self._declared:
            self._repeated.append(name or "")
        self._declared.add(row)
        self.describe(name or "", attributes)

    def mention(self, name: str) -> None:
        """A vertex that may have no edge, in a format that does not list them all."""
        self._row(name, "A vertex has no id.")

    def describe(self, name: str, attributes: Mapping[str, str]) -> None:
        """Give attributes to a vertex that is known already."""
        row = self._rows[vertex_id(name)]
        for attribute, value in attributes.items():
            self._of_vertices.setdefault(attribute, {}).setdefault(row, "" if value in _NOT_A_NUMBER else value)

    def edge(self, source: str | None, target: str | None, attributes: Mapping[str, str]) -> None:
        position = len(self._ends) // 2
        check_limit(position // 2 + 1, MAX_LOADED_EDGES, "edges")  # each may be given in both directions
        self._ends.extend((self._row(source, _NO_END), self._row(target, _NO_END)))
        for attribute, value in attributes.items():
            self._of_edges.setdefault(attribute, {})[position] = value

    def edges(self, sources: Sequence[str], targets: Sequence[str]) -> None:
        """Many at once, without attributes."""
        ids, pairs = numbered(sources, targets)
        if (pairs < 0).any():
            raise InputError(f"{_NO_END} Correct the file, or export it again.")
        self._ends.frombytes(np.array([self._row(name, _NO_END) for name in ids], dtype=np.intc)[pairs].tobytes())

    def _row(self, name: str | None, problem: str) -> int:
        if name in self._rows:
            return self._rows[name]
        if name is None or not name.strip():
            raise InputError(f"{problem} Correct the file, or export it again.")
        check_limit(len(self._rows), MAX_VERTICES, "vertices")
        return self._rows.setdefault(vertex_id(name), len(self._rows))

    def build(self, notes: list[str], directed: bool | None, y_down: bool = False, named: bool = True) -> RawGraph:
        ids, size = list(self._rows), len(self._ends) // 2
        check_limit(max(len(self._of_vertices), len(self._of_edges)), MAX_COLUMNS, "attributes")
        check_limit(len(self._of_vertices) * len(ids) + len(self._of_edges) * size, MAX_CELLS, "attribute values")
        if self._repeated:
            notes.append(f"Merged vertices that have the same id: {listed(dict.fromkeys(self._repeated))}.")
        if self._declared and (extra := [name for row, name in enumerate(ids) if row not in self._declared]):
            notes.append(f"Added {counted(len(extra), 'vertex', 'vertices')} that only edges name: {listed(extra)}.")
        ends = np.array(self._ends, dtype=np.int32)
        vertices, edges = _filled(self._of_vertices, len(ids)), _filled(self._of_edges, size)
        return RawGraph(ids, ends[::2], ends[1::2], vertices, edges, directed, y_down, named)


def _filled(attributes: dict[str, dict[int, str]], size: int) -> dict[str, list[str]]:
    return {name: [values.get(i, "") for i in range(size)] for name, values in attributes.items()}
