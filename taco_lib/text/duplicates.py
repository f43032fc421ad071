"""Duplicates. A graph is built on the distinct texts, in sorted order, and then spread over the rows that hold them.

That is why the order of the rows cannot change it, and why a thousand copies cannot crowd out a text's neighbours.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.numerics.arrays import Floats, Ints, Mask

_CLIQUE_SIZES = (100, 30, 10, 3, 1)
_ENTRIES_FOR_ANY_FILE = 3_000_000
_ENTRIES_A_ROW = 100


def number_distinct(keys: Sequence[Any], blank: Any) -> tuple[Ints, list[Any]]:
    """The distinct keys but `blank`, sorted, and before them each key's place among those; -1 for `blank`."""
    ordered = sorted(set(keys) - {blank})
    place = {key: i for i, key in enumerate(ordered)}
    return np.array([place.get(key, -1) for key in keys], dtype=np.int32), ordered


def first_rows(distinct: Ints) -> Ints:
    """The first row of each distinct text."""
    texts, rows = np.unique(distinct, return_index=True)
    return rows[texts >= 0].astype(np.int32)


def membership(distinct: Ints, size: int) -> sparse.csr_array:
    """(n, size): 1 where a row holds a distinct text. Multiplying by it gives each row its text's values."""
    held = distinct >= 0
    ends = np.concatenate([[0], np.cumsum(held)]).astype(np.int32)
    return sparse.csr_array((np.ones(ends[-1]), distinct[held], ends), shape=(len(distinct), size))


def spread_over_rows(weights: sparse.csr_array, distinct: Ints) -> sparse.csr_array:
    """The (n, n) graph of the rows, from the symmetric graph of the distinct texts.

    The copies of a text are all joined to one another, and share its edges equally. A group too large for that is a
    wheel, whose hub holds the edges. Either way a copy's edges to its fellows weigh as much as all the text's other
    edges together.
    """
    copies = np.bincount(distinct[distinct >= 0])
    sharing = _sharing(weights, copies)
    members, on_rim = _members(distinct, sharing < copies)
    if copies.max() == 1:
        return sparse.csr_array(members @ weights @ members.T)
    strength = np.maximum(weights.sum(axis=1), 1.0)
    shared = weights.copy()
    ours, theirs = np.repeat(np.arange(len(copies)), np.diff(shared.indptr)), shared.indices
    # An edge counts once for each pair of copies that could be matched, so repeating a whole file changes little.
    shared.data *= np.minimum(copies[ours], copies[theirs]) / (sharing[ours] * sharing[theirs])
    within = sparse.diags_array(np.where(sharing > 1, strength / np.maximum(sharing - 1, 1), 0.0))
    joined = sparse.csr_array(members @ (shared + within) @ members.T)
    return joined + (_wheels(distinct, on_rim, strength) - sparse.diags_array(joined.diagonal()))


def row_shares(distinct: Ints) -> sparse.csr_array:
    """(distinct texts, n): each row's share of a new edge to its text. Copies share alike, unless there are many."""
    members = _members(distinct, np.bincount(distinct[distinct >= 0]) > _CLIQUE_SIZES[0])[0]
    return sparse.csr_array((members / members.sum(axis=0)).T)


def _members(distinct: Ints, is_wheel: Mask) -> tuple[sparse.csr_array, Mask]:
    """The membership of the rows that hold their text's edges, and which rows do not, being on a wheel's rim."""
    on_rim = np.append(is_wheel, False)[distinct]
    on_rim[first_rows(distinct)] = False
    return membership(np.where(on_rim, -1, distinct), len(is_wheel)), on_rim


def _wheels(distinct: Ints, on_rim: Mask, strength: Floats) -> sparse.csr_array:
    """Spokes, and a ring round each rim. On spokes alone, scores would swing between hub and rim for ever."""
    rim = np.flatnonzero(on_rim)[np.argsort(distinct[on_rim], stable=True)]
    texts = distinct[rim]
    start, stop = np.searchsorted(texts, texts), np.searchsorted(texts, texts, side="right")
    following = rim[start + (np.arange(len(rim)) + 1 - start) % (stop - start)]
    ends = np.array([np.tile(rim, 2), np.concatenate([first_rows(distinct)[texts], following])], dtype=np.int32)
    weights = np.concatenate([strength[texts] / 2, strength[texts] / 4 * (following != rim)])
    half = sparse.csr_array((weights, tuple(ends)), shape=(len(distinct), len(distinct)))
    return sparse.csr_array(half + half.T)


def _sharing(weights: sparse.csr_array, copies: Ints) -> Ints:
    """How many rows share each text's edges: all of its copies, or one. Cliques are as large as the memory allows."""
    allowed = max(_ENTRIES_FOR_ANY_FILE, _ENTRIES_A_ROW * int(copies.sum()))
    for largest in _CLIQUE_SIZES:
        sharing = np.where(copies <= largest, copies, 1)
        if np.repeat(sharing, np.diff(weights.indptr)) @ sharing[weights.indices] + sharing @ sharing <= allowed:
            break
    return sharing
