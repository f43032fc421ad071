"""Groups of rows that are joined more to one another than to the rest."""

import numpy as np
from scipy import sparse

from taco_lib.core.graph import Graph
from taco_lib.numerics.arrays import Ints, Mask

_SMALLEST = 5
_STRONG_EDGE = 0.3


def groups_among(graph: Graph, rows: Mask) -> list[Ints]:
    """The groups among these rows, the largest first, and in each the most central row first."""
    members, groups = np.flatnonzero(rows), []
    for group in components(members, _inside(graph, members) >= _STRONG_EDGE, max(_SMALLEST, len(graph) // 200)):
        inner = _inside(graph, group).sum(axis=1)
        if 2 * inner.sum() > graph.strengths[group].sum():
            groups.append(group[np.argsort(-inner, kind="stable")])
    return sorted(groups, key=len, reverse=True)


def components(rows: Ints, edges: sparse.csr_array, fewest: int) -> list[Ints]:
    """Those with at least `fewest` of these rows, between which `edges` runs."""
    if len(rows) < fewest:
        return []
    from scipy.sparse.csgraph import connected_components

    part = connected_components(edges, directed=False)[1]
    return [rows[part == number] for number in np.flatnonzero(np.bincount(part) >= fewest)]


def _inside(graph: Graph, rows: Ints) -> sparse.csr_array:
    return graph.adjacency[rows][:, rows]
