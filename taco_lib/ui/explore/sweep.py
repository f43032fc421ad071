"""The Sweep section: one vertex's scores and answer as a parameter runs over its range."""

from itertools import chain

import streamlit as st

from taco_lib.core.parameters import parameters
from taco_lib.player.charts import sweep_chart
from taco_lib.player.names import title_of
from taco_lib.project.what_if import sweep
from taco_lib.session.workspace import Workspace
from taco_lib.ui.charts import show_figures
from taco_lib.ui.markdown import as_text

_SWEPT_AT_ONCE = 1_500_000


def show_sweep(workspace: Workspace) -> None:
    project, runs = workspace.shown, workspace.runs
    options = {
        f"{title}: {entry.label}": (panel, entry)
        for panel, (title, method) in enumerate(zip(runs.titles, project.methods, strict=True))
        for entry in parameters(method)
        if not isinstance(entry.default, bool | str) and runs.traces[panel] is not None
    }
    if not options:
        st.caption("A sweep needs a run of a method that has a number to vary.")
        return
    chosen = st.selectbox("Sweep one parameter", list(options), width=400)
    wanted = chain([project.view.selected], project.view.pinned, project.named or (), project.seeds)
    vertex = next(filter(None, wanted))
    name = title_of(project, project.graph.index[vertex], 40)
    st.caption(f"The result is that of {as_text(name)}. For another vertex, click it, or use Find under More.")
    panel, entry = options[chosen]
    quick = project.methods[panel].follows_steps and project.graph.adjacency.nnz * project.steps <= _SWEPT_AT_ONCE
    if not (quick or st.button("Sweep", type="primary")):
        return
    with st.spinner("Sweeping…"):
        values, scores, answers = sweep(project, panel, entry, vertex)
    show_figures("sweep", [sweep_chart(f"{name}, against {chosen}", entry, values, scores, answers, project)])
    turns = [
        f"**{as_text(answer)}** from {as_text(entry.label)} = {value:g}"
        for i, (value, answer) in enumerate(zip(values, answers, strict=True))
        if not i or answer != answers[i - 1]
    ]
    said = "; then ".join(turns) if len(turns) > 1 else f"**{as_text(answers[0])}**, over the whole range"
    st.caption(f"Its answer: {said}.")
