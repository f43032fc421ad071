"""Voice: how much a vertex's neighbours listen to it, against equal trust for all."""

import numpy as np

from taco_lib.core.graph import Graph
from taco_lib.numerics.arrays import Floats, Ints


def voice(graph: Graph, trust: Floats, columns: Ints, rows: Ints | None = None) -> Floats:
    """For these rows, or all, from (n, m) trust t and the column in which each row is heard.

    With k_ij = w_ij (t_i + t_j):  voice_j = Σ_i (k_ij / Σ_l k_il) / Σ_i (w_ij / Σ_l w_il)
    """
    w = graph.adjacency
    heard, listeners = (slice(None), slice(None)) if rows is None else (rows, np.unique(w[rows].indices))
    into, around = (w, w) if rows is None else (w[rows][:, listeners], w[listeners])
    strengths = graph.strengths[listeners, None]
    per_k = _inverse(trust[listeners] * strengths + around @ trust)  # 1 / Σ_l k_il
    by_class = into @ (trust[listeners] * per_k) + trust[heard] * (into @ per_k)
    equally = (into @ _inverse(strengths))[:, 0]
    return np.divide(by_class[np.arange(len(columns)), columns], equally, out=np.ones(len(columns)), where=equally > 0)


def _inverse(values: Floats) -> Floats:
    return np.divide(1.0, values, out=np.zeros_like(values), where=values > 0)
