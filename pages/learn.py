"""Learn: short lessons, each stage a few sentences above the picture."""

import streamlit as st

from taco_lib.ui.learn import lesson_file_controls, lesson_picker, offer_lessons, open_in_explore
from taco_lib.ui.player import show_player
from taco_lib.ui.session import get_session
from taco_lib.ui.widgets import after_edits

session = get_session()
course = session.course
with st.container():
    offer_lessons(course)
    session.show_stage()
    with st.container(horizontal=True, gap="xsmall"):
        lesson_picker(course)
        if st.button("Open in Explore", key=after_edits("open")):
            open_in_explore(session)
        lesson_file_controls(session)

show_player("learn", lambda: course.chosen)
