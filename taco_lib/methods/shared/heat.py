"""Columns of the heat kernel exp(−L), by the Lanczos method.

A series in L would need more terms for every larger hub. Lanczos finds a hub's eigenvalue in a step or two instead.
"""

import numpy as np
from scipy import sparse

from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.numerics.sums import neighbour_sum

_ERROR = 1e-14
_TOGETHER = 8  # columns, which `neighbour_sum` does in one pass
_MOST_HELD = 1e8  # numbers in the Lanczos vectors of the columns that are worked on together


def most_moves(laplacian: sparse.csr_array) -> int:
    """A polynomial of this degree is within 1e-15 of exp(−x) over L's spectrum, so Lanczos needs no more steps."""
    strengths = laplacian.diagonal()
    # No eigenvalue of L is above a vertex's strength plus the mean of its neighbours'.
    largest = (abs(laplacian) @ strengths / strengths.clip(1e-300)).max()
    return int(8.5 * np.sqrt(largest / 2)) + 8


def heat_from(laplacian: sparse.csr_array, sources: Ints) -> Floats:
    """(n, sources) the heat that each vertex has from each source."""
    moves = most_moves(laplacian)
    width = int(np.clip(_MOST_HELD / (moves * laplacian.shape[0]), 1, _TOGETHER))
    blocks = [_lanczos(laplacian, sources[start : start + width], moves) for start in range(0, len(sources), width)]
    return np.concatenate(blocks).T.clip(min=0)


def _lanczos(laplacian: sparse.csr_array, sources: Ints, moves: int) -> Floats:
    """(sources, n). Each source has its own vectors, and its own tridiagonal matrix of `diagonal` and `beside`."""
    first = np.zeros((len(sources), laplacian.shape[0]))
    first[np.arange(len(sources)), sources] = 1.0
    vectors, (diagonal, beside) = [first], np.zeros((2, len(sources), moves))
    for count in range(1, moves + 1):
        rest = np.ascontiguousarray(neighbour_sum(laplacian, vectors[-1].T).T)
        if count > 1:
            rest -= beside[:, count - 2, None] * vectors[-2]
        diagonal[:, count - 1] = np.vecdot(rest, vectors[-1])
        rest -= diagonal[:, count - 1, None] * vectors[-1]
        beside[:, count - 1] = length = np.sqrt(np.vecdot(rest, rest))
        if count % (4 + count // 64 * 8) == 0 or count == moves:
            mixes, errors = zip(*map(_mix, diagonal[:, :count], beside[:, :count]), strict=True)
            if max(errors) < _ERROR:
                break
        rest /= length.clip(1e-300)[:, None]
        vectors.append(rest)
    return sum(
        (share[:, None] * vector for share, vector in zip(np.transpose(mixes), vectors, strict=False)), 0 * first
    )


def _mix(diagonal: Floats, beside: Floats) -> tuple[Floats, float]:
    """How much of each vector the column holds, and an estimate of its error from the residual."""
    from scipy.linalg import eigh_tridiagonal
    from scipy.special import exprel

    values, turn = eigh_tridiagonal(diagonal, beside[:-1])
    return turn @ (np.exp(-values) * turn[0]), beside[-1] * abs(turn[-1] @ (exprel(-values) * turn[0]))
