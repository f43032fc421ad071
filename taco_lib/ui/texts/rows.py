"""A table of some of the texts, with their answers."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from taco_lib.core.wording import excerpt
from taco_lib.session.workspace import Workspace
from taco_lib.text import Finding
from taco_lib.ui.markdown import as_text
from taco_lib.ui.widgets import data_table, picks_rows

MOST_ROWS = 2_000
_LONGEST_CELL = 400
_MARGIN = "The lead of the best class over the second, or with one class the likeness to it. It is not a probability."
_SIGMA = "How much the text's neighbours disagree. It is not the chance of being wrong."
COLUMNS = {
    "row": st.column_config.NumberColumn(width=60),
    "text": st.column_config.TextColumn(width=440),
    "predicted_label": st.column_config.TextColumn("label"),
    "margin": st.column_config.NumberColumn(format="%.3f", help=_MARGIN),
    "sigma": st.column_config.NumberColumn("σ", format="%.3g", help=_SIGMA),
    "review": st.column_config.TextColumn(help="Why a person should read the row."),
}


def excerpts(texts: Sequence[str]) -> list[str]:
    return [excerpt(text, _LONGEST_CELL) for text in texts]


def rows_table(
    workspace: Workspace,
    names: Sequence[str],
    *,
    key: str,
    show: Sequence[str],
    extra: Mapping[str, Sequence[Any]] | None = None,
    height: int = 320,
    steady: bool = False,
) -> None:
    """Show these rows, with the result's columns named in `show`, and then `extra`. Ticking one takes it in hand.

    A `steady` table keeps its tick, and so its place, when another row is in hand.
    """
    shown = list(names[:MOST_ROWS])
    rows = [int(name) - 1 for name in shown]
    texts = workspace.project.texts or ()
    data: dict[str, Any] = {"row": [row + 1 for row in rows], "text": excerpts([texts[row] for row in rows])}
    if answers := workspace.runs.answers:
        results = workspace.cache.get("columns", answers.columns, answers)
        data |= {name: [results[name][row] for row in rows] for name in show if name in results}
    data |= {name: list(values[:MOST_ROWS]) for name, values in (extra or {}).items()}
    # Streamlit remembers ticks by position, so other rows, or another one in hand, need another table.
    key = picks_rows(f"{key}-{hash((tuple(shown), steady or workspace.view.selected)):x}")

    def take() -> None:
        if ticked := st.session_state[key].selection.rows:
            workspace.set_view(selected=shown[ticked[0]], region=())

    data_table(
        data,
        key=key,
        hide_index=True,
        column_config=COLUMNS,
        height=min(height, 38 + 28 * max(len(rows), 1)),
        on_select=take,
        selection_mode="single-row",
    )
    if len(names) > len(shown):
        st.caption(f"These are the first {len(shown):,} of {len(names):,}.")


def show_finding(workspace: Workspace, finding: Finding, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.warning(as_text(finding))
        if len(finding.rows):
            chosen = {"region": tuple(workspace.project.graph.names[row] for row in finding.rows), "selected": None}
            st.button("Select them", key=picks_rows(key), on_click=workspace.set_view, kwargs=chosen)
