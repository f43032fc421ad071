"""A lesson to try or to take away, and the making of one from a tour."""

import re
from collections.abc import Callable

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted
from taco_lib.lessons.draft import Draft
from taco_lib.lessons.lesson_file import Lesson
from taco_lib.player.findings import Findings
from taco_lib.player.site.publish import lesson_page
from taco_lib.player.tour import tour
from taco_lib.project.runs import run_project
from taco_lib.project.sharing import holds_texts
from taco_lib.project.texts import as_graph
from taco_lib.session.session import Session
from taco_lib.session.workspace import Workspace
from taco_lib.storage.paths import APP_FOLDER
from taco_lib.ui.markdown import as_text
from taco_lib.ui.navigation import open_on_its_page
from taco_lib.ui.widgets import after_edits


def lesson_downloads(lesson: Lesson, name: str) -> None:
    with st.container(horizontal=True):
        st.download_button("Download as a page", lambda: lesson_page(name, lesson), f"{name}.html", on_click="ignore")
        st.download_button("Download the file", lambda: lesson.source, f"{name}.json", on_click="ignore")
    texts = " **Both hold the lesson's texts in full.**" * any(map(holds_texts, lesson.pictures))
    st.caption(f"The page plays in a browser with no server. The file opens under **Lesson file** on Learn.{texts}")


def save_tour_button(session: Session, workspace: Workspace) -> None:
    """The tour's last stage presses it, by its key."""
    st.html("<style>.st-key-after-edits-save-tour { display: none }</style>")
    if st.button("Save the tour as a lesson", after_edits("save-tour")):
        finish_lesson(session, lambda: _tour_draft(session, workspace))


def _tour_draft(session: Session, workspace: Workspace) -> None:
    """The captions are of the lesson's own runs, which have neither keywords nor several labels to a row."""
    project = as_graph(workspace.shown, workspace.runs.balance)
    if (found := Findings.of(run_project(project, workspace.runs))) is None:
        raise InputError("A lesson needs labelled vertices to spread from. Label a few of each class.")
    session.write_lesson(Draft.of_tour(project, tour(found, quoting=False)))


def finish_lesson(session: Session, drafting: Callable[[], None] | None = None) -> None:
    try:
        with st.spinner("Making the lesson…"):
            if drafting:
                drafting()
            lesson = session.draft.lesson()
    except InputError as error:
        st.dialog("The lesson cannot be made")(st.error)(as_text(error))
    else:
        _offer(session, lesson, editable=bool(drafting))


@st.dialog("Try or download")
def _offer(session: Session, lesson: Lesson, editable: bool) -> None:
    name = re.sub(r"\W+", "-", lesson.title.lower()).strip("-")[:60] or "lesson"
    st.markdown(f"“{as_text(lesson.title)}” has {counted(len(lesson.stages), 'stage')}.")
    with st.container(horizontal=True):
        if st.button("Try it in Learn", type="primary"):
            session.course.load_own(lesson)
            st.switch_page(APP_FOLDER / "pages" / "learn.py")
        if editable and st.button("Edit it in Explore"):
            open_on_its_page(session.draft.stage.picture.project)
    lesson_downloads(lesson, name)
