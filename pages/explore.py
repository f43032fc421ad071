"""Explore: two methods side by side, on a graph that can be drawn, generated or loaded."""

import streamlit as st

from taco_lib.ui.charts import show_step_charts, show_trust_charts
from taco_lib.ui.controls import method_controls
from taco_lib.ui.desk import get_desk
from taco_lib.ui.explore.about import show_about
from taco_lib.ui.explore.opening import open_first, opening_controls
from taco_lib.ui.explore.what_if import show_sweep, show_what_if
from taco_lib.ui.navigation import enter_page, scroll_to
from taco_lib.ui.player import show_player
from taco_lib.ui.share import share_button

enter_page()
desk = get_desk("explore")
with st.container():
    open_first(desk)
with st.sidebar, st.container(), st.spinner("Spreading the labels…"):
    desk.payload("draw")  # A large graph is computed here, where the wait can be seen.
show_player(desk, tools="draw")

with st.sidebar:
    opening_controls(desk)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        share_button(desk)
        asking = st.segmented_control(
            "Try a change", ["What if"], key="explore-what-if", label_visibility="collapsed", persist_state="session"
        )
    with st.container(border=bool(asking)):
        if asking:
            show_what_if(desk)
method_controls(desk, balance=True)

SECTIONS = {"Trust": show_trust_charts, "By step": show_step_charts, "Sweep": show_sweep, "About": show_about}
section = st.segmented_control(
    "More about this run",
    list(SECTIONS),
    key="explore-section",
    label_visibility="collapsed",
    persist_state="session",
    on_change=lambda: st.session_state.update({"explore-section-chosen": True}),
)
if section:
    SECTIONS[section](desk)
    if st.session_state.pop("explore-section-chosen", False):
        scroll_to("explore-section")
