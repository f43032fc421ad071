"""A table in which every cell is text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress
from string import digits
from typing import Any

from taco_lib.core.cached import cached_property
from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS, MAX_COLUMNS
from taco_lib.core.wording import listed, quoted
from taco_lib.files.cells import FORMULA, NUMBER, as_text, typed
from taco_lib.files.messages import Question, check_limit
from taco_lib.files.tables.results import COPY, agreeing_column, completed, copy_column, find_results
from taco_lib.files.vocabulary import key


@dataclass(frozen=True)
class Table:
    """`header` is as in the file, and each of `columns` holds all rows in order. `notes` says what was guessed or done.

    `sheets` lists a workbook's sheets, of which `sheet` was read. `kinds` has, by position, the columns that hold
    more than texts, with what each cell is. `label_columns` are those that are known to hold the classes.

    >>> Table(["text", "", "text"], [["a"], ["b"], ["c"]]).names
    ['text', 'column 2', 'text (2)']
    """

    header: list[str]
    columns: list[list[str]]
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    kinds: Mapping[int, list[str]] = field(default_factory=dict, compare=False)
    label_columns: tuple[str, ...] = field(default=(), compare=False)

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def __repr__(self) -> str:
        return f"Table({len(self):,} rows; {listed(self.names)})"

    @cached_property
    def names(self) -> list[str]:
        """A distinct name for each column, also for those that the header leaves blank or repeats."""
        return distinct_names(self.header)

    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*self.columns, strict=True)

    def column(self, name: str) -> list[str]:
        return self.columns[self.names.index(find(name, self.names, "column"))]

    @cached_property
    def filled(self) -> list[bool]:
        """For each row, whether any of its cells holds something."""
        return [any(map(str.strip, row)) for row in self.rows()]

    @cached_property
    def result_positions(self) -> dict[str, int]:
        """Where the columns are that an earlier run has added, by the names that they have where none is taken."""
        return find_results(self.header, self.columns)

    @cached_property
    def results(self) -> dict[str, list[str]]:
        """The cells of those columns."""
        found = {role: self.columns[at] for role, at in self.result_positions.items()}
        return completed(found) if found else {}

    @cached_property
    def own(self) -> dict[str, list[str]]:
        """The other columns, by name."""
        return {
            name: self.columns[at] for at, name in enumerate(self.names) if at not in self.result_positions.values()
        }

    @cached_property
    def copied_column(self) -> str | None:
        """The label column of that run, if its last column names one that is still there."""
        last = key(self.header[self.result_positions[COPY]]).rstrip(digits) if COPY in self.results else ""
        return next((name for name in self.own if key(name + COPY) == last), None)

    def without_blank_rows(self) -> Table:
        if all(self.filled):
            return self
        # A formula that has moved would refer to other cells.
        kinds = {
            at: [kind * (kind != FORMULA) for kind in compress(each, self.filled)] for at, each in self.kinds.items()
        }
        return replace(self, columns=[list(compress(cells, self.filled)) for cells in self.columns], kinds=kinds)

    def with_cells(self, name: str, changed: Mapping[int, str]) -> Table:
        """With other texts in some rows of one column. A number among numbers is a number."""
        at, columns, kinds = self.names.index(name), list(self.columns), dict(self.kinds)
        columns[at] = [changed.get(row, cell) for row, cell in enumerate(columns[at])]
        if at in kinds:
            usual = Counter(compress(kinds[at], self.columns[at])).most_common(1)
            new = {
                row: kind for kind, _ in usual for row, cell in changed.items() if as_text(typed(cell, kind)) == cell
            }
            kinds[at] = [new.get(row, "") if row in changed else kind for row, kind in enumerate(kinds[at])]
        return replace(self, columns=columns, kinds=kinds)

    def with_columns(self, added: Mapping[str, Iterable[Any]]) -> Table:
        """With more columns on the right. None and NaN are blank, and floats keep six digits.

        No column of the user's is overwritten: where `source` is taken, the new one is `source_2`, and a note says so.
        A run's results take the place of an earlier run's, and get a last column that lets corrections be seen.
        """
        values = {name: list(given) for name, given in added.items()}
        cells = {name: _cells(given) for name, given in values.items()}
        earlier, titles = {}, {}
        if {"predicted_label", "source"} <= cells.keys():
            labelled = self.label_columns or [self.copied_column or agreeing_column(self.own, cells)]
            name = labelled[0] if len(labelled) == 1 else None
            cells[COPY] = copy_column(cells, self.own.get(name or ""))
            earlier, titles = self.result_positions, {COPY: f"{name or 'predicted_label'}_{COPY}"}
            if stale := [at for role, at in earlier.items() if role not in cells]:
                return self._without(stale).with_columns(values)
        header, columns, notes = list(self.header), list(self.columns), list(self.notes)
        kinds = {at: kinds for at, kinds in self.kinds.items() if at not in earlier.values()}
        for role in cells:
            at = earlier.get(role, len(header))
            columns[at : at + 1] = [cells[role]]
            if role not in earlier or role == COPY:
                header[at : at + 1] = [_free_name(titles.get(role, role), header[:at] + header[at + 1 :], notes)]
            if role in values and all(value is None or isinstance(value, float) for value in values[role]):
                kinds[at] = [NUMBER] * len(cells[role])
        if earlier:
            notes.append("Refreshed the columns of an earlier run.")
        return replace(self, header=header, columns=columns, notes=tuple(notes), kinds=kinds)

    def _without(self, positions: list[int]) -> Table:
        kept = [at for at in range(len(self.header)) if at not in positions]
        return replace(
            self,
            header=[self.header[at] for at in kept],
            columns=[self.columns[at] for at in kept],
            kinds={new: self.kinds[at] for new, at in enumerate(kept) if at in self.kinds},
        )


def _free_name(wanted: str, header: list[str], notes: list[str]) -> str:
    name, copy, taken = wanted, 1, {name.strip().casefold() for name in header}
    while name.casefold() in taken:
        copy += 1
        name = f"{wanted}_{copy}"
    if name != wanted:
        notes.append(f"The file has a column {quoted(wanted)} already, so the new one is {quoted(name)}.")
    return name


def check_shape(rows: int, columns: int, max_rows: int) -> None:
    if not rows or not columns:
        raise InputError("The file has no rows. Export it again.")
    check_limit(rows, max_rows, "rows")
    check_limit(columns, MAX_COLUMNS, "columns")
    check_limit(rows * columns, MAX_CELLS, "cells")


def distinct_names(header: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    copies: dict[str, int] = {}
    for position, cell in enumerate(header, 1):
        name = stem = " ".join(cell.split()) or f"column {position}"
        while name in names:
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        names[name] = None
    return list(names)


def find(wanted: str, names: list[str], option: str) -> str:
    """The name meant: as written, in another case or spacing, or by its position from 1. If there is none, ask."""
    wanted = str(wanted)
    if wanted in names:
        return wanted
    alike = [name for name in names if key(name) == key(wanted)]
    if len(alike) == 1:
        return alike[0]
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    kind = option.rpartition("_")[2]
    raise Question(f"The file has no {kind} {quoted(wanted)}.", option, names or ["none"])


def find_optional(wanted: str, names: list[str], option: str) -> str | None:
    """As `find`, but "" means none of them, and so does "none" unless it is one of the names."""
    return None if wanted == "" or (wanted == "none" and wanted not in names) else find(wanted, names, option)


def _cells(values: list[Any]) -> list[str]:
    return values if set(map(type, values)) == {str} else list(map(_cell, values))


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if value != value else f"{value:.6g}"
    if isinstance(value, tuple | list):
        return "|".join(map(str, value))
    return "" if value is None else str(value)
