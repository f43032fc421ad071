"""The layout: against scikit-learn's t-SNE on webkb, and against itself on a graph a tenth of the size."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.manifold import TSNE
from sklearn.neighbors import NearestNeighbors, kneighbors_graph

import taco_lib as tl
from benchmarks.corpora import load_corpus
from benchmarks.speed.inputs import planted_edges
from benchmarks.speed.measure import ABOUT_LINEAR, Line, Setting, duration, median_times, peak_so_far
from taco_lib.layout import layout
from taco_lib.numerics.arrays import Ints
from taco_lib.text import text_graph

NEIGHBOURS = 10


def webkb(setting: Setting) -> Iterator[Line]:
    """t-SNE is given plain TF-IDF vectors, and has its default perplexity and iterations."""
    corpus = load_corpus(setting.data, "webkb")
    rows = np.sort(np.random.default_rng(0).permutation(len(corpus.texts))[: setting.scaled(len(corpus.texts))])
    graph, labels = text_graph([corpus.texts[row] for row in rows]), np.array(corpus.labels)[rows]
    assert graph.features is not None
    vectors = graph.features.vectors
    positions = layout(graph)
    peak = peak_so_far()
    tsne = TSNE(metric="cosine", init="random", random_state=0)
    ours, peer = median_times(
        lambda: layout(tl.Graph(graph.names, graph.adjacency)), lambda: tsne.fit(vectors), repeats=3
    )
    work = f"layout of {len(graph):,} webkb pages"
    yield Line(
        work, "library", duration(ours), f"t-SNE, {duration(peer)}", peer / ours, "× faster", at_least=20, peak=peak
    )

    chosen = kneighbors_graph(vectors, 25, mode="distance", metric="cosine")
    chosen.data = (1 - chosen.data).clip(0)
    plain = layout(tl.Graph.from_adjacency(chosen.maximum(chosen.T)))
    true, theirs = _nearest(vectors, "cosine"), _nearest(tsne.embedding_)

    def kept(near: Ints) -> float:
        return float((true[:, :, None] == near[:, None, :]).any(axis=2).mean())

    def alike(near: Ints) -> float:
        return float((labels[near] == labels[:, None]).mean())

    for what, share, picture, target in (
        (f"of a page's {NEIGHBOURS} nearest by TF-IDF, still so: the plain TF-IDF graph", kept, plain, 0.9),
        ("the same: the default graph, which has other neighbours", kept, positions, None),
        (f"of its {NEIGHBOURS} nearest in the picture, in its class: the default graph", alike, positions, 0.9),
    ):
        mine, peers = share(_nearest(picture)), share(theirs)
        yield Line(what, "library", f"{mine:.1%}", f"t-SNE, {peers:.1%}", mine / peers, "× as many", at_least=target)


def large_graph(setting: Setting) -> Iterator[Line]:
    small, large = (_planted_graph(setting.scaled(vertices)) for vertices in (20_000, 200_000))
    tenth, whole = median_times(partial(layout, small), partial(layout, large), repeats=3)
    work, peer = (
        f"layout of {len(large):,} vertices and {large.adjacency.nnz // 2:,} edges",
        f"a tenth of it, {duration(tenth)}",
    )
    yield Line(
        work, "library", duration(whole), peer, whole / tenth, "× the time", at_most=ABOUT_LINEAR, peak=peak_so_far()
    )


def _nearest(points: Any, metric: str = "euclidean") -> Ints:
    return NearestNeighbors(n_neighbors=NEIGHBOURS, metric=metric).fit(points).kneighbors(return_distance=False)


def _planted_graph(vertices: int) -> tl.Graph:
    edges = planted_edges(vertices)
    half = sparse.coo_array((edges["weight"], (edges["source"], edges["target"])), shape=(vertices, vertices))
    return tl.Graph.from_adjacency(half + half.T)
