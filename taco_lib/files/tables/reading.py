"""Read a table, in whichever format it was saved."""

from dataclasses import replace
from itertools import chain

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_VERTICES
from taco_lib.core.wording import counted
from taco_lib.files.choices import Choices
from taco_lib.files.decoding import decode
from taco_lib.files.delimited import records
from taco_lib.files.separator import SEPARATOR_NAMES, separator_of_names, separator_of_texts, stated_separator
from taco_lib.files.source import File, Source, load
from taco_lib.files.tables.archive import read_archive
from taco_lib.files.tables.columnar import read_columnar
from taco_lib.files.tables.guard import are_guarded, unguarded
from taco_lib.files.tables.json_tables import is_json, read_json
from taco_lib.files.tables.printed import printed_records, refuse_aligned
from taco_lib.files.tables.rows import table_from
from taco_lib.files.tables.table import Table
from taco_lib.files.tables.workbook import read_workbook
from taco_lib.files.tables.writing import SHEET
from taco_lib.files.unread import refuse_unread


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    skip_rows: int | None = None,
    max_rows: int = MAX_VERTICES,
    quote: str | None = None,
    header_rows: int | None = None,
) -> Table:
    """Read CSV, XLSX, JSON, Parquet, one text a line or a folder of text files, from a path or from bytes.

    What is left at None is guessed, and the table's `notes` say how. A true ambiguity raises a `Question`.

    >>> read_table(b"text;label\\nGood, really;01\\nBad;\\n").columns
    [['Good, really', 'Bad'], ['01', '']]
    """
    if skip_rows is not None and skip_rows < 0:
        raise InputError(f"The number of rows to skip must be 0 or more, not {skip_rows}.")
    if header_rows is not None and (header_rows < 1 or header is False):
        raise InputError("A header has 1 row or more. If there is none, set `header` to 'no', and nothing else.")
    chosen = Choices(sheet, separator, encoding, header, skip_rows, max_rows, quote=quote, header_rows=header_rows)
    return parse_table(load(source), chosen)


def parse_table(file: File, chosen: Choices) -> Table:
    if file.is_workbook:
        table = read_workbook(file.data, chosen)
        # A CSV file of ours that a spreadsheet has saved as a workbook still has its guards.
        return _unguarded(table) if table.results and table.sheet != SHEET else table
    if file.columnar:
        return read_columnar(file, chosen.max_rows)
    if file.is_archive:
        return read_archive(file.data, chosen, parse_table)
    if file.is_arrays:
        raise InputError("The file is a NumPy array, which can only be a graph. Save a table as CSV or XLSX.")
    notes: list[str] = []
    text = decode(file.data, chosen.encoding, notes)
    if chosen.separator is None:
        refuse_unread(text, "Export the data as CSV or XLSX.")
        if is_json(text, file.suffix):
            return read_json(text, notes, chosen.max_rows)
        if printed := printed_records(text, notes):
            return table_from(printed, replace(chosen, header=chosen.header is not False), notes)
    text, separator = stated_separator(text, chosen.separator)
    if chosen.skip_rows:  # They need not be sound CSV.
        skipped = min(chosen.skip_rows, text.count("\n"))
        text = "\n" * skipped + text.split("\n", skipped)[-1]
    if separator is None:
        separator = _guessed_separator(text, file.suffix, chosen, notes)
    quote = "none" if not separator and file.suffix == ".txt" else chosen.quote
    table = table_from(records(text, separator, quote, notes), chosen, notes)
    cells, marked = chain(table.header, *table.columns), file.data.startswith(b"\xef\xbb\xbf")
    as_we_write = separator in ("", ",") and text.endswith("\r\n") and chosen.quote is None
    return (
        _unguarded(table) if "'" in text and (table.results or (as_we_write and are_guarded(cells, marked))) else table
    )


def _guessed_separator(text: str, suffix: str, chosen: Choices, notes: list[str]) -> str:
    separator = separator_of_texts(text.lstrip("\r\n"), suffix)
    if not separator and chosen.is_vertex:
        separator = separator_of_names(text)
    if not separator:
        refuse_aligned(text)
    if separator != ",":
        notes.append(
            f"Columns are separated by {SEPARATOR_NAMES[separator]}s." if separator else "Read one text a line."
        )
    return separator


def _unguarded(table: Table) -> Table:
    written = [table.header, *table.columns]
    count = sum(cell != unguarded(cell) for cells in written for cell in cells if cell[:1] == "'")
    if not count:
        return table
    header, *columns = (list(map(unguarded, cells)) for cells in written)
    note = f"Took off the apostrophe that kept {counted(count, 'cell')} from being computed in a spreadsheet."
    return replace(table, header=header, columns=columns, notes=(*table.notes, note))
