"""Texts to features to a neighbour graph."""

from collections.abc import Iterable

from scipy import sparse

from taco_lib.graph import Features, Graph


def text_graph(texts: Iterable[str], k: int = 25) -> Graph:
    """Join each text to the k most like it, by the cosine of sublinear TF-IDF. Vertices are named 0..n-1."""
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
    from sklearn.neighbors import kneighbors_graph

    counts = sparse.csr_array(CountVectorizer().fit_transform(texts))
    vectors = sparse.csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(counts))
    chosen = kneighbors_graph(vectors, min(k, counts.shape[0] - 1), mode="distance", metric="cosine")
    chosen.data = (1 - chosen.data).clip(0)
    graph = Graph.from_adjacency(chosen.maximum(chosen.T))
    return Graph(graph.names, graph.adjacency, features=Features(vectors, counts))
