"""Labelling more texts from the finished run."""

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.files import LoadedTexts, Table
from taco_lib.files.tables.relabelling import with_label_columns
from taco_lib.files.tables.writing import xlsx_obstacle
from taco_lib.labelling import Labelling
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.table_graph import label_new_rows
from taco_lib.project.model import job_of
from taco_lib.session.workspace import Workspace
from taco_lib.ui.markdown import as_text
from taco_lib.ui.table_loader import table_loader
from taco_lib.ui.texts.rows import COLUMNS, MOST_ROWS, excerpts
from taco_lib.ui.texts.sidebar import about_apostrophes, downloads
from taco_lib.ui.widgets import data_table, progress_bar


def show_new_texts(workspace: Workspace, labelling: Labelling | None) -> None:
    if labelling is None:
        st.info("There is no result yet. Label a few texts above.")
        return
    if job_of(workspace.project).loaded.numbers is not None:
        st.info("New rows are labelled by their texts, and this graph was built from numbers. Add them to the file.")
        return
    st.caption(
        "A new text is labelled from the finished run, and does not join the graph. Labels in its file are kept."
    )
    typed = st.text_input("Try one", placeholder="Type a text, then Enter", key="texts-try", persist_state="session")
    try:
        if typed.strip():
            answers = workspace.cache.get(
                "tried", lambda: labelling.label_new([typed], job_of(workspace.project).k), labelling, typed
            )
            if answers.missing[0]:
                st.markdown(f"No label: {answers.review(0)}.")
            else:
                label = as_text(answers.written(answers.labels[0]))
                review = f" To check: {answers.review(0)}." * bool(answers.review(0))
                st.markdown(f"**{label}**, by a margin of {answers.margins[0]:.3f}.{review}")
        if loaded := table_loader("texts.new"):
            _show_table(workspace, labelling, loaded)
    except InputError as error:
        st.error(as_text(error))


def _show_table(workspace: Workspace, labelling: Labelling, loaded: LoadedTexts) -> None:
    def compute() -> tuple[Answers, Table, str | None]:
        with progress_bar() as progress:
            answers = label_new_rows(labelling, loaded, job_of(workspace.project).k, progress)
        return answers, with_label_columns(loaded).with_columns(answers.columns()), xlsx_obstacle(loaded.table)

    answers, table, obstacle = workspace.cache.get("new", compute, labelling, loaded)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**New texts:** {answers.summary()}.", width="stretch")
        downloads(lambda: table, "new-texts", "new", obstacle)
    if note := about_apostrophes(loaded.table):
        st.caption(note)
    if gaps := answers.gaps():
        st.warning("  \n".join(map(as_text, gaps)))
    results = {name: values[:MOST_ROWS] for name, values in answers.columns().items()}
    data_table({"text": excerpts(loaded.texts[:MOST_ROWS]), **results}, column_config=COLUMNS)
