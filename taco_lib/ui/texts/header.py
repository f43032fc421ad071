"""The line above the picture, with the downloads, and the page's own part of the sidebar."""

from pathlib import PurePosixPath

import streamlit as st

from taco_lib.files import Table, to_csv, to_xlsx
from taco_lib.files.writing import xlsx_obstacle
from taco_lib.labelling import Labelling
from taco_lib.labelling.rule import RULES
from taco_lib.labelling.workbench import Workbench
from taco_lib.ui.controls import bound
from taco_lib.ui.safe import plain
from taco_lib.ui.texts.setup import choose_texts

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def show_header(bench: Workbench, labelling: Labelling | None) -> None:
    state = (
        labelling.answers.summary() if labelling else f"{len(bench.given):,} given" if bench.given else "no labels yet"
    )
    warning = " :orange[**One class took nearly everything:** see Decision rule.]"
    collapsed = labelling and bench.remembered("collapse", labelling.collapse, labelling)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        st.markdown(
            f"**{plain(bench.title[:40])}** · {len(bench.names):,} rows: {state}.{warning if collapsed else ''}",
            width="stretch",
        )
        st.button("Other texts or settings", on_click=choose_texts, size="small", icon=":material/folder_open:")
        if labelling:
            table = bench.remembered("table", lambda: bench.table(labelling), labelling)
            downloads(
                table, bench.title, "texts", bench.remembered("too long", lambda: xlsx_obstacle(bench.loaded.table))
            )


def downloads(table: Table, source: str, key: str, obstacle: str | None) -> None:
    """The files are made when they are asked for. `obstacle` says why there can be no workbook."""
    stem = f"{PurePosixPath(source).name.partition('.')[0] or 'texts'}-labelled"
    for kind, write, mime, why_not in (("CSV", to_csv, "text/csv", None), ("XLSX", to_xlsx, _XLSX, obstacle)):
        st.download_button(
            kind,
            lambda write=write: write(table),  # type: ignore[misc]
            f"{stem}.{kind.lower()}",
            mime,
            key=f"{key}-download-{kind}",
            help=plain(why_not) if why_not else "Download every row and column, with the predictions added",
            on_click="ignore",
            disabled=bool(why_not),
            icon=":material/download:",
            size="small",
        )


def label_controls(bench: Workbench, labelling: Labelling | None) -> None:
    with st.sidebar:
        if bench.fully_labelled:
            rows = len(bench.names)
            st.number_input(
                "**Labels to keep** :gray[Every row has one. The rest are hidden, and scored.]",
                0,
                rows,
                **bound("texts-kept", rows if bench.kept is None else bench.kept, bench.keep),
            )
        rule_switch(bench, "texts-rule")
        if labelling:
            st.caption(plain(f"Using {labelling.rule.name}, {labelling.rule.why}."))


def rule_switch(bench: Workbench, key: str) -> None:
    st.segmented_control(
        "**Decision rule**",
        RULES,
        required=True,
        format_func=str.capitalize,
        help="Argmax takes the best score. Balance first divides each class's scores by their sum over the blank "
        "rows. Auto uses balance, unless blank rows are few or the given labels show that argmax does better.",
        **bound(key, bench.rule, lambda rule: setattr(bench, "rule", rule)),
    )
