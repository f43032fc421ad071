"""A lesson to take away."""

import streamlit as st

from taco_lib.lessons.lesson_file import Lesson
from taco_lib.player.site.publish import lesson_page
from taco_lib.project.sharing import holds_texts


def lesson_downloads(lesson: Lesson, name: str) -> None:
    with st.container(horizontal=True):
        st.download_button("Download as a page", lambda: lesson_page(name, lesson), f"{name}.html", on_click="ignore")
        st.download_button("Download the file", lambda: lesson.source, f"{name}.json", on_click="ignore")
    texts = " **Both hold the lesson's texts in full.**" * any(map(holds_texts, lesson.pictures))
    st.caption(f"The page plays in a browser with no server. The file opens under **Lesson file** on Learn.{texts}")
