"""Features from sentence embeddings, which can join texts that have no word in common."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.progress import Progress, stage
from taco_lib.text.duplicates import first_rows, spread_over_rows
from taco_lib.text.embeddings import Embedder, Model, embed, load_embedder
from taco_lib.text.features import TextFeatures, Texts
from taco_lib.text.search import TextVectors, exact_neighbours
from taco_lib.text.tfidf import TfidfFeatures, are_short
from taco_lib.text.weights import by_rank, symmetric_weights


@dataclass(frozen=True, eq=False, kw_only=True)
class EmbeddingFeatures(TextFeatures):
    """`vectors` is dense, with rows of unit length, and of zeros for a text with no usable word.

    The model reads only the start of a long text. So if the texts are long, `by_words` holds their default features,
    and the graph is the mean of the two graphs.
    """

    model: Model
    by_words: TfidfFeatures | None

    @classmethod
    def fit(cls, texts: Texts, model: Model, report: Progress) -> EmbeddingFeatures:
        embedder = load_embedder(model, stage(report, 0, 0.1))
        vectors = texts.for_rows(_embedded(texts, embedder, stage(report, 0.1, 1)))
        by_words = None if are_short(texts.counts) else TfidfFeatures.fit(texts)
        return cls(vectors, **texts.fields(), model=model, by_words=by_words)

    def adjacency(self, k: int, exact: bool, report: Progress) -> sparse.csr_array:
        near = exact_neighbours(self._known(), k, stage(report, 0, 0.5))
        weights = spread_over_rows(symmetric_weights(by_rank(near)), self.distinct)
        if self.by_words is None:
            return weights
        return (weights + self.by_words.adjacency(k, exact, stage(report, 0.5, 1))) / 2

    def edges_of(self, new: Texts, k: int, report: Progress) -> sparse.csr_array:
        asking = TextVectors(dense=_embedded(new, load_embedder(self.model), stage(report, 0, 0.8)).astype(np.float32))
        near = exact_neighbours(self._known(), k, stage(report, 0.8, 0.9), asking)
        weights = self.on_rows(by_rank(near))
        if self.by_words is None:
            return weights
        return (weights + self.by_words.edges_of(new, k, stage(report, 0.9, 1))) / 2

    def _known(self) -> TextVectors:
        return TextVectors(dense=self.vectors[first_rows(self.distinct)].astype(np.float32))


def _embedded(texts: Texts, embedder: Embedder, report: Progress) -> Any:
    """(distinct texts, d). With two columns, a text's vector points between those of its cells."""
    # Copies may differ in case and punctuation. The spelling that sorts first stands for all, wherever it is.
    spelling: dict[int, tuple[str, ...]] = {}
    for text, cells in zip(texts.distinct.tolist(), zip(*texts.cells, strict=True), strict=True):
        spelling[text] = min(spelling.get(text, cells), cells)
    usable = [np.diff(counts.indptr) > 0 for counts in texts.counts]
    places = np.argwhere(np.column_stack(usable))
    if not len(places):
        return np.zeros((0, 1))
    vectors = embed([spelling[text][column] for text, column in places.tolist()], embedder, report)
    sums = np.add.reduceat(vectors, first_rows(places[:, 0]))
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-300)
