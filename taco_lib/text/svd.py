"""Themes: the main directions of the texts' vectors, from a truncated SVD.

Two texts that share a word are more surely alike if their other words point the same way.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.numerics.compiled import run_blocks
from taco_lib.text.terms import unit_rows

_SPARE_DIRECTIONS = 10
_ROUNDS = 3
_FAINT = 0.02  # A text with less than this along all themes is not scaled up to look like one of theirs.


@dataclass(frozen=True, eq=False)
class Projection:
    """`emphasis` is (terms,), the weights under which the (terms, themes) `directions` were found."""

    emphasis: Any
    directions: Any

    @classmethod
    def fit(cls, vectors: sparse.csr_array, emphasis: Any, count: int) -> Projection:
        """By subspace iteration from a fixed random start (Halko, Martinsson and Tropp, 2011).

        scikit-learn's `randomized_svd` is as accurate, but its import alone doubles the time to label a small file.
        """
        matrix = unit_rows(vectors, emphasis)
        start = np.random.default_rng(0).standard_normal((matrix.shape[1], count + _SPARE_DIRECTIONS), np.float32)
        directions = _principal(matrix.T @ (matrix @ start))
        for _ in range(_ROUNDS - 1):
            directions = _principal(matrix.T @ (matrix @ directions))
        along = matrix @ directions
        directions = directions @ _principal(along.T @ along)[:, :count]
        # What all texts have in common tells none apart.
        common = matrix.mean(axis=0) @ directions
        common /= max(np.linalg.norm(common), _FAINT**2)
        return cls(emphasis, (directions - np.outer(directions @ common, common)).astype(np.float32))

    def place(self, vectors: sparse.csr_array) -> Any:
        """(texts, themes), of unit length."""
        along = unit_rows(vectors, self.emphasis) @ self.directions
        return along / np.maximum(np.linalg.norm(along, axis=1, keepdims=True), _FAINT)


def agreement(vectors: sparse.csr_array, neighbours: sparse.csr_array) -> Any:
    """For each term, from 0 to about 1: how far the neighbours of the texts that use it use it too (Moran's I).

    A term that marks a subject scores high, and one that is scattered over all subjects scores 0. Texts that were
    given no neighbours have no say.
    """
    size = vectors.shape[0]
    totals = neighbours.sum(axis=1)
    rows = np.flatnonzero(totals)
    mean = sparse.csr_array(sparse.diags_array(1 / np.maximum(totals, 1e-12)) @ neighbours, dtype=np.float32)
    blocks, sums = np.array_split(rows, 1 + len(rows) // 1000), {}

    def add(at: int, _: int) -> None:
        sums[at] = vectors[blocks[at]].multiply(mean[blocks[at]] @ vectors).sum(axis=0)

    run_blocks(add, list(range(len(blocks) + 1)))
    together = sum((sums[at] for at in sorted(sums)), np.zeros(vectors.shape[1]))
    judged = vectors[rows]
    by_chance = judged.sum(axis=0) * vectors.sum(axis=0) / size
    return np.clip((together - by_chance) / np.maximum(judged.power(2).sum(axis=0) - by_chance, 1e-9), 0, 1)


def _principal(columns: Any) -> Any:
    """An orthonormal basis of the columns' span, the strongest direction first."""
    wide = columns.astype(np.float64)
    strengths, turn = np.linalg.eigh(wide.T @ wide)
    kept = np.flatnonzero(strengths > 1e-12 * strengths[-1])[::-1]
    return columns @ (turn[:, kept] / np.sqrt(strengths[kept])).astype(np.float32)
