"""Adjacency matrices, with or without names along the top and down the side."""

import re
from itertools import zip_longest

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS
from taco_lib.core.numbers import MISSING
from taco_lib.core.wording import quoted
from taco_lib.files.graphs.merging import parse_weights
from taco_lib.files.graphs.raw_graph import RawGraph, vertex_id
from taco_lib.files.header import named_ends
from taco_lib.files.messages import Question, check_limit
from taco_lib.files.vocabulary import is_number

_WIDE = 12  # no edge list has so many columns of bare numbers
_ZERO = re.compile(r"[0.,]*([eE][-+]?0+)?")
_SQUARE = "An adjacency matrix must be square, with the same names, if any, along the top and down the side."


def is_matrix(rows: list[list[str]]) -> bool:
    """By the first rows. Three weighted edges are a square too, so a small square must also look like a graph's."""
    rows = [_trimmed(cells) for cells in rows]
    width = max(map(len, rows))
    top, side = _margins(rows)
    inner = [cells[side:] for cells in rows[top:]]
    size, filled = len(inner), [cell for cells in inner[:10] for cell in cells[:100] if cell.strip()]
    numbers = size > 1 and sum(map(is_number, filled)) >= 0.8 * len(filled) > 0
    if numbers and top and side and rows[1][0] in rows[0] and width == size + 1:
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


def read_matrix(rows: list[list[str]], decimal: str | None, notes: list[str]) -> RawGraph:
    notes.append("Read as an adjacency matrix.")
    rows = list(map(_trimmed, rows))
    top, side = _margins(rows)
    first, inner = rows[0], rows[top:]
    size = len(inner)
    check_limit(size**2, MAX_CELLS, "cells")
    across = list(map(vertex_id, first[top and side and (len(first) > size or not first[0].strip()) :]))
    if size < 1 or (top and len(across) != size):
        raise InputError(f"The matrix has {len(across):,} named columns, but not as many rows. {_SQUARE}")
    square = np.full((size, size), "", dtype=object)
    for at, cells in enumerate(inner):
        if len(cells) > size + side or (len(cells) < size and not top and not side):
            raise InputError(f"Row {at + 1:,} of the matrix has {len(cells) - side:,} numbers. {_SQUARE}")
        square[at, : len(cells) - side] = cells[side:]
    ids = [vertex_id(cells[0]) for cells in inner] if side else across if top else list(map(str, range(size)))
    sources, targets = np.nonzero(square != next(filter(_ZERO.fullmatch, square[0]), "0"))  # however 0 is spelt
    weights = parse_weights(
        square[sources, targets].tolist(),
        0.0,
        lambda at: f"Row {sources[at] + 1:,}, column {targets[at] + 1:,} of the matrix",
        decimal,
    )
    order, edges = np.array(_order(across if top else ids, ids), dtype=np.int32), weights != 0
    return RawGraph(ids, sources[edges], order[targets[edges]], edge_attributes={"weight": weights[edges]})


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _margins(rows: list[list[str]]) -> tuple[bool, bool]:
    """Whether the first row, and the first column, hold names: words, or different numbers that make a square."""
    across, down = list(map(vertex_id, rows[0])), [vertex_id(cells[0]) for cells in rows]
    width = max(map(len, rows))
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
    if any(len(names.intersection(column)) > max(2, len(names) / 2) for column in columns):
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
