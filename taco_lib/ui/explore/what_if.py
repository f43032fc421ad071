"""What if: change one thing, beside the picture, and see which vertices change; or sweep a parameter."""

from dataclasses import replace
from itertools import chain
from typing import cast

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.parameters import parameters
from taco_lib.core.wording import listed
from taco_lib.methods.taco import Taco
from taco_lib.player.charts import sweep_chart
from taco_lib.project.edits import method_to_json
from taco_lib.project.find import best_matches
from taco_lib.project.model import Project
from taco_lib.project.what_if import stops, sweep
from taco_lib.session.workspace import Workspace
from taco_lib.ui.charts import show_figures
from taco_lib.ui.controls import configure
from taco_lib.ui.markdown import as_text
from taco_lib.ui.session import edit
from taco_lib.ui.widgets import bound, data_table

_EXCERPT = 30  # characters
_MOST_SWEPT = 15
_SWEPT_AT_ONCE = 3_000_000


def show_what_if(workspace: Workspace) -> None:
    """Narrow, for the sidebar."""
    if not len(workspace.project.graph):
        st.caption("Draw or open a graph first.")
        return
    if (vertex := _ask_vertex(workspace, "What if this vertex…", "what-if")) is not None:
        _vertex_actions(workspace, vertex)
    _hold_sigma(workspace)
    _changes(workspace)


def _ask_vertex(workspace: Workspace, label: str, key: str) -> str | None:
    """By name or id, starting from the one that is singled out in the picture. None, with the reason, if none fits."""
    project = workspace.shown
    view = project.view
    usual = next(filter(None, chain([view.selected], view.pinned, project.named or (), project.seeds)), None)
    usual = usual or project.graph.names[0]
    query = st.text_input(
        label,
        usual,
        key=f"{key}-{workspace.opening_id}-{view.selected}",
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


def _vertex_actions(workspace: Workspace, vertex: str) -> None:
    project = workspace.project
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        seed = project.seeds.get(vertex)
        st.selectbox(
            "…were a seed of",
            [None, *project.classes],
            format_func=lambda label: "(no seed)" if label is None else label,
            placeholder="(no seed)",
            **bound("what-if-seed", seed, lambda label: edit(workspace, "set_seed", vertex, label)),
        )
        other = next((label for label in project.classes if label != seed), None)
        flippable = seed is not None and len(project.classes) == 2
        st.button("Flip", disabled=not flippable, on_click=edit, args=(workspace, "set_seed", vertex, other))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        neighbours = [project.graph.names[row] for row in project.graph.neighbours(project.graph.index[vertex])[0]]
        neighbour = st.selectbox("…or lost its edge to", neighbours, format_func=lambda name: _described(project, name))
        st.button("Cut", disabled=neighbour is None, on_click=edit, args=(workspace, "set_edge", vertex, neighbour, 0))


def _hold_sigma(workspace: Workspace) -> None:
    project = workspace.project
    taco = next((method for method in project.methods if isinstance(method, Taco)), None)
    taco = taco or cast(Taco, workspace.last_used(0, Taco.name))
    pair = (replace(taco, hold_sigma=False), replace(taco, hold_sigma=True))
    st.button(
        "…or σ were held constant",
        help="Sets TACO against TACO with every σ at 1, to see what confidence alone contributes.",
        width="stretch",
        disabled=project.methods == pair,
        on_click=lambda: configure(workspace, left=method_to_json(pair[0]), right=method_to_json(pair[1])),
    )


def _changes(workspace: Workspace) -> None:
    runs, before = workspace.runs, workspace.change
    if before is None:
        st.caption("After any edit, the vertices whose labels it changed are listed here and marked △ in the picture.")
        return
    rows = [
        {
            "vertex": runs.project.graph.names[row],
            "panel": title,
            "label": f"{replace(panel_run, classes=before.classes).words(old)} → "
            + panel_run.words(panel_run.codes[-1, row]),
        }
        for panel, (title, panel_run) in enumerate(zip(runs.titles, runs.panels, strict=True))
        for row, old in before.rows(panel, panel_run).items()
    ]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.markdown(
            f"The last edit changed **{len(rows):,}** label{'s' * (len(rows) != 1)}, marked △.", width="stretch"
        )
        st.button("Undo it", key="after-edits-undo", on_click=workspace.undo_change)
    if rows:
        st.caption("They are:")  # On a touch screen, the table's toolbar covers the right of the line above it.
        narrow = {"vertex": st.column_config.TextColumn(width=80)}
        data_table(rows, hide_index=True, column_config=narrow, height=min(28 * len(rows) + 38, 180))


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
        vertex = _ask_vertex(workspace, "and plot the result at", "sweep")
    panel, entry = options[chosen]
    quick = project.methods[panel].follows_steps and project.graph.adjacency.nnz * project.steps <= _SWEPT_AT_ONCE
    if vertex is None or not (quick or st.button("Sweep", type="primary")):
        return
    values = stops(entry)
    values = values[:: -(-len(values) // _MOST_SWEPT)]
    with st.spinner(f"Running {len(values)} times…"):
        scores, answers = sweep(project, panel, entry.name, values, vertex)
    show_figures("sweep", [sweep_chart(f"{vertex}, against {chosen}", entry, values, scores, answers, project.classes)])
    turns = [
        f"**{as_text(answer)}** from {as_text(entry.label)} = {value:g}"
        for i, (value, answer) in enumerate(zip(values, answers, strict=True))
        if not i or answer != answers[i - 1]
    ]
    said = "; then ".join(turns) if len(turns) > 1 else f"**{as_text(answers[0])}**, over the whole range"
    st.caption(f"Its answer: {said}.")
