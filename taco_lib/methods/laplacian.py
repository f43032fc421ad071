"""The graph Laplacian L = D − W, and what several methods make of it."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from taco_lib.arrays import Floats
from taco_lib.sums import neighbour_sum


def laplacian(weights: sparse.csr_array) -> sparse.csr_array:
    """D − W."""
    return sparse.csr_array(sparse.diags_array(weights.sum(axis=1)) - weights)


def roughness(weights: sparse.csr_array, values: Floats) -> float:
    """tr(FᵀLF): the sum over edges of w_ij·|F_i − F_j|²."""
    own = weights.sum(axis=1)[:, None] * values
    return max(float((values * (own - neighbour_sum(weights, values))).sum()), 0.0)


def shares_of(values: Floats, totals: Floats) -> Floats:
    """Each row of (n, m) values over its total, and 0 where that is 0."""
    return values / np.where(totals > 0, totals, 1.0)[:, None]
