"""Where a table starts: below any title, with or without a header."""

from collections.abc import Callable, Sequence

from taco_lib.core.wording import listed
from taco_lib.files.delimited import SAMPLE_ROWS, Record
from taco_lib.files.header import Rows
from taco_lib.files.messages import Question
from taco_lib.files.vocabulary import is_number, known_names, word_count

TITLE_ROWS = 20


def find_header(
    records: Sequence[Record], stated: bool | None, test: Callable[[Rows], bool | None], titles: bool = True
) -> int | None:
    """The position of the header among the first records, or None. With `titles`, other rows may stand above it.

    Below a title, it needs two of these signs: each usual name, narrower rows above, and a gap or a caption above.
    """
    if stated is False:
        return None
    rows = [cells[:100] for _, cells in records[:SAMPLE_ROWS]]
    widths = [0 if cells[0].startswith("#") else _width(cells) for cells in rows[:TITLE_ROWS]]
    places = [0]
    for at in range(1, min(len(rows) - 1, TITLE_ROWS) if titles else 0):
        narrower = max(widths[:at]) < widths[at]
        caption = at == len(rows[0]) == 1 and word_count(rows[0][0]) < 4
        apart = caption or _is_set_off(records, at) or not any(widths[:at])
        if (narrower or at <= 5) and known_names(rows[at]) + narrower + apart >= 2:
            places.append(at)
    answers = {at: test(rows[at:]) for at in places if at or not rows[0][0].startswith("# ")}
    found = [at for at in answers if answers[at] or (answers[at] is None and not at and _is_set_off(records, 1))]
    unclear = [at for at in answers if answers[at] is None and len(rows) > 1]
    if found or stated:
        return max(found or unclear or [0], key=lambda at: (known_names(rows[at]), widths[at]))
    if unclear:
        row = listed(filter(str.strip, rows[unclear[-1]]))
        raise Question(f"Is the first row ({row}) a header?", "header", ["yes", "no"])
    return None


def without_title(records: list[Record], test: Callable[[Rows], bool], notes: list[str]) -> list[Record]:
    """For edges, a matrix or vertices, which may have a title and no header. A title's words do not come again.

    Its rows are phrases that stand alone, or an empty line sets them off from a header or from rows of another shape.
    """
    rows = [[cell.strip() for cell in cells[:100]] for _, cells in records[:SAMPLE_ROWS]]
    shapes = [(_width(cells), list(map(is_number, cells[:2]))) for cells in rows]
    lone = lone_rows(rows)
    gap = next((at for at in range(1, min(len(rows) - 1, 6)) if _is_set_off(records, at)), 0)
    unlike = gap > lone and known_names(rows[gap - 1]) < 2 and (shapes[gap - 1] not in shapes[gap:] or test(rows[gap:]))
    end = gap if unlike else lone
    names = {cell for cells in rows[:end] for cell in cells[:2] if cell}
    titled = end > lone or " " in "".join(names) or (end == gap and not any(map(is_number, names)))
    recurs = names.intersection(cell for cells in rows[end:] for cell in cells)
    return below(records, end if titled and not recurs else 0, notes)


def lone_rows(rows: Rows) -> int:
    """How many rows of one cell stand above a wider one."""
    return next((at for at, cells in enumerate(rows[:TITLE_ROWS]) if _width(cells) > 1), 0)


def below(records: list[Record], title: int | None, notes: list[str]) -> list[Record]:
    """The records without so many at the top."""
    if title:
        lines = (" ".join(cells).strip() for _, cells in records[:title])
        notes.append(f"Left out the title above the table: {listed(lines)}.")
    return records[title:]


def _width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_set_off(records: Sequence[Record], at: int) -> bool:
    line, cells = records[at - 1]
    return at < len(records) and records[at][0] > line + 1 + "".join(cells).count("\n")
