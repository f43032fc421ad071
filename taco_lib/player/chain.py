"""How a label got to a vertex: the strongest chain of edges from a seed."""

import numpy as np

from taco_lib.core.method import Trace


def strongest_chain(trace: Trace, row: int, step: int, column: int) -> list[tuple[int, int]]:
    """(row, step) from a seed of the class to the vertex: the chain that brought most of its score at that step.

    A score is split among the neighbours by what each added, and followed back until it meets a seed of the class.
    The chain is empty if none does.
    """
    weights, source = trace.graph.adjacency, trace.problem.given[:, column] > 0
    rows, parts = np.array([row]), np.ones(1)  # where the score has been followed to, and the part of it on the way
    layers: list[tuple[np.ndarray, np.ndarray]] = [(rows, rows)]  # rows, and the place of each one's successor
    best, end = 0.0, None
    for at in range(step, -1, -1):
        if (arrived := np.where(source[rows], parts, 0)).max(initial=0) > best:
            best, end = arrived.max(), (len(layers) - 1, int(arrived.argmax()))
        followed = np.flatnonzero(~source[rows] & (parts > best))  # A part only shrinks on its way back.
        if not at or not len(followed):
            break
        edges = weights[rows[followed]].tocoo()
        places, others = followed[edges.row], edges.col
        used = trace.method.used_weights(trace, at, (rows[places], others, edges.data))
        adds = used[:, min(column, used.shape[1] - 1)] * trace.scores[at - 1, others, column]
        carried = parts[places] * adds / np.maximum(np.bincount(places, adds)[places], np.finfo(float).tiny)
        order = np.argsort(-carried, kind="stable")
        rows, first = np.unique(others[order], return_index=True)
        parts = carried[order[first]]
        layers.append((rows, places[order[first]]))
    if end is None:
        return []
    chain, place = [], end[1]
    for depth in range(end[0], -1, -1):
        chain.append((int(layers[depth][0][place]), step - depth))
        place = layers[depth][1][place]
    return chain
