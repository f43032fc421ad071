"""A file's edges to an undirected graph, with an account of direction, repeats and self-loops."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from taco_lib.core.graph import Graph
from taco_lib.core.limits import MAX_LOADED_EDGES
from taco_lib.core.numbers import DECIMAL_MARKS, UnclearMarkError, parse_numbers
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.graphs.long_columns import distinct_cells
from taco_lib.files.graphs.raw_graph import RawGraph
from taco_lib.files.messages import Question, check_limit
from taco_lib.files.tables.table import find_optional
from taco_lib.files.vocabulary import WEIGHT, is_number, key, likeness
from taco_lib.numerics.arrays import Floats


def choose_weight(raw: RawGraph, chosen: str | None, notes: list[str]) -> str | None:
    names = list(raw.edge_attributes)
    if chosen is not None:
        return find_optional(chosen, names, "weight_attribute")
    numeric = [name for name in names if _is_numeric(raw.edge_attributes[name])]
    named = [name for name in names if key(name) == "weight"]
    named += [name for word in WEIGHT for name in numeric if key(name) == word]
    named += [name for name in numeric if likeness(name, frozenset({"weight"}))]
    if named:
        notes.append(f"Took the edges' weights from {quoted(named[0])}.")
    elif unused := [name for name in numeric if key(name) not in ("id", "key") and name != "column 1"]:
        notes.append(f"The edges have no weights. To use {listed(unused, 'or')}, choose it as the weight attribute.")
    return named[0] if named else None


def merged_graph(raw: RawGraph, weight: str | None, decimal: str | None, notes: list[str], *, unit: bool) -> Graph:
    """Repeats add up, and of two opposite edges the heavier stays. With `unit`, every edge then weighs 1."""
    size, sources, targets = len(raw.ids), raw.sources, raw.targets
    weights = np.ones(len(sources)) if weight is None else _weights(raw, weight, decimal, notes)
    loops, empty = (sources == targets) & (weights > 0), weights == 0
    kept = ~(loops | empty)
    if not kept.all():
        sources, targets, weights = sources[kept], targets[kept], weights[kept]
    if raw.directed is False:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    arcs = sparse.coo_array((weights, (sources, targets)), shape=(size, size)).tocsr()
    both = sparse.csr_array(arcs.maximum(arcs.T))
    edges = both.nnz // 2
    check_limit(edges, MAX_LOADED_EDGES, "edges")
    if unit:
        both.data[:] = 1.0
    notes.append(f"Read {counted(len(kept), 'edge')} and kept {edges:,}, among {counted(size, 'vertex', 'vertices')}.")
    if repeats := len(sources) - arcs.nnz:
        notes.append(f"Merged {counted(repeats, 'repeated edge')}" + ("." if unit else ", adding up the weights."))
    if opposite := arcs.nnz - edges:
        notes.append(f"Direction is ignored: of {counted(opposite, 'pair')} of opposite edges, the heavier was kept.")
    elif raw.directed:
        notes.append("Direction is ignored: each edge joins its ends both ways.")
    if loops.any():
        notes.append(f"Left out {counted(int(loops.sum()), 'self-loop')}.")
    if empty.any():
        notes.append(f"Left out {counted(int(empty.sum()), 'edge')} of weight 0.")
    return Graph.from_adjacency(both, raw.ids)


def parse_weights(cells: Sequence[str], blank: float, where: Callable[[int], str], decimal: str | None) -> Floats:
    try:
        return parse_numbers(cells, blank, where, decimal)
    except UnclearMarkError as error:
        raise Question(f"{error} Or say which mark this file puts before decimals.", "decimal", DECIMAL_MARKS) from None


def _is_numeric(values: Sequence[str] | Floats) -> bool:
    if isinstance(values, np.ndarray):
        return True
    filled = [cell for cell in values[:1000] if cell.strip()]
    return sum(map(is_number, filled)) > len(filled) / 2


def _weights(raw: RawGraph, name: str, decimal: str | None, notes: list[str]) -> Floats:
    def ends(edge: int) -> tuple[str, str]:
        return raw.ids[raw.sources[edge]], raw.ids[raw.targets[edge]]

    weights = raw.edge_attributes[name]
    if not isinstance(weights, np.ndarray):
        cells, codes = distinct_cells(weights)
        decimal = decimal or ("point" if raw.typed and "," not in "".join(cells) else None)

        def where(cell: int) -> str:
            return "The weight of the edge {!r} – {!r}".format(*ends(int(np.argmax(codes == cell))))

        weights = parse_weights(cells, 1.0, where, decimal)[codes[:, 0]]
        if "" in cells:
            notes.append(f"Gave weight 1 to {counted(int((codes == cells.index('')).sum()), 'edge')} without one.")
    if not (weights >= 0).all() or np.isinf(weights).any():
        edge = int(np.argmin((weights >= 0) & np.isfinite(weights)))
        Graph.from_edges([(*ends(edge), weights[edge])])  # refuses it by name, before a repeat could cancel it
    return weights
