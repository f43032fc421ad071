"""How the result came about: its decision rule and its graph."""

import numpy as np
import streamlit as st

from taco_lib.labelling import Labelling
from taco_lib.project.model import job_of
from taco_lib.project.texts import as_graph
from taco_lib.session.workspace import Workspace
from taco_lib.text import diagnose
from taco_lib.ui.markdown import as_text
from taco_lib.ui.navigation import open_on_its_page
from taco_lib.ui.texts.rows import show_finding
from taco_lib.ui.texts.sidebar import rule_switch
from taco_lib.ui.widgets import data_table

_SHARES = {"given": "given labels", "argmax": "inferred by argmax", "balance": "inferred by balance"}


def show_rule(workspace: Workspace, labelling: Labelling) -> None:
    rule_switch(workspace, "texts-rule-here")
    st.markdown(as_text(labelling.rule))
    if warning := labelling.collapse():
        st.warning(as_text(warning))
    shares = labelling.shares()
    before, after = (labelling.trace.decide(balance).winner[labelling.answers.inferred] for balance in (False, True))
    st.caption(
        f"Each class's share of the labels by the graph alone, which is no estimate of its size. "
        f"The two rules differ on {(before != after).sum():,} rows."
    )
    bar = st.column_config.ProgressColumn(format="%.0f%%", min_value=0, max_value=100)
    data_table(
        {"class": list(shares)}
        | {title: [100 * row[name] for row in shares.values()] for name, title in _SHARES.items()},
        hide_index=True,
        column_config=dict.fromkeys(_SHARES.values(), bar),
    )


def show_graph(workspace: Workspace, labelling: Labelling | None) -> None:
    project = workspace.project
    found = workspace.cache.get(
        "diagnosis", lambda: diagnose(project.graph, workspace.project.seeds), workspace.project.seeds
    )
    st.markdown(f"{found.summary} Each row chose up to {job_of(project).k} neighbours.")
    for finding in found.findings:
        show_finding(workspace, finding, finding.kind)
    if not found.findings:
        st.success("Every row has neighbours, and labels can reach all of them.")
    for place, title, values in zip(
        st.columns(2), ("degree", "edge weight"), (found.degrees, found.weights), strict=True
    ):
        place.plotly_chart(_histogram(values, title), key=f"texts-{title}", config={"displayModeBar": False})
    if job_of(project).loaded.notes:
        st.caption(" ".join(map(as_text, job_of(project).loaded.notes)))
    if st.button(
        "Open a copy in Explore", key="after-edits-copy", help="Edit edges and seeds there, or save the picture"
    ):
        open_on_its_page(as_graph(workspace.shown, workspace.runs.balance))


def _histogram(values: np.ndarray, title: str) -> dict[str, object]:
    """Counted here, so that millions of weights are not sent to the browser."""
    whole = values.dtype.kind in "iu" and len(values) > 0
    width = max(int(np.ptp(values)) // 40, 1) if whole else 0
    counts, edges = np.histogram(
        values, np.arange(values.min(), values.max() + width + 1, width) - 0.5 if whole else 40
    )
    return {
        "data": [{"type": "bar", "x": (edges[:-1] + edges[1:]) / 2, "y": counts}],
        "layout": {"height": 220, "margin": {"t": 10, "b": 0}, "xaxis": {"title": {"text": title}}, "bargap": 0.05},
    }
