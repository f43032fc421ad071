"""Adjacency matrices, with or without names along the top and down the side."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from taco_lib.errors import InputError
from taco_lib.files.messages import Question, quoted, too_large
from taco_lib.files.numbers import parse_numbers
from taco_lib.files.raw_graph import RawGraph, vertex_id
from taco_lib.files.vocabulary import is_number
from taco_lib.limits import MAX_LOADED_EDGES


def is_matrix(head: Sequence[Sequence[str]], rows: int) -> bool:
    """Judge by the first rows and the number of rows. Three weighted edges are a square of numbers too."""
    top, side = _margins(head, rows)
    size = rows - top
    inner = [list(cells[side:]) for cells in head[top:]]
    filled = [cell for cells in inner[:20] for cell in cells[:200] if cell.strip()]
    if size < 2 or not inner or not filled or sum(map(is_number, filled)) < 0.8 * len(filled):
        return False
    if top and side:
        return True
    if any(len(cells) != size for cells in inner) and max(map(len, inner)) < 6:
        return False
    if size > 5:
        return max(map(len, inner)) == size
    hollow = all(not cells[i].strip("0., ") for i, cells in enumerate(inner) if i < len(cells))
    symmetric = inner == [list(column) for column in zip(*inner, strict=False)]
    if (hollow and symmetric) or (size > 3 and (hollow or symmetric)):
        return True
    if size > 3 or (size == 3 and (hollow or symmetric) and not top and not side):
        raise Question("The file could be a list of edges or an adjacency matrix.", "format", ["edges", "matrix"])
    return False


def _margins(head: Sequence[Sequence[str]], rows: int) -> tuple[bool, bool]:
    """Whether the first row, and the first column, hold names."""
    first = [vertex_id(cell) for cell in head[0]]
    down = [vertex_id(cells[0]) for cells in head[1:]]
    across = first[len(first) - (rows - 1) :] if rows > 1 and len(first) in (rows, rows - 1) else []
    cornered = len(first) < rows or not is_number(first[0])
    wide = max(map(len, head)) == rows
    if across and cornered and wide and set(down) <= set(across) and len(set(across)) == len(across):
        return True, True
    if len(first) == rows - 1 and max(map(len, head)) == rows - 1 and len(set(first)) == len(first):
        return True, False
    return False, len(first) == rows + 1 and not all(map(is_number, [first[0], *down]))


def read_matrix(records: Iterable[Sequence[str]], head: Sequence[Sequence[str]], rows: int) -> RawGraph:
    top, side = _margins(head, rows)
    size, remaining = rows - top, iter(records)
    across = [vertex_id(cell) for cell in next(remaining)[-size:]] if top else []
    down, columns, weights, count = [], [], [], 0
    for row, cells in enumerate(remaining, 1):
        if len(cells) > size + side or (len(cells) < size + side and not side):
            raise InputError(
                f"Row {row:,} of the matrix has {len(cells) - side:,} numbers, but there are {size:,} rows. "
                "An adjacency matrix must be square, with the same names, if any, along the top and down the side."
            )
        down.append(vertex_id(cells[0]) if side else across[row - 1] if top else str(row - 1))
        values = parse_numbers(cells[side:], 0.0, lambda column, row=row: f"Row {row:,}, column {column + 1:,}")  # type: ignore[misc]
        columns.append(np.flatnonzero(values))
        weights.append(values[columns[-1]])
        count += len(columns[-1])
        if count > 2 * MAX_LOADED_EDGES + size:
            raise too_large("edges", MAX_LOADED_EDGES)
    index = {name: i for i, name in enumerate(down)}
    for name in chain(down, across):
        if not name or name not in index or len(index) != size:
            problem = "is repeated" if down.count(name) > 1 else "" if name in index and name else "has no row"
            if problem:
                raise InputError(f"In the matrix, the name {quoted(name)} {problem}. Give each vertex one row.")
    order = np.array([index[name] for name in across or down], dtype=np.int32)
    sources = np.repeat(np.arange(size, dtype=np.int32), [len(found) for found in columns])
    return RawGraph(down, sources, order[np.concatenate(columns)], edge_attributes={"weight": np.concatenate(weights)})
