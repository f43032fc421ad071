"""Questions about the texts of a graph: what is near a text, and why."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.graph import Graph
from taco_lib.text.features import TextFeatures
from taco_lib.text.progress import Progress
from taco_lib.text.words import as_texts, count_words, wording


def shared_words(graph: Graph, a: int, b: int, limit: int = 8) -> list[str]:
    """The words that two rows both use, the most telling first. Empty if the vertices are not texts."""
    features = graph.features
    if not isinstance(features, TextFeatures):
        return []
    both = features.vectors[[a]].multiply(features.vectors[[b]]).tocsr()
    return [features.words[i] for i in both.indices[np.argsort(-both.data)[:limit]]]


def nearest_texts(graph: Graph, row: int, limit: int = 10) -> list[tuple[int, float]]:
    """(row, edge weight) of a vertex's neighbours, the nearest first."""
    rows, weights = graph.neighbours(row)
    return [(int(rows[i]), float(weights[i])) for i in np.argsort(-weights, kind="stable")[:limit]]


def nearest_known(
    graph: Graph,
    texts: Iterable[Any],
    k: int = 25,
    *,
    second: Iterable[Any] | None = None,
    progress: Progress | None = None,
) -> sparse.csr_array:
    """(new texts, n): the weights of the edges that would join each new text to its k nearest texts of the graph.

    The row of a text with no known word is empty. The graph does not change.
    """
    features = graph.features
    assert isinstance(features, TextFeatures)
    counts = count_words([wording(t) for t in as_texts(texts)], features.words)[0]
    found = (counts @ features.vectors.T).toarray()
    return sparse.csr_array(found * (found >= np.sort(found, axis=1)[:, [-min(k, len(graph))]]))
