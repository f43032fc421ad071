"""Reading the results row by row: all of them, those to check, and the reasons for one."""

from typing import Any

import streamlit as st

from taco_lib.labelling import Labelling
from taco_lib.labelling.credit import passes_labels_along_edges
from taco_lib.project.model import classes_in, job_of
from taco_lib.session.queues import row_in_hand, rows_to_check
from taco_lib.session.workspace import Workspace
from taco_lib.text import conflicting_duplicates, nearest_texts, shared_words
from taco_lib.ui.markdown import as_text
from taco_lib.ui.texts.rows import MOST_ROWS, rows_table, show_finding
from taco_lib.ui.texts.sidebar import result_downloads

_SOURCES = {"all": "All", "given": "Given", "inferred": "Inferred", "none": "Without a label", "read": "To check"}
_MOST_TO_CHECK = 200
_MOST_SEEDS = 10
_LISTED = "texts-to-check"


def show_predictions(workspace: Workspace, labelling: Labelling | None) -> None:
    names, extra = workspace.project.graph.names, {}
    if labelling and (answers := workspace.runs.answers):
        with st.container(horizontal=True, vertical_alignment="center"):
            hidden: dict[str, Any] = {"label_visibility": "collapsed", "persist_state": "session"}
            source = st.segmented_control(
                "Source",
                list(_SOURCES),
                default="all",
                required=True,
                format_func=_SOURCES.__getitem__,
                key="texts-source",
                **hidden,
            )
            wanted = st.selectbox(
                "Class", answers.classes, None, placeholder="Any class", key="texts-class", width=200, **hidden
            )
            result_downloads(workspace, "predictions")
            first = " The picture shows one class a row." * workspace.project.multilabel
            what = "The ranking, the likest first" if answers.ranked else "The final labels, as in the download"
            st.caption(f"{what}.{first}", width="stretch")
        sources, to_read = answers.sources, answers.to_read.tolist()
        fits = [True] * len(names) if wanted is None else answers.chosen[:, answers.classes.index(wanted)].tolist()
        rows = [row for row, fit in enumerate(fits) if fit and source in ("all", sources[row], to_read[row] and "read")]
        if answers.ranked:
            rows.sort(key=lambda row: (answers.given[row], -answers.margins[row]))
        names = [names[row] for row in rows]
        if workspace.project.truth.keys() - workspace.project.seeds.keys():
            extra["in the file"] = [answers.written(workspace.project.truth.get(name)) for name in names]
        if gaps := answers.gaps():
            st.warning("  \n".join(map(as_text, gaps)))
        if any(others := _other_answers(workspace, rows[:MOST_ROWS])):
            extra[f"{labelling.trace.method.title} alone"] = others
    shown = ("predicted_label", "source", "margin", "sigma", "review")
    rows_table(workspace, names, key="texts-predictions", show=shown, extra=extra, height=400)


def _other_answers(workspace: Workspace, rows: list[int]) -> list[str]:
    """The left panel's answer for each row whose final label is another."""
    answers, panel = workspace.runs.answers, workspace.runs.panels[0]
    assert answers is not None
    own = [panel.classes[code] if code >= 0 else "" for code in panel.last_codes[rows].tolist()]
    return ["" if said in classes_in(answers.labels[row]) else said for row, said in zip(rows, own, strict=True)]


def show_to_check(workspace: Workspace, labelling: Labelling) -> None:
    for number, finding in enumerate(labelling.findings()):
        show_finding(workspace, finding, str(number))
    with st.container(horizontal=True, vertical_alignment="center"):
        first = "highest rank" if labelling.answers.ranked else "smallest margin"
        st.markdown(f"**Rows to read** :gray[· the {first} first. Tick one to label it.]", width="stretch")
        start = {"queue": "check", "selected": None, "region": ()}
        st.button("Go through them", key="picks-rows-check", on_click=workspace.set_view, kwargs=start, size="small")
        renew = st.button(
            "Sort again", key="after-edits-sort", size="small", help="The list stays put while you label."
        )
    # The rows stay in their places, with their new labels, so that the reader does not lose theirs.
    kept = st.session_state.get(_LISTED, ("", []))
    if renew or kept[0] != workspace.opening_id or set(kept[1]) <= workspace.project.seeds.keys():
        kept = st.session_state[_LISTED] = workspace.opening_id, rows_to_check(workspace)[:_MOST_TO_CHECK]
    if kept[1]:
        shown = ("predicted_label", "source", "margin", "review")
        rows_table(workspace, kept[1], key="texts-doubtful", show=shown, height=240, steady=True)
    else:
        st.caption("None: no row is unlike the labelled ones, has a small margin, or hangs on one label.")

    st.markdown(
        "**Given labels that the others contradict** :gray[· when hidden, each got another label. "
        "The label may be wrong, or the text unusual.]"
    )
    with st.spinner("Testing the given labels…"):
        found = labelling.contradicted()
    if found:
        names, others, margins = zip(*found, strict=True)
        given = [labelling.answers.written(workspace.project.seeds[name]) for name in names]
        extra = {"given": given, "the others say": others, "margin": margins}
        rows_table(workspace, names, key="texts-contradicted", show=(), extra=extra, height=240, steady=True)
    else:
        st.caption("None. A class's only label cannot be tested.")

    if groups := conflicting_duplicates(labelling.trace.graph, workspace.project.seeds):
        st.markdown("**Duplicates with different labels** :gray[· give all copies the same one.]")
        copies = [workspace.project.graph.names[row] for group in groups for row in group]
        rows_table(workspace, copies, key="texts-conflicts", show=("predicted_label",), height=240)


def show_text(workspace: Workspace, labelling: Labelling | None) -> None:
    graph = workspace.project.graph
    name = row_in_hand(workspace)
    if name is None:
        st.info("Click a text in the picture, or tick one in a table.")
        return
    if workspace.view.queue == "audit" and workspace.view.selected is None:
        st.info("An audited text is labelled by reading it alone, so its neighbours are not shown.")
        return
    row = graph.index[name]
    nearest = nearest_texts(graph, row)
    st.markdown(f"**The texts nearest to row {name}**")
    if nearest:
        extra: dict[str, list[Any]] = {
            "shared words": [", ".join(shared_words(graph, row, other)) for other, _ in nearest],
            "likeness": [weight for _, weight in nearest],
        }
        names = [workspace.project.graph.names[other] for other, _ in nearest]
        rows_table(workspace, names, key="texts-nearest", show=("predicted_label",), extra=extra)
    else:
        st.caption("None: it has nothing in common with any other.")
    if labelling and labelling.answers.inferred[row] and name not in job_of(workspace.project).audit:
        _show_seeds(workspace, labelling, name)


def _show_seeds(workspace: Workspace, labelling: Labelling, name: str) -> None:
    method = labelling.trace.method
    if not passes_labels_along_edges(method):
        st.caption(f"{method.title} does not pass labels along edges, so no share can be traced to a single seed.")
        return
    owed = workspace.cache.get("owed", lambda: labelling.owed_to(name), labelling, name)[:_MOST_SEEDS]
    st.markdown("**The given labels that it owes its label to** :gray[· their shares of its score on the graph]")
    names, extra = [seed for seed, _ in owed], {"share": [share for _, share in owed]}
    rows_table(workspace, names, key="texts-owed", show=("predicted_label",), extra=extra)
