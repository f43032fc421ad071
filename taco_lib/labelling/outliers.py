"""Texts that have next to nothing in common even with their nearest one.

Edge weights go by rank, so the graph cannot show this: a text that shares only "the" with any other has full edges.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from taco_lib.core.graph import Graph
from taco_lib.numerics.arrays import Floats, Mask
from taco_lib.text import TextFeatures
from taco_lib.text.duplicates import first_rows
from taco_lib.text.features import Texts
from taco_lib.text.search import TextVectors
from taco_lib.text.terms import IDF_FLOOR, smooth_idf, stem, sublinear_tfidf, texts_using
from taco_lib.text.words import count_words

_SHARE_OF_USUAL, _RAREST = 0.5, 0.01
_MOST_FOREIGN, _HARMLESS_SHARE = 0.02, 1 / 3


@dataclass(frozen=True, eq=False)
class OutlierTexts:
    """A text is an outlier if its cosine with its nearest is below `limit`. `known` is (n,), for the graph's rows."""

    features: TextFeatures
    limit: float
    known: Mask

    @classmethod
    def of(cls, graph: Graph, features: TextFeatures) -> OutlierTexts:
        """No label bears on them, so they are found once for a graph."""
        if graph not in _found:
            _found[graph] = cls._find(graph, features)
        return _found[graph]

    @classmethod
    def _find(cls, graph: Graph, features: TextFeatures) -> OutlierTexts:
        """The limit is half of the usual cosine, or less if over one text in a hundred would fall below that."""
        distinct = features.distinct
        edges = graph.adjacency[first_rows(distinct)]
        edges.data[distinct[edges.indices] == np.repeat(np.arange(edges.shape[0]), np.diff(edges.indptr))] = 0
        cosines = _cosines(features, features.classifier_features.terms, edges)
        if not cosines.any():
            return cls(features, 0.0, np.zeros(len(graph), dtype=bool))
        limit = min(_SHARE_OF_USUAL * np.median(cosines), np.quantile(cosines, _RAREST, method="higher"))
        alone = np.bincount(distinct[distinct >= 0]) == 1
        return cls(features, float(limit), np.append((cosines < limit) & alone, False)[distinct])

    def among(self, vectors: TextVectors, new: Texts, edges: sparse.csr_array) -> Mask:
        """Which new rows are outliers. `vectors` are those of `new`, and `edges` leads to the graph's rows.

        The vectors lack the words that no known text has. Those count here, as a known text's own rare words do, or one
        common word in a foreign text would make a close match.
        """
        cosines = _cosines(self.features, vectors.terms, edges[first_rows(new.distinct)])
        foreign, most = _foreign(self.features, new)
        return np.append((cosines * np.sqrt(1 - foreign) < self.limit) | (foreign > most + 1e-9), False)[new.distinct]


_found: WeakKeyDictionary[Graph, OutlierTexts] = WeakKeyDictionary()


def _cosines(features: TextFeatures, terms: Any, edges: sparse.csr_array) -> Floats:
    """For each row of `terms`, its cosine with the text at the end of its heaviest edge, or 0 without one."""
    assert features.classifier_features.terms is not None
    edges.eliminate_zeros()
    sizes, cosines = np.diff(edges.indptr), np.zeros(edges.shape[0])
    if len(rows := np.flatnonzero(sizes)):
        starts = edges.indptr[rows]
        heaviest = edges.data >= np.repeat(np.maximum.reduceat(edges.data, starts), sizes[rows]) - 1e-9
        nearest = np.maximum.reduceat(np.where(heaviest, features.distinct[edges.indices], -1), starts)
        cosines[rows] = terms[rows].multiply(features.classifier_features.terms[nearest]).sum(axis=1)
    return cosines


def _foreign(features: TextFeatures, new: Texts) -> tuple[Floats, float]:
    """Each distinct new text's share of squared TF-IDF weight in stems that no known text has, and the usual most.

    That is found from the known texts' shares in stems that no other has.
    """
    assert features.counts is not None
    (in_known, known), (in_new, stems) = (count_words(list(map(stem, each.words))) for each in (features, new))
    counts, column = features.counts[first_rows(features.distinct)] @ in_known, {s: at for at, s in enumerate(known)}
    columns = np.array([column.get(each, -1) for each in stems], dtype=np.int64)
    idf = np.append(smooth_idf(counts), np.log((1 + counts.shape[0]) / 2)) + IDF_FLOOR  # as if one text had it
    own = sublinear_tfidf(counts, idf).power(2) @ (texts_using(counts) == 1)
    shares = sublinear_tfidf(sum(new.counts[1:], new.counts[0]) @ in_new, idf[columns]).power(2) @ (columns < 0)
    return shares.clip(0, 1), max(float(np.quantile(own, 1 - _MOST_FOREIGN)), _HARMLESS_SHARE)
