"""Duplicates. A graph is built on the distinct texts, in sorted order, and then spread over the rows that hold them.

That is why the order of the rows cannot change it, and why a thousand copies cannot crowd out a text's neighbours.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.arrays import Ints
from taco_lib.text.search import Neighbours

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
    star, whose first row holds the edges. Either way a copy's edges to its fellows weigh as much as all the text's
    other edges together.
    """
    first = first_rows(distinct)
    copies = np.bincount(distinct[distinct >= 0], minlength=len(first))
    sharing = _sharing(weights, copies)
    in_star = np.append(sharing < copies, False)[distinct]
    in_star[first] = False
    members = membership(np.where(in_star, -1, distinct), len(first))

    strength = np.maximum(weights.sum(axis=1), 1.0)
    shared = weights.copy()
    shared.data /= np.maximum(np.repeat(sharing, np.diff(shared.indptr)), sharing[shared.indices])
    within = sparse.diags_array(np.where(sharing > 1, strength / np.maximum(sharing - 1, 1), 0.0))
    joined = sparse.csr_array(members @ (shared + within) @ members.T)
    if copies.max(initial=0) > 1:
        leaves = np.flatnonzero(in_star).astype(np.int32)
        texts = distinct[leaves]
        spokes = sparse.csr_array((strength[texts], (leaves, first[texts])), shape=joined.shape)
        joined = joined + (spokes + spokes.T - sparse.diags_array(joined.diagonal()))
    return joined


def gather_on_rows(near: Neighbours, distinct: Ints) -> sparse.csr_array:
    """(new texts, n) weights, from weights on the distinct texts. Each goes to the first row that holds the text."""
    return Neighbours(first_rows(distinct)[near.rows], near.likeness).matrix(len(distinct))


def _sharing(weights: sparse.csr_array, copies: Ints) -> Ints:
    """How many rows share each text's edges: all of its copies, or one. Cliques are as large as the memory allows."""
    allowed = max(_ENTRIES_FOR_ANY_FILE, _ENTRIES_A_ROW * int(copies.sum()))
    for largest in _CLIQUE_SIZES:
        sharing = np.where(copies <= largest, copies, 1)
        if np.repeat(sharing, np.diff(weights.indptr)) @ sharing[weights.indices] + sharing @ sharing <= allowed:
            break
    return sharing
