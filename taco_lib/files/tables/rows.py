"""Records to a table: set the header and any title aside, and refuse rows whose cells may have shifted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from heapq import merge
from itertools import islice, zip_longest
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


@dataclass
class _Rows:
    """All cells are in one list, as a list for each row would keep Python's garbage collector busy."""

    lines: list[int]
    widths: list[int]
    cells: list[str]

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Record]:
        cells = iter(self.cells)
        return ((line, list(islice(cells, width))) for line, width in zip(self.lines, self.widths, strict=True))

    def drop_first(self, count: int) -> None:
        del self.cells[: sum(self.widths[:count])], self.widths[:count], self.lines[:count]

    def drop_last(self) -> None:
        del self.cells[-self.widths.pop() :], self.lines[-1]


def table_from(
    records: Iterable[Record], chosen: Choices, notes: list[str], kinds: Mapping[int, list[str]] | None = None
) -> Table:
    """A workbook gives the `kinds` of each line's cells. There a cell's column is certain, and rows have any length."""
    ragged = kinds is not None
    body, blank = _filled(records, chosen.skip_rows or 0, chosen.max_rows, ragged)
    if not body:
        raise InputError("The file has no rows. Choose one that has a row for each text or vertex.")
    first = list(islice(body, min(len(body), 2 * SAMPLE_ROWS + (chosen.header_rows or 0))))
    head, height = _from_top(first, chosen, notes)
    names = joined_header([cells for _, cells in head[:height]]) if height else []
    top, end = head[: height or 1][-1][0], body.lines[-1]
    body.drop_first(len(first) - len(head) + height)
    if not body:
        raise InputError(f"The file has a header ({listed(names)}) but no rows below it. Export it again.")
    _drop_totals(body, notes)
    widths = Counter(body.widths)
    if ragged:
        width = max(*widths, len(names))
    else:
        width = len(names) or max(widths, key=lambda width: (width > 1, widths[width], -width))
        if set(widths) != {width}:
            _check_widths(body, width, notes)
    # Rows of blank cells stay, so that the output lines up with the input. Padding after the last row does not.
    padded = ragged or sum(line > end for line in blank) > _PADDING
    blank = [line for line in blank if top < line and (line < end or not padded)]
    check_shape(len(body) + len(blank), width, chosen.max_rows)
    if blank or set(widths) != {width}:
        columns = columns_of(merge(body, ((line, []) for line in blank)), width)
    else:
        columns = [body.cells[at::width] for at in range(width)]
    header = names + [""] * (width - len(names)) if names else [f"column {at + 1}" for at in range(width)]
    while not header[-1].strip() and not any(map(str.strip, columns[-1])):  # a separator at the end of each line
        del header[-1], columns[-1]
    typed = _kinds(sorted(body.lines + blank), kinds, len(header)) if kinds else {}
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


def _filled(records: Iterable[Record], skip: int, max_rows: int, ragged: bool) -> tuple[_Rows, list[int]]:
    """The rows that hold something, and the lines of those whose cells are all blank."""
    lines, widths, blank, most = [], [], [], max_rows + TITLE_ROWS
    flat: list[str] = []
    for line, cells in records:
        if skip and 0 < line <= skip:  # A header that the format implies is on line 0.
            continue
        if cells and (cells[0].strip() or "".join(cells).strip()):
            lines.append(line)
            widths.append(len(cells))
            flat += cells
            if len(lines) > most:
                check_limit(len(lines), max_rows, "rows")
        elif ragged or len(cells) > 1:
            blank.append(line)
    return _Rows(lines, widths, flat), blank


def _drop_totals(body: _Rows, notes: list[str]) -> None:
    """A last row that is called Total, and that does hold a column's sum, is not data."""
    if len(body) > 2 and key(body.cells[-body.widths[-1]]) in ("total", "totals", "sum", "grandtotal"):
        *above, (line, last) = body
        for position, cell in enumerate(last[:50]):
            with suppress(ValueError, IndexError):
                if isclose(float(cell), sum(float(cells[position] or 0) for _, cells in above), rel_tol=1e-6):
                    notes.append(f"Left out the row of totals on line {line:,}.")
                    body.drop_last()
                    return


def _check_widths(body: _Rows, width: int, notes: list[str]) -> None:
    """Blank cells past the end are harmless, unless a stray separator pushed half of a text into the last column."""
    usual = {cells[-1].strip() for _, cells in body if len(cells) == width} | {""}
    trailing = body.widths.count(width + 1) > 0.9 * len(body)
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
