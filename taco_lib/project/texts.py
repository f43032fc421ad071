"""A table as a project: building its graph, choosing rows to label, and writing the labels back."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from taco_lib.core.progress import Progress, stage
from taco_lib.evaluation.draws import draw_seeds
from taco_lib.files import LoadedTexts, Table
from taco_lib.files.labels import classes_of
from taco_lib.files.tables.relabelling import with_labels
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.sample_table import row_texts
from taco_lib.labelling.table_graph import table_graph
from taco_lib.layout import layout
from taco_lib.numerics.arrays import Floats
from taco_lib.project.model import Label, LabellingJob, Project, View, classes_in, job_of
from taco_lib.text import TextFeatures
from taco_lib.text.words import wording

_NOTE = "Each dot is a {}, joined to those most like it. The labels spread from the squares, whose labels are given."


def table_project(
    job: LabellingJob, title: str, positions: Floats | None = None, progress: Progress | None = None
) -> Project:
    """With the file's labels as seeds. Without a column of truth, a full column of labels is the truth too."""
    loaded = job.loaded
    graph = table_graph(loaded, job.k, job.feature_kind, progress=stage(progress, 0, 0.75))
    if positions is None:
        positions = layout(graph, progress=stage(progress, 0.75, 1))
        # A layout of texts has no proportions of its own to keep, and the pictures are nearly square.
        positions = positions / np.where((size := np.ptp(positions, axis=0)) > 0, size, 1.0)
    names = row_names(len(graph))
    seeds = {names[row]: label for row, label in loaded.seeds.items()}
    truth = {names[row]: label for row, label in loaded.truth.items()}
    return Project(
        replace(graph, names=names),
        positions,
        tuple(dict.fromkeys([*loaded.classes, *classes_of(list(truth.values()))])),
        seeds,
        rule="auto",
        title=title,
        note=_NOTE.format("text" if loaded.numbers is None else "row"),
        texts=row_texts(loaded),
        truth=truth or (seeds if len(seeds) == sum(loaded.table.filled) else {}),
        feature_source="paper" if job.feature_kind == "paper" else "tfidf",
        view=View(alone=len(loaded.classes) < 2),
        job=job,
    )


def row_names(count: int) -> list[str]:
    return [str(row + 1) for row in range(count)]


def same_rows(project: Project, loaded: LoadedTexts) -> bool:
    """Whether the labels that were given in this project hold for that table too."""
    ours = job_of(project).loaded
    same_labels = (ours.labels, ours.multilabel) == (loaded.labels, loaded.multilabel)
    return same_labels and ours.table.columns == loaded.table.columns


def with_work_of(earlier: Project, project: Project) -> Project:
    """A table's new graph, with the labels and settings that it had before."""
    job, before = job_of(project), job_of(earlier)
    kept = {name: getattr(earlier, name) for name in ("colours", "seeds", "methods", "steps", "rule")}
    truth = earlier.truth if job.loaded.truth == before.loaded.truth else project.truth
    classes = tuple(dict.fromkeys([*earlier.classes, *classes_of(list(truth.values()))]))
    job = replace(before, loaded=job.loaded, k=job.k, feature_kind=job.feature_kind)
    return replace(project, job=job, truth=truth, classes=classes, view=View(alone=earlier.view.alone), **kept)


def hideable(project: Project) -> dict[str, Label]:
    """The labels of a full label column that the user has left alone. A column of truth is never shown to a method."""
    job = job_of(project)
    return {} if job.loaded.truth else {row: each for row, each in project.truth.items() if row not in job.relabelled}


def rows_to_keep(project: Project, count: int) -> list[str]:
    """So many of the `hideable` labels: at random, with every class if they suffice."""
    firsts = {name: classes_in(label)[0] for name, label in hideable(project).items()}
    if count >= len(set(firsts.values())) > 0:
        return list(draw_seeds(firsts, min(count, len(firsts))))
    return np.random.default_rng(0).permutation(list(firsts))[:count].tolist()


def search(project: Project, query: str, partial: bool = False) -> tuple[str, ...]:
    """The rows whose texts hold every word of the query, in any case: whole, unless `partial`."""
    features, words, names = project.graph.features, set(wording(query).split()), project.graph.names
    texts, parts = project.texts or (), _folded(query).split()
    rows: Iterable[int] = range(len(texts))
    if not partial and words and isinstance(features, TextFeatures) and features.counts is not None:
        columns = [column for column, word in enumerate(features.words) if word in words]
        rows = np.flatnonzero(np.diff(features.counts[:, columns].indptr) == len(words)).tolist()
        # The counts know only runs of letters, so a part such as can't or c++ must also stand in the text as typed.
        parts = [bare for part in parts if not (bare := part.strip(',;."')).isalnum()]
    return tuple(names[row] for row in rows if all(part in _folded(texts[row]) for part in parts))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def first_hit(text: str, query: str, partial: bool) -> int:
    """About where in a text `search` finds the query, or 0."""
    words = "|".join(map(re.escape, query.replace("’", "'").split())).replace("'", "['’]")
    patterns = [words] if partial else [rf"(?<![^\W_])(?:{words})(?![^\W_])", words]
    return next((found.start() for each in patterns if (found := re.search(each, text, re.IGNORECASE))), 0)


def labelled_table(project: Project, answers: Answers | None) -> Table:
    """The file with the user's labels and the results, so that the work can go on from it."""
    labels = {**hideable(project), **project.seeds, **job_of(project).audit}
    table = with_labels(job_of(project).loaded, [labels.get(name) for name in project.graph.names])
    return table.with_columns(answers.columns()) if answers else table


def as_graph(project: Project, balance: bool) -> Project:
    """A copy without the table, whose graph can be edited. Of several labels, a row keeps the first."""
    seeds, truth = ({name: classes_in(label)[0] for name, label in x.items()} for x in (project.seeds, project.truth))
    rule = "balance" if balance else "argmax"
    view = replace(project.view, alone=False, queue="next", query="", partial=False)
    return replace(project, job=None, seeds=seeds, truth=truth, rule=rule, view=view)
