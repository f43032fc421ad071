"""Texts: bring a table, label a few rows, and leave with all of them labelled."""

import streamlit as st

from taco_lib.ui.player import show_player
from taco_lib.ui.session import get_session
from taco_lib.ui.share import share_button
from taco_lib.ui.texts.setup import needs_setup, show_setup
from taco_lib.ui.texts.sidebar import show_sidebar
from taco_lib.ui.texts.tabs import show_tabs

session = get_session()
workspace = session.texts
if needs_setup(session):
    with st.container():
        show_setup(session)
else:
    if not workspace.view.alone:
        st.set_page_config(initial_sidebar_state="collapsed")
    with st.sidebar, st.container(), st.spinner("Spreading the labels…"):
        labelling = workspace.runs.labelling
    show_player(
        "texts", lambda: (workspace.project, workspace.view.alone, workspace.view.alone and workspace.view.selected)
    )
    with st.sidebar:
        show_sidebar(session, labelling)
        share_button(workspace)
    if workspace.view.alone:
        show_tabs(workspace, labelling)
