"""Tables from JSON and JSON Lines: records, and each form that pandas writes."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS
from taco_lib.files.cells import as_text, as_texts, kinds_of
from taco_lib.files.header import is_header
from taco_lib.files.messages import check_count, check_limit, reading
from taco_lib.files.tables.label_studio import are_tasks, task_rows
from taco_lib.files.tables.table import Table, check_shape, distinct_names
from taco_lib.files.vocabulary import KNOWN, TEXT, key, likeness

_GAP = re.compile(r"(?:[\s,]+|//[^\r\n]*)*+")
_SERIES = {"name", "index", "data"}
_ARGILLA = {"responses", "suggestions"}
_DECODER = json.JSONDecoder(strict=False)


def is_json(text: str, suffix: str) -> bool:
    start = re.match(
        r'\s*(?://[^\r\n]*\s*)?(\{\s*"[^"]*"\s*:|\[\s*(\{\s*"|"[^"]*"\s*[,\]]|\[\s*("|[-\d.]+\s*,|null)))', text
    )
    return bool(start) or suffix in (".json", ".jsonl", ".ndjson")


def json_values(text: str) -> Iterator[Any]:
    """The items of one array, or the values that follow one another. They come singly, so that a limit stops early."""
    check_count(text, ",", MAX_CELLS, "values")
    position, end = _skip(text, 0), len(text.rstrip())
    if text.startswith("[", position) and text.endswith("]", 0, end) and not re.search(r"\]\s*[\r\n]\[", text[:9999]):
        position, end = position + 1, end - 1
    while (position := _skip(text, position)) < end:
        try:
            value, position = _DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise InputError(
                f"Line {error.lineno:,} is not valid JSON, at character {error.colno:,}: {error.msg}. "
                "Correct it, or export the file again."
            ) from None
        except (RecursionError, ValueError):
            raise InputError("The JSON is nested too deeply, or holds an endless number. Export it again.") from None
        yield value


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def read_json(text: str, notes: list[str], max_rows: int) -> Table:
    items = []
    for value in json_values(text):
        items.append(value)
        check_limit(len(items), max_rows, "rows")
    with reading("JSON"):
        labelled: list[str] = []
        if len(items) == 1 and isinstance(items[0], dict) and not are_tasks(items):
            items = _unwrapped(items[0], notes)
        if items and all(isinstance(item, dict) and {"responseId", "values"} <= item.keys() for item in items):
            # Qualtrics gives a choice's number in `values`, and its words in `labels`.
            items = [{"responseId": item["responseId"]} | item["values"] | item.get("labels", {}) for item in items]
        if items and isinstance(items[0], dict) and isinstance(items[0].get("fields"), dict) and _ARGILLA & {*items[0]}:
            raise InputError(
                "The file holds Argilla's nested records, which cannot be read. Export them as a flat table, with "
                "dataset.records.to_list(flatten=True), and save that as JSON or CSV."
            )
        if are_tasks(items):
            items, labelled = task_rows(items, notes)
        rows = _with_nested_texts(_records(items))
        names = list(dict.fromkeys(name for row in rows for name in row))
        check_shape(len(rows), len(names), max_rows)
        columns = [[row.get(name) for row in rows] for name in names]
        kinds = {at: found for at, values in enumerate(columns) if (found := kinds_of(values))}
        table = Table(as_texts(names), list(map(as_texts, columns)), kinds=kinds)
    return replace(table, notes=tuple(notes), label_columns=tuple(table.names[names.index(name)] for name in labelled))


def _unwrapped(whole: dict[str, Any], notes: list[str]) -> list[Any]:
    """The rows of one object: pandas' `split`, `table`, `columns` or `index`, or records under some key."""
    values = list(whole.values())
    if isinstance(whole.get("data"), list) and (isinstance(whole.get("columns"), list) or whole.keys() == _SERIES):
        header = [each.get("name") if isinstance(each, dict) else each for each in whole.get("columns", [])]
        names = distinct_names(map(as_text, header or [whole["name"] or "text"]))
        cells = whole["data"] if header else [[value] for value in whole["data"]]
        rows = [row if isinstance(row, dict) else dict(zip(names, row, strict=True)) for row in cells]
        return _indexed(rows, whole.get("index") or range(len(rows)))
    if values and all(isinstance(value, dict) and value for value in values):
        inner = list(dict.fromkeys(name for value in values for name in value))
        if _rows_are_outside(whole, inner, notes):
            return _indexed(values, whole)
        if all(value.keys() == values[0].keys() for value in values) or _are_numbered(inner):
            return _indexed([{name: whole[name].get(row) for name in whole} for row in inner], inner)
    even = bool(values) and all(isinstance(value, list) and len(value) == len(values[0]) for value in values)
    lists = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict | list)]
    is_one_row = any(likeness(name, TEXT) and isinstance(whole[name], str) for name in whole)
    if len(lists) == 1 and not is_one_row and not (even and len(values) > 1):
        return lists[0]
    if even:
        return [dict(zip(whole, row, strict=True)) for row in zip(*values, strict=True)]
    if len(whole) > 1 and _are_numbered(whole):
        return _indexed(_records(values), whole)
    if len(lists) > 1:
        raise InputError("The JSON holds several lists, and no one table. Export the rows alone, as records.")
    return [whole]


def _rows_are_outside(whole: dict[str, dict[str, Any]], inner: list[str], notes: list[str]) -> bool:
    """In an object of objects, either keys could be the columns. Those are words, usual names, or the fewer."""
    outside, inside = ((not _are_numbered(names), not KNOWN.isdisjoint(map(key, names))) for names in (whole, inner))
    if outside != inside:
        return inside > outside
    notes.append(f"Took the JSON's {'inner' if len(whole) > len(inner) else 'outer'} keys for the columns' names.")
    return len(whole) > len(inner)


def _are_numbered(names: Iterable[str]) -> bool:
    return all(name.lstrip("-").isdecimal() for name in names)


def _indexed(rows: list[dict[str, Any]], index: Iterable[Any]) -> list[dict[str, Any]]:
    """A data frame's index is a last column, unless it only counts the rows."""
    ids = list(index)
    if list(map(str, ids)) == list(map(str, range(len(rows)))):
        return rows
    name = "index (2)" if any("index" in row for row in rows) else "index"
    return [row | {name: id_} for row, id_ in zip(rows, ids, strict=True)]


def _records(items: list[Any]) -> list[dict[str, Any]]:
    """An item is a record, a text, or a row of cells, of which the first may be a header."""
    top = [list(map(as_text, item)) for item in items[:200] if isinstance(item, list)]
    names: list[str] = []
    if (
        len(top) == len(items[:200]) > 1
        and all(isinstance(cell, str) for cell in items[0])
        and is_header(top)
        and not KNOWN.isdisjoint(map(key, top[0]))
    ):
        names, items = distinct_names(top[0]), items[1:]

    def fields(item: Any) -> dict[str, Any]:
        if isinstance(item, list):
            return {names[at] if at < len(names) else f"column {at + 1}": value for at, value in enumerate(item)}
        return item if isinstance(item, dict) else {"text": item}

    return list(map(fields, items))


def _with_nested_texts(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Where the text lies within a field, as in `{"data": {"text": …}}`, that field's own become columns."""
    fields = [(name, value) for row in rows[:50] for name, value in row.items()]
    if any(key(name) in TEXT and isinstance(value, str) for name, value in fields):
        return rows
    nested = {name for name, value in fields if isinstance(value, dict) and any(key(inner) in TEXT for inner in value)}

    def opened(row: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for name, value in row.items():
            if name in nested and isinstance(value, dict):
                yield from ((f"{name}.{inner}", cell) for inner, cell in value.items())
            else:
                yield name, value

    return [dict(opened(row)) for row in rows] if nested else rows
