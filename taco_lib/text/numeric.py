"""Numeric columns that the user brings, as features and as neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_VERTICES
from taco_lib.core.numbers import LARGEST_FEATURE, parse_feature, with_medians
from taco_lib.core.progress import Progress, stage
from taco_lib.numerics.arrays import Floats
from taco_lib.numerics.compiled import run_blocks
from taco_lib.text.duplicates import first_rows, spread_over_rows
from taco_lib.text.linking import Linkable
from taco_lib.text.search import Neighbours
from taco_lib.text.weights import symmetric_weights
from taco_lib.text.words import as_texts

_MOST_COLUMNS_FOR_A_TREE = 10
_BLOCK = 1000


@dataclass(frozen=True, eq=False, kw_only=True)
class NumericFeatures(Linkable):
    """`vectors` holds the columns, centred and brought to one scale."""

    def adjacency(self, k: int, exact: bool, report: Progress) -> sparse.csr_array:
        points = self.vectors[first_rows(self.distinct)]
        near = _nearest_points(points, min(k, len(points) - 1), stage(report, 0, 0.9))
        # The bandwidth is each row's own distance to its neighbours, so no unit or density has to be guessed.
        squares = np.maximum(-near.likeness, 0.0)
        width = np.maximum(squares.sum(axis=1, keepdims=True) / max(squares.shape[1], 1), 1e-300)
        weights = symmetric_weights(Neighbours(near.rows, np.exp(-2 * squares / width)))
        return spread_over_rows(weights, self.distinct)


def numeric_features(table: Any) -> NumericFeatures:
    """From an (n, d) array, data frame or list of rows, of numbers or of numbers written as text.

    A missing cell takes its column's median. A row with no value at all gets no edge.
    """
    values = _numbers(table)
    missing = np.isnan(values)
    filled = ~missing.all(axis=1)
    values = values[:, ~missing.all(axis=0)]
    distinct, vectors = np.full(len(values), -1, dtype=np.int32), np.zeros(values.shape)
    if filled.any():
        values = with_medians(values)[filled]
        points, places = np.unique(values + 0.0, axis=0, return_inverse=True)  # Adding zero turns −0 into 0.
        # The range counts too, or a column that is nearly always zero would outweigh the rest where it is not.
        scale = np.maximum(points.std(axis=0), np.ptp(points, axis=0) / 4)
        distinct[filled] = places.ravel()
        vectors[filled] = ((points - points.mean(axis=0)) / np.where(scale > 0, scale, 1.0))[distinct[filled]]
    return NumericFeatures(vectors, distinct=distinct)


def _numbers(table: Any) -> Floats:
    shape = table.shape if hasattr(table, "shape") else np.shape(table := np.array(table, dtype=object))
    ragged = len(shape) == 1 and any(isinstance(row, list | tuple | np.ndarray) for row in table)
    if ragged or len(shape) not in (1, 2) or 0 in shape:
        raise InputError("Give the numbers as a table with at least one row and one column, all rows of one length.")
    if shape[0] > MAX_VERTICES:
        raise InputError(f"There are {shape[0]:,} rows, and the limit is {MAX_VERTICES:,}. Use a part of them.")
    cells = (table.toarray() if sparse.issparse(table) else np.asarray(table)).reshape(shape[0], -1)
    names = list(getattr(table, "columns", range(1, cells.shape[1] + 1)))
    if cells.dtype.kind in "biuf" and not (np.abs(cells.astype(np.float64)) > LARGEST_FEATURE).any():
        return cells.astype(np.float64)
    marks = [None if any(isinstance(cell, str) for cell in column) else "point" for column in cells.T]
    return np.column_stack(list(map(parse_feature, map(as_texts, cells.T), names, marks)))


def _nearest_points(points: Floats, k: int, report: Progress) -> Neighbours:
    """Exact Euclidean neighbours. Their likeness is minus the squared distance."""
    from sklearn.neighbors import NearestNeighbors
    from threadpoolctl import ThreadpoolController

    algorithm = "kd_tree" if points.shape[1] <= _MOST_COLUMNS_FOR_A_TREE else "brute"
    search, pools = NearestNeighbors(n_neighbors=k + 1, algorithm=algorithm).fit(points), ThreadpoolController()
    distances, rows = np.empty((len(points), k + 1)), np.empty((len(points), k + 1), dtype=np.int32)

    def fill(start: int, stop: int) -> None:
        with pools.select(user_api="openmp").limit(limits=1):  # or ties would fall by the number of threads
            distances[start:stop], rows[start:stop] = search.kneighbors(points[start:stop])

    bounds = [*range(0, len(points), _BLOCK), len(points)]
    run_blocks(fill, bounds, done=lambda share: report(share, "Finding neighbours"))
    # Each point finds itself, but scaling can round two points into one, so not always first.
    others = np.argsort(rows == np.arange(len(rows))[:, None], axis=1, kind="stable")[:, :k]
    return Neighbours(np.take_along_axis(rows, others, 1), -(np.take_along_axis(distances, others, 1) ** 2))
