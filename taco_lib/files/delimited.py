"""Delimited text to records, by Python's `csv`. Quoting that breaks the rules is asked about, and never repaired."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from taco_lib.core.limits import MAX_CELLS, MAX_FILE_BYTES
from taco_lib.core.wording import counted, quoted
from taco_lib.files.messages import Question, check_count
from taco_lib.files.vocabulary import ID, is_number, likeness

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " ", "none": ""}
QUOTES = {"double": '"', "single": "'", "backslash": '\\"', "none": ""}
SAMPLE_ROWS = 200  # by which a file's form is told
_NO_SEPARATOR = "\ud800"  # half a character, which no decoded text holds

csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))


def records(text: str, separator: str, quote: str | None, notes: list[str]) -> Iterator[Record]:
    """Each row of the text, blank ones included. With the separator "", a row is one cell."""
    check_count(text, separator or _NO_SEPARATOR, MAX_CELLS, "cells")
    mark = _quote(text, separator, quote, notes)
    if separator and mark == '"' and _is_rs(text, separator):
        notes.append("The header is one name short, as R writes it, so the first column names the rows.")
        text = re.sub(r"(?=[^\r\n])", lambda _: f'""{separator}', text, count=1)
    reader = _reader(text, separator, mark, strict=True)
    return _numbered(reader, text, notes) if mark and mark[-1] in text else enumerate(reader, 1)


def _numbered(reader: Any, text: str, notes: list[str]) -> Iterator[Record]:
    """Quotation marks may be broken, or may make one row of several lines."""
    line, spanning = 1, []
    try:
        for cells in reader:
            yield line, cells
            if reader.line_num > line:
                spanning.append(line)
                line = reader.line_num
            line += 1
    except csv.Error:
        raise Question(
            f"In the row on line {line:,}, a quotation mark opens a cell but does not close it. Correct that row, "
            "unless the file quotes in another way, or its quotation marks are ordinary text.",
            "quote",
            ["backslash", "none"] if '\\"' in text else ["none"],
        ) from None
    if spanning:
        notes.append(f"{counted(len(spanning), 'row')} with line breaks within quotes, first on line {spanning[0]:,}.")


def sample(text: str, separator: str, quote: str = '"') -> list[list[str]]:
    """The first rows that are not blank, as they would be cut."""
    end = text.find("\n", 100_000)
    rows = _reader(text[:end] if end > 0 else text, separator, quote, strict=False)
    return list(islice((cells for cells in rows if "".join(cells).strip()), SAMPLE_ROWS))


def is_padded(text: str, separator: str) -> bool:
    """Whether a space follows nearly every separator, as in a table that was typed, or stands before a quoted cell."""
    if separator in " \t":
        return separator == " "
    mark, bare = re.escape(separator), re.sub(r'"[^"]*"(?:"[^"]*")*', '"', text[:10_000])
    following = re.findall(rf"{mark}([^\r\n])", bare)
    return following.count(" ") > 0.9 * len(following) or bool(re.search(rf'{mark} +"(?![^{mark}\r\n])', bare))


def _reader(text: str, separator: str, quote: str, strict: bool) -> Any:
    """Programs that quote with apostrophes often escape one with a backslash."""
    data = io.BytesIO(text.encode("utf-8", "surrogatepass"))  # A StringIO takes four bytes a character.
    return csv.reader(
        io.TextIOWrapper(data, "utf-8", "surrogatepass", newline=""),
        delimiter=separator or _NO_SEPARATOR,
        quotechar=quote[-1:] or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        escapechar="\\" if quote in ('\\"', "'") and "\\" + quote[-1] in text and separator != "\\" else None,
        skipinitialspace=is_padded(text, separator),
        strict=strict,
    )


def _quote(text: str, separator: str, stated: str | None, notes: list[str]) -> str:
    if stated is not None:
        quote = QUOTES.get(stated.lower(), stated)
        if quote not in QUOTES.values() and (not re.fullmatch(r"[^\w\s]", quote) or quote == separator):
            raise Question(f"{quoted(stated)} cannot be a quotation mark.", "quote", QUOTES)
        return quote
    if separator not in "'" and _is_single_quoted(text[:50_000], separator):
        notes.append("Took ' for the quotation mark. If it is not, set `quote` to 'double'.")
        return "'"
    if separator in ("\t", "") and '"' in text and _is_unquoted(text, separator):
        notes.append("The file does not quote its cells, so its quotation marks were kept as text.")
        return ""
    return '"'


def _is_rs(text: str, separator: str) -> bool:
    """R's `write.table` gives no heading to the rows' names, which it quotes or numbers."""
    names, *rows = sample(text, separator) or [[]]
    if set(map(len, rows[:-1] or rows)) != {len(names) + 1} or len(names) < 2 or not any(cells[-1] for cells in rows):
        return False
    numbered = len(rows) > 1 and all(cells[0].isdecimal() and not is_number(cells[1]) for cells in rows[:-1])
    return bool(re.match(r'".*"\r?\n"', text)) or (numbered and not likeness(names[0], ID))


def _is_single_quoted(head: str, separator: str) -> bool:
    """Whether apostrophes enclose the whole first row, or are what makes the rows even."""
    mark = re.escape(separator)
    if re.match(rf"(?:'[^'\n]*'{mark} ?)+'[^'\n]*'\r?\n", head):
        return True
    if f"'{separator}" not in head and f"{separator}'" not in head:
        return False
    whole = head[: head.rfind("\n") + 1]
    single, double = (set(map(len, sample(whole, separator, quote))) for quote in "'\"")
    return len(single) == 1 < len(double) and min(single) > 1


def _is_unquoted(text: str, separator: str) -> bool:
    """Tab-separated text, and one text a line, are often written with no quoting at all. Then each line is a row."""
    try:
        rows = sum(map(bool, _reader(text, separator, '"', strict=True)))
    except csv.Error:
        rows = 0
    if not separator:
        return not rows
    lines = list(filter(None, re.split("[\r\n]", text)))
    if len({line.count("\t") for line in lines}) > 1:
        return False
    if 0 < rows < len(lines):
        problem = "Quotation marks join lines that could also be rows of their own. Do they enclose cells?"
        raise Question(problem, "quote", ["double", "none"])
    return not rows and not re.fullmatch(r'"[^"]*"(\t"[^"]*")+', lines[0])
