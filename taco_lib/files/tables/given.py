"""The given labels of a table, from one column or several."""

from collections.abc import Sequence
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.cells import FORMULA
from taco_lib.files.labels import LabelStyle, clean_labels, label_key, plain_labels
from taco_lib.files.tables.results import corrected
from taco_lib.files.tables.table import Table
from taco_lib.files.vocabulary import key

_TICKED = {"1", "1.0", "true", "yes", "y", "x", "✓", "✔"}
_UNTICKED = {"", "0", "0.0", "false", "no", "n"}


def given_labels(table: Table, names: Sequence[str], style: LabelStyle, notes: list[str]) -> list[Any]:
    """Each row's label, from these columns and from what the user has corrected among an earlier run's results."""
    cells = plain_labels([cell for cells in _columns(table, names, notes) for cell in cells], style, notes)
    if len(names) != 1:
        cells = [_joined(cells[row :: len(table)], row, style) for row in range(len(table))]
    at = table.runs[-1].get("predicted_label") if table.runs else None
    if at is not None and (written := table.names[at]) not in names:
        before, cells = cells, corrected(cells, table.results, written, notes, alone=not names)
        if not style.multilabel and any("|" in new for new, old in zip(cells, before, strict=True) if new != old):
            notes.append(f"Some rows of {quoted(written)} hold several labels. To read them apart, set `multilabel`.")
    labels, about = clean_labels(cells, multilabel=style.multilabel)
    notes += about
    return labels


def true_labels(cells: Sequence[str], classes: Sequence[str], style: LabelStyle) -> dict[int, Any]:
    """Row to label, with each of the given `classes` in its own spelling."""
    given = {label_key(name).removesuffix(".0"): name for name in classes}  # pandas writes 2 beside blanks as `2.0`

    def spelt(name: str) -> str:
        return name if name in classes else given.get(label_key(name).removesuffix(".0"), name)

    labels, _ = clean_labels(plain_labels(cells, style, []), multilabel=style.multilabel)
    respelt = {each: tuple(map(spelt, each)) if style.multilabel else spelt(each) for each in set(labels) if each}
    return {row: respelt[label] for row, label in enumerate(labels) if label}


def _joined(cells: list[str], row: int, style: LabelStyle) -> str:
    labels = list({label_key(cell): cell for cell in cells if cell.strip()}.values())
    if len(labels) > 1 and not style.multilabel:
        raise InputError(
            f"Row {row + 1:,} has the labels {listed(labels)}. To allow several, set `multilabel`, or else choose one "
            "column of labels."
        )
    return "|".join(labels)


def _columns(table: Table, names: Sequence[str], notes: list[str]) -> list[list[str]]:
    """The cells of each. Of several columns of ticks, each gives its name. A rejected label is blank."""
    columns = [table.column(name) for name in names]
    for name in names:
        if FORMULA in table.kinds.get(table.names.index(name), ()):
            raise InputError(
                f"The labels in {quoted(name)} are formulas without a stored value. Open the workbook in a "
                "spreadsheet and save it, which stores them."
            )
    if len(names) > 1 and all(map(are_ticks, columns)):
        notes.append("Took each column's name for the label of the rows that are ticked in it.")
        return [[name * (label_key(cell) in _TICKED) for cell in table.column(name)] for name in names]
    if rows := rejected_rows(table, names):
        notes.append(f"Left out the labels of {counted(len(rows), 'row')} whose answer is 'reject' or 'ignore'.")
        return [["" if row in rows else cell for row, cell in enumerate(cells)] for cells in columns]
    return columns


def are_ticks(cells: Sequence[str]) -> bool:
    return all(len(cell) < 10 and label_key(cell) in _TICKED | _UNTICKED for cell in set(cells))


def has_verdicts(table: Table) -> bool:
    """Whether the column `answer` is Prodigy's: the verdict on a row's `label`, or on the options in `accept`."""
    answers = set(map(key, set(table.column("answer")))) - {""} if "answer" in table.names else set()
    return bool(answers) and answers <= {"accept", "reject", "ignore"}


def rejected_rows(table: Table, names: Sequence[str]) -> set[int]:
    if not {"label", "accept"} & set(names) or not has_verdicts(table):
        return set()
    return {row for row, answer in enumerate(table.column("answer")) if key(answer) in ("reject", "ignore")}
