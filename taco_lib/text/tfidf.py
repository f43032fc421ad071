"""The default features: TF-IDF of stems, sharpened by two sets of themes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.cached import cached_property
from taco_lib.core.progress import Progress, stage
from taco_lib.numerics.arrays import Ints, Mask
from taco_lib.numerics.compiled import meanwhile
from taco_lib.text.approximate_search import approximate_neighbours
from taco_lib.text.duplicates import first_rows, spread_over_rows
from taco_lib.text.features import TextFeatures, Texts
from taco_lib.text.search import Neighbours, TextVectors, exact_neighbours
from taco_lib.text.svd import Projection, agreement
from taco_lib.text.terms import (
    IDF_FLOOR,
    Terms,
    pieces,
    root,
    smooth_idf,
    stem,
    stem_or_any_number,
    sublinear_tfidf,
    texts_using,
    unit_rows,
)
from taco_lib.text.weights import by_rank, symmetric_weights
from taco_lib.text.words import count_words

MOST_TEXTS_FOR_EXACT = 10_000
_SHORT_TEXT = 40  # distinct words, on average
_MOST_WORDS_FOR_PIECES = 300_000
_MOST_THEMES = 50
_FEWEST_THEMES = 5
_NEIGHBOURS_FOR_AGREEMENT = 25
_THEMES_FOR_CLASSIFIER = 0.5  # their length, where words and terms together have 1
_ROUGH_SEARCH = {"reading": 1000, "shortlist": 30}
_FINE_SEARCH = {"reading": 1000, "shortlist": 40}


@dataclass(frozen=True, eq=False)
class _Space:
    """The fitted encoder, and the known texts in it. `islands` numbers the sets of texts with no root in common."""

    kinds: list[Terms]
    roots: Terms | None
    shared: Mask
    themes: list[Projection]
    known: TextVectors
    islands: Ints

    def place(self, new: Texts) -> TextVectors:
        blocks = [kind.vectors(new.counts, new.words) for kind in self.kinds]
        if self.roots is not None:
            related = np.diff(self.roots.vectors(new.counts, new.words).indptr) > 0
            blocks = [sparse.diags_array(related.astype(np.float64)) @ block for block in blocks]
        return _text_vectors(_joined(blocks), self.shared, self.themes)


@dataclass(frozen=True, eq=False, kw_only=True)
class TfidfFeatures(TextFeatures):
    """`vectors` is plain sublinear TF-IDF of the words. The graph's encoder is fitted when it is first needed."""

    _columns: list[sparse.csr_array]
    _spaces: dict[bool, _Space] = field(default_factory=dict)

    @classmethod
    def fit(cls, texts: Texts) -> TfidfFeatures:
        fields = texts.fields()
        vectors = sublinear_tfidf(fields["counts"], smooth_idf(fields["counts"]) + 1)
        return cls(vectors, **fields, _columns=texts.counts)

    def adjacency(self, k: int, exact: bool, report: Progress) -> sparse.csr_array:
        exact = exact or self._columns[0].shape[0] <= MOST_TEXTS_FOR_EXACT
        space = self._space(exact, stage(report, 0, 0.5))
        near = _neighbours(space.known, k, stage(report, 0.5, 0.9), None if exact else _FINE_SEARCH)
        report(0.9, "Joining the texts")
        near.likeness[space.islands[near.rows] != space.islands[:, None]] = 0
        return spread_over_rows(symmetric_weights(by_rank(near)), self.distinct)

    def edges_of(self, new: Texts, k: int, report: Progress) -> sparse.csr_array:
        space = self._used_space
        return self.on_rows(by_rank(exact_neighbours(space.known, k, report, space.place(new))))

    @cached_property
    def classifier_features(self) -> TextVectors:
        return _for_classifier(self.vectors[first_rows(self.distinct)], self._used_space.known)

    def classifier_features_of(self, new: Texts) -> TextVectors:
        counts = sum(new.counts[1:], new.counts[0]) @ count_words(new.words, self.words)[0]
        return _for_classifier(sublinear_tfidf(counts, smooth_idf(self.counts) + 1), self._used_space.place(new))

    @property
    def _used_space(self) -> _Space:
        exact = next(iter(self._spaces), self._columns[0].shape[0] <= MOST_TEXTS_FOR_EXACT)
        return self._space(exact, stage(None))

    def _space(self, exact: bool, report: Progress) -> _Space:
        if exact not in self._spaces:
            self._spaces[exact] = _fit_space(self._columns, self.words, exact, report)
        return self._spaces[exact]


def _fit_space(columns: list[sparse.csr_array], words: list[str], exact: bool, report: Progress) -> _Space:
    report(0.0, "Weighing the words")
    size, cuts = columns[0].shape[0], _cuts(columns, words)
    kinds, blocks = zip(*(Terms.fit(cut, columns, words) for cut in cuts), strict=True)
    vectors = _joined(list(blocks))
    shared = texts_using(vectors) > 1
    themes = []
    count = min(_MOST_THEMES, int(0.8 * size**0.5))
    if count >= _FEWEST_THEMES and shared.any():
        common = vectors[:, shared]
        # Common words tell the kind of a text (a home page, a complaint); words that neighbours share, its subject.
        idf = smooth_idf(common)
        by_kind = meanwhile(lambda: Projection.fit(common, (idf + 2) / (idf + IDF_FLOOR), 2 * count // 3))
        search = None if exact else _ROUGH_SEARCH | {"every": size // MOST_TEXTS_FOR_EXACT}
        near = _neighbours(TextVectors(common), _NEIGHBOURS_FOR_AGREEMENT, stage(report, 0.1, 0.6), search)
        report(0.6, "Finding themes")
        shared_by_neighbours = np.sqrt(agreement(common, by_rank(near).matrix(size))) + 0.05
        report(0.75, "Finding themes")
        themes = [by_kind(), Projection.fit(common, shared_by_neighbours, count)]
    roots, islands = _islands(columns, words) if pieces in cuts else (None, np.zeros(size, dtype=np.int32))
    return _Space(list(kinds), roots, shared, themes, _text_vectors(vectors, shared, themes), islands)


def _for_classifier(words: sparse.csr_array, placed: TextVectors) -> TextVectors:
    """Whole words, which tell tone and kind, beside the graph's terms and themes."""
    both = sparse.csr_array(sparse.hstack([words.astype(np.float32), placed.terms], format="csr")) * 0.5**0.5
    return TextVectors(both, None if placed.dense is None else _THEMES_FOR_CLASSIFIER * placed.dense)


def are_short(columns: list[sparse.csr_array]) -> bool:
    """Whether the texts with these word counts are, on average, a sentence or two."""
    return bool(sum(column.nnz for column in columns) <= _SHORT_TEXT * columns[0].shape[0])


def _cuts(columns: list[sparse.csr_array], words: list[str]) -> list[Callable[[str], str]]:
    """Short texts need every clue. In long ones, which numbers they hold says little, unless they hold little else."""
    used = sum(column.nnz for column in columns)
    if are_short(columns):
        return [stem, pieces] if used <= _MOST_WORDS_FOR_PIECES else [stem]
    is_number = np.array([word.isdigit() for word in words])
    numbers = sum(is_number[column.indices].sum() for column in columns)
    return [stem_or_any_number if numbers < used / 2 else stem]


def _joined(blocks: list[sparse.csr_array]) -> sparse.csr_array:
    return sparse.csr_array(unit_rows(sparse.hstack(blocks, format="csr")), dtype=np.float32)


def _text_vectors(vectors: sparse.csr_array, shared: Mask, themes: list[Projection]) -> TextVectors:
    if not themes:
        return TextVectors(vectors)
    common = vectors[:, shared]
    dense = np.hstack([each.place(common) for each in themes])
    return TextVectors(vectors, dense / len(themes) ** 0.5)


def _neighbours(points: TextVectors, k: int, report: Progress, search: dict[str, Any] | None) -> Neighbours:
    if search is None:
        return exact_neighbours(points, k, report)
    return approximate_neighbours(points, k, report, **search)


def _islands(columns: list[sparse.csr_array], words: list[str]) -> tuple[Terms, Ints]:
    """Pieces of words match by chance too, so they may not join texts that no chain of related words joins."""
    from scipy.sparse.csgraph import connected_components

    roots, used = Terms.fit(root, columns, words)
    return roots, connected_components(sparse.block_array([[None, used], [used.T, None]]))[1][: used.shape[0]]
