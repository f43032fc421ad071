"""The feature matrices of a project file, kept when a panel's method learns from them."""

from typing import Any

import numpy as np
from msgspec import Struct
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Features

_MAX_COLUMNS = 2_000_000


class _Sparse(Struct):
    columns: int
    indptr: list[Any]
    indices: list[Any]
    data: list[Any]


class SavedMatrices(Struct):
    vectors: list[Any] | _Sparse
    counts: list[Any] | _Sparse | None = None
    views: list[list[Any] | _Sparse] | None = None
    words: list[str] | None = None
    distinct: list[Any] | None = None


def features_to_json(features: Features) -> dict[str, Any]:
    return {
        "vectors": _matrix_to_json(features.vectors),
        "counts": None if features.counts is None else _matrix_to_json(features.counts),
        "views": [_matrix_to_json(view) for view in features.views],
        "words": list(features.words),
        "distinct": None if features.distinct is None else features.distinct.tolist(),
    }


def features_from_json(saved: SavedMatrices, rows: int) -> Features:
    try:
        return Features(
            _matrix(saved.vectors, rows),
            None if saved.counts is None else _counts(saved.counts, rows),
            tuple(_counts(view, rows) for view in saved.views or ()),
            saved.words or [],
            None if saved.distinct is None else np.array(saved.distinct, dtype=np.int32).reshape(rows),
        )
    except (TypeError, ValueError, OverflowError):
        raise InputError('The project\'s "matrices" are damaged. Remove them, or open another copy.') from None


def _matrix_to_json(matrix: Any) -> Any:
    if not sparse.issparse(matrix):
        return np.asarray(matrix).tolist()
    matrix = sparse.csr_array(matrix)
    return {"columns": matrix.shape[1], **{key: getattr(matrix, key).tolist() for key in ("indptr", "indices", "data")}}


def _matrix(saved: list[Any] | _Sparse, rows: int) -> Any:
    if isinstance(saved, list):
        matrix = values = np.array(saved, dtype=np.float64)
    else:
        values = np.array(saved.data, dtype=np.float64)
        places = (np.array(part, dtype=np.int32) for part in (saved.indices, saved.indptr))
        matrix = sparse.csr_array((values, *places), shape=(rows, saved.columns))
        matrix.check_format()
    if matrix.ndim != 2 or matrix.shape[0] != rows or not np.isfinite(values).all():
        raise ValueError
    if not 0 < matrix.shape[1] <= _MAX_COLUMNS:
        raise ValueError
    return matrix


def _counts(saved: list[Any] | _Sparse, rows: int) -> sparse.csr_array:
    counts = sparse.csr_array(_matrix(saved, rows))
    if (counts.data < 0).any():
        raise ValueError
    return counts
