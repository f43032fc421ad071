"""Graphs of texts in a lesson, which holds their edges and so need not build them."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from taco_lib.core.errors import InputError
from taco_lib.evaluation import Dataset
from taco_lib.files import read_table, texts_from
from taco_lib.labelling.table_graph import DEFAULT_K
from taco_lib.project.edits import keep_labels
from taco_lib.project.find import has_texts
from taco_lib.project.model import LabellingJob, Project
from taco_lib.project.texts import as_graph, rows_to_keep, table_project
from taco_lib.storage.paths import SAMPLE_FOLDER
from taco_lib.text import text_features


@cache
def sample_texts() -> Project:
    """As Try the sample opens them."""
    loaded = texts_from(read_table(SAMPLE_FOLDER / "texts.csv"))
    project = table_project(LabellingJob(loaded, DEFAULT_K, "tfidf"), "Sample texts")
    return as_graph(keep_labels(project, rows_to_keep(project, Dataset(loaded.labels, loaded.texts).usual_seeds)), True)


def with_word_features(project: Project) -> Project:
    """For a stage with findings: by these its map names its regions, and a chain its shared words."""
    graph, source = project.graph, project.feature_source
    if graph.features is None and source != "positions" and has_texts(project):
        with suppress(InputError):
            return replace(project, graph=replace(graph, features=text_features(project.texts or (), features=source)))
    return project
