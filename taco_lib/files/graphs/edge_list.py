"""A table with a row for each edge: which columns are its ends, and what its other columns are."""

import re
from itertools import pairwise

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.choices import Choices
from taco_lib.files.graphs.long_columns import cells_at
from taco_lib.files.graphs.raw_graph import RawGraph, numbered
from taco_lib.files.header import named_ends
from taco_lib.files.messages import Question
from taco_lib.files.tables.table import Table, find
from taco_lib.files.vocabulary import ID, LABEL, NAME, PEERS, RELATION, WEIGHT, is_number, key, likeness
from taco_lib.numerics.arrays import Ints

_SAMPLE = 1000
_OF_AN_EDGE = {"edge", "edgeid", "linkid", "eid", "index", "date", "time", "year", "timestamp", "created"}
_TIME = re.compile(
    r"([5-9]|1\d)\d{8}(\d{3}){0,3}(\.\d+)?|\d+[-/.]\d+[-/.]\d+.*|\d+:\d\d.*"
)  # since 1970, or written out
_CALENDAR = re.compile(r"(19|20)\d\d([01]\d[0-3]\d)?")


def read_edge_list(table: Table, chosen: Choices, notes: list[str]) -> RawGraph:
    """A file without a header has a blank one here."""
    if len(table.header) < 2:
        raise Question("An edge needs two columns, and only one was found.", "separator", ["comma", "tab", "space"])
    headed = any(table.header)
    if not headed:
        if chosen.header is None:
            _check_no_counts(table)
        table = _named(table, chosen, notes)
    elif is_cytoscapes(table.header) and chosen.ends == (None, None):
        table = _with_cytoscapes_ends(table)
    names = _ends(table, chosen, notes) if headed or any(chosen.ends) else table.names[:2]
    others = dict(zip(table.names, table.columns, strict=True))
    sources, targets = map(others.pop, names)
    if len(sources) > 1 and (key(sources[-1]), targets[-1].strip()) == ("total", ""):
        sources = [*sources[:-1], ""]
        notes.append("Left out the last line, which holds totals.")
    if lists := _neighbours(sources, targets):
        notes.append(f"Took each cell of {quoted(names[1])} for a list of neighbours.")
        rows = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        sources, targets = cells_at(sources, rows), [name for each in lists for name in each]
        others = {name: cells_at(cells, rows) for name, cells in others.items()}
    if chosen.two_mode or (chosen.two_mode is None and headed and _are_two_kinds(names, sources, targets)):
        kind = key(names[1]) if headed else "target"
        targets = [cell.strip() and f"{kind} {cell.strip()}" for cell in targets]
        notes.append(f"There are two kinds of vertex. A bare id is of the first; the second's are like '{kind} 1'.")
    ids, pairs = numbered(sources, targets)
    has_source, has_target = (pairs >= 0).T
    whole = has_source & has_target
    if ids and not whole.any():
        raise InputError(
            f"No line holds the two ends of an edge; the first is {listed(ids[:1])}. Give two names a line, or set "
            "the separator."
        )
    if not headed and chosen.header is None and whole.sum() > 3 and not is_number(sources[0]):
        _check_first_edge(ids, pairs[whole])
    if len(lone := pairs[has_source != has_target]):
        example = quoted(ids[lone[0].max()])
        notes.append(f"Took {counted(len(lone), 'line')} with one name only for a vertex, first {example}.")
    if not whole.all():
        pairs, others = pairs[whole], {name: cells_at(cells, np.flatnonzero(whole)) for name, cells in others.items()}
    return RawGraph(ids, pairs[:, 0], pairs[:, 1], edge_attributes=dict(others))


def _check_no_counts(table: Table) -> None:
    """Many programs write the numbers of vertices and edges first, on one line or on two."""
    sources, targets = table.columns[:2]
    height = 1 + (targets[:2] == ["", ""])
    top = [cell.strip() for cells in table.columns for cell in cells[:height] if cell.strip()]
    if len(table) < height + 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in top):
        return
    counts, edges = list(map(int, top)), len(table) - height - targets.count("") + targets[:height].count("")
    if len(counts) == 1 or edges in counts[1:]:
        size = len({*sources[height:], *targets[height:]} - {""})
        if counts[0] >= size if len(counts) > 1 else counts[0] in (size, edges):
            problem = f"The file starts with {listed(top)}. Is that a header that counts the vertices or edges?"
            raise Question(problem, "header", ["yes", "no"])


def _check_first_edge(ids: list[str], pairs: Ints) -> None:
    """A header with unknown names would be an edge that touches no other. Ask, unless such edges are common."""
    alone = np.bincount(pairs.ravel())[pairs].sum(axis=1) == 2
    if alone[0] and pairs[0].tolist() == [0, 1] and alone[1:].mean() < 0.05:
        problem = f"{listed(ids[:2])} stand only in the first row. Is that row a header?"
        raise Question(problem, "header", ["yes", "no"])


def _named(table: Table, chosen: Choices, notes: list[str]) -> Table:
    """With a name for a third column of numbers, which holds weights unless it looks like times."""
    if chosen.header is None and len(table) and not is_number(table.columns[0][0]):
        notes.append("Found no header, so the first line is an edge.")
    cells = [cell.strip() for column in table.columns[2:3] for cell in column[:_SAMPLE] if cell.strip()]
    if cells and all(map(_TIME.fullmatch, cells)):
        name = "time"
    elif cells and 2 * sum(map(is_number, cells)) >= len(cells):
        name = "weight"
        if chosen.weight is None and _could_be_times(cells, table):
            problem = f"The third column ({listed(cells, most=3)}) has no name. Is it the weight, or a time?"
            raise Question(problem, "weight_attribute", ["weight", "none"])
    else:
        return table
    return Table(["", "", name, *table.header[3:]], table.columns)


def _could_be_times(cells: list[str], table: Table) -> bool:
    """Years or dates; or numbers that never fall, and that start at 0 or come with a repeated edge."""
    if all(map(_CALENDAR.fullmatch, cells)):
        return True
    if len(set(cells)) < 3 or not all(re.fullmatch(r"\d+(\.\d+)?", cell) for cell in cells):
        return False
    pairs = list(zip(table.columns[0][:_SAMPLE], table.columns[1][:_SAMPLE], strict=True))
    return all(a <= b for a, b in pairwise(map(float, cells))) and (not float(cells[0]) or len(set(pairs)) < len(pairs))


def _ends(table: Table, chosen: Choices, notes: list[str]) -> list[str]:
    usual = named_ends(table.header) or _first_two(table)
    names = [
        table.names[at] if name is None else find(name, table.names, option)
        for at, name, option in zip(usual, chosen.ends, ("source_column", "target_column"), strict=True)
    ]
    if names[0] == names[1]:
        others = [name for name in table.names if name != names[0]]
        raise Question("The two ends of an edge need two columns.", "target_column", others)
    if len(table.names) > 2 and not named_ends(table.header):
        notes.append(f"Took {listed(names)} for the two ends of an edge.")
    if any(chosen.ends):
        return names
    if "weight" in map(key, names):
        raise InputError(f"An edge needs two ends, but the columns are {listed(table.names)}. Add the missing column.")
    first, second = (table.column(name)[:_SAMPLE] for name in names)
    if key(names[0]) in ID and key(names[1]) in {*LABEL, *NAME} and len(set(first) - set(second)) == len(first):
        raise InputError(
            f"With the columns {listed(names)}, this is a table of vertices and not of edges. Give it as the nodes or "
            "the seeds, beside the file of edges."
        )
    return names


def _first_two(table: Table) -> tuple[int, int]:
    """The first two columns, passing over an edge's own id, its date and its kind."""
    if len(table.header) < 3:
        return 0, 1
    names = list(map(key, table.header[:3]))
    if names[1] in RELATION:
        return 0, 2
    first, second, third = (set(column[:_SAMPLE]) for column in table.columns[:3])
    shared, words = not second.isdisjoint(third), not all(map(is_number, third))
    about_edge = names[0] in _OF_AN_EDGE and (shared or words) and not likeness(table.header[2], frozenset(WEIGHT))
    apart = first.isdisjoint(second | third) and shared and words
    return (1, 2) if not names[0] or about_edge or apart or _stem(names[1]) == _stem(names[2]) != "" else (0, 1)


def _stem(name: str) -> str:
    """What `gene A` and `gene_id_2` are about."""
    return re.sub(r"(id)?(\d+|[ab])?(id)?$", "", key(name), count=1)


def _are_two_kinds(names: list[str], sources: list[str], targets: list[str]) -> bool:
    """Ask, if columns such as `user` and `film` have numbers in common."""
    stems = set(map(_stem, names))
    if named_ends(names) or len(stems) == 1 or min(map(len, stems)) < 3 or stems & PEERS:
        return False
    if shared := [cell for cell in set(sources).intersection(targets) if cell.strip().isdecimal()]:
        problem = f"Are {names[0]} {min(shared)} and {names[1]} {min(shared)} two different vertices?"
        raise Question(problem, "two_mode", ["yes", "no"])
    return False


def _neighbours(sources: list[str], targets: list[str]) -> list[list[str]] | None:
    """Each row's targets, if cells such as `b, c` list vertices and are not names such as `Smith, Ann`."""

    def parts(cell: str) -> list[str]:
        bare = re.sub("['\"]", "", cell[1:-1]) if cell[:1] + cell[-1:] in ("[]", "{}") else cell
        return [part.strip() for part in re.split("[,;|]", bare)]

    lists = {cell.strip() for cell in set(targets[:_SAMPLE]) if len(parts(cell)) > 1}
    heads = set(map(str.strip, sources)) if lists else set()
    known = [part in heads for cell in lists for part in parts(cell)]
    return list(map(parts, targets)) if lists and heads.isdisjoint(lists) and 2 * sum(known) >= len(known) else None


def is_cytoscapes(header: list[str]) -> bool:
    """Its table of edges has no ends, but names an edge `A (interacts with) B`."""
    return {"name", "interaction"} <= set(header) and not {"source", "target"} <= set(map(key, header))


def _with_cytoscapes_ends(table: Table) -> Table:
    sources, targets = [], []
    for name, kind in zip(table.column("name"), table.column("interaction"), strict=True):
        source, found, target = name.partition(f" ({kind}) ")
        if name and not found:
            raise InputError(f"The edge {quoted(name)} does not name its two ends. Export the network as GraphML.")
        sources.append(source)
        targets.append(target)
    return Table(["source", "target", *table.header], [sources, targets, *table.columns])
