"""Typed values, as workbooks, Parquet and JSON hold them, to text."""

import datetime
import json
from typing import Any


def as_text(value: Any) -> str:
    """A missing value is blank, 1.0 is `1`, and a list of plain values is `a|b`."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode("utf-8", "replace").decode()  # JSON allows half a character
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return "|".join(map(as_text, value))
    if isinstance(value, list | dict):
        return as_text(json.dumps(value, ensure_ascii=False, default=str))
    return str(value)
