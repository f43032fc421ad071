"""Random walks on a neighbour graph, by which rows are compared with the labelled ones."""

from itertools import pairwise

import numpy as np

from taco_lib.core.graph import Graph
from taco_lib.numerics.arrays import Floats
from taco_lib.numerics.compiled import row_blocks, run_blocks, thread_count

_ENTRIES_A_THREAD = 200_000


class Walks:
    """`inverse` is (n,) one over each row's strength: as the worth of an end, it makes a hub count as any other row."""

    def __init__(self, graph: Graph) -> None:
        self.inverse = np.divide(1, graph.strengths, out=np.zeros(len(graph)), where=graph.strengths > 0)
        moves = graph.adjacency.astype(np.float32)
        moves.data *= np.repeat(self.inverse, graph.degrees)
        self._bounds = row_blocks(moves.indptr, min(thread_count(), 1 + moves.nnz // _ENTRIES_A_THREAD))
        self._blocks = {start: moves[start:stop] for start, stop in pairwise(self._bounds)}

    def ending_at(self, ends: Floats, steps: int) -> Floats:
        """(n, columns) the mean worth of where a walk from each row ends, in no unit. `ends` has each row's worth."""
        chances = (ends / np.maximum(ends.max(axis=0), 1e-300)).astype(np.float32)
        for _ in range(steps - 1):
            chances = self._step(chances)
        # The mean of the last two steps, or on a path every second vertex would have none.
        return (chances + self._step(chances)).astype(np.float64)

    def _step(self, chances: Floats) -> Floats:
        after = np.empty_like(chances)
        run_blocks(lambda start, stop: np.copyto(after[start:stop], self._blocks[start] @ chances), self._bounds)
        return after
