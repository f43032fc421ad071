"""Explore: two methods side by side, on a graph that can be drawn, generated or loaded."""

import streamlit as st

from taco_lib.session.requests import open_first_example
from taco_lib.ui.charts import show_step_charts
from taco_lib.ui.explore.about import show_about
from taco_lib.ui.explore.lesson_writer import lesson_writer
from taco_lib.ui.explore.opening import opening_controls
from taco_lib.ui.explore.sweep import show_sweep
from taco_lib.ui.navigation import meet_tab_on_explore, scroll_to
from taco_lib.ui.player import show_player
from taco_lib.ui.session import get_session
from taco_lib.ui.share import share_button

waiting = st.sidebar.container()  # With this, the sidebar's button comes no later than the picture.
placed = meet_tab_on_explore()
session = get_session()
workspace = session.explore
open_first_example(session)
detailed = st.session_state.get("explore-section")


def page_shows() -> object:
    """With the sections closed, most edits leave everything but the player as it is."""
    project, view = workspace.project, workspace.view
    if detailed:
        return project, view.selected, view.pinned, view.focus
    return None


with waiting, st.spinner("Spreading the labels…"):
    _ = workspace.runs  # A large graph is computed here, where the wait can be seen.
show_player("explore", page_shows, placed=placed)

with st.sidebar:
    opening_controls()
    share_button(workspace)
    lesson_writer(session)

SECTIONS = {"By step": show_step_charts, "Sweep": show_sweep, "About": show_about}
section = st.segmented_control(
    "More about this run",
    list(SECTIONS),
    key="explore-section",
    label_visibility="collapsed",
    persist_state="session",
    on_change=lambda: st.session_state.update({"explore-section-chosen": True}),
)
if section:
    SECTIONS[section](workspace)
    if st.session_state.pop("explore-section-chosen", False):
        scroll_to("explore-section")
