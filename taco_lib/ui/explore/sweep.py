"""The Sweep section: one vertex's scores and answer as a parameter runs over its range."""

from itertools import chain

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.parameters import parameters
from taco_lib.core.wording import listed
from taco_lib.player.charts import sweep_chart
from taco_lib.project.find import best_matches
from taco_lib.project.model import Project
from taco_lib.project.what_if import sweep
from taco_lib.session.workspace import Workspace
from taco_lib.ui.charts import show_figures
from taco_lib.ui.markdown import as_text

_EXCERPT = 30  # characters
_SWEPT_AT_ONCE = 1_500_000


def _ask_vertex(workspace: Workspace) -> str | None:
    """By name or id, starting from the one that is singled out in the picture. None, with the reason, if none fits."""
    project = workspace.shown
    view = project.view
    usual = next(filter(None, chain([view.selected], view.pinned, project.named or (), project.seeds)), None)
    usual = usual or project.graph.names[0]
    query = st.text_input(
        "and plot the result at",
        usual,
        key=f"sweep-{workspace.opening_id}-{view.selected}",
        placeholder=usual,
        help="Type a name or an id, or click a vertex in the picture.",
        autocomplete="off",
    )
    try:
        vertex, *others = best_matches(project, query if query.strip() else usual)
    except InputError as error:
        st.error(as_text(error))
        return None
    if vertex != query:
        also = f" It could also be {as_text(listed(others, 'or', 3))}." if others else ""
        st.caption(f"Taken: {as_text(_described(project, vertex))}.{also}")
    return vertex


def _described(project: Project, name: str) -> str:
    """With its id, or its display name, or the start of its text."""
    text = project.texts[project.graph.index[name]] if project.texts else ""
    return f"{name} ({text[:_EXCERPT]}{'…' * (len(text) > _EXCERPT)})" if text else name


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
    left, right = st.columns(2)
    chosen = left.selectbox("Sweep one parameter", list(options))
    with right:
        vertex = _ask_vertex(workspace)
    panel, entry = options[chosen]
    quick = project.methods[panel].follows_steps and project.graph.adjacency.nnz * project.steps <= _SWEPT_AT_ONCE
    if vertex is None or not (quick or st.button("Sweep", type="primary")):
        return
    with st.spinner("Sweeping…"):
        values, scores, answers = sweep(project, panel, entry, vertex)
    show_figures("sweep", [sweep_chart(f"{vertex}, against {chosen}", entry, values, scores, answers, project)])
    turns = [
        f"**{as_text(answer)}** from {as_text(entry.label)} = {value:g}"
        for i, (value, answer) in enumerate(zip(values, answers, strict=True))
        if not i or answer != answers[i - 1]
    ]
    said = "; then ".join(turns) if len(turns) > 1 else f"**{as_text(answers[0])}**, over the whole range"
    st.caption(f"Its answer: {said}.")
