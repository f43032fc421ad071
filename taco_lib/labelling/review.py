"""Which rows a person should read, in the graph and among new texts."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from taco_lib.core.problem import Problem
from taco_lib.labelling.likeness import Likeness
from taco_lib.labelling.outliers import OutlierTexts
from taco_lib.labelling.ranking import likeness_to_examples
from taco_lib.numerics.arrays import Floats, Ints, Mask
from taco_lib.text import TextFeatures
from taco_lib.text.features import Texts
from taco_lib.text.linking import Linkable
from taco_lib.text.search import TextVectors


@dataclass(frozen=True, eq=False)
class ReviewFlags:
    """(rows,) arrays: the likeness to the labelled rows, from 0 to 1, and reasons to read a row.

    If `uncut`, they are those of a ranking in which nothing shows where the class ends.
    """

    likeness: Floats
    unlike: Mask
    hanging: Mask
    uncut: bool


@dataclass(frozen=True, eq=False)
class Review:
    """A loaded graph has none: its edges need not mean likeness, and a far vertex need not be of another class."""

    likeness: Likeness
    outliers: OutlierTexts | None

    @classmethod
    def of(cls, problem: Problem, given: Mask, matching: Ints) -> Review | None:
        features = problem.graph.features
        if not isinstance(features, Linkable):
            return None
        # Embeddings join texts that have no word in common, and rightly.
        by_words = isinstance(features, TextFeatures) and sparse.issparse(features.vectors)
        outliers = OutlierTexts.of(problem.graph, features) if isinstance(features, TextFeatures) and by_words else None
        alone = len(problem.classes) == 1
        return cls(likeness_to_examples(problem) if alone else Likeness.of(problem, given, matching), outliers)

    def of_known(self) -> ReviewFlags:
        return self._flags(self.likeness.values, self.outliers.known if self.outliers else False, self.likeness.hanging)

    def of_new(self, mean: sparse.csr_array, vectors: TextVectors | None, new: Texts) -> ReviewFlags:
        """`mean` is (new rows, n), and averages over each one's neighbours. `vectors` are those of `new`."""
        outlier = self.outliers.among(vectors, new, mean) if self.outliers and vectors is not None else False
        return self._flags(mean @ self.likeness.values, outlier, mean @ self.likeness.hanging.astype(float) > 0.5)

    def _flags(self, values: Floats, outlier: Mask | bool, hanging: Mask) -> ReviewFlags:
        values, limit = np.where(outlier, 0.0, values), self.likeness.limit
        return ReviewFlags(
            values / (1 + values), values == 0 if limit is None else values < limit, hanging, limit is None
        )
