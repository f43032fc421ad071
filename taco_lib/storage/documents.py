"""The product's own JSON files: their version, and msgspec's check of their fields, put in plain words."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_PROJECT_BYTES

Shape = TypeVar("Shape")
Number = Annotated[float, msgspec.Meta(ge=-1e100, le=1e100)]

# Applied in this order to msgspec's message.
_PLAIN_WORDS = {
    r"Object missing required field `(.*)`": r'has no "\1"',
    r"(?s)Object contains unknown field `(.{0,40}).*`": r"has the unknown key '\1'",
    r"Expected `array` of length <= (\d+)": r"must have at most \1 entries",
    r"Expected `array` of length (\d+) to (\d+), got": r"must have \1 or \2 entries, not",
    r"^Expected": "must be",
    r", got": ", not",
    r" \| null": "",
    r" \| ": "` or `",
    r"`str`": "text in quotation marks",
    r"`int`": "a whole number",
    r"`float`": "a number",
    r"`bool`": "true or false",
    r"`array`": "a list in [ ]",
    r"`object`": "an object in { }",
    r"`null`": "null",
    r"<=": "of at most",
    r">=": "of at least",
}


def read_document(data: bytes, kind: str, format_name: str, version: int) -> dict[str, Any]:
    """The top-level object of a file of this kind, if its version is one that can be read."""
    if len(data) > MAX_PROJECT_BYTES:
        raise InputError(
            f"The {kind} file is over {MAX_PROJECT_BYTES // 10**6} MB, which is the limit. Save a smaller one."
        )
    try:
        document = _parsed(data)
    except json.JSONDecodeError as error:
        raise InputError(
            f"The {kind} file is damaged at line {error.lineno}, column {error.colno}: {error.msg.lower()}. "
            "Mend it there, or open another copy."
        ) from None
    except (ValueError, RecursionError):
        raise InputError(f"This is not a {kind} file: it cannot be read as JSON. Open another file.") from None
    if not isinstance(document, dict) or "version" not in document:
        raise InputError(f'This is not a {kind} file: it has no "version". Open a file that TACO Lab saved.')
    found = checked(document["version"], int, f'The {kind}\'s "version"')
    if document.get("format", format_name) != format_name or found < 1:
        raise InputError(f'This is not a {kind} file: its "format" or "version" says otherwise. Open another file.')
    if found > version:
        raise InputError(
            f"This {kind} has version {found}, from a newer TACO Lab; this one reads up to version {version}. "
            "Upgrade TACO Lab to open it."
        )
    return document


def checked(document: Any, shape: type[Shape], owner: str) -> Shape:
    """The document as this shape, or an error that names the field, such as "vertices[2].x"."""
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$")
    for pattern, words in _PLAIN_WORDS.items():
        fault = re.sub(pattern, words, fault)
    subject = f'{owner}\'s "{path.strip(".`")}"' if path else owner
    raise InputError(f"{subject} {fault}. Correct it in the file.")


def _parsed(data: bytes) -> Any:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        from taco_lib.files.decoding import decode  # Late, so that the first picture does not wait for the readers.

        text = decode(data, None, [])
    document = json.loads(text)
    if re.search(r"\\u[dD][89a-fA-F]", text):  # JSON can spell half a surrogate pair; UTF-8 cannot.
        return json.loads(json.dumps(document, ensure_ascii=False).encode(errors="replace"))
    return document
