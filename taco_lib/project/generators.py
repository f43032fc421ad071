"""Graphs made to order, each from a size and a random seed, as projects that are ready to play."""

from collections.abc import Callable, Sequence
from numbers import Integral

import numpy as np
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.limits import MAX_STEPS
from taco_lib.layout import layout
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.project.model import Project

MIN_SIZE = 10
MAX_SIZE = 5_000


def planted_communities(size: int, seed: int = 0) -> Project:
    """Three groups (two below 30 vertices), with about one edge in twelve between groups, and seeds in each."""
    rng = _random(size, seed)
    groups = np.array_split(np.arange(size), 2 if size < 30 else 3)
    inside, between = [], []
    for members, following in zip(groups, groups[1:] + groups[:1], strict=True):
        ring = rng.permutation(members)  # It keeps the group connected.
        inside += [np.column_stack([ring, np.roll(ring, 1)]), rng.choice(members, (3 * len(members), 2))]
        bridges = max(1, len(members) // 3 - 1)
        between.append(np.column_stack([rng.choice(members, bridges), rng.choice(following, bridges)]))
    graph = _graph(size, np.concatenate(inside + between))
    return _project(
        graph,
        layout(graph, seed),
        [rng.choice(members, 1 + int(np.log10(size / 5)), replace=False) for members in groups],
        f"Planted communities of {size:,} vertices",
        "Most edges lie inside a group: watch the vertices with an edge to another group, where the labels meet.",
        groups,
    )


def preferential_attachment(size: int, seed: int = 0) -> Project:
    """Each new vertex joins one or two older ones, chosen in proportion to their degree (Barabási and Albert, 1999)."""
    rng = _random(size, seed)
    ends = [0, 1]
    for vertex in range(2, size):
        for position in rng.integers(len(ends), size=1 + (rng.random() < 0.25)):
            ends += [vertex, ends[position]]
    graph = _graph(size, np.reshape(ends, (-1, 2)))
    positions = layout(graph, seed)
    across = np.argsort(positions[:, 0])
    count = 1 + int(np.log10(size))
    return _project(
        graph,
        positions,
        [rng.choice(side, count, replace=False) for side in (across[: size // 3], across[-(size // 3) :])],
        f"Preferential attachment of {size:,} vertices",
        "Watch the hubs: MAD trusts a vertex less for having many edges, and TACO only if its neighbours disagree.",
    )


def grid(size: int, seed: int = 0) -> Project:
    """A lattice, filled row by row, with one seed in its left third and one in its right third."""
    rng = _random(size, seed)
    near_square = range(int(np.ceil(np.sqrt(size))), int(np.sqrt(2 * size)) + 2)
    width = min(near_square, key=lambda columns: -size % columns)
    vertices = np.arange(size)
    row, column = np.divmod(vertices, width)
    # TACO swings between odd and even steps here. With seeds on one colour of the chessboard, both classes swing alike.
    black = (row + column) % 2 == 0
    right, down = vertices[1:][column[1:] > 0], vertices[width:]
    graph = _graph(size, np.concatenate([np.column_stack([right - 1, right]), np.column_stack([down - width, down])]))
    return _project(
        graph,
        np.column_stack([column, row]).astype(np.float64),
        [rng.choice(vertices[side & black], 1) for side in (column < width // 3, column >= width - width // 3)],
        f"Grid of {size:,} vertices",
        "Each label travels one edge a step: watch where the two fronts meet, and whether the border then moves.",
    )


GENERATORS: dict[str, Callable[[int, int], Project]] = {
    "Planted communities": planted_communities,
    "Preferential attachment": preferential_attachment,
    "Grid": grid,
}


def _random(size: int, seed: int) -> np.random.Generator:
    if not isinstance(size, Integral) or not MIN_SIZE <= size <= MAX_SIZE:
        raise InputError(f"The size must be a whole number from {MIN_SIZE} to {MAX_SIZE:,}, not {size!r}.")
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"The random seed must be a whole number, 0 or more, not {seed!r}.")
    return np.random.default_rng(seed)


def _graph(size: int, pairs: Ints) -> Graph:
    """Unit weights, however often a pair is listed."""
    half = sparse.coo_array((np.ones(len(pairs)), tuple(pairs.T.astype(np.int32))), shape=(size, size))
    return Graph.from_adjacency((half + half.T) > 0, [str(vertex + 1) for vertex in range(size)])


def _project(
    graph: Graph, positions: Floats, seeds: Sequence[Ints], title: str, note: str, truth: Sequence[Ints] = ()
) -> Project:
    """`seeds` and `truth` hold the vertices of each class."""
    from scipy.sparse.csgraph import dijkstra

    classes = tuple("ABC"[: len(seeds)])

    def labelled(groups: Sequence[Ints]) -> dict[str, str]:
        return {graph.names[row]: classes[column] for column, rows in enumerate(groups) for row in rows}

    farthest = dijkstra(graph.adjacency, indices=np.concatenate(seeds), min_only=True).max()
    steps = min(10 * int(np.ceil((farthest + 11) / 10)), MAX_STEPS)
    return Project(
        graph, positions, classes, labelled(seeds), steps=steps, title=title, note=note, truth=labelled(truth)
    )
