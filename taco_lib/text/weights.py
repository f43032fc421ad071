"""From each text's chosen neighbours to the weights of edges."""

import numpy as np
from scipy import sparse

from taco_lib.text.search import Neighbours

_HALVING_RANK = 4
_SAME = 1e-6  # Likenesses this close differ by single-precision rounding alone.


def by_rank(near: Neighbours) -> Neighbours:
    """Weights from 0 to 1: (likeness / the best likeness) · 4 / (4 + rank), where the nearest has rank 0.

    Every text thus has about the same say, be it long or short, in a crowd or alone. Neighbours that tie share alike.
    """
    if not near.rows.size:
        return near
    order = np.argsort(-near.likeness, axis=1)
    likeness = np.take_along_axis(near.likeness, order, 1).astype(np.float64)
    likeness[likeness < _SAME] = 0.0
    weights = likeness / np.maximum(likeness[:, :1], _SAME) / (1 + np.arange(order.shape[1]) / _HALVING_RANK)
    tie = np.cumsum(np.diff(likeness, axis=1, prepend=np.inf) <= -_SAME) - 1
    shared = (np.bincount(tie, weights.ravel()) / np.bincount(tie))[tie].reshape(weights.shape)
    return Neighbours(np.take_along_axis(near.rows, order, 1), shared * (likeness > 0))


def symmetric_weights(near: Neighbours) -> sparse.csr_array:
    """An edge is kept if either end chose it. With a and b from its two ends, it weighs a + b − ab."""
    chosen = near.matrix(len(near.rows))
    back = chosen.T.tocsr()
    return sparse.csr_array(chosen + back - chosen.multiply(back))
