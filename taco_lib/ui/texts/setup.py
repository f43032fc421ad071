"""Choosing the texts and how to compare them, and building their graph."""

from contextlib import suppress

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress
from taco_lib.core.wording import counted
from taco_lib.evaluation import Dataset
from taco_lib.files import File, LoadedTexts
from taco_lib.labelling.size import every_step_warning
from taco_lib.labelling.table_graph import DEFAULT_K
from taco_lib.project.edits import keep_labels
from taco_lib.project.model import LabellingJob, job_of
from taco_lib.project.texts import hideable, rows_to_keep, same_rows, table_project, with_work_of
from taco_lib.session.background import Task, in_worker
from taco_lib.session.session import Session
from taco_lib.storage.paths import SAMPLE_FOLDER
from taco_lib.text import DEFAULT_MODEL, FEATURE_KINDS
from taco_lib.ui.internals import fetch_widgets
from taco_lib.ui.loading import Loader
from taco_lib.ui.markdown import as_text
from taco_lib.ui.project_loader import project_loader
from taco_lib.ui.session import call_tab
from taco_lib.ui.table_loader import table_loader
from taco_lib.ui.widgets import progress_bar, setting

_LOADER = Loader("texts")
# The setting holds k and the kind of features. The browser keeps it, so that a build starts again after a reload.
_WANTED, _TASK = "texts.building", "texts-building"
_MOST_NEIGHBOURS = 2000
_FEW_ROWS, _MOMENT_SECONDS = 500, 0.5
_FEATURES = {"tfidf": "TF-IDF", "paper": "The paper's weighting", "embeddings": "Sentence embeddings"}
_EXAMPLE = """**Your file needs a row for each text**

| text | label |
|---|---|
| The soup was cold | food |
| Our train was late | travel |
| The soup needs more salt | |
| We missed the last train | |

:gray[Leave a label blank where you want one found. The columns may have any names, and other columns are kept.]
"""
_STEPS = """**What happens next**

1. Check the guessed columns, and build the graph.
2. Label the texts that are offered, one key each. A few for each class are enough to start.
3. Read the doubtful rows, and audit a random sample for the accuracy and the class counts.
4. Download every row with its label, as CSV or XLSX, and a report to hand on.

:gray[It reads CSV, XLSX, JSON, Parquet, one text a line, a folder of text files, and the exports of survey and
labelling tools. If every row has a label, most are hidden and used to measure the accuracy.]
"""


def needs_setup(session: Session) -> bool:
    """It starts a build that is wanted, and gives a small one a moment, so that it leads straight to its picture."""
    due = _WANTED in session.settings and _TASK not in st.session_state and _LOADER.upload.files
    if due and isinstance(loaded := _LOADER.upload.texts(), LoadedTexts):
        st.session_state[_TASK] = task = _build(session, LabellingJob(loaded, *session.settings[_WANTED]))
        task.wait(_MOMENT_SECONDS if len(loaded.table) <= _FEW_ROWS else 0)
    return _is_choosing(session)


def _is_choosing(session: Session) -> bool:
    return _WANTED in session.settings or session.choosing_texts or not session.texts.is_open


def show_setup(session: Session) -> None:
    """The file, its columns and a preview. The open work stays as it is until another graph has been built."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Label a table of texts", anchor=False, width="content")
        st.markdown("Similar texts are joined, and a few labels spread between them.")
        about = "300 model-written, model-labelled texts in four topics, made to show torn hubs"
        st.button("Try the sample", help=about, icon=":material/science:", on_click=try_sample, args=(session,))
        if st.button("Open a saved project", icon=":material/folder_open:"):
            st.dialog("Open a saved project")(project_loader)()
        # There is no going back during a build: labels given meanwhile would be for the old graph.
        if session.texts.is_open and _WANTED not in session.settings:
            st.button("Back to my work", on_click=session.choose_texts, args=(False,), icon=":material/arrow_back:")
    loaded = table_loader(_LOADER.key, truth=True)
    if loaded and _WANTED in session.settings:
        _wait_for_graph(session)
    elif not _is_choosing(session):  # The build has ended while the loader was drawn.
        st.rerun()
    _cancel(session)
    if loaded:
        _offer_build(session, loaded)
    elif not _LOADER.upload.files:
        example, steps = st.columns(2, gap="large")
        example.markdown(_EXAMPLE)
        steps.markdown(_STEPS)
        fetch_widgets(("Multiselect", "Selectbox", "NumberInput", "Checkbox", "Progress", "axios"))


def try_sample(session: Session) -> None:
    _LOADER.put("table", File((SAMPLE_FOLDER / "texts.csv").read_bytes(), "Sample texts.csv"))
    loaded = _LOADER.upload.texts()
    if isinstance(loaded, LoadedTexts) and not (session.texts.is_open and job_of(session.texts.project).relabelled):
        _start(session, DEFAULT_K, "tfidf")


def _offer_build(session: Session, loaded: LoadedTexts) -> None:
    if session.texts.is_open and job_of(project := session.texts.project).relabelled and not same_rows(project, loaded):
        given = f"{counted(len(job_of(project).relabelled), 'label')} that you gave in {as_text(project.title)}"
        st.warning(f"Building sets aside the {given}. They stay in the list of kept work, at the top right.")
    if too_large := every_step_warning(loaded):
        st.warning(too_large)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind, features, neighbours = "tfidf", {}, setting("texts.k", DEFAULT_K)
        if loaded.numbers is None:
            about = "TF-IDF compares the words that texts share. Embeddings compare meaning, in English."
            features = setting("texts.features", kind)
            kind = st.selectbox(
                "Compare texts by", FEATURE_KINDS, 0, _FEATURES.__getitem__, help=about, width=230, **features
            )
        about = "Each row is joined to this many of the most similar. More reach further; fewer keep classes apart."
        k = st.number_input("Neighbours (k)", 1, _MOST_NEIGHBOURS, help=about, width=160, **neighbours)

        def start() -> None:
            """A value that was typed just before comes with the click."""
            state = st.session_state
            _start(session, state.get(neighbours["key"], k), state.get(features["key"], kind) if features else kind)

        st.button("Build the graph", type="primary", icon=":material/hub:", on_click=start)
    if kind == "embeddings":
        st.caption(f"The first use fetches the model {DEFAULT_MODEL} (about 25 MB) and keeps it.")


def _start(session: Session, k: int, kind: str) -> None:
    _cancel(session)
    session.settings[_WANTED] = [k, kind]


def _cancel(session: Session) -> None:
    session.settings.pop(_WANTED, None)
    if task := st.session_state.pop(_TASK, None):
        task.cancelled = True


def _build(session: Session, job: LabellingJob) -> Task[None]:
    workspace, title = session.texts, _LOADER.upload.title

    def build(progress: Progress) -> None:
        project = in_worker(table_project, job, title, progress=progress)
        again = workspace.is_open and same_rows(workspace.project, job.loaded)
        if again:
            project = with_work_of(workspace.shown, project)
        elif hideable(project):
            with suppress(InputError):  # With one class, or no class twice, hiding labels would show nothing.
                count = Dataset([label and str(label) for label in job.loaded.labels], project.texts).usual_seeds
                project = keep_labels(project, rows_to_keep(project, count))
        progress(1, "Opening it")
        session.open_texts(project, again=again, play=not project.view.alone)
        session.settings.pop(_WANTED, None)

    return Task(build)


def _wait_for_graph(session: Session) -> None:
    """It returns only if the build fails."""
    call_tab("channel-build")  # so that the browser keeps the wish now, and not only when the build is over
    with (place := st.empty()).container(horizontal=True, vertical_alignment="center"):
        st.button("Cancel", on_click=_cancel, args=(session,), icon=":material/close:")
        try:
            with progress_bar() as progress:
                st.session_state[_TASK].result(progress)
        except InputError as error:
            place.error(as_text(error), icon=":material/error:")
        else:
            st.rerun()
