"""One sheet of an XLSX workbook, with each cell as the text that a person would see in it, and its kind."""

import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS, MAX_FILE_BYTES
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.cells import ERROR, FORMULA, as_text, kind_of
from taco_lib.files.choices import Choices
from taco_lib.files.delimited import Record
from taco_lib.files.messages import Question, check_limit, reading
from taco_lib.files.tables.rows import table_from
from taco_lib.files.tables.table import Table, find

_LAST_ROW = 1_048_576
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']\s*(?:/>|><)""")
_ESCAPED = re.compile(r"_x((?i:00[01][0-9A-F]|005F|FDD0))_")
_OF_LIBRARIES = 124519  # the calculation id with which XlsxWriter stores 0 for every formula


def read_workbook(data: bytes, chosen: Choices) -> Table:
    with reading("an XLSX workbook"), warnings.catch_warnings(action="ignore", category=UserWarning):
        parts = zipfile.ZipFile(io.BytesIO(data))
        if b"purl.oclc.org/ooxml" in parts.read("_rels/.rels"):
            raise InputError(
                "The file is a Strict Open XML workbook, which cannot be read. Save it as an ordinary Excel "
                "Workbook (.xlsx), or as CSV."
            )
        sheets = {page.title: page for page in _opened(data, values=False).worksheets}
        name = _guess_sheet(sheets) if chosen.sheet is None else find(chosen.sheet, list(sheets), "sheet")
        others = [other for other in sheets if other != name]
        notes = [f"Read the sheet {quoted(name)}, and not {listed(others, 'or')}."] if others else []
        kinds: dict[int, list[str]] = {}
        records = []
        for line, cells in _records(sheets[name], kinds):
            if cells or line <= chosen.max_rows:
                records.append((line, cells))
            check_limit(len(records) // 2, chosen.max_rows + 50, "rows")
        if any(FORMULA in row for row in kinds.values()):
            _put_values(dict(records), kinds, _opened(data, values=True)[name], notes)
        _fill_merged(dict(records), kinds, parts.read(sheets[name]._worksheet_path))
        table = table_from(records, chosen, notes, kinds)
    return replace(table, sheets=tuple(sheets), sheet=name)


def _opened(data: bytes, values: bool) -> Any:
    """openpyxl gives either formulas or their stored values. It parses with defusedxml, which refuses entities."""
    from openpyxl import load_workbook

    return load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)


def _put_values(rows: dict[int, list[str]], kinds: dict[int, list[str]], page: Any, notes: list[str]) -> None:
    """Put each formula's stored value in its place. One without is kept as it is written."""
    page.reset_dimensions()
    last = max(line for line, row in kinds.items() if FORMULA in row)
    formulas = [
        (line, at, cell)
        for line, cells in enumerate(islice(page.iter_rows(), last), 1)
        for at, (cell, kind) in enumerate(zip(cells, kinds.get(line, ()), strict=False))
        if kind == FORMULA
    ]
    zeros = page.parent.calculation.calcId == _OF_LIBRARIES and not any(cell.value for *_, cell in formulas)
    unstored, wordy = [], _columns_of_text(rows, kinds)
    for line, at, cell in formulas:
        if cell.data_type == "str" or (cell.value is not None and not zeros):
            rows[line][at], kinds[line][at] = _shown(cell), _kind(cell)
            continue
        unstored.append(cell.coordinate)
        if at in wordy or not _is_computable(rows[line][at]):
            kinds[line][at] = ""
    if unstored:
        notes.append(
            f"Found no stored value for {counted(len(unstored), 'formula')}, first in {unstored[0]}, and kept what is "
            "written there. To get the values, open the workbook in a spreadsheet and save it."
        )


def _columns_of_text(rows: dict[int, list[str]], kinds: dict[int, list[str]]) -> set[int]:
    """A program that writes a workbook makes a formula of any text that starts with `=`."""
    texts = Counter(
        at
        for line, cells in rows.items()
        for at, (cell, kind) in enumerate(zip_longest(cells, kinds.get(line, ())))
        if cell and not kind
    )
    return {at for at, count in texts.items() if count > 1}  # one is the header


def _is_computable(formula: str) -> bool:
    """Whether it is well formed, and needs nothing outside its sheet."""
    from openpyxl.formula import Tokenizer

    try:
        tokens = [token for token in Tokenizer(formula).items if token.type != "WHITE-SPACE"]
    except Exception:  # It raises several kinds.
        return False
    places = [token.value for token in tokens if token.subtype == "RANGE"]
    depth = sum({"OPEN": 1, "CLOSE": -1}.get(token.subtype, 0) for token in tokens)
    ends = bool(tokens) and tokens[-1].type in ("OPERAND", "FUNC", "PAREN", "OPERATOR-POSTFIX")
    return ends and not depth and all(re.fullmatch(r"\$?[A-Z]{1,3}\$?\d+|[$A-Z\d]+:[$A-Z\d]+", each) for each in places)


def _fill_merged(rows: dict[int, list[str]], kinds: dict[int, list[str]], xml: bytes) -> None:
    """A cell that is merged over several rows holds for each of them that has cells of its own.

    If the header has cells merged over several columns, its other merged cells only make it taller.
    """
    from openpyxl.utils import range_boundaries

    ranges = [range_boundaries(found.decode()) for found in _MERGED.findall(xml)]
    header = next((line for line, cells in rows.items() if sum(map(bool, cells)) > 1), 0)
    has_groups = any(top == header and right > left for left, top, right, _ in ranges)
    size = 0
    for left, top, _, bottom in ranges:
        value, kind = ("".join(each.get(top, [])[left - 1 : left]) for each in (rows, kinds))
        if not value or (has_groups and top == header):
            continue
        below = range(top + 1, min(bottom, next(reversed(rows))) + 1)
        size += len(below) * (len(value) + 8 * left)
        check_limit(size, MAX_FILE_BYTES, "bytes when its merged cells are filled in")
        for line in filter(rows.get, below):
            for cells, content in ((rows[line], value), (kinds.setdefault(line, []), kind)):
                cells += [""] * (left - len(cells))
                cells[left - 1] = content


def _guess_sheet(sheets: dict[str, Any]) -> str:
    """The one visible sheet that holds a table. A sheet of a few notes does not count."""
    if len(sheets) == 1:
        return next(iter(sheets))
    sizes = {}
    for name, page in sheets.items():
        if page.sheet_state == "visible":
            sizes[name] = min(sum(bool(cell) for _, cells in islice(_records(page, {}), 60) for cell in cells), 40)
    tables = [name for name, size in sizes.items() if size > max(sizes.values()) / 3]
    if len(tables) > 1:
        raise Question("The workbook has more than one sheet of data. Which one should be read?", "sheet", tables)
    return next(iter(tables or sheets))


def _records(page: Any, kinds: dict[int, list[str]]) -> Iterator[Record]:
    """Each row. One that holds more than texts is also entered in `kinds`."""
    page.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    seen = size = 0
    for number, row in enumerate(page.iter_rows(), 1):
        seen += len(row)
        check_limit(seen, MAX_CELLS, "cells")
        check_limit(number, _LAST_ROW, "rows")
        cells = [_shown(cell) for cell in row]
        size += sum(map(len, cells))  # a text that is stored once may stand in every row
        check_limit(size, MAX_FILE_BYTES, "characters")
        while cells and not cells[-1]:
            cells.pop()
        if any(found := [_kind(cell) for cell in row[: len(cells)]]):
            kinds[number] = found
        yield number, cells


def _kind(cell: Any) -> str:
    if cell.data_type in (ERROR, FORMULA):
        return str(cell.data_type)
    return "" if cell.value is None or cell.data_type == "s" else kind_of(cell.value, cell.number_format or "")


def _shown(cell: Any) -> str:
    value = getattr(cell.value, "text", cell.value)  # an array formula is an object
    if isinstance(value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return as_text(value)
