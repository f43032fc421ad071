"""Records to a table: find the header, set a title aside, and refuse rows whose cells may have shifted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile, zip_longest
from math import isclose

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS, MAX_COLUMNS
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.cells import FORMULA
from taco_lib.files.choices import Choices
from taco_lib.files.delimited import SAMPLE_ROWS, Record
from taco_lib.files.header import TITLE_ROWS, HeaderTest, find_header, is_header, is_header_of_vertices, title_height
from taco_lib.files.messages import check_limit
from taco_lib.files.tables.surveys import header_height, joined_header, survey_header
from taco_lib.files.tables.table import Table
from taco_lib.files.vocabulary import ID, key, likeness

_BATCH = 200
_PADDING = 20  # More blank rows than this at the end are what a spreadsheet adds for cells that were only formatted.


def table_from(
    records: Iterable[Record], chosen: Choices, notes: list[str], kinds: Mapping[int, list[str]] | None = None
) -> Table:
    """A workbook gives the `kinds` of each line's cells. There a cell's column is certain, and rows have any length."""
    ragged = kinds is not None
    kept, blank, empty = _filled(records, chosen.skip_rows or 0, chosen.max_rows, ragged)
    if not kept:
        raise InputError("The file has no rows. Choose one that has a row for each text or vertex.")
    if chosen.skip_rows:
        notes.append(f"Skipped the first {counted(chosen.skip_rows, 'line')}.")
    if chosen.is_vertex:
        test = partial(is_header_of_vertices, is_vertex=chosen.is_vertex)
        kept = without_title(kept, test, notes)
        start, names = split_header(kept[:SAMPLE_ROWS], None, test, notes)
    else:
        start, names = _header(kept[:SAMPLE_ROWS], chosen, notes)
    body = _without_totals(kept[start:] if names else _without_remarks(kept[start:], notes), notes)
    if not body:
        raise InputError(f"The file has a header ({listed(names or [])}) but no rows below it. Export it again.")
    top, end = kept[start - 1][0] if names else body[0][0], kept[-1][0]
    if inner := [line for line in empty if body[0][0] < line < end]:
        notes.append(f"Skipped {counted(len(inner), 'empty line')}, first on line {inner[0]:,}.")
    widths = Counter(len(cells) for _, cells in body)
    if ragged:
        width = max(*widths, len(names or ()))
    else:
        names = with_row_numbers(names, body, notes) if names and set(widths) == {len(names) + 1} else names
        width = len(names) if names else max(widths, key=lambda width: (width > 1, widths[width], -width))
        if set(widths) != {width}:
            _check_widths(body, width, notes)
    if blank := _blank_rows(blank, top, end, ragged, notes):
        body = sorted(body + [(line, []) for line in blank])
    check_limit(len(body), chosen.max_rows, "rows")
    check_limit(width * len(body), MAX_CELLS, "cells")
    columns = columns_of(iter(body), width)
    header = names + [""] * (width - len(names)) if names else [f"column {at + 1}" for at in range(width)]
    while not header[-1].strip() and not any(map(str.strip, columns[-1])):  # a separator at the end of each line
        del header[-1], columns[-1]
    typed = _kinds([line for line, _ in body], kinds, len(header)) if kinds else {}
    return Table(header, columns, tuple(notes), kinds=typed)


def columns_of(records: Iterator[Record], width: int) -> list[list[str]]:
    """Short rows are filled up, and long ones refused."""
    check_limit(width, MAX_COLUMNS, "columns")
    columns: list[list[str]] = [[] for _ in range(width)]
    while batch := list(islice(records, _BATCH)):
        rows = [cells for _, cells in batch]
        if set(map(len, rows)) != {width}:
            for line, cells in batch:
                if "".join(cells[width:]).strip():
                    raise _too_many_cells(line, cells, width)
            rows = [(cells + [""] * width)[:width] for cells in rows]
        for column, part in zip(columns, zip(*rows, strict=True), strict=True):
            column += part
        check_limit(width * len(columns[0]) // 2, MAX_CELLS, "cells")  # Edges may be given in both directions.
    return columns


def without_title(head: list[Record], test: HeaderTest, notes: list[str]) -> list[Record]:
    """For the first rows of edges, of a matrix or of vertices."""
    title = title_height(head[:SAMPLE_ROWS], test)
    _note_title(head[:title], notes)
    return head[title:]


def split_header(
    head: Sequence[Record], stated: bool | None, test: HeaderTest, notes: list[str]
) -> tuple[int, list[str] | None]:
    """The position of the first row of data, and the header if there is one."""
    at = find_header(head, stated, test)
    _note_title(head[: at or 0], notes)
    return (0, None) if at is None else (at + 1, head[at][1])


def _header(head: list[Record], chosen: Choices, notes: list[str]) -> tuple[int, list[str] | None]:
    """The position of the first row of data, and the columns' names if there are any."""
    rows = [cells for _, cells in head]
    stated, titled = True if chosen.header_rows else chosen.header, chosen.skip_rows is None
    at = None if stated is False else survey_header(rows, titled)
    if at is None:
        at = find_header(head, stated, is_header, titled)
    if at is None:
        notes += ["Found no header, so the first row is data."] * (stated is None)
        return 0, None
    _note_title(head[:at], notes)
    height = chosen.header_rows or header_height(rows[at:])
    if 1 < height <= len(rows) - at:
        notes.append(f"The header has {height} rows, as a survey's does. If it has not, set `header_rows`.")
        return at + height, joined_header(rows[at : at + height])
    return at + 1, rows[at]


def _note_title(title: Sequence[Record], notes: list[str]) -> None:
    if title:
        notes.append(f"Left out the title above the table: {listed(' '.join(cells).strip() for _, cells in title)}.")


def _kinds(lines: list[int], kinds: Mapping[int, list[str]], width: int) -> dict[int, list[str]]:
    """By column. A formula refers to cells by their places, so it stays one only if no row has moved."""
    columns = list(zip_longest(*(kinds.get(line, ()) for line in lines), fillvalue=""))[:width]
    moved = lines != list(range(2, len(lines) + 2))
    return {
        at: ["" if moved and kind == FORMULA else kind for kind in each] for at, each in enumerate(columns) if any(each)
    }


def _blank_rows(lines: list[int], start: int, end: int, ragged: bool, notes: list[str]) -> list[int]:
    """Rows of blank cells stay, so that the output lines up with the input. Padding after the last row does not."""
    below = sum(line > end for line in lines)
    if below > _PADDING and not ragged:
        notes.append(f"Left out {counted(below, 'blank row')} at the end.")
    return [line for line in lines if start < line and (line < end or (below <= _PADDING and not ragged))]


def _filled(
    records: Iterable[Record], skip: int, max_rows: int, ragged: bool
) -> tuple[list[Record], list[int], list[int]]:
    """The rows that hold something, the lines of those whose cells are all blank, and the lines without cells."""
    kept: list[Record] = []
    blank: list[int] = []
    empty: list[int] = []
    for record in records:
        line, cells = record
        if 0 < line <= skip:  # A header that the format implies is on line 0.
            continue
        if cells and (cells[0].strip() or "".join(cells).strip()):
            kept.append(record)
            if len(kept) > max_rows + TITLE_ROWS:
                check_limit(len(kept), max_rows, "rows")
        else:
            (blank if ragged or len(cells) > 1 else empty).append(line)
    return kept, blank, empty


def _without_remarks(body: list[Record], notes: list[str]) -> list[Record]:
    """Lines such as `# Exported on…` above a table that has no header. In a list of texts they are texts."""
    remarks = list(takewhile(lambda record: len(record[1]) == 1 and record[1][0].startswith("# "), body))
    if not remarks or len(remarks) == len(body) or len(body[len(remarks)][1]) == 1:
        return body
    notes.append(f"Left out the comments above the table: {listed(cells[0] for _, cells in remarks)}.")
    return body[len(remarks) :]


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


def with_row_numbers(names: list[str], body: list[Record], notes: list[str]) -> list[str]:
    """For a header that is one name short: R numbers the rows, also where it was told to quote nothing."""
    numbered = len(body) > 1 and all(cells[0].isdecimal() for _, cells in body) and any(c[-1] for _, c in body)
    if not numbered or likeness(names[0], ID):
        return names
    notes.append("The header is one name short, so the first column was taken for row numbers.")
    return ["", *names]
