"""A feature matrix that is used as it is, dense or sparse: rows are near by Euclidean distance."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.cached import cached_property
from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_VERTICES
from taco_lib.core.numbers import LARGEST_FEATURE
from taco_lib.core.progress import Progress
from taco_lib.numerics.arrays import Floats
from taco_lib.numerics.compiled import run_blocks
from taco_lib.text.duplicates import first_rows, number_distinct, spread_over_rows
from taco_lib.text.linking import Linkable
from taco_lib.text.search import Neighbours
from taco_lib.text.weights import symmetric_weights

_MOST_COLUMNS_FOR_A_TREE = 10
_CELLS_A_NONZERO = 10  # A fuller sparse matrix is searched faster as a dense one, and its ties then fall alike.
_BLOCK = 1000


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Linkable):
    """Sparse `vectors` are taken as words are: rows that share no column are not joined, however near they are."""

    @classmethod
    def of(cls, matrix: Any) -> Points:
        vectors = _checked(matrix)
        held = sparse.csr_array(vectors)
        keys = [held.indices[a:b].tobytes() + held.data[a:b].tobytes() for a, b in pairwise(held.indptr)]
        return cls(vectors, distinct=number_distinct(keys, b"" if sparse.issparse(vectors) else None)[0])

    def adjacency(self, k: int, exact: bool, report: Progress) -> sparse.csr_array:
        return spread_over_rows(symmetric_weights(self._search.chosen(None, k, report)), self.distinct)

    def edges_of(self, new: Any, k: int, report: Progress) -> sparse.csr_array:
        """(len(new), n): the weights with which each new row would choose k of these."""
        if (self.distinct < 0).all():
            return sparse.csr_array((new.shape[0], len(self.distinct)))
        if sparse.issparse(self.vectors):
            new = sparse.csr_array(new)
        elif sparse.issparse(new):
            new = new.toarray()
        return self.on_rows(self._search.chosen(new, k, report))

    @cached_property
    def _search(self) -> _Search:
        return _Search(self.vectors[first_rows(self.distinct)])


def _checked(matrix: Any) -> Any:
    """A float64 copy, in CSR if it is sparse."""
    try:
        given = matrix if sparse.issparse(matrix) else np.asarray(matrix)
        if given.dtype.kind in "cmM":
            raise TypeError
        vectors = given.astype(np.float64)
    except (TypeError, ValueError):
        raise InputError(
            "The features must be a table of real numbers, all rows of one length. Leave out columns of names or "
            "labels; for texts, use text_graph."
        ) from None
    if vectors.ndim != 2 or 0 in vectors.shape:
        raise InputError(
            f"The features have the shape {vectors.shape}. Give a row for each vertex, and at least one column."
        )
    if vectors.shape[0] > MAX_VERTICES:
        raise InputError(f"There are {vectors.shape[0]:,} rows, and the limit is {MAX_VERTICES:,}. Use a part of them.")
    if sparse.issparse(vectors):
        vectors = sparse.csr_array(vectors)
        vectors.sum_duplicates()
        vectors.eliminate_zeros()
    if not (np.abs(vectors.data if sparse.issparse(vectors) else vectors) <= LARGEST_FEATURE).all():
        cells = sparse.coo_array(vectors)
        at = np.flatnonzero(~(np.abs(cells.data) <= LARGEST_FEATURE))[0]
        raise InputError(
            f"The features hold {cells.data[at]:g} at [{cells.row[at]}, {cells.col[at]}], which is not a usable "
            "number. Correct it, or use text.numeric_graph, which fills in what is missing."
        )
    return vectors


class _Search:
    """Distinct points, made ready once for any number of questions."""

    def __init__(self, points: Any) -> None:
        from sklearn.neighbors import NearestNeighbors

        few = points.shape[1] <= _MOST_COLUMNS_FOR_A_TREE
        self.words: Any = points if sparse.issparse(points) else None
        self.origin = None  # Far from it, a search by dot products loses its digits.
        if few or points.shape[0] * points.shape[1] <= _CELLS_A_NONZERO * points.size:
            self.origin = points[:1].copy() if self.words is None else points[:1].toarray()
        self.known = self._placed(points)
        self.index = NearestNeighbors(algorithm="kd_tree" if few else "brute").fit(self.known)

    def _placed(self, rows: Any) -> Any:
        if self.origin is None:
            return rows
        return (rows.toarray() if sparse.issparse(rows) else rows) - self.origin

    def chosen(self, new: Any, k: int, report: Progress) -> Neighbours:
        """The k points nearest to each new row, or else to each point, with their weights."""
        asked, words, itself = (self.known, self.words, 1) if new is None else (self._placed(new), new, 0)
        count, k = asked.shape[0], min(k, self.known.shape[0] - itself)
        distances, rows = np.empty((count, k + itself)), np.empty((count, k + itself), dtype=np.int32)
        related, openmp = np.ones(rows.shape, dtype=bool), _openmp()

        def fill(start: int, stop: int) -> None:
            with openmp.limit(limits=1):  # or ties would fall by the number of threads
                distances[start:stop], rows[start:stop] = self.index.kneighbors(asked[start:stop], k + itself)
            if self.words is not None:
                for rank, others in enumerate(rows[start:stop].T):
                    related[start:stop, rank] = abs(words[start:stop].multiply(self.words[others])).sum(axis=1) > 0

        run_blocks(fill, [*range(0, count, _BLOCK), count], done=lambda share: report(share, "Finding neighbours"))
        if itself:  # Each point finds itself, but rounding can put a very near one first.
            others = np.argsort(rows == np.arange(count)[:, None], axis=1, kind="stable")[:, :k]
            distances, rows, related = (np.take_along_axis(part, others, 1) for part in (distances, rows, related))
        return Neighbours(rows, _weights(distances**2) * related)


@cache
def _openmp() -> Any:
    """scikit-learn's threads. Looking for them takes longer than a search for one row."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="openmp")


def _weights(squares: Floats) -> Floats:
    """The bandwidth is each row's own distance to its neighbours, so no unit or density has to be guessed."""
    width = squares.sum(axis=1, keepdims=True) / max(squares.shape[1], 1)
    return np.exp(-2 * squares / np.maximum(width, 1e-300))
