"""The second file of a graph: its seeds, or a table of its vertices."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files import vocabulary
from taco_lib.files.cells import as_text
from taco_lib.files.choices import Choices
from taco_lib.files.decoding import decode
from taco_lib.files.graphs.class_column import guess_class_column
from taco_lib.files.graphs.pajek import read_partition
from taco_lib.files.graphs.raw_graph import RawGraph
from taco_lib.files.graphs.vertices import Vertices
from taco_lib.files.labels import LabelStyle
from taco_lib.files.messages import Question, within
from taco_lib.files.source import File, Source, load
from taco_lib.files.tables.given import given_labels
from taco_lib.files.tables.json_tables import json_values
from taco_lib.files.tables.reading import parse_table
from taco_lib.files.tables.table import Table, find_optional
from taco_lib.files.vocabulary import key, likeness

_COLUMNS = vocabulary.ID | vocabulary.LABEL | {"name", "columns"}


def read_seeds(
    source: Source | Table,
    graph: Graph,
    display_names: Sequence[str] | None = None,
    *,
    class_attribute: str | None = None,
    multilabel: bool = False,
) -> tuple[dict[Any, Any], list[str]]:
    """Vertex name to label, and notes, from a table with the columns id,label.

    The rows name their vertices all by id, or all by display name. A blank label is no seed.

    >>> read_seeds(b"id,label\\nAnna,cats\\nBen,dogs", Graph.from_edges([(1, 2)]), ["Anna", "Ben"])[0]
    {1: 'cats', 2: 'dogs'}
    """
    notes: list[str] = []
    return seeds_of(source, graph, display_names or (), class_attribute, LabelStyle(multilabel), notes), notes


def seeds_of(
    source: Source | Table, graph: Graph, shown: Sequence[str], chosen: str | None, style: LabelStyle, notes: list[str]
) -> dict[Any, Any]:
    vertices = Vertices.of(graph.names, shown)
    seeds: dict[Any, Any] = {}
    about: list[str] = []
    with within("the seeds file"):
        table, id_column = _vertex_table(source, vertices)
        column = _label_column(table, id_column, chosen, vertices)
        labels = given_labels(table, [column] if column else [], style, about) if column or chosen is None else []
        rows = [
            (cell, label) for cell, label in zip(table.column(id_column), labels, strict=False) if label is not None
        ]
        for cell, label in rows:
            if not cell.strip():
                raise InputError(f"A row has the label {label!r} but no id. Name its vertex, or remove the row.")
        names = vertices.named([cell for cell, _ in rows], table.column(id_column), id_column, about)
        for name, (cell, label) in zip(names, rows, strict=True):
            if style.multilabel:
                label = tuple(dict.fromkeys(seeds.get(name, ()) + label))
            elif seeds.get(name, label) != label:
                raise InputError(f"{quoted(cell)} has two labels, {listed([seeds[name], label])}. Keep one of them.")
            seeds[name] = label
    place = f"the column {quoted(column)} of the seeds file" if column else "the seeds file"
    notes += [
        *(f"Seeds file: {note}" for note in table.notes),
        f"Took {counted(len(seeds), 'seed')} from {place}.",
        *about,
    ]
    return seeds


def add_vertex_table(raw: RawGraph, source: Source | Table, notes: list[str]) -> None:
    """Give the graph the table's attributes and order. A row that no edge names becomes an isolated vertex."""
    with within("the nodes file"):
        shown = next((raw.attributes[name] for name in vocabulary.NAME if name in raw.attributes), ())
        vertices = Vertices.of(raw.ids, shown)
        table, id_column = _vertex_table(source, vertices)
        cells = table.column(id_column)
        by_name = vertices.are_names(cells) and not vertices.are_ids(cells)
        if not by_name and (numbers := _counted_rows(raw.ids, cells, id_column)):
            notes.append(f"The edges give the rows of the nodes file, counted from {numbers[0]}.")
            cells, id_column = numbers, id_column if all(map(str.isdecimal, cells)) else ""  # Names stay an attribute.
        names = vertices.named(cells, cells, id_column, notes) if by_name else list(map(vertices.spelt, cells))
        rows: dict[str, int] = {}
        every = list(table.rows())
        for row, name in enumerate(names):
            if not name or every[rows.setdefault(name, row)] != every[row]:
                problem = f"repeats the id {quoted(name)}" if name else "has no id"
                raise InputError(f"Row {row + 1:,} {problem}. Give each vertex one row, with an id of its own.")
        missing = [name for name in raw.ids if name not in rows]
        if raw.ids and len(missing) == len(raw.ids):
            raise InputError(f"None of its ids ({listed(rows, most=3)}) is in the graph. Check that the files match.")
    notes += [f"Nodes file: {note}" for note in table.notes]
    if missing:
        notes.append(f"The nodes file has no row for {counted(len(missing), 'vertex', 'vertices')}: {listed(missing)}.")
    ids, before = [*rows, *missing], {name: row for row, name in enumerate(raw.ids)}

    def spread(cells: list[str], index: dict[str, int]) -> list[str]:
        return [cells[index[name]] if name in index else "" for name in ids]

    raw.attributes = {name: spread(cells, before) for name, cells in raw.attributes.items()}
    raw.attributes |= {name: spread(table.column(name), rows) for name in table.names if name != id_column}
    after = {name: row for row, name in enumerate(ids)}
    moved = np.array([after[name] for name in raw.ids], dtype=np.int32)
    raw.ids, raw.sources, raw.targets = ids, moved[raw.sources], moved[raw.targets]


def _counted_rows(ids: list[str], cells: list[str], heading: str) -> list[str] | None:
    """Each row's number, if that is what the edges give: D3 counts from 0, whatever R has written before the rows."""
    first = int("0" not in ids)
    numbers = [str(first + row) for row in range(len(cells))]
    if not set(ids) <= set(numbers) or (first and numbers[-1] not in ids):
        return None
    if cells != [str(row + 1) for row in range(len(cells))] or first:
        return numbers if not any(cell.removesuffix(".0").strip() in numbers for cell in cells) else None
    if likeness(heading, vocabulary.ID):
        raise InputError(
            f"The edges count from 0, but the column {quoted(heading)} counts from 1. Make them agree, or delete that "
            "column if the edges give the rows in turn."
        )
    return numbers


def _vertex_table(source: Source | Table, vertices: Vertices) -> tuple[Table, str]:
    """The table and its column of ids. The graph settles whether the first row is a header."""
    try:
        table = (source if isinstance(source, Table) else _read(load(source), vertices)).without_blank_rows()
    except Question as question:  # The options for reading a table belong to the first file, so none is offered.
        raise InputError(f"{question.prompt} Save it as CSV, with the header id,label.") from None
    table = replace(table, columns=list(map(vertices.of_kind, table.names, table.columns)))

    def fit(name: str) -> tuple[bool, bool, int]:
        found = sum(map(vertices.has, set(table.column(name))))
        return key(name) == "id", found > 0 and likeness(name, vocabulary.ID | {"name"}) > 0, found

    labels = [name for name in table.names if likeness(name, vocabulary.LABEL - {"label"})]
    return table, max([name for name in table.names if name not in labels] or table.names, key=fit)


def _label_column(table: Table, id_column: str, chosen: str | None, vertices: Vertices) -> str | None:
    others = [name for name in table.names if name != id_column]
    if not others:
        raise InputError("There is only one column. Give it the two columns id,label.")
    if chosen is not None:
        return find_optional(chosen, others, "class_attribute")
    if len(others) == 1 and key(others[0]) not in vocabulary.BOOKKEEPING:
        return others[0]
    own = [vertices.ids.get(vertices.spelt(cell)) for cell in table.column(id_column)]
    captions = [  # those that only repeat each vertex's display name
        name
        for name in others
        if all(vertex in vertices.shown.get(cell, ()) for vertex, cell in zip(own, table.column(name), strict=True))
    ]
    # Beside inferred labels, a full column is an attribute of the graph, and not what the run began with.
    full = [name for name in others if "inferred" in table.results.get("source", ()) and all(table.column(name))]
    column = guess_class_column(table, [id_column, *captions, *full])
    if column is None and not table.results:
        raise Question("No column looks as if it holds labels.", "class_attribute", others)
    return column


def _read(file: File, vertices: Vertices) -> Table:
    is_pajek = file.is_text and b"*vertices" in file.data[:2000].lower().replace(b"\0", b"")
    is_partition = is_pajek or (file.is_text and file.suffix == ".clu")
    if is_partition and (classes := read_partition(decode(file.data, None, []))):
        if fraction := next((each for each in classes if re.fullmatch(r"-?\d*\.\d*[1-9]\d*", each)), None):
            raise InputError(f"{quoted(fraction)} is no class number. Give Pajek's partition, and not a vector.")
        return Table(["id", "class"], [vertices.in_turn(len(classes)), classes])
    if file.is_text and file.data[:50].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
        whole, *others = json_values(decode(file.data, None, []))
        if not others and (pairs := _mapped(whole, vertices)):
            return Table(["id", "label"], [list(map(as_text, cells)) for cells in zip(*pairs, strict=True)])
    return parse_table(file, Choices(is_vertex=vertices.has))


def _mapped(whole: dict[str, Any], vertices: Vertices) -> list[tuple[Any, Any]]:
    """Pairs of a vertex and a label, if the JSON maps each vertex to its label, or each class to its vertices."""
    if any(isinstance(value, dict) for value in whole.values()) or any(key(name) in _COLUMNS for name in whole):
        return []
    if all(isinstance(value, list) for value in whole.values()):
        pairs = [(member, label) for label, members in whole.items() for member in members]
        if 2 * sum(vertices.has(as_text(member)) for member, _ in pairs) > len(pairs):
            return pairs
    return list(whole.items()) if any(map(vertices.has, whole)) else []
