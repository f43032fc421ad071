"""Learn: short lessons, each stage a few sentences above the picture."""

import streamlit as st

from taco_lib.ui.learn import lesson_file_controls, lesson_picker, offer_lessons, open_in_explore
from taco_lib.ui.navigation import enter_page
from taco_lib.ui.player import show_player

session = enter_page()
course = session.course
with st.container():
    offer_lessons(course)
    session.show_stage()
    with st.container(horizontal=True, gap="xsmall"):
        lesson_picker(course)
        if st.button("Open in Explore", key="after-edits-open"):
            open_in_explore(session)
        lesson_file_controls(session)

show_player("learn", lambda: course.chosen)
