"""Sums over each vertex's neighbours: the inner loops of the propagation methods."""

import numpy as np
from scipy import sparse

from taco_lib.arrays import Floats


def neighbour_sum(weights: sparse.csr_array, values: Floats) -> Floats:
    """(n, m) Σ_j w_ij·values_j."""
    return weights @ values


def trusted_sums(weights: sparse.csr_array, scores: Floats, trust: Floats) -> tuple[Floats, Floats, Floats]:
    """Three (n, m) sums over j, with k_ij = w_ij·(trust_i + trust_j): Σ k_ij·μ_j, Σ k_ij and Σ w_ij·(μ_i − μ_j)².

    The differences are taken edge by edge. Expanding the square would lose σ to rounding when β is small.
    """
    own, other = np.repeat(np.arange(len(scores)), np.diff(weights.indptr)), weights.indices
    by_edge = sparse.csr_array((weights.data, np.arange(weights.nnz), weights.indptr), shape=(len(scores), weights.nnz))
    both = trust[own] + trust[other]
    return by_edge @ (both * scores[other]), by_edge @ both, by_edge @ (scores[own] - scores[other]) ** 2


def entropies(weights: sparse.csr_array) -> Floats:
    """(n,) the entropy, in nats, of each row scaled to sum to 1. It is 0 for an empty row."""
    n = weights.shape[0]
    own = np.repeat(np.arange(n), np.diff(weights.indptr))
    shares = weights.data / np.bincount(own, weights.data, n)[own]
    return np.bincount(own, -shares * np.log(np.maximum(shares, np.finfo(np.float64).tiny)), n).astype(np.float64)


def trusted_weights(weights: sparse.csr_array, trust: Floats) -> sparse.csr_array:
    """The matrix of w_ij·(trust_i + trust_j), for an (n,) trust that never changes."""
    both = np.repeat(trust, np.diff(weights.indptr)) + trust[weights.indices]
    return sparse.csr_array((weights.data * both, weights.indices, weights.indptr), shape=weights.shape)
