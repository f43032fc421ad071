"""The second stage: features to a neighbour graph."""

from __future__ import annotations
from collections.abc import Iterable
from typing import Any
import numpy as np
from scipy import sparse
from taco_lib.graph import Features, Graph
from taco_lib.text.embeddings import Model
from taco_lib.text.features import text_features
from taco_lib.text.progress import Progress


def text_graph(
    texts: Iterable[Any],
    k: int = 25,
    *,
    features: str = "tfidf",
    second: Iterable[Any] | None = None,
    model: Model = None,
    exact: bool = False,
    progress: Progress | None = None,
) -> Graph:
    """Join each text to the k most like it. Vertices are named 0..n-1. `second` is a second text for each row."""
    return neighbour_graph(
        text_features(texts, features=features, second=second, model=model, progress=progress),
        k,
        exact=exact,
        progress=progress,
    )


def numeric_graph(table: Any, k: int = 25, *, progress: Progress | None = None) -> Graph:
    """Join each row of an (n, d) table of numbers, or of numbers as text, to the k nearest."""
    return neighbour_graph(numeric_features(table), k, progress=progress)


def numeric_features(table: Any) -> Features:
    values = np.array(table, dtype=float)
    return Features((values - values.mean(axis=0)) / np.maximum(values.std(axis=0), 1e-12))


def neighbour_graph(features: Features, k: int = 25, *, exact: bool = False, progress: Progress | None = None) -> Graph:
    """The graph of `text_features` or `numeric_features`, which can be used again for another k."""
    from sklearn.neighbors import kneighbors_graph

    text = sparse.issparse(features.vectors)
    chosen = kneighbors_graph(
        features.vectors,
        min(k, features.vectors.shape[0] - 1),
        mode="distance",
        metric="cosine" if text else "euclidean",
    )
    chosen.data = (1 - chosen.data).clip(0) if text else np.exp(-((chosen.data / chosen.data.mean()) ** 2))
    graph = Graph.from_adjacency(chosen.maximum(chosen.T))
    return Graph(graph.names, graph.adjacency, features=features)
