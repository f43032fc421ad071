"""A linear classifier of texts: ridge regression on the labels, in which every class has the same weight.

It is solved in its dual form, and not by scikit-learn, whose import alone doubles the time to label a small file.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.cached import cached_property
from taco_lib.core.problem import Problem
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.text import TextFeatures
from taco_lib.text.search import TextVectors

_RIDGE = 0.7
_MOST_SOLVED_DIRECTLY = 1_500  # labelled texts
_TOLERANCE, _MOST_ROUNDS = 1e-3, 80


@dataclass(frozen=True, eq=False)
class Classifier:
    """The weights of the terms in the columns `used`, those of the dense features, and the (m,) intercept."""

    used: Ints
    terms: Floats
    dense: Floats | None
    intercept: Floats

    def scores(self, vectors: TextVectors, texts: Ints) -> Floats:
        """(texts, m) for these rows of the vectors. The number -1 stands for a text without a word."""
        assert vectors.terms is not None
        scores = np.tile(self.intercept, (len(texts), 1))
        rows = texts[texts >= 0]
        found = vectors.terms[rows][:, self.used] @ self.terms
        scores[texts >= 0] += found if self.dense is None else found + vectors.dense[rows] @ self.dense
        return scores


class Trainer:
    """Fits classifiers to the seeds of one problem. The copies of a text count once."""

    def __init__(self, problem: Problem, features: TextFeatures) -> None:
        self._problem, vectors = problem, features.classifier_features
        assert vectors.terms is not None
        self._seeds = np.flatnonzero(problem.seeded & (features.distinct >= 0))
        texts, self._text_of = np.unique(features.distinct[self._seeds], return_inverse=True)
        terms = vectors.terms[texts]
        self._used = np.flatnonzero(np.bincount(terms.indices, minlength=terms.shape[1]))
        self._terms = terms[:, self._used]
        self._dense = np.zeros((len(texts), 0), np.float32) if vectors.dense is None else vectors.dense[texts]

    def fit(self, without: Ints | None = None) -> Classifier:
        """With kernel K, targets Y and weights w, the dual weights A solve (K + ridge / w) A = Y."""
        kept = np.flatnonzero(~np.isin(self._seeds, () if without is None else without))
        rows, text_of = np.unique(self._text_of[kept], return_inverse=True)
        mean = sparse.csr_array((1 / np.bincount(text_of)[text_of], (text_of, kept)), (len(rows), len(self._seeds)))
        given = mean @ self._problem.given[self._seeds]
        weights = given @ (1 / np.maximum(given.sum(axis=0), 1e-9)) / given.sum(axis=1)
        ridge = _RIDGE * weights.sum() / max(len(rows), 1) / weights
        targets, terms, dense = given - given.mean(axis=1, keepdims=True), self._terms[rows], self._dense[rows]
        if len(self._dense) <= _MOST_SOLVED_DIRECTLY:
            dual = np.linalg.solve(self._kernel[np.ix_(rows, rows)] + np.diag(ridge), targets)
        else:
            single = ridge.astype(np.float32)[:, None]
            dual = _conjugate_gradients(
                lambda x: terms @ (terms.T @ x) + dense @ (dense.T @ x) + x.sum(axis=0) + single * x,
                targets.astype(np.float32),
            )
        intercept, dual = dual.sum(axis=0, dtype=np.float64), dual.astype(np.float32)
        return Classifier(self._used, terms.T @ dual, dense.T @ dual if dense.shape[1] else None, intercept)

    @cached_property
    def _kernel(self) -> Floats:
        return (self._terms @ self._terms.T).toarray().astype(np.float64) + self._dense @ self._dense.T + 1


def _conjugate_gradients(times: Callable[[Any], Any], targets: Any) -> Any:
    """Solves times(x) = targets for all columns at once, where SciPy's takes one column at a time."""
    solution, left, direction = np.zeros_like(targets), targets.copy(), targets.copy()
    start = size = np.square(left).sum(axis=0)
    for _ in range(_MOST_ROUNDS):
        if (size <= _TOLERANCE**2 * start).all():
            break
        image = times(direction)
        step = size / np.maximum((direction * image).sum(axis=0), 1e-30)
        solution += step * direction
        left -= step * image
        size, before = np.square(left).sum(axis=0), size
        direction = left + size / np.maximum(before, 1e-30) * direction
    return solution
