"""Reading the results row by row: all of them, and what should be checked."""

from typing import Any

import streamlit as st

from taco_lib.labelling import Labelling
from taco_lib.project.model import job_of
from taco_lib.session.workspace import Workspace
from taco_lib.text import diagnose
from taco_lib.ui.markdown import as_text
from taco_lib.ui.texts.rows import rows_table, show_finding
from taco_lib.ui.texts.sidebar import result_downloads

_SOURCES = {"all": "All", "given": "Given", "inferred": "Inferred", "none": "Without a label", "read": "To check"}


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
        elif source == "read":
            rows.sort(key=answers.margins.__getitem__)
        names = [names[row] for row in rows]
        if workspace.project.truth.keys() - workspace.project.seeds.keys():
            extra["in the file"] = [answers.written(workspace.project.truth.get(name)) for name in names]
        if gaps := answers.gaps():
            st.warning("  \n".join(map(as_text, gaps)))
    shown = ("predicted_label", "source", "margin", "sigma", "review")
    rows_table(workspace, names, key="texts-predictions", show=shown, extra=extra, height=400)


def show_to_check(workspace: Workspace, labelling: Labelling | None) -> None:
    project = workspace.project
    graph = workspace.cache.get("diagnosis", lambda: diagnose(project.graph, project.seeds), project.seeds)
    st.caption(as_text(" ".join([*job_of(project).loaded.notes, graph.summary])))
    for number, finding in enumerate([*graph.findings, *(labelling.findings() if labelling else ())]):
        show_finding(workspace, finding, str(number))
    if labelling:
        st.markdown("The card's **To check** offers the rows that are marked for review, and Predictions lists them.")
        _show_contradicted(workspace, labelling)


def _show_contradicted(workspace: Workspace, labelling: Labelling) -> None:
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
