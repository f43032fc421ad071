"""Typed values, as workbooks, Parquet and JSON hold them, to text and back."""

import datetime
import json
import re
from contextlib import suppress
from decimal import Decimal
from math import isfinite
from sys import intern
from typing import Any

# The kinds of cell other than text. A formula is one whose value the workbook did not store.
NUMBER, DATE, BOOLEAN, ERROR, FORMULA = "ndbef"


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


def as_texts(values: list[Any]) -> list[str]:
    """`as_text` of each, sooner."""
    if set(map(type, values)) == {int}:
        return list(map(str, values))
    return [value if type(value) is str and value.isascii() else as_text(value) for value in values]


def kinds_of(values: list[Any]) -> list[str]:
    """`kind_of` each, or nothing if all are texts."""
    examples = dict(zip(map(type, values), values, strict=True))
    kinds = {each: kind_of(value) for each, value in examples.items()}
    return [kinds[type(value)] for value in values] if any(kinds.values()) else []


def kind_of(value: Any, number_format: str = "") -> str:
    """What a workbook needs beside the text to hold the value again: a letter, and then any number format."""
    if isinstance(value, bool):
        return BOOLEAN
    if isinstance(value, int | float | Decimal):
        return intern(NUMBER + number_format)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return intern(DATE + number_format)
    return ""


def typed(text: str, kind: str) -> Any:
    """The value behind `as_text`, or None if the text is not of its kind or Excel could not hold it exactly."""
    with suppress(ValueError, ArithmeticError):
        if kind == BOOLEAN:
            return {"true": True, "false": False}.get(text.lower())
        if kind[:1] == NUMBER and re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", text, re.ASCII):
            number, digits = float(text), Decimal(text)
            exact = len(digits.as_tuple().digits) <= 15 or (as_text(number) == text and not text.lstrip("-").isdigit())
            return number if exact and isfinite(number) else None
        if kind[:1] == DATE:
            return _moment(text)
    return None


def _moment(text: str) -> Any:
    """Excel has no time zones, nothing before 1900 and nothing finer than a millisecond."""
    if span := re.fullmatch(r"(?:(-?\d+) days?, )?(\d+):(\d\d):(\d\d(?:\.\d{3}000)?)", text):
        days, hours, minutes, seconds = (float(part or 0) for part in span.groups())
        return datetime.timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds)
    if re.fullmatch(r"(19|[2-9]\d)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d{3}000)?)?", text):
        return datetime.datetime.fromisoformat(text) if " " in text else datetime.date.fromisoformat(text)
    return None
