"""Tables to CSV and XLSX, and bytes to a file that is replaced whole or not at all."""

import csv
import gzip
import io
import os
import re
import secrets
import shutil
import zipfile
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from errno import ENOSPC
from itertools import chain, repeat
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.wording import quoted
from taco_lib.files.cells import ERROR, FORMULA, NUMBER, as_text, typed
from taco_lib.files.tables.guard import all_guarded, guarded, unguarded
from taco_lib.files.tables.table import Table

SHEET = "Labels"
_XLSX_CELL = 32_767
_RETURN = "\ufdd0"  # a code point that Unicode leaves to programs, standing in for a carriage return
_UNWRITABLE = rf"[\x00-\x08\x0b\x0c\x0e-\x1f{_RETURN}]|_(?=x[0-9A-Fa-f]{{4}}_)"


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Any]], *, excel: bool = True) -> bytes:
    """Comma-separated UTF-8. A text that a spreadsheet would run as a formula gets an apostrophe in front.

    `excel` adds the byte-order mark by which Excel knows UTF-8, and also guards words after a leading `+`, `-` or `@`.

    >>> csv_bytes(["a", "b"], [["=1+1", "-1"]], excel=False)
    b"a,b\\r\\n'=1+1,-1\\r\\n"
    """

    def text(cell: Any) -> str:
        return guarded(cell, excel) if isinstance(cell, str) else "" if cell is None else str(cell)

    return _encoded((_quoted(list(map(text, row))) for row in chain([header], rows)), excel)


def to_csv(table: Table, *, excel: bool = True) -> bytes:
    """See `csv_bytes`."""
    columns = (all_guarded([name, *cells], excel) for name, cells in zip(table.header, table.columns, strict=True))
    return _encoded(zip(*map(_quoted, columns), strict=True), excel)


def _quoted(cells: list[str]) -> list[str]:
    """By RFC 4180. `csv.writer` gives the same, but looks at each character twice and takes three times as long."""
    whole = "".join(cells)
    if not any(mark in whole for mark in ',"\r\n'):
        return cells
    return [
        '"' + cell.replace('"', '""') + '"' if "," in cell or '"' in cell or "\n" in cell or "\r" in cell else cell
        for cell in cells
    ]


def _encoded(rows: Iterable[Sequence[str]], excel: bool) -> bytes:
    """A row of one blank cell is quoted, or it would be an empty line."""
    lines = [",".join(row) or '""' * len(row) for row in rows]
    return "\r\n".join([*lines, ""]).encode("utf-8-sig" if excel else "utf-8", "replace")


def xlsx_obstacle(table: Table) -> str | None:
    """Why the table does not fit into a workbook, if it does not."""
    for name, cells in zip(table.names, table.columns, strict=True):
        for row, cell in enumerate(cells if max(map(len, cells), default=0) > _XLSX_CELL / 7 else (), 1):
            if len(_escaped(cell).encode("utf-16-le")) > 2 * _XLSX_CELL:  # Excel counts an emoji as two
                return (
                    f"Row {row:,} of the column {quoted(name)} is longer than the {_XLSX_CELL:,} characters that an "
                    "Excel cell holds. Save as CSV, which keeps it whole."
                )
    return None


def to_xlsx(table: Table) -> bytes:
    """A workbook of one sheet. A cell is a string, never a formula, unless it was read as something else."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if obstacle := xlsx_obstacle(table):
        raise InputError(obstacle)
    book = Workbook(write_only=True)
    sheet = book.create_sheet(SHEET)
    sheet.freeze_panes = "A2"

    def cell(text: str, kind: str) -> Any:
        value = typed(text, kind) if kind else None
        if value is None:
            made = WriteOnlyCell(sheet, _escaped(text))
            made.data_type = kind if kind in (ERROR, FORMULA) and text[0] == "#="[kind == FORMULA] else "s"
            return made
        made = WriteOnlyCell(sheet, value)
        if kind[0] == NUMBER:  # openpyxl would round a float to 16 digits
            made.value = as_text(value)
            made.data_type = "n"
        if kind[1:] not in ("", "General"):
            made.number_format = kind[1:]
        return made

    kinds = zip(*(chain(table.kinds.get(at, ()), repeat("")) for at in range(len(table.header))), strict=True)
    stream = io.BytesIO()
    try:
        sheet.append([cell(name, "") for name in table.header])
        for row, row_kinds in zip(table.rows(), kinds, strict=False):
            sheet.append([cell(text, kind) if text else None for text, kind in zip(row, row_kinds, strict=True)])
        book.save(stream)
    except OSError:
        with suppress(OSError, AttributeError):  # Left open, openpyxl's temporary file would print a traceback.
            sheet._writer.close()
        raise
    returns = any("\r" in text for cells in (table.header, *table.columns) for text in cells)
    return _with_returns(stream) if returns else stream.getvalue()


def _escaped(text: str) -> str:
    """What XML cannot hold, in the workbook's own notation."""
    text = re.sub("[\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
    text = re.sub(_UNWRITABLE, lambda found: f"_x{ord(found[0]):04X}_", text)
    return text.replace("\r", _RETURN)


def _with_returns(book: io.BytesIO) -> bytes:
    """Only as `&#13;` does a carriage return reach every reader, and openpyxl cannot write that."""
    stream = io.BytesIO()
    with zipfile.ZipFile(book) as old, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(_RETURN.encode(), b"&#13;"))
    return stream.getvalue()


def write_table(table: Table, path: str | os.PathLike[str], *, excel: bool = False) -> None:
    """Write a workbook if the name ends in `.xlsx`, or else CSV, gzipped for `.gz`. For `excel`, see `csv_bytes`.

    A CSV file always gets the byte-order mark if Excel would garble it otherwise.
    """
    suffix = Path(path).suffix.lower()
    with _writing(path):  # openpyxl writes to the temporary folder
        data = to_xlsx(table) if suffix == ".xlsx" else to_csv(table, excel=excel)
    if suffix == ".gz":
        data = gzip.compress(data, compresslevel=6, mtime=0)
    elif suffix == ".csv" and not excel and not data.isascii():
        data = BOM_UTF8 + data
    write_atomically(path, data)


def is_written_whole(table: Table, data: bytes, separator: str = ",") -> bool:
    """Whether the file that the table was read from is plain UTF-8 CSV, with nothing in it but the table's cells."""

    def filled(rows: Iterable[Sequence[str]]) -> list[dict[int, str]]:
        return list(filter(None, ({at: unguarded(cell) for at, cell in enumerate(row) if cell} for row in rows)))

    try:
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator)
        return filled(rows) == filled(chain([table.header], table.rows()))
    except (UnicodeError, csv.Error):
        return False


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse now what `write_atomically` would refuse after the work."""
    with _writing(path):
        target = Path(os.path.realpath(path))
        if target.is_dir() or not (_is_device(path) or target.parent.is_dir()):
            raise OSError(0, "it is a folder" if target.is_dir() else "its folder does not exist")
        if target.is_file():
            target.open("ab").close()
        if not _is_device(path):
            TemporaryFile(dir=target.parent).close()


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """A failure or an interruption leaves an existing file as it was. A device or a pipe is written to directly."""
    with _writing(path):
        if _is_device(path):
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)


def _is_device(path: str | os.PathLike[str]) -> bool:
    return Path(path).exists() and not Path(path).is_file()


@contextmanager
def _writing(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "Make room on the disk" if error.errno == ENOSPC else "Name another file, or close it if it is open"
        raise InputError(f"Cannot write {os.fspath(path)}: {error.strerror}. {remedy}.") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                target.open("ab").close()  # renaming would get round a write protection
                shutil.copymode(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
