"""Whether the first of some rows names the columns. None means that it could be either."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest

from taco_lib.core.numbers import MISSING
from taco_lib.files.vocabulary import (
    ENDS,
    ID,
    KNOWN,
    LABEL,
    RELATION,
    SOURCE,
    TARGET,
    Profile,
    is_number,
    key,
    known_names,
    likeness,
    word_count,
)

Rows = Sequence[Sequence[str]]


def is_header(rows: Rows) -> bool | None:
    """For a table of texts. The first rule that applies decides."""
    first, columns = _first_and_columns(rows)
    pairs = list(zip(first, columns, strict=False))
    recurring = [cell for cell, column in pairs if cell and cell in column]
    known = [key(cell) for cell in first if key(cell) in KNOWN and cell not in recurring]
    sentence = any(word_count(cell) >= 4 and not cell.endswith(("?", ":")) for cell in first)
    if known_names(first) > 1 or (known and (not sentence or known[0] in LABEL | ID | {"category"})):
        return True
    if len(first) == 1:
        return word_count(first[0]) == 1 and likeness(first[0], KNOWN) > 0
    if _words_above_numbers(first, columns):
        return True
    if recurring or (first[0] and Profile.of(first).figures):
        return False
    new_label = any(cell and _is_closed(column) for cell, column in pairs)  # As data, it alone would have its label.
    if sentence:
        return None if new_label else False
    if new_label or any(likeness(cell, KNOWN) for cell in first if not cell.endswith("?")):  # such as `review_text`
        return True
    heading = any(_heads_sentences(cell, column) for cell, column in pairs)
    if not all(cell for cell, column in pairs[len(first) > 2 :] if any(column)):  # perhaps a text without its label
        return None if heading and max(map(word_count, first)) <= 2 else False
    return heading or None


def is_header_of_edges(rows: Rows) -> bool:
    """A vertex may have any name, so a row whose names come again is an edge, unless they are `source` and `target`."""
    first, columns = _first_and_columns(rows)
    ends = named_ends(first)
    keys = list(map(key, first))
    uses = {cell for at in ends or (0, 1) for column in columns[at : at + 1] for cell in column if cell}
    if any(pair <= set(keys) for pair in ({"source", "target"}, {"from", "to"}, {"von", "nach"})):
        return True
    if len(first) < 2 or any(first[at] in uses for at in ends or (0, 1)):
        return False
    usual = {name.removesuffix("id") or name for name in keys} <= KNOWN | ENDS
    if ends or usual or (len(first) > 2 and keys[1] in RELATION):
        return True
    if len(rows) < 2 or any(map(is_number, first)):
        return False
    stem, other = (re.sub(r"[12ab]$", "", name) for name in [*filter(None, keys), "", ""][:2])
    paired = (stem == other and (len(stem) > 2 or stem in ("v", "x"))) or (stem, other) in (("u", "v"), ("i", "j"))
    if paired and not any(re.fullmatch(rf"{re.escape(stem)}(\d+|\w)", key(name)) for name in uses):
        return True
    return _words_above_numbers(first, columns) and (len(rows) > 3 or len(first) > 2 or all(map(is_number, uses)))


def is_header_of_vertices(rows: Rows, is_vertex: Callable[[str], bool]) -> bool:
    """For seeds and nodes, whose rows each name a vertex."""
    first, columns = _first_and_columns(rows)
    keys = set(map(key, first))
    if keys & {"id", "name"} and keys & LABEL:
        return True
    pairs = enumerate(zip_longest(first, columns, fillvalue=""))
    if any(is_vertex(cell) and (not at or all(map(is_vertex, column[:4]))) for at, (cell, column) in pairs):
        return False
    return is_header(rows) is not False


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The positions of the columns that are called source and target, or the like."""
    for least in (2, 1):
        source, target = (
            [position for position, name in enumerate(names[:100]) if likeness(name, words) >= least]
            for words in (SOURCE, TARGET)
        )
        if source and target and source[0] != target[0]:
            return source[0], target[0]
    return None


def _first_and_columns(rows: Rows) -> tuple[list[str], list[tuple[str, ...]]]:
    """Files that were joined repeat their header, so copies of the first row are left out."""
    below = ([cell.strip() for cell in cells[:100]] for cells in rows if cells != rows[0])
    return [cell.strip() for cell in rows[0][:100]], list(zip_longest(*below, fillvalue=""))


def _words_above_numbers(first: list[str], columns: list[tuple[str, ...]]) -> bool:
    return any(
        re.match(r"[^\W\d]", cell) and cell.lower() not in MISSING and Profile.of(column).figures > 0.9
        for cell, column in zip(first, columns, strict=False)
    )


def _is_closed(column: Sequence[str]) -> bool:
    """Whether each of its values comes again, so that a new one is unlikely."""
    counts = Counter(filter(None, column))
    return counts.total() > 5 and list(counts.values()).count(1) <= counts.total() / 20


def _heads_sentences(cell: str, column: Sequence[str]) -> bool:
    """Whether it is a short name above sentences, or a survey's question above answers."""
    asks = cell.endswith(("?", ":")) and sum(each.endswith(cell[-1]) for each in column) <= len(column) / 10
    return (asks or 0 < word_count(cell) <= 2) and Profile.of(column).is_prose
