"""Read a graph, in whichever format it was saved, with its names, classes and positions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.limits import MAX_VERTICES
from taco_lib.core.numbers import DECIMAL_MARKS, parse_numbers
from taco_lib.core.progress import Progress, stage
from taco_lib.core.wording import listed, quoted
from taco_lib.files import vocabulary
from taco_lib.files.choices import Choices
from taco_lib.files.graphs.class_column import guess_class_column
from taco_lib.files.graphs.formats import parse_graph
from taco_lib.files.graphs.merging import choose_weight, merged_graph
from taco_lib.files.graphs.raw_graph import RawGraph
from taco_lib.files.graphs.seeds import add_vertex_table, seeds_of
from taco_lib.files.labels import LabelStyle, classes_of, label_key
from taco_lib.files.messages import Question, check_limit
from taco_lib.files.source import Source, load
from taco_lib.files.tables.given import given_labels
from taco_lib.files.tables.table import Table, find_optional
from taco_lib.files.vocabulary import Profile, key
from taco_lib.numerics.arrays import Floats


@dataclass(frozen=True, eq=False)
class LoadedGraph:
    """`graph.names` are the file's ids, as text. `display_names`, `labels` and `table` have one row a vertex.

    `seeds` maps an id to its label, for every vertex that has one. `table` holds `id` and each attribute. `positions`
    is (n, 2) with y pointing down, if the file places every vertex. The three `_attribute` fields say what was used.
    """

    graph: Graph
    display_names: list[str]
    seeds: dict[str, Any]
    positions: Floats | None
    table: Table
    edge_attributes: tuple[str, ...]
    name_attribute: str | None
    class_attribute: str | None
    weight_attribute: str | None
    notes: tuple[str, ...]
    multilabel: bool = False

    @cached_property
    def labels(self) -> list[Any]:
        return [self.seeds.get(name) for name in self.graph.names]

    @cached_property
    def classes(self) -> list[str]:
        return classes_of(self.seeds.values())


def read_graph(
    source: Source,
    *,
    nodes: Source | Table | None = None,
    seeds: Source | Table | None = None,
    name_attribute: str | None = None,
    class_attribute: str | None = None,
    weight_attribute: str | None = None,
    multilabel: bool = False,
    format: str | None = None,
    source_column: str | None = None,
    target_column: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    quote: str | None = None,
    label_separator: str | None = None,
    blank: str | Sequence[str] | None = None,
    comments: bool | None = None,
    two_mode: bool | None = None,
    decimal: str | None = None,
    progress: Progress | None = None,
) -> LoadedGraph:
    """Read an edge list, an adjacency matrix or list, or a graph tool's own format, from a path or from bytes.

    `nodes` is a table of vertex attributes. `seeds` is a table of id,label, and takes the place of the graph's own
    classes. What is left at None is guessed, and an attribute set to "" is not used. `progress` is called now and then
    with the share that is done and a few words.

    >>> loaded = read_graph(b"C#,F#\\nF#,OCaml\\n", seeds=b"id,label\\nC#,objects\\n")
    >>> loaded.graph, loaded.labels
    (Graph(3 vertices, 2 edges), ['objects', None, None])
    """
    notes: list[str] = []
    if decimal not in (None, *DECIMAL_MARKS):
        raise Question(f"{quoted(str(decimal))} is not a decimal mark.", "decimal", DECIMAL_MARKS)
    chosen = Choices(
        sheet,
        separator,
        encoding,
        header,
        format=format,
        ends=(source_column, target_column),
        quote=quote,
        comments=comments,
        two_mode=two_mode,
        weight=weight_attribute,
        decimal=decimal,
        progress=progress and stage(progress, 0, 0.6),
    )
    style = LabelStyle.of(multilabel, label_separator, blank)
    raw = parse_graph(load(source), chosen, notes)
    if nodes is not None:
        add_vertex_table(raw, nodes, notes)
    if not raw.ids:
        raise InputError("The file has no vertices and no edges. Export the graph again.")
    check_limit(len(raw.ids), MAX_VERTICES, "vertices")
    stage(progress)(0.75, "Joining the edges")
    weight = choose_weight(raw, weight_attribute, notes)
    graph = merged_graph(raw, weight, decimal, notes, unit=weight is None and weight_attribute is not None)
    _note_twins(raw.ids, notes)

    table = Table(["id", *raw.attributes], [raw.ids, *raw.attributes.values()])
    positions = _positions(table, raw.y_down)
    name, kind = _attributes(raw, table, name_attribute, "" if seeds is not None else class_attribute, notes)
    shown = [cell.strip() or id_ for id_, cell in zip(raw.ids, table.column(name or "id"), strict=True)]
    if seeds is not None:
        given = seeds_of(seeds, graph, shown, class_attribute, style, notes)
    else:
        labels = given_labels(table, [kind] if kind else [], style, notes) if kind or class_attribute is None else []
        given = {id_: label for id_, label in zip(raw.ids, labels, strict=False) if label is not None}
    edge_attributes = tuple(raw.edge_attributes)
    return LoadedGraph(
        graph, shown, given, positions, table, edge_attributes, name, kind, weight, tuple(notes), style.multilabel
    )


def _attributes(
    raw: RawGraph, table: Table, name: str | None, kind: str | None, notes: list[str]
) -> tuple[str | None, str | None]:
    """The name and class attributes. One called `label` is a name, unless its values repeat or are mostly blank."""
    offered = table.names[1:]
    chosen_name = name and find_optional(name, offered, "name_attribute")
    chosen_kind = kind and find_optional(kind, offered, "class_attribute")
    if name is None:
        named = [found for word in vocabulary.NAME for found in offered if key(found) == word]
        chosen_name = next((found for found in named if found != chosen_kind and _names(table.column(found))), None)
    if kind is None:
        taken = ["id", chosen_name or ""]
        taken += [found for found in offered if key(found) == key(chosen_name or "") and _names(table.column(found))]
        captions = ["label"] if raw.label_is_name and "label" in offered else []
        chosen_kind = guess_class_column(table, taken + captions)
        if not chosen_kind and captions and "label" not in taken and Profile.of(table.column("label")).repeats:
            chosen_kind = "label"
        if chosen_kind:
            notes.append(f"Took the classes from {quoted(chosen_kind)}.")
    if name is None and not chosen_name and raw.label_is_name and "label" in offered and chosen_kind != "label":
        chosen_name = "label"
    if name is None and chosen_name:
        notes.append(f"Took the vertices' names from {quoted(chosen_name)}.")
    return chosen_name or None, chosen_kind or None


def _names(cells: list[str]) -> bool:
    profile = Profile.of(cells)
    return profile.filled >= 0.8 * profile.rows and not profile.repeats


def _positions(table: Table, y_down: bool) -> Floats | None:
    axes = [name for axis in "xy" for name in table.names if key(name) == axis]
    if [key(name) for name in axes] != ["x", "y"]:
        return None
    try:
        places = np.column_stack([parse_numbers(table.column(name), np.nan, str) for name in axes])
    except InputError:
        return None
    usable = (np.abs(places) < 1e30).all() and np.ptp(places, axis=0).any()
    return places * [1, 1 if y_down else -1] if usable else None


def _note_twins(ids: list[str], notes: list[str]) -> None:
    first: dict[str, str] = {}
    for name in ids:
        twin = first.setdefault(name if name.isdecimal() else label_key(name).removesuffix(".0"), name)
        if twin != name:
            notes.append(f"Some ids look alike, such as {listed([twin, name])}. They are kept as separate vertices.")
            return
