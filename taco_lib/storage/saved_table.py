"""A project file's table: its cells, and how they are read."""

from itertools import groupby
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_COLUMNS, MAX_VERTICES
from taco_lib.files import Table, texts_from
from taco_lib.project.model import LabellingJob

_CHOICES = ("numeric_columns", "truth_column", "multilabel", "label_separator", "blank", "overwrite_labels")
_Kind = Annotated[str, Meta(pattern=r"\A(|[bef]|[nd][^\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]*)\Z")]


class SavedTable(Struct):
    header: Annotated[list[str], Meta(min_length=1, max_length=MAX_COLUMNS)]
    columns: list[Annotated[list[str], Meta(min_length=1, max_length=MAX_VERTICES)]]
    text_columns: list[str]
    label_columns: list[str]
    numeric_columns: list[str]
    multilabel: bool
    k: Annotated[int, Meta(ge=1, le=MAX_VERTICES)]
    features: Literal["tfidf", "paper", "embeddings"]
    kinds: list[list[tuple[_Kind, Annotated[int, Meta(ge=1)]]]] | None = None
    truth_column: str | None = None
    decimal: Literal["point", "comma", ""] | None = None
    label_separator: str | None = None
    blank: list[str] | None = None
    overwrite_labels: bool | None = None


def table_to_json(job: LabellingJob) -> dict[str, Any]:
    table, choices = job.loaded.table, job.loaded.choices
    kinds = (table.kinds.get(at, ()) for at in range(len(table.header)))
    return {
        "text_columns": choices["text_column"],
        "label_columns": choices["label_column"],
        **{key: choices[key] for key in _CHOICES},
        "decimal": choices["decimal"] or "",
        "k": job.k,
        "features": job.feature_kind,
        "header": table.header,
        "columns": table.columns,
        "kinds": [[(kind, len(list(run))) for kind, run in groupby(column)] for column in kinds],
    }


def table_from_json(saved: SavedTable) -> LabellingJob:
    if len(saved.columns) != len(saved.header) or len(set(map(len, saved.columns))) > 1:
        raise InputError('The project\'s "table" must have a column for each name, all of one length. Correct it.')
    loaded = texts_from(
        Table(saved.header, saved.columns, kinds=_kinds(saved)),
        text_column=saved.text_columns,
        label_column=saved.label_columns,
        truth_column=saved.truth_column or "",
        numeric_columns=saved.numeric_columns,
        decimal=saved.decimal or "",
        multilabel=saved.multilabel,
        label_separator=saved.label_separator,
        blank=saved.blank or (),
        overwrite_labels=bool(saved.overwrite_labels),
    )
    return LabellingJob(loaded, saved.k, saved.features)


def _kinds(saved: SavedTable) -> dict[int, list[str]]:
    typed = {at: runs for at, runs in enumerate(saved.kinds or ()) if runs}
    for at, runs in typed.items():
        if at >= len(saved.columns) or sum(count for _, count in runs) != len(saved.columns[at]):
            raise InputError(
                'The "kinds" of the project\'s "table" do not fit its cells. Correct them, or remove them.'
            )
    return {at: [kind for kind, count in runs for _ in range(count)] for at, runs in typed.items()}
