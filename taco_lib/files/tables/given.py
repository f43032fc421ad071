"""The given labels of a table, from one column or several."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.cells import FORMULA
from taco_lib.files.labels import (
    LabelStyle,
    blank_question,
    classes_of,
    clean_labels,
    is_missing,
    label_key,
    plain_labels,
    value_key,
)
from taco_lib.files.tables.results import COPY, corrections, taken_for_blank
from taco_lib.files.tables.table import Table
from taco_lib.files.vocabulary import key

_TICKED = {"1", "1.0", "true", "yes", "y", "x", "✓", "✔"}
_UNTICKED = {"", "0", "0.0", "false", "no", "n"}


class Given(NamedTuple):
    """Each row's label, the style in which they were read, and the rows whose label stood among a run's results."""

    labels: list[Any]
    style: LabelStyle
    corrected: frozenset[int] = frozenset()


def given_labels(table: Table, names: Sequence[str], style: LabelStyle, notes: list[str]) -> list[Any]:
    """Each row's label, from these columns and from what the user has corrected among an earlier run's results."""
    return read_labels(table, names, style, notes).labels


def read_labels(table: Table, names: Sequence[str], style: LabelStyle, notes: list[str]) -> Given:
    columns = _columns(table, names, notes)
    cells = [cell for column in columns for cell in column]
    if table.results and (style.blank is None or (not style.blank and COPY not in table.results)):
        style = replace(style, blank=_blank_in_run(table, columns, notes))
    style = style.settled(cells, notes)
    cells = plain_labels(cells, style) or [""] * len(table)
    if len(names) > 1:
        cells = [_joined(cells[row :: len(table)], row, style) for row in range(len(table))]
    corrected = {}
    if table.results and set(names) <= table.own.keys():
        corrected = corrections(cells, table.results, list(names) == [table.copied_column], notes)
        for row, label in zip(corrected, plain_labels([*corrected.values()], replace(style, blank=())), strict=True):
            cells[row] = label
        if not style.multilabel and any("|" in label for label in corrected.values()):
            notes.append(
                "Some of the labels that you corrected may hold several. To read them apart, set `multilabel`."
            )
    labels, about = clean_labels(cells, multilabel=style.multilabel)
    notes += about
    return Given(labels, style, frozenset(corrected))


def _blank_in_run(table: Table, columns: list[list[str]], notes: list[str]) -> tuple[str, ...]:
    """What meant no label to the run that wrote the results. Where corrections are kept, it may be one of them."""
    found = tuple({cell: None for cells in columns for cell in taken_for_blank(cells, table.results)})
    if COPY in table.results and (doubtful := [cell for cell in found if not is_missing(cell)]):
        raise blank_question(doubtful[0])
    notes += [f"Took {listed(found)} to mean no label, as the run that wrote the results did."] * bool(found)
    return found


def true_labels(cells: Sequence[str], given: Given) -> dict[int, Any]:
    """Row to label, with each given class in the spelling that it has there."""
    classes, style = classes_of(given.labels), given.style
    known = {value_key(name): name for name in classes}
    gaps = [cell for cell in set(cells) if is_missing(cell) and value_key(cell) not in known]
    style = replace(style, blank=(*(style.blank or ()), *gaps)).settled(cells, [])
    labels, _ = clean_labels(plain_labels(cells, style), multilabel=style.multilabel)
    spelt = {name: name if name in classes else known.get(value_key(name), name) for name in classes_of(labels)}
    return {
        row: tuple(map(spelt.get, label)) if style.multilabel else spelt[label]
        for row, label in enumerate(labels)
        if label
    }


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
