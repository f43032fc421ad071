"""Choosing what the experiment runs on."""

from collections.abc import Callable

import streamlit as st

from taco_lib.session.experiment import SAMPLES
from taco_lib.session.session import Session
from taco_lib.session.uploads import Upload
from taco_lib.ui.graph_loader import graph_loader
from taco_lib.ui.table_loader import table_loader
from taco_lib.ui.widgets import setting

_LOADERS: dict[str, tuple[str, Callable[[str], object]]] = {
    "Your texts": ("experiments.table", table_loader),
    "Your graph": ("experiments.graph", graph_loader),
}


def choose_data(session: Session) -> str | Upload | None:
    """A sample's name, or the visitor's own file once it can be read. In use, its loader folds up."""
    source = st.sidebar.selectbox("Data", [*SAMPLES, *_LOADERS], **setting("experiments.data", SAMPLES[0]))
    if source in SAMPLES:
        if session.tables:
            st.sidebar.caption("Choose “Your texts” for a table that you have read.")
        return source
    key, loader = _LOADERS[source]
    upload, used = session.upload(key), session.experiments and session.experiments[-1].upload
    in_use = isinstance(used, Upload) and (used.title, used.choices) == (upload.files and upload.title, upload.choices)
    with st.expander(f"{source}, with the true labels", expanded=not in_use):
        return upload if loader(key) else None
