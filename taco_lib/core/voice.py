"""Voice: how much a vertex's neighbours listen to it, against equal trust for all."""

import numpy as np

from taco_lib.core.graph import Graph
from taco_lib.numerics.arrays import Floats, Ints


def voice(graph: Graph, trust: Floats, columns: Ints) -> Floats:
    """(n,) from (n, m) trust, of which vertex j is heard in column `columns[j]`. With k_ij = w_ij (t_i + t_j):

    voice_j = Σ_i (k_ij / Σ_l k_il) / Σ_i (w_ij / Σ_l w_il)
    """
    w, rows, strengths = graph.adjacency, np.arange(len(graph)), graph.strengths[:, None]
    per_k = _inverse(trust * strengths + w @ trust)  # 1 / Σ_l k_il
    heard = (w @ (trust * per_k) + trust * (w @ per_k))[rows, columns]
    equally = (w @ _inverse(strengths))[:, 0]
    return np.divide(heard, equally, out=np.ones(len(graph)), where=equally > 0)


def _inverse(values: Floats) -> Floats:
    return np.divide(1.0, values, out=np.zeros_like(values), where=values > 0)
