"""A folder or ZIP archive of text files, whose subfolders name the labels, or a ZIP of tables with one header."""

import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath
from unicodedata import normalize

import chardet

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.choices import Choices
from taco_lib.files.decoding import decode
from taco_lib.files.messages import check_limit, reading, within
from taco_lib.files.source import File, is_text_file, member_names
from taco_lib.files.tables.table import Table

_SPLITS = {"train", "training", "test", "testing", "dev", "val", "valid", "validation"}
_UTF8 = 0x800  # the flag of a name in UTF-8
_TABLES = {".csv", ".tsv", ".json", ".jsonl"}
_ABOUT = re.compile(r"(^|/)(read ?me|licen[cs]e|citation|changelog)[^/]*$", re.IGNORECASE)


def read_archive(data: bytes, chosen: Choices, parse: Callable[[File, Choices], Table]) -> Table:
    with reading("a ZIP archive"), zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = sorted(member_names(archive))
        texts = list(filter(is_text_file, names))
        if all(map(_ABOUT.search, texts)) and (data_files := [name for name in names if not _ABOUT.search(name)]):
            names, texts = data_files, []  # What is said about tables is no text to label.
        if 2 * len(texts) > len(names) and any("/" in name or "." in name for name in texts):
            check_limit(len(texts), chosen.max_rows, "texts")
            notes: list[str] = []
            spelt = _true_names([archive.getinfo(name) for name in texts], notes)
            table = _of_texts(sorted(zip(spelt, map(archive.read, texts), strict=True)), chosen.encoding, notes)
            if others := sorted(set(names) - set(texts)):
                return replace(table, notes=(*table.notes, f"Left out what is not a text file: {listed(others)}."))
            return table
        suffixes = {PurePosixPath(name).suffix.lower() for name in names}
        if len(suffixes) == 1 and suffixes <= _TABLES:
            tables = {}
            for name in names:
                with within(quoted(name)):
                    tables[name] = parse(File(archive.read(name), name), chosen)
                check_limit(sum(map(len, tables.values())), chosen.max_rows, "rows")
            if len({tuple(table.header) for table in tables.values()}) == 1:
                return _stacked(tables)
    raise InputError(
        f"This is a folder or an archive of {listed(names) or 'nothing'}, which are neither text files (.txt) nor "
        "tables with the same columns. Choose one file, or save the data as CSV or XLSX."
    )


def _true_names(members: list[zipfile.ZipInfo], notes: list[str]) -> list[str]:
    """`zipfile` reads a name as code page 437 unless it is flagged. macOS writes UTF-8, and Windows its own page."""
    names = [member.filename for member in members]
    unflagged = [at for at, member in enumerate(members) if not member.flag_bits & _UTF8 and not names[at].isascii()]
    if unflagged:
        data = "\0".join(names[at] for at in unflagged).encode("cp437", "replace")
        for at, name in zip(
            unflagged, data.decode(_encoding_of_names(data, notes), "replace").split("\0"), strict=False
        ):
            names[at] = name
    return [normalize("NFC", name) for name in names]


def _encoding_of_names(data: bytes, notes: list[str]) -> str:
    if data.decode("utf-8", "ignore").encode() == data:
        return "utf-8"
    notes.append("Guessed the encoding of the names in the archive. If they look wrong, unpack it and give the folder.")
    accents = re.findall(r"[^\0-~]+", data.decode("cp850"))
    if all(len(run) < 3 and run.isalpha() for run in accents):
        return "cp850"  # Western European, which chardet cannot tell from a few letters
    return chardet.detect(data.replace(b"\0", b"\n"))["encoding"] or "cp850"


def _of_texts(files: list[tuple[str, bytes]], encoding: str | None, notes: list[str]) -> Table:
    paths = _below_the_top(
        [tuple(filter(None, name.replace("\\", "/").removeprefix("./").split("/"))) for name, _ in files]
    )
    texts = []
    for path, (_, data) in zip(paths, files, strict=True):
        text = data.decode("utf-8", "replace").removeprefix("\ufeff")
        if data and (encoding or "\ufffd" in text or "\0" in text):
            with within(quoted("/".join(path))):
                text = decode(data, encoding, notes)
        texts.append(text.rstrip("\r\n"))
    split = {path[0].lower() for path in paths if len(path) > 1} <= _SPLITS and any(len(path) > 2 for path in paths)
    labels = [path[split] if len(path) > 1 + split else "" for path in paths]
    notes.append(f"Read {counted(len(texts), 'text file')}. A subfolder's name is the label of the files in it.")
    return Table(["file", "text", "label"], [list(map("/".join, paths)), texts, labels], tuple(dict.fromkeys(notes)))


def _below_the_top(paths: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Without the folder that was packed, and any others that only wrap the subfolders."""
    least = 2
    while len({path[0] for path in paths}) == 1 and min(map(len, paths)) >= least:
        paths, least = [path[1:] for path in paths], 3
    return paths


def _stacked(tables: dict[str, Table]) -> Table:
    first, parts = next(iter(tables.values())), tables.values()
    width = range(len(first.header))
    columns = [[cell for part in parts for cell in part.columns[at]] for at in width]
    typed = {at for part in parts for at in part.kinds}
    kinds = {at: [kind for part in parts for kind in part.kinds.get(at) or [""] * len(part)] for at in typed}
    notes = dict.fromkeys(note for part in parts for note in part.notes)
    return replace(first, columns=columns, kinds=kinds, notes=(f"Read the rows of {listed(tables)}.", *notes))
