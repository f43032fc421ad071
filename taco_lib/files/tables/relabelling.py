"""Writing the labels that the user gives into their table, without losing what it held."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from taco_lib.files.labels import guess_label_separator, label_key
from taco_lib.files.tables.given import rejected_rows
from taco_lib.files.tables.table import Table
from taco_lib.files.tables.texts import LoadedTexts
from taco_lib.files.vocabulary import CATEGORY, LABEL, key, likeness


def is_full(loaded: LoadedTexts) -> bool:
    """Whether the label column is data that the user brought, with no room that was left for more labels."""
    name = loaded.label_column
    if name is None:
        return False
    blank = {label_key(value) for value in ["", "[]", *loaded.choices["blank"]]}
    cells = [cell for cell, filled in zip(loaded.table.column(name), loaded.table.filled, strict=True) if filled]
    blank &= {label_key(cell) for cell in set(cells)}
    if likeness(name, LABEL | CATEGORY):
        return not blank
    return sum(label_key(cell) in blank for cell in cells) < 0.2 * len(cells)  # a few gaps, as any data has


def with_labels(loaded: LoadedTexts, labels: Sequence[Any]) -> Table:
    """The table with these labels, one a row, so that the work can go on from it.

    They go into its label column if that has room for them, or if the user has said so. Or else they get a new one.
    A correction that the user made among an earlier run's results always has room.
    """
    table, name = loaded.table, loaded.label_column
    own = guess_label_separator(set(table.column(name))) if name and loaded.multilabel else None
    separator = loaded.choices["label_separator"] or own or "|"
    cells = [separator.join(label) if isinstance(label, tuple | list) else label or "" for label in labels]
    changed = {row for row, label in enumerate(labels) if (label or None) != loaded.labels[row]}
    written = changed | loaded.corrected
    if not written:
        return with_label_columns(loaded)
    if name and len(loaded.choices["label_column"]) == 1 and not written & rejected_rows(table, [name]):
        named = likeness(name, LABEL | CATEGORY) or key(name) == "accept"
        replaces = not named and any(loaded.labels[row] is not None for row in changed)
        if not changed or loaded.choices["overwrite_labels"] or not (is_full(loaded) or replaces):
            return with_label_columns(loaded).with_cells(name, {row: cells[row] for row in written})
    table = table.with_columns({"label": cells})
    return replace(table, label_columns=(table.names[-1],))


def with_label_columns(loaded: LoadedTexts) -> Table:
    """The table, knowing where its labels are, so that results which are added to it can name that column."""
    return replace(loaded.table, label_columns=tuple(filter(None, loaded.choices["label_column"])))
