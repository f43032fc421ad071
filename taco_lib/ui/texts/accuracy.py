"""What can be reported: the accuracy and the class counts, where an audit or hidden truth tells them."""

import streamlit as st

from taco_lib.labelling import Labelling
from taco_lib.labelling.accuracy import Accuracy
from taco_lib.labelling.audit import DEFAULT_TARGET
from taco_lib.labelling.intervals import COUNTS_METHOD
from taco_lib.player.charts import accuracy_chart
from taco_lib.project.model import job_of
from taco_lib.session.workspace import Workspace
from taco_lib.ui.charts import show_figures
from taco_lib.ui.markdown import as_text
from taco_lib.ui.session import edit
from taco_lib.ui.texts.sidebar import TARGET, report_download
from taco_lib.ui.widgets import data_table, progress_bar, setting


def show_accuracy(workspace: Workspace, labelling: Labelling | None) -> None:
    _show_audit(workspace, labelling)
    if labelling is None:
        return
    if hidden := workspace.runs.against_truth:
        st.markdown("**From the hidden labels**")
        _show(hidden)
        if not workspace.project.multilabel:
            st.caption("Each method alone, step by step:")
            show_figures("texts-accuracy", [accuracy_chart(workspace.runs)])
    st.markdown("**The given labels** :gray[· each is hidden in turn, and labelled from the others]")
    with progress_bar() as progress:
        agreement = labelling.verdict(progress)
    if agreement:
        _show(agreement)
    else:
        st.caption("To check them, give two classes or more, and two labels in one.")


def show_counts(workspace: Workspace, labelling: Labelling) -> None:
    audit, hidden = workspace.runs.audit, workspace.runs.against_truth
    if known := next((each for each in (audit, hidden) if each and each.counts), None):
        st.markdown("**How many rows each class truly has**")
        _counts_table(known)
        st.caption(COUNTS_METHOD if known is audit else "These are the counts of the true labels.")
    elif audit:
        st.warning(as_text(audit))
    else:
        st.info("The numbers of predicted labels can be far from the truth. An audit gives counts to report.")
    with st.container(horizontal=True, vertical_alignment="center"):
        _audit_button(workspace, "counts")
        report_download(workspace, "counts")


def _show_audit(workspace: Workspace, labelling: Labelling | None) -> None:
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
    with words:
        if labelling:
            _show(labelling.audit(job_of(workspace.project).audit, target / 100))
        else:
            st.info("There is no result to test yet. Learn from the audited rows, or label others with Label next.")


def _audit_button(workspace: Workspace, key: str) -> None:
    def start() -> None:
        workspace.set_view(queue="audit", selected=None, region=())

    label = "Audit more rows" if job_of(workspace.project).audit else "Audit a random sample"
    st.button(label, key=f"picks-rows-audit-{key}", on_click=start, icon=":material/casino:")


def _show(checked: Accuracy) -> None:
    (st.markdown if checked.beats_guessing else st.warning)(as_text(checked))
    if rows := [{"class": name, "tested": of, "right": right} for name, (right, of) in checked.by_class.items()]:
        data_table(rows, hide_index=True, width="content")


def _counts_table(known: Accuracy) -> None:
    rows = [
        {
            "class": name,
            "rows": round(count.estimate),
            "95% interval": f"{count.low:,} to {count.high:,}",
            "share": round(100 * count.share, 1),
            "its 95% interval": "{:.1%} to {:.1%}".format(*count.interval),
        }
        for name, count in known.counts.items()
    ]
    bar = st.column_config.ProgressColumn(format="%.1f%%", min_value=0, max_value=100)
    data_table(rows, hide_index=True, column_config={"share": bar})
