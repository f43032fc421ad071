"""Which vertex a row of a second file means. A file names them all by id, or all by display name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.wording import listed, quoted
from taco_lib.files.graphs.raw_graph import vertex_id
from taco_lib.files.vocabulary import key


@dataclass(frozen=True)
class Vertices:
    """`ids` maps each id as text to the graph's name for it, and `shown` each display name to those that have it."""

    ids: dict[str, Any]
    shown: dict[str, list[Any]]

    @classmethod
    def of(cls, names: Sequence[Any], display_names: Sequence[str]) -> Vertices:
        shown: dict[str, list[Any]] = {}
        for name, display in zip(names, display_names, strict=False):
            shown.setdefault(vertex_id(display), []).append(name)
        return cls({vertex_id(str(name)): name for name in names}, shown)

    def spelt(self, cell: str, by_name: bool = False) -> str:
        """As the graph spells it. Spreadsheets and data frames turn 7 into 7.0, and back."""
        cell, known = vertex_id(cell), self.shown if by_name else self.ids
        whole = cell.removesuffix(".0")
        return next((name for name in (cell, whole, whole + ".0") if whole.isdecimal() and name in known), cell)

    def of_kind(self, heading: str, cells: list[str]) -> list[str]:
        """In a graph with two kinds of vertex, `3` in the column `film` is the vertex `film 3`."""
        kind = key(heading)
        named = [cell.strip() and f"{kind} {cell.strip()}" for cell in cells]
        return named if any(name in self.ids for name in named) else cells

    def has(self, cell: str) -> bool:
        return self.are_ids([cell]) or self.are_names([cell])

    def are_ids(self, cells: Iterable[str]) -> bool:
        return all(self.spelt(cell) in self.ids for cell in cells)

    def are_names(self, cells: Iterable[str]) -> bool:
        return all(self.spelt(cell, by_name=True) in self.shown for cell in cells)

    def named(self, cells: Sequence[str], column: Sequence[str], heading: str, notes: list[str]) -> list[Any]:
        """The vertices of `cells`. Their whole `column`, rows without a label too, shows which way is meant."""
        as_ids, as_names = self.are_ids(cells), self.are_names(cells)
        if not as_ids and not as_names:
            raise self._unknown(cells)
        by_id = [self.ids[self.spelt(cell)] for cell in cells] if as_ids else []
        by_name = [self.shown[self.spelt(cell, by_name=True)] for cell in cells] if as_names else []
        if as_ids and (not as_names or by_name == [[name] for name in by_id]):
            return by_id
        filled = [cell for cell in column if cell.strip()]
        if as_ids and key(heading) != "name" and (self.are_ids(filled) or not self.are_names(filled)):
            notes.append(
                "The seeds could be ids or display names, which are different vertices, and were taken for ids. If "
                "they are names, call their column 'name'."
            )
            return by_id
        for cell, names in zip(cells, by_name, strict=True):
            if len(names) > 1:
                raise InputError(
                    f"Several vertices are called {quoted(cell)}. Give its id: {listed(map(str, names), 'or')}, and "
                    "ids in the other rows too."
                )
        notes.append("Found the vertices by their display names.")
        return [names[0] for names in by_name]

    def in_turn(self, count: int) -> list[str]:
        """The ids that a list without any stands for. They must be numbers, whose order is beyond doubt."""
        if count != len(self.ids):
            raise InputError(
                f"It has {count:,} classes in turn, for {len(self.ids):,} vertices. Check that the files match."
            )
        for first in (1, 0):
            if self.are_ids(numbers := [str(first + row) for row in range(count)]):
                return numbers
        raise InputError("It lists classes in turn, but the vertices are not numbered. Give a table of id,label.")

    def _unknown(self, cells: Sequence[str]) -> InputError:
        cell = next((vertex_id(cell) for cell in cells if not self.has(cell)), None)
        if cell is None:
            one_id, one_name = (
                next(cell for cell in cells if not fit([cell])) for fit in (self.are_names, self.are_ids)
            )
            return InputError(
                f"{quoted(one_id)} is an id, but {quoted(one_name)} is a display name. Name all vertices in one way."
            )
        every = [*self.ids, *self.shown]
        close = [name for name in every if key(name) == key(cell)]
        close = close or get_close_matches(cell[:100], every[:5000], n=1, cutoff=0.8)
        remedy = f"Is it {quoted(close[0])}?" if close else f"Its ids are {listed(self.ids, most=3)}."
        return InputError(
            f"{quoted(cell)} is not a vertex of the graph. {remedy} Correct that row, or remove it. "
            "In an edge list, a vertex without edges needs a line with its name alone."
        )
