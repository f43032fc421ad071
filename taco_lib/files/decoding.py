"""Bytes to text, in the encoding that the user, the file or else chardet gives."""

import re

import chardet

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_FILE_BYTES, MAX_LINES
from taco_lib.files.messages import Question, check_count

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows Western European",
    "cp1250": "Windows Central European",
    "cp1254": "Windows Turkish",
    "cp1257": "Windows Baltic",
    "mac-roman": "Mac Western European",
    "cp1251": "Windows Cyrillic",
    "cp1253": "Windows Greek",
    "cp1255": "Windows Hebrew",
    "cp1256": "Windows Arabic",
    "cp874": "Windows Thai",
    "cp932": "Windows Japanese",
    "gb18030": "Windows Simplified Chinese",
    "cp950": "Windows Traditional Chinese",
    "cp949": "Windows Korean",
}
# chardet judges by the first 16 kB that it is given, so lines of plain ASCII must not fill them.
_PLAIN_LINES = re.compile(rb"\n[\t\n\r -~]*(?=\n)")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)""", re.IGNORECASE)


def decode(data: bytes, encoding: str | None, notes: list[str], errors: str = "strict") -> str:
    """The text, without a byte-order mark or the code fence that a copy from a chat brings along."""
    used = encoding or _guess(data)
    if not encoding and not used.startswith("utf") and (declared := _DECLARED.match(data)):
        used = encoding = declared[1].decode()  # Pasted XML is UTF-8, whatever it declares.
    try:
        text = data.decode(used, errors)
    except (LookupError, ValueError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        problem = f"Line {line:,} cannot be read as {used!r}. The file is binary, damaged or in another encoding."
        raise Question(problem, "encoding", ENCODINGS) from None
    head = text[:20_000]
    if len(re.findall("[\x00-\x08\x0e-\x1a]", head)) > 2 + len(head) / 20:
        raise InputError("The file holds binary data, not text. Save the data as CSV or XLSX.")
    plain = used.startswith("utf-8") or (text.isascii() and len(text) == len(data))
    if not encoding and not plain:
        name = f"{ENCODINGS[used]} ({used})" if used in ENCODINGS else used
        notes.append(f"Read as {name}, which is a guess. If letters look wrong, set the encoding.")
    for end in "\n\r":
        check_count(text, end, MAX_LINES, "lines")
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if (fence := re.match(r"\s*```\w*(?=[\r\n])", text)) and text.rstrip().endswith("```"):
        return text[fence.end() :].rstrip()[:-3].lstrip("\r\n")
    return text


def with_line_feeds(text: str) -> str:
    """With no other end of a line."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _guess(data: bytes) -> str:
    found = chardet.detect(
        data[:200] + _PLAIN_LINES.sub(b"", data[200:]),  # in fewer bytes, one control character would look binary
        max_bytes=MAX_FILE_BYTES,
        encoding_era=chardet.EncodingEra.MODERN_WEB,  # with the DOS and Mac pages, it misreads more of Windows's
        prefer_superset=True,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"  # None is also its answer to a header such as `BMI`, which starts like a bitmap
