"""Texts: bring a table, label a few rows, and leave with all of them labelled."""

import streamlit as st

from taco_lib.errors import InputError
from taco_lib.ui.controls import method_controls
from taco_lib.ui.desk import get_desk
from taco_lib.ui.navigation import enter_page
from taco_lib.ui.player import show_player
from taco_lib.ui.safe import plain
from taco_lib.ui.texts.card import show_card
from taco_lib.ui.texts.header import label_controls, show_header
from taco_lib.ui.texts.setup import open_workbench, show_setup
from taco_lib.ui.texts.tabs import show_tabs

enter_page()
desk = get_desk("texts")
bench = open_workbench()
if bench is None:
    show_setup(desk)
    st.stop()

with st.container(), st.spinner("Spreading the labels…"):
    result = bench.labelling()
labelling = None if isinstance(result, InputError) else result
label_controls(bench, labelling)
method_controls(desk)
show_header(bench, labelling)
picture = st.container()
show_card(bench, labelling)  # before the picture is sent, so that the next text can be read at once
with picture:
    show_player(desk, "select", reserve=275)
    if isinstance(result, InputError):
        st.error(plain(result))
show_tabs(bench, labelling)
