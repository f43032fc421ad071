"""A project file's edges as arrays, where there are too many to list."""

import base64
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.limits import MAX_LOADED_EDGES


class PackedEdges(Struct):
    """Little-endian arrays in base64: pairs of int32 places in the list of vertices, and float64 weights."""

    ends: bytes
    weights: Annotated[bytes, Meta(max_length=8 * MAX_LOADED_EDGES)]


def pack_edges(graph: Graph) -> dict[str, str]:
    rows, columns, weights = graph.edges()
    arrays = {"ends": np.column_stack([rows, columns]).astype("<i4"), "weights": weights.astype("<f8")}
    return {key: base64.b64encode(array.tobytes()).decode() for key, array in arrays.items()}


def unpack_edges(packed: PackedEdges, names: list[str]) -> Graph:
    try:
        ends = np.frombuffer(packed.ends, "<i4").reshape(-1, 2).T
        half = sparse.coo_array((np.frombuffer(packed.weights, "<f8"), tuple(ends)), shape=(len(names), len(names)))
    except ValueError:
        raise InputError('The project\'s "packed_edges" are damaged. Open another copy.') from None
    return Graph.from_adjacency(half + half.T, names)
