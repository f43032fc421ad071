"""The regions of a map of texts, each named by its typical words."""

from dataclasses import dataclass

import numpy as np

from taco_lib.core.graph import Graph
from taco_lib.numerics.arrays import Floats
from taco_lib.text.lookup import typical_words

_MOST_REGIONS, _FEWEST_ROWS, _MOST_POINTS = 16, 8, 5_000


@dataclass(frozen=True)
class Region:
    words: str
    x: float
    y: float


def named_regions(graph: Graph, positions: Floats) -> list[Region]:
    """Found by k-means on the positions, the largest first. There are none if the vertices are not texts."""
    rows = np.flatnonzero(graph.degrees > 0)
    count = min(_MOST_REGIONS, int(len(rows) ** 0.5 / 2), len(rows) // _FEWEST_ROWS)
    if count < 2 or graph.features is None or graph.features.counts is None:
        return []
    from scipy.cluster.vq import kmeans, vq

    points = positions[rows] / max(np.ptp(positions[rows]), 1e-12)
    nearest = vq(points, kmeans(points[:: 1 + len(rows) // _MOST_POINTS], count, iter=3, seed=0)[0])[0]
    regions: list[Region] = []
    for number in np.argsort(-np.bincount(nearest), kind="stable"):
        members = rows[nearest == number]
        taken = [word for region in regions for word in region.words.split(", ")[:1]]
        if words := typical_words(graph, members, 3, taken):
            regions.append(Region(", ".join(words), *np.median(positions[members], axis=0).tolist()))
    return regions
