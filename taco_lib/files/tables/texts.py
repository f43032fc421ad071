"""A table read as texts with a few labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.errors import InputError
from taco_lib.core.numbers import DECIMAL_MARKS, UnclearMarkError, parse_feature, with_medians
from taco_lib.core.wording import counted, listed, quoted
from taco_lib.files.labels import LabelStyle, classes_of
from taco_lib.files.messages import Question
from taco_lib.files.tables.columns import guess_label_columns, guess_text_columns, guess_truth_column
from taco_lib.files.tables.given import Given, read_labels, true_labels
from taco_lib.files.tables.table import Table, find, find_optional
from taco_lib.numerics.arrays import Floats


@dataclass(frozen=True, eq=False)
class LoadedTexts:
    """`labels` has one entry a row: a class, None, or with `multilabel` a tuple of classes.

    `numbers` is (rows, numeric columns), or None if none were chosen. It is NaN only in rows that have no number.
    `notes` includes the table's own. Of several columns of labels, `label_column` is the first. With `choices` as its
    arguments, `texts_from` reads the table in the same way again. `truth` maps a row to its label in `truth_column`.
    `corrected` holds the rows whose label the user put among an earlier run's results.
    """

    table: Table
    text_columns: tuple[str, ...]
    label_column: str | None
    numeric_columns: tuple[str, ...]
    labels: list[Any]
    numbers: Floats | None
    notes: tuple[str, ...]
    multilabel: bool = False
    choices: Mapping[str, Any] = field(default_factory=dict)
    truth_column: str | None = None
    truth: dict[int, Any] = field(default_factory=dict)
    corrected: frozenset[int] = frozenset()

    @cached_property
    def views(self) -> list[list[str]]:
        """The cells of each text column."""
        return [self.table.column(name) for name in self.text_columns]

    @cached_property
    def texts(self) -> list[str]:
        """Each row's text, with several columns joined by line breaks."""
        return _joined(self.views) or [""] * len(self.table)

    @cached_property
    def first_and_rest(self) -> tuple[list[str], list[str] | None]:
        """The two texts of each row that a graph is built from: the first column, and any others joined."""
        return _joined(self.views[:1]), _joined(self.views[1:]) or None

    @cached_property
    def seeds(self) -> dict[int, Any]:
        """Row number, from 0, to label, for the rows that have one."""
        return {row: label for row, label in enumerate(self.labels) if label is not None}

    @cached_property
    def classes(self) -> list[str]:
        return classes_of(self.labels)


def texts_from(
    table: Table,
    *,
    text_column: str | Sequence[str] | None = None,
    label_column: str | Sequence[str] | None = None,
    numeric_columns: Sequence[str] = (),
    multilabel: bool = False,
    label_separator: str | None = None,
    blank: str | Sequence[str] | None = None,
    overwrite_labels: bool = False,
    truth_column: str | None = None,
    decimal: str | None = None,
) -> LoadedTexts:
    """Choose the columns. None is guessed, and `label_column=""` means that there are no labels.

    With `numeric_columns`, a text column is optional. A label that is one of `blank` is none. `overwrite_labels` lets
    the app write the user's labels into a label column that is full. `truth_column` holds true labels, which only
    score the result. It is guessed only from a name such as `truth`, beside another column of labels. `decimal` is
    the numbers' decimal mark, "point" or "comma"; with "", a doubtful point is one, and raises no question.
    """
    style = LabelStyle.of(multilabel, label_separator, blank)
    numeric = [find(name, table.names, "numeric_column") for name in numeric_columns]
    wanted = [find_optional(name, table.names, "label_column") for name in _several(label_column)]
    labelled = list(dict.fromkeys(filter(None, wanted)))
    if labelled and None in wanted:
        raise Question("The labels cannot be both in a column and in none.", "label_column", [*labelled, "none"])
    notes = list(table.notes)
    if numeric and (empty := table.filled.count(False)):
        table = table.without_blank_rows()
        notes.append(f"Left out {counted(empty, 'blank row')}, with no number to compare.")
    true = find_optional(truth_column, table.names, "truth_column") if truth_column else None
    if text_column is None:
        texts = _guess_texts(table, numeric, [*labelled, *filter(None, [true])], notes)
    else:
        texts = list(dict.fromkeys(find(name, table.names, "text_column") for name in _several(text_column)))
    if not texts and not numeric:
        raise Question("Which column holds the texts?", "text_column", table.names)
    if label_column is None:
        hints: list[str] = []
        labelled = guess_label_columns(table, [*texts, *numeric, true or ""], style.multilabel, hints)
        taken = f"Took the labels from the column{'s' * (len(labelled) > 1)} {listed(labelled)}."
        notes += [taken if labelled else "Found no column of labels.", *hints]
    elif both := [name for name in labelled if name in (*texts, *numeric)]:
        others = [name for name in table.names if name not in (*texts, *numeric)]
        raise Question(f"{listed(both)} cannot be both input and labels.", "label_column", [*others, "none"])
    declined = bool(wanted) and not labelled
    given = Given([None] * len(table), style) if declined else read_labels(table, labelled, style, notes)
    others = [name for name in table.names if name not in (*texts, *numeric, *labelled)]
    if true and true not in others:
        raise Question(f"{quoted(true)} is in use, and cannot also hold the truth.", "truth_column", [*others, "none"])
    if truth_column is None and labelled and (true := guess_truth_column(table, others)):
        notes.append(f"Took the true labels from the column {quoted(true)}. They only score the result.")
    truth = true_labels(table.column(true), given) if true else {}
    numbers = _numbers(table, numeric, decimal, notes) if numeric else None
    choices = {
        "text_column": texts,
        "label_column": [""] if declined else labelled,
        "numeric_columns": numeric,
        "truth_column": true or "",
        "multilabel": style.multilabel,
        "label_separator": style.separator,
        "blank": list(given.style.blank or ()),
        "overwrite_labels": overwrite_labels,
        "decimal": decimal,
    }
    return LoadedTexts(
        table,
        tuple(texts),
        next(iter(labelled), None),
        tuple(numeric),
        given.labels,
        numbers,
        tuple(notes),
        style.multilabel,
        choices,
        true,
        truth,
        given.corrected,
    )


def _several(names: str | Sequence[str] | None) -> Sequence[str]:
    return [str(names)] if isinstance(names, str | int) else names or ()


def _guess_texts(table: Table, numeric: list[str], labelled: list[str], notes: list[str]) -> list[str]:
    about: list[str] = []
    try:
        names = guess_text_columns(table, [*numeric, *labelled], about)
    except InputError:
        if numeric:
            return []
        raise
    if numeric and not labelled and len(set(table.column(names[-1]))) <= len(table) / 2:
        return []  # Beside numeric features, a column of a few repeated words is the labels.
    notes += about
    return names


def _joined(columns: list[list[str]]) -> list[str]:
    return list(map("\n".join, zip(*columns, strict=True)))


def _feature(cells: list[str], name: str, decimal: str | None) -> Floats:
    if decimal and decimal not in DECIMAL_MARKS:
        raise Question(f"{quoted(decimal)} is not a decimal mark.", "decimal", DECIMAL_MARKS)
    try:
        return parse_feature(cells, name, decimal or None)
    except UnclearMarkError as error:
        if decimal == "" and "," not in "".join(cells):
            return parse_feature(cells, name, "point")
        raise Question(f"{error} Or say which mark this file puts before decimals.", "decimal", DECIMAL_MARKS) from None


def _numbers(table: Table, names: list[str], decimal: str | None, notes: list[str]) -> Floats:
    typed = {table.names[at] for at, kinds in table.kinds.items() if all(compress(kinds, table.columns[at]))}
    values = np.column_stack(
        [_feature(table.column(name), name, "point" if name in typed else decimal) for name in names]
    )
    missing = np.isnan(values)
    bare = missing.all(axis=1)
    for name, gaps in zip(names, missing.T, strict=True):
        if gaps.all():
            raise InputError(f"The column {quoted(name)} has no numbers. Fill it in, or leave it out.")
        if count := int(gaps[~bare].sum()):
            notes.append(f"Gave {counted(count, 'blank cell')} in {quoted(name)} the column's median.")
    if bare.any():
        notes.append(f"Found no number in {counted(int(bare.sum()), 'row')}. Such a row gets no neighbours.")
    return with_medians(values)
