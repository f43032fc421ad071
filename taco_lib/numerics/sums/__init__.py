"""Sums over each vertex's neighbours: the inner loops of the propagation methods.

Each is written here in NumPy, which serves small graphs, so that they never wait for a compiler. Large graphs go to
the loop of the same name in `kernels`.
"""

import numpy as np
from scipy import sparse

from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.numerics.compiled import Kernel, row_blocks, run_blocks, thread_count

# In entries of the matrix times columns of the values.
_COMPILE_FROM = 250_000
_WORK_PER_BLOCK = 1_000_000

_ENTRIES_IN_CACHE = 50_000


def neighbour_sum(weights: sparse.csr_array, values: Floats) -> Floats:
    """(n, m) Σ_j w_ij·values_j."""
    if values.ndim == 1 or not _compiles(weights, values):
        return weights @ values
    from taco_lib.numerics.sums import kernels

    slabs = kernels.slabs(values)
    sums = np.empty((weights.shape[0], len(slabs) * kernels.LINE))
    _over_rows(kernels.neighbour_sum, weights, values.shape[1], slabs, sums)
    return sums[:, : values.shape[1]]


def trusted(weights: Floats, trust_i: Floats, trust_j: Floats) -> Floats:
    """k_ij = w_ij·(trust_i + trust_j), the weight that TACO and MAD give an edge."""
    return weights * (trust_i + trust_j)


def trusted_sums(weights: sparse.csr_array, scores: Floats, trust: Floats) -> Floats:
    """Three (n, m) sums over j, with k_ij = w_ij·(trust_i + trust_j): Σ k_ij·μ_j, Σ k_ij and Σ w_ij·(μ_i − μ_j)².

    The differences are taken edge by edge. Expanding the square would lose σ to rounding when β is small.
    """
    n, m = scores.shape
    if _compiles(weights, scores):
        from taco_lib.numerics.sums import kernels

        slabs = kernels.slabs(scores, trust)
        sums = np.empty((3, n, len(slabs) * kernels.WIDTH))
        _over_rows(kernels.trusted_sums, weights, m, slabs, sums)
        return sums[:, :, :m]

    (mu_i, mu_j), k = _at_ends(weights, scores), trusted(weights.data, *_at_ends(weights, trust))
    terms = k * mu_j, k, weights.data * (mu_i - mu_j) ** 2
    return _by_row(weights.indptr, np.array(terms)).mT


def scatter_sums(weights: sparse.csr_array, scores: Floats) -> Floats:
    """(n, m, m) Σ_j w_ij·(μ_i − μ_j)(μ_i − μ_j)ᵀ."""
    n, m = scores.shape
    if _compiles(weights, scores):
        from taco_lib.numerics.sums import kernels

        sums = np.empty((n, m, m))
        _over_rows(kernels.scatter_sums, weights, m * m, np.ascontiguousarray(scores), sums)
        return sums

    gaps = np.subtract(*_at_ends(weights, scores))
    return np.stack([_by_row(weights.indptr, weights.data * (gap * gaps)) for gap in gaps]).T


def trusted_weights(weights: sparse.csr_array, trust: Floats) -> sparse.csr_array:
    """The matrix of w_ij·(trust_i + trust_j), for an (n,) trust that never changes."""
    if _compiles(weights, trust):
        from taco_lib.numerics.sums import kernels

        used = np.empty(weights.nnz)
        _over_rows(kernels.trusted_weights, weights, 1, trust, used)
    else:
        used = trusted(weights.data, *_at_ends(weights, trust))
    return sparse.csr_array((used, weights.indices, weights.indptr), shape=weights.shape)


def entropies(weights: sparse.csr_array) -> Floats:
    """(n,) the entropy, in nats, of each row scaled to sum to 1. It is 0 for an empty row."""
    result = np.zeros(weights.shape[0])

    def fill(start: int, stop: int) -> None:
        data = weights.data[weights.indptr[start] : weights.indptr[stop]]
        indptr = weights.indptr[start : stop + 1] - weights.indptr[start]
        shares = data / _by_row(indptr, data).repeat(np.diff(indptr))
        result[start:stop] -= _by_row(indptr, shares * np.log(np.maximum(shares, np.finfo(np.float64).tiny)))

    run_blocks(fill, row_blocks(weights.indptr, 1 + weights.nnz // _ENTRIES_IN_CACHE))
    return result


def _at_ends(weights: sparse.csr_array, values: Floats) -> tuple[Floats, Floats]:
    """The values at the row and at the column of each entry. The entries come last, so that NumPy's loops are long."""
    return values.T.repeat(weights.indptr[1:] - weights.indptr[:-1], axis=-1), values.T.take(weights.indices, axis=-1)


def _by_row(indptr: Ints, terms: Floats) -> Floats:
    """From (..., entries) terms to the (..., n) sum of each row."""
    linked = (indptr[1:] > indptr[:-1]).nonzero()[0]
    found = np.add.reduceat(terms, indptr[linked], axis=-1)
    if len(linked) == len(indptr) - 1:
        return found
    sums = np.zeros((*terms.shape[:-1], len(indptr) - 1))
    sums[..., linked] = found
    return sums


def _compiles(weights: sparse.csr_array, values: Floats) -> bool:
    """Whether the work is large enough for a kernel. A kernel checks no bounds, so the shapes are checked here."""
    if len(values) != weights.shape[1]:
        raise ValueError(f"There are {len(values)} rows of values for {weights.shape[1]} vertices.")
    return len(weights.data) * values[:1].size >= _COMPILE_FROM


def _over_rows(loop: Kernel, weights: sparse.csr_array, columns: int, *arrays: Floats) -> None:
    """One block for each thread, since every block must fetch all vertices' values into the cache again."""
    count = min(thread_count(), 1 + weights.nnz * columns // _WORK_PER_BLOCK)
    run_blocks(loop, row_blocks(weights.indptr, count), (weights.indptr, weights.indices, weights.data), *arrays)
