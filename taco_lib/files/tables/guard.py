"""The apostrophe that keeps a spreadsheet from computing a cell of a CSV file, and its removal."""

import re
from collections.abc import Iterable

# What a spreadsheet would compute: anything after `=`; after `+`, `-` or `@`, a call, a link, a cell or a sum.
_FORMULA = re.compile(
    r"\s*+(?:=\s*\S|[-+@]"
    r"(?:.*?[A-Za-z][\d.]{0,9}\(|[^|]*+\|.*!|\$?[A-Z]{1,3}\$?\d+\s*(?:$|[-+*/^&])|[\d.( ]++[+*/^&]))",
    re.DOTALL,
)
# What Excel would show as #NAME?, although it computes nothing: `- good value`, `@anna thanks`.
_FALSE_FORMULA = re.compile(r"\s*+[-+@](?![\d.]+[eE][-+]?\d+$).*?[^\W\d]", re.DOTALL)
_STARTS = frozenset("=+-@ \t\r\n'")


def guarded(cell: str, excel: bool) -> str:
    """A cell that looks guarded already gets one more, so that `unguarded` gives every cell back.

    >>> [guarded(cell, excel=False) for cell in ("=1+1", "'=1+1", "'tis", "@anna")]
    ["'=1+1", "''=1+1", "'tis", '@anna']
    """
    if cell[:1] not in _STARTS:
        return cell
    bare = cell.lstrip("'")
    return "'" + cell if _FORMULA.match(bare) or ((excel or bare != cell) and _FALSE_FORMULA.match(bare)) else cell


def all_guarded(cells: Iterable[str], excel: bool) -> list[str]:
    return [guarded(cell, excel) if cell and cell[0] in _STARTS else cell for cell in cells]


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and guarded(cell[1:], excel=True) == cell else cell


def are_guarded(cells: Iterable[str], excel: bool) -> bool:
    """Whether `guarded` could have written all of these. If not, their apostrophes are their author's."""
    marked = [cell for cell in cells if cell[:1] in _STARTS]
    return any(all(guarded(unguarded(cell), fully) == cell for cell in marked) for fully in {False, excel})
