"""Choosing what the experiment runs on."""

from functools import cache

import streamlit as st

from taco_lib.errors import InputError
from taco_lib.evaluation.dataset import Dataset
from taco_lib.files import read_table, texts_from
from taco_lib.files.project_file import read_project
from taco_lib.paths import SAMPLE_FOLDER
from taco_lib.ui.graph_loader import graph_loader
from taco_lib.ui.safe import plain
from taco_lib.ui.table_loader import table_loader


@cache
def _sample_texts() -> Dataset:
    return Dataset.from_loaded(texts_from(read_table(SAMPLE_FOLDER / "texts.csv")), "Sample texts")


@cache
def _karate_club() -> Dataset:
    club = read_project((SAMPLE_FOLDER / "karate.json").read_bytes())
    return Dataset([club.truth.get(name) for name in club.graph.names], graph=club.graph, title=club.title)


_SAMPLES = {"Sample texts": _sample_texts, "Karate club": _karate_club}
_LOADERS = {
    "Your texts": lambda: table_loader("experiments.texts", action=None, multilabel=False),
    "Your graph": lambda: graph_loader("experiments.graph", action=None),
}


def choose_data(folded: bool) -> Dataset | None:
    """A sample, or the visitor's own file: the same object until they change it. `folded` hides the file's loader."""
    source = st.sidebar.selectbox("Data", [*_SAMPLES, *_LOADERS], key="experiments.data", persist_state="session")
    if source in _SAMPLES:
        return _SAMPLES[source]()
    last = st.session_state.get("experiments.loaded")
    with st.expander(f"{source}, with the true labels", expanded=not (folded and last and last[1].title == source)):
        loaded = _LOADERS[source]()
    if loaded is None:
        return None
    if last is None or last[0] is not loaded:
        try:
            last = st.session_state["experiments.loaded"] = (loaded, Dataset.from_loaded(loaded, source))
        except InputError as error:
            st.error(plain(error), icon=":material/error:")
            return None
    return last[1]
