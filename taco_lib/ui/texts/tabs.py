"""What lies under the picture. Only the open tab is computed."""

from collections.abc import Callable

import streamlit as st

from taco_lib.labelling import Labelling
from taco_lib.session.workspace import Workspace
from taco_lib.ui.charts import show_charts
from taco_lib.ui.texts import accuracy, new_texts, quality, review

_OPEN = "texts-open-tab"
# These have something to show before there is a label.
_ANY_TIME: dict[str, Callable[[Workspace, Labelling | None], None]] = {
    "Predictions": review.show_predictions,
    "This text": review.show_text,
    "Accuracy": accuracy.show_accuracy,
    "Graph": quality.show_graph,
}
_WITH_LABELS: dict[str, Callable[[Workspace, Labelling], None]] = {
    "To check": review.show_to_check,
    "Counts": accuracy.show_counts,
    "Decision rule": quality.show_rule,
    "Charts": lambda workspace, _: show_charts(workspace),
    "New texts": new_texts.show_new_texts,
}
_ORDER = ["Predictions", "This text", "To check", "Accuracy", "Counts", "Decision rule", "Graph", "Charts", "New texts"]


def show_tabs(workspace: Workspace, labelling: Labelling | None) -> None:
    if "texts-tab" not in st.session_state:  # Streamlit forgets it on another page.
        st.session_state["texts-tab"] = st.session_state.get(_OPEN, _ORDER[0])
    for name, tab in zip(_ORDER, st.tabs(_ORDER, key="texts-tab", on_change="rerun"), strict=True):
        if not tab.open:
            continue
        st.session_state[_OPEN] = name
        with tab:
            if name in _ANY_TIME:
                _ANY_TIME[name](workspace, labelling)
            elif labelling:
                _WITH_LABELS[name](workspace, labelling)
            else:
                st.info("There is no result yet. Label a few texts above.")
