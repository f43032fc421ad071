"""Cells to numbers, with a decimal point or a decimal comma."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.wording import quoted
from taco_lib.numerics.arrays import Floats

MISSING = frozenset({"na", "n/a", "#n/a", "nan", "null", "none", "-", "?"})
DECIMAL_MARKS = ("point", "comma")
LARGEST_FEATURE = 1e150  # Squares must stay finite.
_WORDS = {"true": "1", "false": "0"} | dict.fromkeys(MISSING, "nan")
_POINT = re.compile(r"[-+]?([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?(e[-+]?\d+)?")
_COMMA = re.compile(r"[-+]?([1-9]\d{0,2}(\.\d{3})+|\d*)(,\d*)?(e[-+]?\d+)?")
_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}\.\d{3}\s*")


class UnclearMarkError(InputError):
    """A point or a comma could mark decimals or thousands, and no other cell shows which."""


def parse_numbers(
    cells: Sequence[str], blank: float, where: Callable[[int], str], decimal: str | None = None
) -> Floats:
    """One column. `NA` and the like are NaN, and `where(position)` names a cell in a message.

    `decimal` is "point" or "comma". Without it, the other cells must show whether `1,250` has decimals.

    >>> parse_numbers(["0,5", "1.200,5", "1,250", "", "NA"], 1.0, str).tolist()
    [0.5, 1200.5, 1.25, 1.0, nan]
    """
    pointed = None if decimal else _doubtful_point(cells)
    if decimal != "comma" and pointed is None:
        with suppress(ValueError):
            return np.array([float(cell) if cell else blank for cell in cells], dtype=np.float64)
    tidy = [re.sub(r"[\s']", "", unicodedata.normalize("NFKC", cell)).replace("−", "-").lower() for cell in cells]
    fits = [(bool(_POINT.fullmatch(cell)), bool(_COMMA.fullmatch(cell))) for cell in tidy]
    shows_point = decimal == "point" if decimal else (True, False) in fits
    shows_comma = decimal == "comma" if decimal else (False, True) in fits
    doubtful = next((at for at, cell in enumerate(tidy) if "," in cell and all(fits[at])), pointed)
    if doubtful is not None and not shows_point and not shows_comma:
        whole, _, rest = tidy[doubtful].replace(",", ".").partition(".")
        raise UnclearMarkError(
            f"{where(doubtful)} is {quoted(cells[doubtful])}, where the mark could be for decimals or thousands. "
            f"Write it as {whole}{rest} or as {whole}.{rest}0."
        )
    values = np.empty(len(cells))
    for position, (cell, (point, comma)) in enumerate(zip(tidy, fits, strict=True)):
        if comma and shows_comma and (not point or not shows_point or "," in cell):
            cell = cell.replace(".", "").replace(",", ".")
        elif point:
            cell = cell.replace(",", "")
        try:
            values[position] = float(_WORDS.get(cell, cell)) if cell else blank
        except ValueError:
            raise _unusable(where(position), cells[position]) from None
    return values


def _doubtful_point(cells: Sequence[str]) -> int | None:
    """The position of a `1.250` beside a `750`, if every point in the column could mark thousands."""
    if "." not in "".join(cells) or not all(_THOUSANDS.fullmatch(cell) for cell in cells if "." in cell):
        return None
    digits = {len(cell.strip()) for cell in cells if cell.strip().isdecimal()}
    padded = any(cell.strip().endswith("0") for cell in cells if "." in cell)
    if digits and max(digits) <= 3 and (padded or max(digits) > 1):
        return next(at for at, cell in enumerate(cells) if "." in cell)
    return None


def parse_feature(cells: Sequence[str], name: object, decimal: str | None = None) -> Floats:
    """A column by which rows are compared. A blank is NaN."""

    def where(row: int) -> str:
        return f"Row {row + 1:,} of the column {name!r}"

    values = parse_numbers(cells, np.nan, where, decimal)
    for row in np.flatnonzero(np.abs(values) > LARGEST_FEATURE).tolist():
        raise _unusable(where(row), cells[row])
    return values


def with_medians(values: Floats) -> Floats:
    """(rows, columns) with each NaN set to its column's median. A row that has no number at all stays NaN."""
    missing = np.isnan(values)
    return np.where(missing & ~missing.all(axis=1, keepdims=True), np.nanmedian(values, axis=0), values)


def _unusable(place: str, cell: str) -> InputError:
    return InputError(
        f"{place} holds {quoted(cell)}, which is not a usable number. Write it like 1234.5, or choose another column."
    )
