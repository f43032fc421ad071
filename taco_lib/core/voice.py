"""Voice: how much a vertex's neighbours listen to it, against equal trust for all."""

import numpy as np

from taco_lib.core.graph import Graph
from taco_lib.numerics.arrays import Floats


def voices(graph: Graph, trust: Floats, row: int | None = None) -> Floats:
    """Every vertex's, or one row's, under each column of the (n, columns) trust t.

    With k_ij = w_ij (t_i + t_j):  voice_j = Σ_i (k_ij / Σ_l k_il) / Σ_i (w_ij / Σ_l w_il)
    """
    w = graph.adjacency
    heard, listeners = (slice(None), slice(None)) if row is None else ([row], graph.neighbours(row)[0])
    into, around = (w, w) if row is None else (graph.neighbours(row)[1][None], w[listeners])
    strengths = graph.strengths[listeners, None]
    per_k = _inverse(trust[listeners] * strengths + around @ trust)  # 1 / Σ_l k_il
    listened = into @ (trust[listeners] * per_k) + trust[heard] * (into @ per_k)
    equally = into @ _inverse(strengths)
    return np.divide(listened, equally, out=np.ones_like(listened), where=equally > 0)


def _inverse(values: Floats) -> Floats:
    return np.divide(1.0, values, out=np.zeros_like(values), where=values > 0)
