"""Headers of more than one row, as Qualtrics and SurveyMonkey write them."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from taco_lib.files.vocabulary import Profile, key

_QUALTRICS = {"startdate", "enddate", "responseid", "recordeddate", "ipaddress", "durationinseconds", "userlanguage"}
_PARTS = {"openendedresponse", "response", "otherpleasespecify"}


def header_height(rows: Sequence[Sequence[str]]) -> int:
    """How many of the rows, of which the first is a header, are not data."""
    for at, cells in enumerate(rows[1:3], 1):
        marked = sum("ImportId" in cell and cell.lstrip().startswith("{") for cell in cells)
        if marked and 2 * marked >= sum(bool(cell.strip()) for cell in cells):  # The user may have added columns.
            return at + 1
    if len(rows) < 3:
        return 1
    first, second = ([key(cell) for cell in cells] for cells in rows[:2])
    pairs = list(zip_longest(first, second, fillvalue=""))
    if any(under in _QUALTRICS and above in (under, "v1") for above, under in pairs) and rows[0] != rows[1]:
        return 2  # Qualtrics's workbook, or its older CSV
    if _are_questions(rows) or "openendedresponse" in second or (first[0] == "respondentid" and not second[0]):
        return 2
    # A question spans the columns of its parts, and a column of numbers has none.
    spans = any(under and not above for above, under in pairs[1:]) and sum(map(bool, first)) > 2 and bool(first[0])
    firsts = [cells[0] for cells in rows[2:]]
    return 1 + (spans and not second[0] and all(firsts) and Profile.of(firsts).figures == 1)


def _are_questions(rows: Sequence[Sequence[str]]) -> bool:
    """Whether Qualtrics's `Q1`, `Q2` and so on stand above their questions, its other columns having been deleted."""
    columns = zip_longest(*rows[:200], fillvalue="")
    asked = [(under.strip(), rest) for above, under, *rest in columns if re.fullmatch(r"Q(ID)?\d+([_.]\w+)*", above)]
    if not asked or not all(under and under not in rest for under, rest in asked):
        return False
    return any(
        (under.endswith("?") and sum(cell.endswith("?") for cell in rest) <= len(rest) / 20)
        or (Profile.of(rest).figures == 1 and Profile.of([under]).is_prose)
        for under, rest in asked
    )


def joined_header(rows: Sequence[Sequence[str]]) -> list[str]:
    """One name a column. Qualtrics's first row names each, and SurveyMonkey's second names the parts of a question."""
    if len(rows) < 2 or (all(cell.strip() for cell in rows[0][1:]) and len(rows[0]) >= len(rows[1])):
        return list(rows[0])
    names, question = [], ""
    for above, under in zip_longest(rows[0], rows[1], fillvalue=""):
        question = above.strip() or question
        part = "" if above.strip() and key(under) in _PARTS else under.strip()
        names.append(" - ".join(filter(None, [question, part])) if part else above)
    return names
