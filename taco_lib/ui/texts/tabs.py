"""What lies under the picture. Only the open tab is computed."""

import streamlit as st

from taco_lib.labelling import Labelling
from taco_lib.session.workspace import Workspace
from taco_lib.ui.texts import accuracy, new_texts, review

_OPEN = "texts-open-tab"
_TABS = {
    "Predictions": review.show_predictions,
    "To check": review.show_to_check,
    "Accuracy": accuracy.show_accuracy,
    "New texts": new_texts.show_new_texts,
}


def show_tabs(workspace: Workspace, labelling: Labelling | None) -> None:
    if "texts-tab" not in st.session_state:  # Streamlit forgets it on another page.
        st.session_state["texts-tab"] = st.session_state.get(_OPEN, "Predictions")
    for name, tab in zip(_TABS, st.tabs(list(_TABS), key="texts-tab", on_change="rerun"), strict=True):
        if tab.open:
            st.session_state[_OPEN] = name
            with tab:
                _TABS[name](workspace, labelling)
