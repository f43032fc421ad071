"""Edges as other libraries hold them: in a data frame, or as PyTorch Geometric's `edge_index`."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_VERTICES
from taco_lib.core.wording import listed
from taco_lib.numerics.arrays import Floats, Ints

_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"))
_ROW_NUMBERS = ("index", "level_0", "Unnamed: 0")  # as pandas calls them
_WEIGHTS = ("weight", "weights", "w", "value", "strength", "count", "similarity")


def edge_rows(edges: Any) -> Iterable[Any]:
    """What `Graph.from_edges` was given, as a row for each edge."""
    if hasattr(edges, "columns"):
        return _frame_rows(edges)
    if hasattr(edges, "is_multigraph"):
        raise InputError("This is a NetworkX graph. Use Graph.from_networkx.")
    if isinstance(edges, Mapping):
        return _mapping_rows(edges)
    if hasattr(edges, "shape") and len(edges.shape) == 2:
        _check_matrix(edges)
    rows = edges.tolist() if hasattr(edges, "tolist") else edges
    if not isinstance(rows, Iterable) or (isinstance(rows, str) and rows):
        raise InputError(f"The edges must be (a, b) or (a, b, weight) tuples, or a data frame, not {edges!r}.")
    if isinstance(rows, list | tuple) and len(rows) == 2 and all(map(_is_many_numbers, rows)):
        raise InputError(
            f"These are 2 rows of {len(rows[0]):,} numbers, like PyTorch Geometric's edge_index, and not a row for "
            "each edge. Use Graph.from_edge_index."
        )
    return rows


def _mapping_rows(edges: Mapping[Any, Any]) -> Iterator[Any]:
    """Its keys are edges, and a number beside a pair is its weight."""
    for key, value in edges.items():
        if not isinstance(key, tuple | frozenset) and isinstance(value, Iterable):
            raise InputError(
                "A dictionary of columns or of neighbours is not a row for each edge. Pass pandas.DataFrame(columns), "
                "or use Graph.from_networkx(networkx.Graph(neighbours))."
            )
        weighted = isinstance(value, Real) and isinstance(key, tuple | frozenset) and len(key) == 2
        yield (*key, value) if weighted else key


def _check_matrix(edges: Any) -> None:
    """Refuse the shapes that are seldom meant as rows of edges."""
    height, width = edges.shape
    if sparse.issparse(edges):
        raise InputError("A sparse matrix is not a row for each edge. Use Graph.from_adjacency, or from_features.")
    if height == width > 2 and np.array_equal(edges, edges.T):
        other = "If it is a matrix of weights, use Graph.from_adjacency."
    elif (height, width) == (2, 3) and _are_whole(edges.tolist()[0] + edges.tolist()[1]):
        other = "If it is an edge_index of three edges, use Graph.from_edge_index."
    elif width > 3 and height != 2:
        other = "If it holds features, use Graph.from_features."
    else:
        return
    raise InputError(
        f"This {height:,}×{width:,} array may not be a row for each edge. {other} If its rows are (a, b, weight), "
        "pass array[:, :3].tolist()."
    )


def _are_whole(values: Iterable[Any]) -> bool:
    return all(isinstance(end, Integral) or (isinstance(end, float) and end.is_integer()) for end in values)


def _is_many_numbers(row: Any) -> bool:
    return isinstance(row, list | tuple | np.ndarray) and len(row) > 3 and _are_whole(row)


def _frame_rows(frame: Any) -> Iterator[tuple[Any, ...]]:
    columns = list(frame.columns)
    named = {str(column).strip().lower(): column for column in columns}
    weight = [named[name] for name in _WEIGHTS if name in named and len(columns) > 2][:1]
    others = [column for column in columns if column not in weight]
    ends = next(([named[a], named[b]] for a, b in _ENDS if a in named and b in named), None)
    by_place = len(columns) in (2, 3) and str(columns[0]) not in _ROW_NUMBERS
    if len(set(columns)) < len(columns) or not (ends or by_place):
        raise InputError(
            f"The data frame's columns are {listed(map(str, columns)) or 'none'}, so the edges' ends are not clear. "
            "Call them source and target, or pass only the two ends and perhaps the weight, in that order."
        )
    if ends and not weight:
        unused = [c for c in others if c not in ends and str(c) not in (*_ROW_NUMBERS, "id")]
        numeric = [str(c) for c in unused if all(isinstance(x, Real) and not isinstance(x, bool) for x in frame[c])]
        if numeric and len(frame):
            raise InputError(
                f"No column is called weight, but {listed(numeric, 'or')} could be one. Rename it to weight, or pass "
                f"only the columns {listed(map(str, ends))}."
            )
    cells = [list(frame[column]) for column in (*(ends or others), *weight)]
    for row, edge in enumerate(zip(*cells, strict=True)):
        if any(map(is_missing, edge[:2])):
            raise InputError(f"The edge at position {row:,} of the data frame lacks an end. Fill it in, or drop it.")
        yield edge


def is_missing(cell: Any) -> bool:
    """None, NaN, and pandas's NA, which is not even unequal to itself."""
    same = cell == cell
    return cell is None or not (isinstance(same, bool | np.bool_) and same)


def index_arrays(edge_index: Any, weights: Any, size: int | None) -> tuple[Ints, Floats, int]:
    """The (2, edges) rows, the (edges,) weights and the number of vertices. The weights are not yet checked."""
    ends = _array(edge_index, "edge_index")
    if ends.ndim != 2 or len(ends) != 2:
        remedy = "Pass its transpose." if ends.shape[1:] == (2,) else "Give a row of sources and a row of targets."
        raise InputError(f"edge_index must have the shape (2, edges), not {ends.shape}. {remedy}")
    last = MAX_VERTICES + ends.size if size is None else size - 1
    for end in ends[~((ends >= 0) & (ends <= last) & (ends == np.floor(ends)))][:1]:
        raise InputError(
            f"edge_index holds {end:g}, which is not a vertex's row{'' if size is None else f', from 0 to {last:,}'}. "
            "Number the vertices from 0, or use Graph.from_edges, which takes any names."
        )
    values = np.ones(ends.shape[1]) if weights is None else _array(weights, "weights")
    if values.shape not in (ends.shape[1:], (ends.shape[1], 1)):
        raise InputError(f"The weights have the shape {values.shape}. Give one for each of {ends.shape[1]:,} edges.")
    return ends.astype(np.int32), values.ravel(), int(ends.max(initial=-1)) + 1 if size is None else size


def _array(values: Any, name: str) -> Floats:
    try:
        return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be an array of numbers, with rows of one length.") from None
