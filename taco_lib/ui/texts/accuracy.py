"""What can be reported: the accuracy and the class counts, from an audit or else from the given labels."""

import streamlit as st

from taco_lib.labelling import Labelling
from taco_lib.labelling.audit import DEFAULT_TARGET, Audit
from taco_lib.labelling.intervals import COUNTS_METHOD
from taco_lib.labelling.verdict import Verdict
from taco_lib.player.charts import accuracy_chart
from taco_lib.project.model import job_of
from taco_lib.session.workspace import Workspace
from taco_lib.ui.charts import show_figures
from taco_lib.ui.markdown import as_text
from taco_lib.ui.session import edit
from taco_lib.ui.texts.sidebar import TARGET, report_download
from taco_lib.ui.widgets import data_table, progress_bar, setting


def show_accuracy(workspace: Workspace, labelling: Labelling) -> None:
    _show_audit(workspace, labelling)
    st.markdown("**From the given labels**")
    if verdict := _verdict(labelling):
        st.markdown(as_text(verdict.estimate))
        (st.markdown if verdict.beats_guessing else st.warning)(as_text(verdict.comparison))
        st.markdown(as_text(verdict.trend))
        _class_table(verdict, counts=False)
        (st.warning if verdict.crowded else st.caption)(as_text(verdict.caveat))
    elif len(labelling.trace.classes) == 1:
        st.info("One class gives a ranking, and no estimate: no given label could come out wrong.")
    else:
        st.info("To estimate the accuracy, give labels in two classes, and at least two in one.")
    if hidden := workspace.runs.final_accuracy():
        st.markdown(f"**On the {hidden[1]:,} hidden labels**, {hidden[0]:.1%} of the final labels are right.")
        if not workspace.project.multilabel:
            st.caption("Each method alone, step by step:")
            show_figures("texts-accuracy", [accuracy_chart(workspace.runs)])


def show_counts(workspace: Workspace, labelling: Labelling) -> None:
    if (audit := workspace.runs.audit) and audit.flaw:
        st.warning(as_text(audit))
    elif audit:
        st.markdown(f"**How many rows each class truly has** :gray[· corrected by {audit.size:,} audited rows]")
        _class_table(audit, counts=True)
        st.caption(COUNTS_METHOD)
    elif (verdict := _verdict(labelling)) and verdict.crowded:
        st.warning(as_text(verdict.caveat))
    elif verdict:
        st.markdown(
            "**How many rows each class truly has** :gray[· corrected by the given labels, for want of an audit]"
        )
        st.caption(as_text(verdict.caveat))
        _class_table(verdict, counts=True)
        st.caption(COUNTS_METHOD)
    else:
        st.info(
            "The numbers of predicted labels can be far from the truth. An audit gives counts that can be reported."
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        _audit_button(workspace, "counts")
        report_download(workspace, "counts")


def _verdict(labelling: Labelling) -> Verdict | None:
    with progress_bar() as progress:
        return labelling.verdict(progress)


def _show_audit(workspace: Workspace, labelling: Labelling) -> None:
    st.markdown("**From an audit**")
    if not job_of(workspace.project).audit:
        st.markdown("Label about 100 random rows, to learn the accuracy, the class counts and which rows need reading.")
        _audit_button(workspace, "accuracy")
        return
    words = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kept = setting(TARGET, round(100 * DEFAULT_TARGET))
        target = st.number_input("Unread rows should be right, in %", 50, 99, width=230, **kept)
        _audit_button(workspace, "accuracy")
        st.button(
            "Learn from the audited rows",
            key="after-edits-spend",
            help="They become given labels, and no longer test the result. Undo takes this back.",
            on_click=edit,
            args=(workspace, "spend_audit"),
        )
    audit = labelling.audit(job_of(workspace.project).audit, target / 100)
    if audit.flaw:
        words.warning(as_text(audit))
        return
    words.markdown(as_text(audit.summary))
    (words.markdown if audit.beats_guessing else words.warning)(as_text(audit.comparison))
    words.markdown(as_text(audit.advice))
    _class_table(audit, counts=False)


def _audit_button(workspace: Workspace, key: str) -> None:
    def start() -> None:
        workspace.set_view(queue="audit", selected=None, region=())

    label = "Audit more rows" if job_of(workspace.project).audit else "Audit a random sample"
    st.button(label, key=f"picks-rows-audit-{key}", on_click=start, icon=":material/casino:")


def _class_table(checked: Audit | Verdict, counts: bool) -> None:
    data: dict[str, list[object]] = {"class": list(checked.by_class)}
    if counts:
        every = checked.counts.values()
        data["rows"] = [round(count.estimate) for count in every]
        data["95% interval"] = [f"{count.low:,} to {count.high:,}" for count in every]
        data["share"] = [round(100 * count.share, 1) for count in every]
        data["its 95% interval"] = ["{:.1%} to {:.1%}".format(*count.interval) for count in every]
    else:
        data["tested"] = [tested for _, tested in checked.by_class.values()]
        data["right"] = [right for right, _ in checked.by_class.values()]
        data["share"] = [100 * right / tested if tested else None for right, tested in checked.by_class.values()]
    bar = st.column_config.ProgressColumn(format="%.1f%%" if counts else "%.0f%%", min_value=0, max_value=100)
    data_table(data, hide_index=True, column_config={"share": bar})
