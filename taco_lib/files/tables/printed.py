"""Tables without a separator: Markdown's and fastText's are read, and those made only for the eye are refused."""

import re
from collections.abc import Iterator

from taco_lib.core.errors import InputError
from taco_lib.files.delimited import Record
from taco_lib.files.vocabulary import known_names

_RULE = re.compile(r"\s*+[^\n]*\|[^\n]*\n *\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\r?\n")
_FASTTEXT = re.compile(r"(?<!\S)__label__(\S+)[ \t]*")


def printed_records(text: str, notes: list[str]) -> Iterator[Record] | None:
    """The rows, a header first, or None if the text is in none of these forms."""
    head = text[:20_000]
    if _RULE.match(head):
        notes.append("Read as a Markdown table.")
        return _markdown(text)
    if any(line.startswith("__label__") for line in head.splitlines()[:50]):
        notes.append("Read as fastText's lines.")
        return _fasttext(text)
    return None


def refuse_aligned(text: str) -> None:
    """A data frame as it is printed would pass for one text a line."""
    lines = text[:20_000].strip("\r\n").splitlines()[:-1][:20]
    even = len(lines) > 1 and len(set(map(len, lines))) == 1
    if even and "  " in lines[0] and known_names(lines[0].split()) > 1:
        raise InputError(
            "The columns are only lined up with spaces, so that their cells cannot be told apart. Save the data as "
            "CSV or XLSX, or set `separator` to 'none' to read one text a line."
        )


def _markdown(text: str) -> Iterator[Record]:
    lines = ((number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    for position, (number, line) in enumerate(lines):
        if position != 1:
            cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line))
            yield number, [cell.strip().replace("\\|", "|") for cell in cells]


def _fasttext(text: str) -> Iterator[Record]:
    yield 0, ["text", "label"]
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield number, [_FASTTEXT.sub("", line).strip(), "|".join(_FASTTEXT.findall(line))]
