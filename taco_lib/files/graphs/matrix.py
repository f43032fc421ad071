"""Adjacency matrices, with or without names along the top and down the side."""

import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS
from taco_lib.core.numbers import MISSING
from taco_lib.core.wording import quoted
from taco_lib.files.delimited import SAMPLE_ROWS
from taco_lib.files.graphs.merging import parse_weights
from taco_lib.files.graphs.raw_graph import RawGraph, vertex_id
from taco_lib.files.header import named_ends
from taco_lib.files.messages import Question, check_limit
from taco_lib.files.titles import TITLE_ROWS
from taco_lib.files.vocabulary import is_number
from taco_lib.numerics.arrays import Ints

_WIDE = 12  # no edge list has so many columns of bare numbers
_ZERO = re.compile(r"[0.,]*([eE][-+]?0+)?")
_SQUARE = "An adjacency matrix must be square, with the same names, if any, along the top and down the side."


def is_matrix(rows: list[list[str]]) -> bool:
    """By the first rows. Three weighted edges are a square too, so a small square must also look like a graph's."""
    rows = [_trimmed(cells) for cells in rows]
    width = max(map(len, rows))
    top, side = _margins(rows[0], [cells[0] for cells in rows], width)
    inner = [cells[side : side + 100] for cells in rows[top : top + 10]]
    size, filled = len(rows) - top, [cell for cells in inner for cell in cells if cell.strip()]
    numbers = size > 1 and sum(map(is_number, filled)) >= 0.8 * len(filled) > 0
    goes_on = SAMPLE_ROWS - TITLE_ROWS <= len(rows) < width  # The first rows of a large matrix are no square.
    if numbers and top and side and rows[1][0] in rows[0] and (width == size + 1 or goes_on):
        return True
    if named_ends(rows[0]) and width < 100:
        return False
    _check_no_names(rows)
    if not numbers or width - side != size or size > 5:
        return numbers and (width - side == size or width - side >= _WIDE or (top and side and not rows[0][0].strip()))
    square = [[cell.strip() or "0" for cell in (cells + [""] * size)[:size]] for cells in inner]
    hollow = all(_ZERO.fullmatch(cells[at]) for at, cells in enumerate(square))
    symmetric = square == [list(column) for column in zip(*square, strict=True)]
    if hollow and (symmetric or size > 3 or (top and not is_number(rows[0][-1]))):
        return True
    if size < 3 or ((top or side) and all(map(is_number, rows[0]))):
        return False
    if size > 3 or hollow or symmetric:
        raise Question("The file could be a list of edges or an adjacency matrix.", "format", ["edges", "matrix"])
    return False


def read_matrix(rows: Iterator[list[str]], decimal: str | None, notes: list[str]) -> RawGraph:
    notes.append("Read as an adjacency matrix.")
    head = list(map(_trimmed, islice(rows, SAMPLE_ROWS)))
    first, zero = head[0], _zero(head)
    packed = [_Row.of(cells, zero) for cells in chain(head, map(_trimmed, rows))]
    top, side = _margins(first, [row.first for row in packed], max(row.width for row in packed))
    inner = packed[top:]
    size = len(inner)
    check_limit(size**2, MAX_CELLS, "cells")
    across = list(map(vertex_id, first[top and side and (len(first) > size or not first[0].strip()) :]))
    if size < 1 or (top and len(across) != size):
        raise InputError(f"The matrix has {len(across):,} named columns, but not as many rows. {_SQUARE}")
    for number, row in enumerate(inner, 1):
        if row.width > size + side or (row.width < size and not top and not side):
            raise InputError(f"Row {number:,} of the matrix has {row.width - side:,} numbers. {_SQUARE}")
    ids = [vertex_id(row.first) for row in inner] if side else across if top else list(map(str, range(size)))
    sources = np.repeat(np.arange(size), [len(row.places) for row in inner])
    targets = np.concatenate([row.places for row in inner]) - side
    cells = np.concatenate([row.cells for row in inner])
    within = targets >= 0
    sources, targets, cells = sources[within], targets[within], cells[within]
    weights = parse_weights(
        cells.tolist(),
        0.0,
        lambda at: f"Row {sources[at] + 1:,}, column {targets[at] + 1:,} of the matrix",
        decimal,
    )
    order, edges = np.array(_order(across if top else ids, ids), dtype=np.int32), weights != 0
    return RawGraph(ids, sources[edges], order[targets[edges]], edge_attributes={"weight": weights[edges]})


class _Row(NamedTuple):
    """Most cells of a matrix are 0, and only the others are kept."""

    first: str
    width: int
    places: Ints
    cells: NDArray[np.object_]

    @classmethod
    def of(cls, given: list[str], zero: str) -> "_Row":
        cells = np.fromiter(given, object, len(given))
        places = np.flatnonzero(cells != zero)
        return cls(given[0], len(given), places, cells[places])


def _zero(rows: list[list[str]]) -> str:
    """How the first row of numbers spells 0. One that is cut short leaves it blank."""
    width = max(map(len, rows))
    top, side = _margins(rows[0], [cells[0] for cells in rows], width)
    cells = [cell for cells in rows[top : top + 1] for cell in cells[side:]]
    return next(filter(_ZERO.fullmatch, cells), "" if len(cells) < len(rows) - top else "0")


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while not cells[end - 1].strip():
        end -= 1
    return cells if end == len(cells) else cells[:end]


def _margins(first_row: list[str], first_column: list[str], width: int) -> tuple[bool, bool]:
    """Whether they hold names: words, or different numbers that make a square."""
    across, down = list(map(vertex_id, first_row)), list(map(vertex_id, first_column))
    distinct = [len(set(names)) == len(names) for names in (across, down)]
    cornered = not is_number(across[0]) or len(across) == width - 1
    if cornered and distinct[0] and down[1:] and set(down[1:]) <= set(across):
        return True, True
    top, side = (_are_words(names[1:]) for names in (across, down))
    if top or side:
        return top, side
    return distinct[0] and len(down) == width + 1, distinct[1] and width == len(down) + 1


def _are_words(cells: list[str]) -> bool:
    return 2 * sum(bool(cell) and not is_number(cell) and cell.lower() not in MISSING for cell in cells) > len(cells)


def _check_no_names(rows: list[list[str]]) -> None:
    """A table whose columns are named after its rows is no list of edges either."""
    names = {name for cells in rows[:2] for name in cells if name and not is_number(name)}
    columns = zip_longest(*rows[1:]) if sum(map(is_number, rows[-1])) >= max(3, len(rows) - 3) else ()
    if len(names) > 2 and any(len(names.intersection(column)) > max(2, len(names) / 2) for column in columns):
        raise InputError(
            "The table's columns have the names of its rows, as in an adjacency matrix, but it is no plain square. "
            "Leave one row of names above the numbers, one column of names to their left, and nothing else."
        )


def _order(across: list[str], down: list[str]) -> list[int]:
    """The row of each column's vertex."""
    index = {name.casefold(): row for row, name in enumerate(down)} | {name: row for row, name in enumerate(down)}
    order: dict[int, None] = {}
    for name in across:
        row = index.get(name, index.get(name.casefold()))
        if row is None or row in order or not name:
            raise InputError(f"The matrix's column {quoted(name)} has no row of its own. {_SQUARE}")
        order[row] = None
    return list(order)
