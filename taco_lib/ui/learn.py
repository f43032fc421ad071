"""Above Learn's player: choosing a lesson, saving it, loading one's own, and taking a stage to Explore."""

from dataclasses import replace

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.lessons.course import OWN_LESSON, Course
from taco_lib.lessons.draft import Draft
from taco_lib.lessons.lesson_file import MAX_BYTES, read_lesson
from taco_lib.session.session import Session
from taco_lib.ui.finished_lesson import lesson_downloads
from taco_lib.ui.markdown import as_text
from taco_lib.ui.navigation import open_on_its_page
from taco_lib.ui.widgets import bound


def offer_lessons(course: Course) -> None:
    """Those that are in the folder now."""
    lessons = {}
    for name, path in lesson_files().items():
        try:
            lessons[name] = lesson_at(path)
        except InputError as error:
            st.warning(as_text(f"{path.name} is left out. {error}"))
    course.offer(lessons)
    if not course.lessons:
        st.info("There is no lesson in sample_data/lessons. Put a lesson file there.")
        st.stop()


def lesson_picker(course: Course) -> None:
    titles = {
        name: f"{'Yours' if name == OWN_LESSON else number}. {lesson.title}"
        for number, (name, lesson) in enumerate(course.lessons.items(), 1)
    }
    chosen = bound("learn-lesson", course.chosen, lambda name: setattr(course, "chosen", name))
    st.selectbox("Lesson", list(titles), format_func=titles.__getitem__, label_visibility="collapsed", **chosen)


def open_in_explore(session: Session) -> None:
    """With the whole run, also where a question has cut it short."""
    project, question = session.learn.shown, session.course.stage.question
    if question and session.course.asking:
        project = replace(project, steps=question.steps, view=replace(project.view, step=project.steps))
    open_on_its_page(project)


def lesson_file_controls(session: Session) -> None:
    course = session.course

    def load() -> None:
        st.session_state["learn-refusal"] = ""
        if upload := st.session_state.get("learn-upload"):
            try:
                course.load_own(read_lesson(upload.getvalue()))
            except InputError as error:
                st.session_state["learn-refusal"] = str(error)

    with st.popover("Lesson file"):
        st.caption(
            "To write a lesson, press **Add this view as a stage** in Explore's sidebar, or start from this one."
        )
        copying = st.button("Edit a copy in Explore")
        if copying:
            session.write_lesson(Draft())
        if copying or (session.draft.stages and st.button("Add its stages to your lesson")):
            try:
                session.draft.add_lesson(course.lesson)
            except InputError as error:
                st.error(as_text(error))
            else:
                open_on_its_page(session.draft.stage.picture.project)
        lesson_downloads(course.lesson, course.chosen)
        st.file_uploader("Load your own lesson", key="learn-upload", on_change=load, max_upload_size=MAX_BYTES // 10**6)
        if st.session_state.get("learn-upload") and (refusal := st.session_state.get("learn-refusal")):
            st.error(as_text(refusal))
