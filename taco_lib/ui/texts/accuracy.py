"""What can be reported: the accuracy and the class counts, where an audit or hidden truth tells them."""

import streamlit as st

from taco_lib.labelling import Labelling
from taco_lib.labelling.accuracy import Accuracy
from taco_lib.labelling.audit import DEFAULT_TARGET
from taco_lib.labelling.intervals import COUNTS_METHOD
from taco_lib.project.model import job_of
from taco_lib.session.workspace import Workspace
from taco_lib.ui.markdown import as_text
from taco_lib.ui.session import edit
from taco_lib.ui.texts.sidebar import TARGET
from taco_lib.ui.widgets import after_edits, data_table, picks_rows, progress_bar, setting

_TRULY = "true size"


def show_accuracy(workspace: Workspace, labelling: Labelling | None) -> None:
    _show_audit(workspace, labelling)
    if labelling is None:
        return
    if hidden := workspace.runs.against_truth:
        st.markdown("**From the hidden labels**")
        _show(hidden)
    st.markdown("**The given labels** :gray[· each is hidden in turn, and labelled from the others]")
    with progress_bar() as progress:
        agreement = labelling.verdict(progress)
    if agreement:
        _show(agreement)
    else:
        st.caption("To check them, give two classes or more, and two labels in one.")


def _show_audit(workspace: Workspace, labelling: Labelling | None) -> None:
    st.markdown("**From an audit**")
    audited, words = job_of(workspace.project).audit, st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(
            "Audit more rows" if audited else "Audit a random sample",
            key=picks_rows("audit"),
            on_click=lambda: workspace.set_view(queue="audit", selected=None, region=()),
            icon=":material/casino:",
        )
        if not audited:
            words.markdown(
                "Label about 100 random rows, to learn the accuracy, the class counts and which rows need reading. "
                "The numbers of predicted labels can be far from the truth."
            )
            return
        kept = setting(TARGET, round(100 * DEFAULT_TARGET))
        target = st.number_input("Unread rows should be right, in %", 50, 99, width=230, **kept)
        st.button(
            "Learn from the audited rows",
            key=after_edits("spend"),
            help="They become given labels, and no longer test the result. Undo takes this back.",
            on_click=edit,
            args=(workspace, "spend_audit"),
        )
    with words:
        if labelling:
            _show(labelling.audit(audited, target / 100))
        else:
            st.info("There is no result to test yet. Learn from the audited rows, or label others with Label next.")


def _show(checked: Accuracy) -> None:
    (st.markdown if checked.beats_guessing else st.warning)(as_text(checked))
    rows = [
        {"class": name, "tested": of, "right": right} | ({_TRULY: str(checked.counts[name])} if checked.counts else {})
        for name, (right, of) in checked.by_class.items()
    ]
    if rows:
        data_table(rows, hide_index=True, width="content")
    if checked.counts and checked.source == "audit":
        st.caption(f"In brackets are 95% intervals. {COUNTS_METHOD}")
