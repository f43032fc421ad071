"""The sums as compiled loops over the rows `start` to `stop` of a CSR matrix. Importing this imports Numba.

The loops take a few columns at a time, from `slabs` in which all that they need of one vertex fills one cache line.
"""

import numpy as np

from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.numerics.compiled import kernel, run_blocks
from taco_lib.numerics.sums.simd import WIDTH, load, spread, store

Csr = tuple[Ints, Ints, Floats]  # indptr, indices, data

LINE = 2 * WIDTH
_NUMBERS_A_BLOCK = 500_000


def slabs(*arrays: Floats) -> Floats:
    """One (n, m) array, or two side by side, cut into (groups, n, LINE) and padded with zeros."""
    (n, m), width = arrays[0].shape, LINE // len(arrays)
    groups = -(-m // width)
    memory = np.empty((groups * n + 1) * LINE)
    skip = -(memory.ctypes.data // memory.itemsize) % LINE
    result = memory[skip : skip + groups * n * LINE].reshape(groups, n, LINE)
    bounds = [*range(0, n, 1 + _NUMBERS_A_BLOCK // m), n]
    for place, array in enumerate(arrays):
        whole = np.ascontiguousarray(np.broadcast_to(array, (n, m)), np.float64)
        run_blocks(_cut, bounds, whole, width, place * width, result)
    return result


@kernel()
def _cut(start: int, stop: int, array: Floats, width: int, offset: int, result: Floats) -> None:
    for i in range(start, stop):
        for group in range(len(result)):
            for r in range(width):
                column = group * width + r
                result[group, i, offset + r] = array[i, column] if column < array.shape[1] else 0.0


@kernel()
def neighbour_sum(start: int, stop: int, matrix: Csr, values: Floats, sums: Floats) -> None:
    """From `slabs(values)` into (n, groups·LINE) `sums`."""
    indptr, indices, weights = matrix
    for group in range(len(values)):
        slab = values[group]
        for i in range(start, stop):
            left = right = spread(0.0)
            for e in range(np.uint64(indptr[i]), np.uint64(indptr[i + 1])):
                w, other = spread(weights[e]), indices[e] * LINE
                left += w * load(slab, other)
                right += w * load(slab, other + WIDTH)
            own = i * sums.shape[1] + group * LINE
            store(sums, own, left)
            store(sums, own + WIDTH, right)


@kernel()
def trusted_sums(start: int, stop: int, matrix: Csr, state: Floats, sums: Floats) -> None:
    """From `slabs(scores, trust)` into (3, n, groups·WIDTH) `sums`."""
    indptr, indices, weights = matrix
    plane = sums.size // 3
    for group in range(len(state)):
        slab = state[group]
        for i in range(start, stop):
            own_score, own_trust = load(slab, i * LINE), load(slab, i * LINE + WIDTH)
            pull = weight = disagreement = spread(0.0)
            for e in range(np.uint64(indptr[i]), np.uint64(indptr[i + 1])):
                w, other = spread(weights[e]), indices[e] * LINE
                score, trust = load(slab, other), load(slab, other + WIDTH)
                used, gap = w * (own_trust + trust), own_score - score
                pull += used * score
                weight += used
                disagreement += w * (gap * gap)
            own = i * sums.shape[2] + group * WIDTH
            store(sums, own, pull)
            store(sums, own + plane, weight)
            store(sums, own + 2 * plane, disagreement)


@kernel(fastmath={"reassoc"})
def scatter_sums(start: int, stop: int, matrix: Csr, scores: Floats, sums: Floats) -> None:
    indptr, indices, weights = matrix
    m = scores.shape[1]
    for i in range(start, stop):
        others, w = indices[indptr[i] : indptr[i + 1]], weights[indptr[i] : indptr[i + 1]]
        gaps = np.empty((m, len(others)))
        for e in range(len(others)):
            for r in range(m):
                gaps[r, e] = scores[i, r] - scores[others[e], r]
        for r in range(m):
            for s in range(r + 1):
                total = 0.0
                for e in range(len(others)):
                    total += w[e] * gaps[r, e] * gaps[s, e]
                sums[i, r, s] = sums[i, s, r] = total


@kernel()
def trusted_weights(start: int, stop: int, matrix: Csr, trust: Floats, used: Floats) -> None:
    indptr, indices, weights = matrix
    for i in range(start, stop):
        for e in range(np.uint64(indptr[i]), np.uint64(indptr[i + 1])):
            used[e] = weights[e] * (trust[i] + trust[np.uint64(indices[e])])
