"""The charts under the player."""

from typing import Any

import streamlit as st

from taco_lib.player import charts
from taco_lib.session.workspace import Workspace


def show_step_charts(workspace: Workspace) -> None:
    runs = workspace.runs
    if not runs.ran:
        st.caption("There is no run to chart yet. Give at least one vertex a label.")
        return
    show_figures("steps", [charts.accuracy_chart(runs), charts.change_chart(runs)])
    show_figures("objective", [charts.objective_chart(title, trace) for title, _, trace in runs.ran])
    st.caption(
        "All vertices update at once, so the cost need not fall at every step. "
        "A small change does not prove that the run has converged, or that every vertex was reached."
    )


def show_figures(key: str, figures: list[Any]) -> None:
    """Side by side, leaving out None."""
    present = [figure for figure in figures if figure is not None]
    for number, column in enumerate(side_by_side(key, len(present)) if present else ()):
        column.plotly_chart(present[number], key=f"{key}-{number}", config={"displaylogo": False})


def side_by_side(key: str, count: int) -> list[Any]:
    """Columns that stack where they would be too narrow. Streamlit's own ignore what the sidebar takes."""
    st.html('<style>[class*="st-key-side-by-side"] > * { flex: 1 1 22rem !important; min-width: 0; }</style>')
    row = st.container(horizontal=True, key=f"side-by-side-{key}")
    return [row.container() for _ in range(count)]
