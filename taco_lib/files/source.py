"""A file's bytes, from a path or from memory, unpacked within the size limit."""

from __future__ import annotations

import io
import os
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_FILE_BYTES, MAX_VERTICES
from taco_lib.files.messages import check_limit, reading

_COMPRESSIONS = {rb"\x1f\x8b": "gzip", rb"BZh\d1AY&SY": "bz2", rb"\xfd7zXZ\x00": "lzma"}
_ZIP = b"PK\x03\x04"
_WORKBOOK = re.compile(rb"xl/workbook\d*\.xml")  # in the list of members, which follows the last one
_HIDDEN = re.compile(r"/(\.[^./]|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password",
    b"%PDF-": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a Rich Text document",
    b"SQLite format": "a database",
    b"\x80\x04\x95": "a Python pickle",
    b"\x80\x05\x95": "a Python pickle",
    b"\x89HDF": "an HDF5 store",
    b"MATLAB 5": "a MATLAB workspace",
    b"MATLAB 7": "a MATLAB workspace",
    b"<stata_dta>": "a Stata data set",
    b"r\x02\x01\x00": "a Stata data set",
    b"$FL2": "an SPSS data set",
}


@dataclass(frozen=True)
class File:
    """Content in memory. The name is only a hint of the format: it is never opened."""

    data: bytes
    name: str = ""

    @property
    def suffix(self) -> str:
        return PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", self.name.lower())).suffix

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(_ZIP) and _WORKBOOK.search(self.data, self.data.rfind(_ZIP)) is not None

    @property
    def is_arrays(self) -> bool:
        """Whether NumPy or SciPy saved it."""
        packed = self.data.startswith(_ZIP) and self.data[30 : 30 + sum(self.data[26:27])].endswith(b".npy")
        return packed or self.data.startswith(b"\x93NUMPY")

    @property
    def is_archive(self) -> bool:
        return self.data.startswith(_ZIP) and not self.is_workbook and not self.is_arrays

    @property
    def columnar(self) -> str | None:
        """The name of its format, if Arrow reads it."""
        orc = self.data.startswith(b"ORC") and self.data[-4:-1] == b"ORC"
        return "Parquet" if self.is_parquet else "Feather" if self.data[:8] == b"ARROW1\0\0" else "ORC" if orc else None

    @property
    def is_text(self) -> bool:
        return not (self.data.startswith(_ZIP) or self.is_arrays or self.columnar)

    @property
    def is_parquet(self) -> bool:
        return self.data.startswith(b"PAR1\x15") or (self.data.startswith(b"PAR1") and self.data.endswith(b"PAR1"))


Source: TypeAlias = File | bytes | str | os.PathLike[str]


def load(source: Source) -> File:
    """The unpacked content. A `str` is the path of a file or a folder; pass pasted text as bytes."""
    file = source if isinstance(source, File) else File(source) if isinstance(source, bytes) else _from_disk(source)
    _check_size(len(file.data))
    for magic, module in _COMPRESSIONS.items():
        if re.match(magic, file.data):
            with reading(f"a {module} archive"), import_module(module).open(io.BytesIO(file.data)) as stream:
                file = File(_bounded(stream), file.name)
            break
    if file.data.startswith(_ZIP):
        file = _from_zip(file)
    for magic, kind in _UNREADABLE.items():
        if file.data.startswith(magic):
            raise InputError(f"The file is {kind}, which cannot be read. Save the data as CSV or XLSX.")
    if not file.data:
        raise InputError("The file is empty. Save or export it again.")
    return file


def _from_disk(path: str | os.PathLike[str]) -> File:
    try:
        if os.fspath(path) and Path(path).is_dir():
            return _from_folder(Path(path))
        with Path(path).open("rb") as stream:
            _check_size(os.fstat(stream.fileno()).st_size)
            return File(_bounded(stream), Path(path).name)
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {os.fspath(path)[:300]}: {cause}. Check the file's name and folder.") from None


def packed(files: Iterable[File], name: str) -> File:
    """The files of a folder as one archive, which is how a folder is kept and read."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for count, file in enumerate(files, 1):
            archive.writestr(zipfile.ZipInfo(file.name.encode("utf-8", "replace").decode()), file.data)
            check_limit(count, MAX_VERTICES, "files")
            _check_size(stream.tell())
    return File(stream.getvalue(), name)


def is_text_file(name: str) -> bool:
    """Corpora of mail and news name their files by number."""
    suffix = os.path.splitext(name)[1].lower()  # noqa: PTH122, a path object for each of many names is slow
    return suffix in ("", ".txt", ".text", ".md", ".eml") or suffix[1:].isdecimal()


def member_names(archive: zipfile.ZipFile) -> list[str]:
    return [name for name in archive.namelist() if not name.endswith("/") and not _is_hidden(name)]


def _is_hidden(name: str) -> bool:
    return _HIDDEN.search(f"/{name}") is not None


def _from_folder(folder: Path) -> File:
    """Its text files. The others are only named."""
    found = islice((path for path in folder.rglob("*") if path.is_file()), 2 * MAX_VERTICES)
    paths = {name: path for path in found if not _is_hidden(name := f"top/{path.relative_to(folder).as_posix()}")}
    texts = set(filter(is_text_file, paths))
    if 2 * len(texts) <= len(paths):
        raise InputError(f"Cannot read {folder}: it is a folder, but not one of text files (.txt). Name a file in it.")
    _check_size(sum(paths[name].stat().st_size for name in texts))
    return packed((File(paths[name].read_bytes() if name in texts else b"", name) for name in paths), folder.name)


def _from_zip(file: File) -> File:
    """The one file in an archive, or else all of it. `zipfile` never unpacks more than the stated sizes."""
    with reading("an XLSX workbook or ZIP archive"), zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        _check_size(sum(member.file_size for member in archive.infolist()))
        names = member_names(archive)
        if "mimetype" in names or ("[Content_Types].xml" in names and not file.is_workbook):
            raise InputError("The file is an office document, but not an XLSX workbook. Save the data as CSV or XLSX.")
        if len(names) != 1 or not file.is_archive:
            return file
        with archive.open(names[0]) as stream:
            inner = File(_bounded(stream), names[0])
    if inner.data.startswith(_ZIP):
        raise InputError("The archive holds a workbook or another archive. Unpack it first.")
    return inner


def _bounded(stream: IO[bytes]) -> bytes:
    pieces, size = [], 0
    while piece := stream.read(1 << 23):
        size += len(piece)
        _check_size(size)
        pieces.append(piece)
    return b"".join(pieces)


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than {MAX_FILE_BYTES / 1e6:g} MB, or unpacks to more, and that is the limit. "
            "Split it, or keep only the columns that you need."
        )
