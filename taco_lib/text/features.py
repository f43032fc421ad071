"""What the three kinds of text features share: the words, their counts, and the way in for new texts."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.cached import cached_property
from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress
from taco_lib.numerics.arrays import Ints
from taco_lib.text.duplicates import first_rows, membership, number_distinct
from taco_lib.text.linking import Linkable
from taco_lib.text.search import TextVectors
from taco_lib.text.terms import smooth_idf, sublinear_tfidf, texts_using
from taco_lib.text.words import as_texts, count_words, wording


@dataclass(frozen=True, eq=False)
class Texts:
    """One or two columns of texts, reduced to the distinct ones in sorted order.

    `distinct` gives each row's place among them, or -1. For each column, `cells` has every row's text, and `counts`
    the (distinct texts, words) matrix.
    """

    cells: list[list[str]]
    distinct: Ints
    words: list[str]
    counts: list[sparse.csr_array]

    @classmethod
    def read(cls, texts: Iterable[Any], second: Iterable[Any] | None, report: Progress) -> Texts:
        report(0.0, "Reading the words")
        cells = [as_texts(texts)] if second is None else [as_texts(texts), as_texts(second)]
        if len(cells[0]) != len(cells[-1]):
            raise InputError(
                f"The first text column has {len(cells[0]):,} rows and the second has {len(cells[1]):,}. "
                "Give one second text for each row; it may be blank."
            )
        keys = list(map("\n".join, zip(*(map(wording, column) for column in cells), strict=True)))
        distinct, ordered = number_distinct(keys, "\n" * (len(cells) - 1))
        report(0.5, "Counting the words")
        counts, words = count_words([part for key in ordered for part in key.split("\n")])
        return cls(cells, distinct, words, [counts[column :: len(cells)] for column in range(len(cells))])

    def __len__(self) -> int:
        """The number of distinct texts."""
        return self.counts[0].shape[0]

    def for_rows(self, matrix: Any) -> Any:
        """A matrix with a row for each distinct text, as one with a row for each row. Blank rows get zeros."""
        rows = membership(self.distinct, len(self)) @ matrix
        if sparse.issparse(rows):
            rows.sort_indices()
        return rows

    def fields(self) -> dict[str, Any]:
        """The fields that all `TextFeatures` have, but for `vectors`."""
        views = tuple(map(self.for_rows, self.counts))
        counts = sum(views[1:], views[0])
        return {"counts": counts, "views": views * (len(views) > 1), "distinct": self.distinct, "words": self.words}


@dataclass(frozen=True, eq=False, kw_only=True)
class TextFeatures(Linkable):
    """`words` names the columns of `counts` and of `views`, and those of `vectors` if that is sparse."""

    words: list[str]

    @cached_property
    def usage(self) -> Ints:
        """For each word, how many rows use it."""
        return texts_using(self.counts)

    @cached_property
    def classifier_features(self) -> TextVectors:
        """What a classifier learns from, with a row for each distinct text. Both parts count, added together."""
        assert self.counts is not None
        rows = first_rows(self.distinct)
        words = sublinear_tfidf(self.counts[rows], smooth_idf(self.counts) + 1).astype(np.float32)
        return TextVectors(words, None if sparse.issparse(self.vectors) else self.vectors[rows].astype(np.float32))

    def classifier_features_of(self, new: Texts) -> TextVectors | None:
        """`classifier_features` for new texts; None if these are known only by their neighbours."""
        return None

    @abstractmethod
    def edges_of(self, new: Texts, k: int, report: Progress) -> sparse.csr_array:
        """(len(new), n): the weights with which each distinct new text would choose k of these texts."""
