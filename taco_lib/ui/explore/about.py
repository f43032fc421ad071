"""The About tab: the graph in numbers, each method's equation and source, and the keys."""

import numpy as np
import streamlit as st

from taco_lib.core.decision import Status
from taco_lib.session.workspace import Workspace
from taco_lib.ui.charts import side_by_side
from taco_lib.ui.markdown import as_text

_KEYS = (
    "**Keys:** Space plays and pauses. ← and → step; Home and End jump; + and − set the speed. "
    "[ and ] inspect one vertex after another, and Esc closes the inspector. Shift with an arrow pans. "
    "1 to 5 choose a drawing tool, and M opens the menu of the chosen vertex. Ctrl+A selects all, and Ctrl+Z undoes."
)


def show_about(workspace: Workspace) -> None:
    project, runs = workspace.project, workspace.runs
    graph = project.graph
    components = len(np.unique(graph.components)) if len(graph) else 0
    st.markdown(
        f"**{len(graph):,}** vertices, **{graph.adjacency.nnz // 2:,}** edges, **{len(project.seeds):,}** seeds and "
        f"**{components:,}** component{'s' * (components != 1)}. A run stops after the chosen number of steps, "
        "whether or not it has converged."
    )
    for column, title, panel_run in zip(side_by_side("about", 2), runs.titles, runs.panels, strict=True):
        with column:
            st.markdown(f"**{title}** {as_text(panel_run.method.describe())}.")
            st.latex(r"\small " + panel_run.method.equation)
            st.caption(as_text(panel_run.method.citation))
            for status in Status if panel_run.trace else ():
                if status and (count := int((panel_run.history.status[-1] == status).sum())):
                    st.warning(f"{count:,} without a label at the last step: {status.reason}. {status.remedy}")
    st.caption("σ measures disagreement among neighbours. It is not the chance that a label is wrong.")
    st.caption(_KEYS)
