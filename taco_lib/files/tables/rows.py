"""Records to a table: set the header and any title aside, and refuse rows whose cells may have shifted."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from math import isclose

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.cells import FORMULA
from taco_lib.files.choices import Choices
from taco_lib.files.delimited import SAMPLE_ROWS, Record
from taco_lib.files.header import is_header, is_header_of_vertices
from taco_lib.files.messages import check_limit
from taco_lib.files.tables.surveys import header_height, joined_header
from taco_lib.files.tables.table import Table, check_shape
from taco_lib.files.titles import TITLE_ROWS, below, find_header, lone_rows, without_title
from taco_lib.files.vocabulary import key

_PADDING = 20  # More blank rows than this at the end are what a spreadsheet adds for cells that were only formatted.


def table_from(
    records: Iterable[Record], chosen: Choices, notes: list[str], kinds: Mapping[int, list[str]] | None = None
) -> Table:
    """A workbook gives the `kinds` of each line's cells. There a cell's column is certain, and rows have any length."""
    ragged = kinds is not None
    body, blank = _filled(records, chosen.skip_rows or 0, chosen.max_rows, ragged)
    if not body:
        raise InputError("The file has no rows. Choose one that has a row for each text or vertex.")
    body, height = _from_top(body, chosen, notes)
    names = joined_header([cells for _, cells in body[:height]]) if height else []
    top, end = body[: height or 1][-1][0], body[-1][0]
    if not (body := _without_totals(body[height:], notes)):
        raise InputError(f"The file has a header ({listed(names)}) but no rows below it. Export it again.")
    widths = Counter(len(cells) for _, cells in body)
    if ragged:
        width = max(*widths, len(names))
    else:
        width = len(names) or max(widths, key=lambda width: (width > 1, widths[width], -width))
        if set(widths) != {width}:
            _check_widths(body, width, notes)
    # Rows of blank cells stay, so that the output lines up with the input. Padding after the last row does not.
    padded = ragged or sum(line > end for line in blank) > _PADDING
    if blank := [line for line in blank if top < line and (line < end or not padded)]:
        body = sorted(body + [(line, []) for line in blank])
    check_shape(len(body), width, chosen.max_rows)
    columns = columns_of(body, width)
    header = names + [""] * (width - len(names)) if names else [f"column {at + 1}" for at in range(width)]
    while not header[-1].strip() and not any(map(str.strip, columns[-1])):  # a separator at the end of each line
        del header[-1], columns[-1]
    typed = _kinds([line for line, _ in body], kinds, len(header)) if kinds else {}
    return Table(header, columns, tuple(notes), kinds=typed)


def columns_of(records: Iterable[Record], width: int) -> list[list[str]]:
    """Short rows are filled up, and long ones refused."""
    flat: list[str] = []
    for line, cells in records:
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                raise _too_many_cells(line, cells, width)
            cells = (cells + [""] * width)[:width]
            check_limit(len(flat) // 2, MAX_CELLS, "cells")  # Edges may be given in both directions.
        flat += cells
    return [flat[at::width] for at in range(width)]


def _from_top(records: list[Record], chosen: Choices, notes: list[str]) -> tuple[list[Record], int]:
    """The records below any title, and how many of them are the header."""
    if chosen.is_vertex:
        test = partial(is_header_of_vertices, is_vertex=chosen.is_vertex)
        records = without_title(records, test, notes)
        at = find_header(records, None, test)
        return below(records, at, notes), at is not None
    rows = [cells for _, cells in records[:SAMPLE_ROWS]]
    stated, titled = True if chosen.header_rows else chosen.header, chosen.skip_rows is None
    lone = lone_rows(rows) * titled
    is_survey = stated is not False and header_height(rows[lone:]) > 1
    at = lone if is_survey else find_header(records, stated, is_header, titled)
    if at is None:
        notes += ["Found no header, so the first row is data."] * (stated is None)
        first = next((at for at, cells in enumerate(rows) if cells[1:] or not cells[0].startswith("# ")), 0)
        return below(records, first * (len(rows[first]) > 1), notes), 0  # In a list of texts, `# …` is a text.
    height = chosen.header_rows or header_height(rows[at:])
    if height > 1:
        notes.append(f"The header has {height} rows, as a survey's does. If it has not, set `header_rows`.")
    return below(records, at, notes), height


def _kinds(lines: list[int], kinds: Mapping[int, list[str]], width: int) -> dict[int, list[str]]:
    """By column. A formula refers to cells by their places, so it stays one only if no row has moved."""
    columns = list(zip_longest(*(kinds.get(line, ()) for line in lines), fillvalue=""))[:width]
    moved = lines != list(range(2, len(lines) + 2))
    return {
        at: ["" if moved and kind == FORMULA else kind for kind in each] for at, each in enumerate(columns) if any(each)
    }


def _filled(records: Iterable[Record], skip: int, max_rows: int, ragged: bool) -> tuple[list[Record], list[int]]:
    """The rows that hold something, and the lines of those whose cells are all blank."""
    kept, blank = [], []
    for record in records:
        line, cells = record
        if 0 < line <= skip:  # A header that the format implies is on line 0.
            continue
        if any(map(str.strip, cells)):
            kept.append(record)
            if len(kept) > max_rows + TITLE_ROWS:
                check_limit(len(kept), max_rows, "rows")
        elif ragged or len(cells) > 1:
            blank.append(line)
    return kept, blank


def _without_totals(body: list[Record], notes: list[str]) -> list[Record]:
    """A last row that is called Total, and that does hold a column's sum, is not data."""
    if len(body) > 2 and key(body[-1][1][0]) in ("total", "totals", "sum", "grandtotal"):
        line, last = body[-1]
        for position, cell in enumerate(last[:50]):
            with suppress(ValueError, IndexError):
                if isclose(float(cell), sum(float(cells[position] or 0) for _, cells in body[:-1]), rel_tol=1e-6):
                    notes.append(f"Left out the row of totals on line {line:,}.")
                    return body[:-1]
    return body


def _check_widths(body: list[Record], width: int, notes: list[str]) -> None:
    """Blank cells past the end are harmless, unless a stray separator pushed half of a text into the last column."""
    usual = {cells[-1].strip() for _, cells in body if len(cells) == width} | {""}
    trailing = sum(len(cells) == width + 1 for _, cells in body) > 0.9 * len(body)
    for line, cells in body:
        if len(cells) > width + trailing and cells[width - 1].strip() not in usual:
            raise _too_many_cells(line, cells, width)
    if short := [record for record in body if len(record[1]) < width]:
        line, cells = short[0]
        notes.append(
            f"Filled up {counted(len(short), 'short row')} with blank cells, first on line {line:,} "
            f"({quoted(cells[0], 30)})."
        )


def _too_many_cells(line: int, cells: list[str], width: int) -> InputError:
    return InputError(
        f"Line {line:,} has {len(cells)} cells where the other rows have {width}: {listed(cells)}. "
        "Put quotation marks around a cell that holds the separator, or set another separator."
    )
