"""The page's own part of the sidebar: the state of the work, its downloads and the decision rule."""

from collections.abc import Callable

import streamlit as st

from taco_lib.core.wording import counted, shortened
from taco_lib.files import Table, to_csv, to_xlsx
from taco_lib.files.tables.guard import guarded
from taco_lib.files.tables.writing import xlsx_obstacle
from taco_lib.labelling import Labelling
from taco_lib.labelling.audit import DEFAULT_TARGET
from taco_lib.labelling.rule import RULES
from taco_lib.labelling.table_graph import graph_in_words
from taco_lib.player.colours import class_colours
from taco_lib.player.report import report_html
from taco_lib.project.model import job_of
from taco_lib.project.texts import as_graph, hideable, labelled_table, rows_to_keep
from taco_lib.session.session import Session
from taco_lib.session.workspace import Workspace
from taco_lib.ui.markdown import as_text
from taco_lib.ui.navigation import open_on_its_page
from taco_lib.ui.session import edit, get_session
from taco_lib.ui.share import file_stem
from taco_lib.ui.widgets import after_edits, bound

TARGET = "texts.target"  # the setting that holds the accuracy, in percent, that unread rows should reach
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def show_sidebar(session: Session, labelling: Labelling | None) -> None:
    workspace = session.texts
    icon = ":material/folder_open:"
    st.button("Other texts or settings", on_click=session.choose_texts, icon=icon, width="stretch")
    if workspace.view.alone:
        _show_result(workspace, labelling)
    else:
        st.markdown(f"**{as_text(workspace.project.title)}:** {counted(len(workspace.project.graph), 'row')}.")
    about = "Edit edges and seeds there, or see the run's charts"
    if st.button("Open a copy in Explore", key=after_edits("copy"), help=about, width="stretch"):
        open_on_its_page(as_graph(workspace.shown, workspace.runs.balance))
    if pool := hideable(workspace.project).keys():

        def keep(count: int) -> None:
            edit(workspace, "keep_labels", rows_to_keep(workspace.project, count))

        st.number_input(
            "**Labels to keep** :gray[The rest are hidden.]",
            0,
            len(workspace.project.truth),
            help="Every row has a label, so most are hidden and used to score the run. Keep 0 to start from none.",
            **bound("texts-kept", len(pool & workspace.project.seeds.keys()), keep),
        )


def _show_result(workspace: Workspace, labelling: Labelling | None) -> None:
    project, job = workspace.project, job_of(workspace.project)
    given = len(project.seeds) + len(job.audit)
    state = answers.summary() if (answers := workspace.runs.answers) else f"{given:,} given"
    st.markdown(f"**{counted(len(project.graph), 'row')}:** {state}.")
    with st.container(horizontal=True, gap="xsmall"):
        result_downloads(workspace, "sidebar")
        if labelling:
            _report_download(workspace)
    if note := workspace.cache.get("apostrophes", lambda: about_apostrophes(job.loaded.table)):
        st.caption(note)
    st.toggle(
        "Leave unlike rows blank",
        help="A row that is unlike every labelled one may fit none of your classes. It is marked for review.",
        **bound("texts-unlike", job.blank_unlike, lambda on: edit(workspace, "configure", {"blank_unlike": on})),
    )
    _rule_switch(workspace)
    if labelling:
        st.caption(as_text(f"Using {labelling.rule.name}, {labelling.rule.why}."))


def result_downloads(workspace: Workspace, key: str) -> None:
    def table() -> Table:
        runs = workspace.runs
        return labelled_table(runs.project, runs.answers)

    source = job_of(workspace.project).loaded.table
    downloads(table, workspace.project.title, key, workspace.cache.get("too long", lambda: xlsx_obstacle(source)))


def _report_download(workspace: Workspace) -> None:
    settings = get_session().settings

    def page() -> bytes:
        runs = workspace.runs
        project, table, labelling = runs.project, job_of(runs.project), runs.labelling
        if labelling is None:  # The last label went after the button was drawn.
            return b"There are no labels, and so nothing to report."
        target = settings.get(TARGET, 100 * DEFAULT_TARGET) / 100
        audit = labelling.audit(job_of(project).audit, target) if job_of(project).audit else None
        made = graph_in_words(table.loaded, table.k, table.feature_kind)
        colours = dict(zip(project.classes, class_colours(project), strict=True))
        html = report_html(project.title, labelling, audit, project.positions, made, project.truth, colours)
        return html.encode(errors="replace")

    st.download_button(
        "Report",
        page,
        f"{file_stem(workspace.project.title)}-report.html",
        "text/html",
        key=after_edits("report"),
        help="One page to hand on: the method, the class counts with intervals, the accuracy and the map",
        on_click="ignore",
        icon=":material/download:",
    )


def about_apostrophes(table: Table) -> str:
    """What the user should know if the CSV file changes any of these cells, as Markdown."""
    changed = (cell for column in table.columns for cell in column if guarded(cell, excel=True) != cell)
    if (cell := next(changed, None)) is None:
        return ""
    return as_text(
        f"In the CSV, a cell such as “{shortened(cell, 20)}” gets an apostrophe in front, so that a spreadsheet does "
        "not take it for a formula. XLSX keeps it as it is."
    )


def downloads(table: Callable[[], Table], source: str, key: str, obstacle: str | None) -> None:
    """The files are made when they are asked for. `obstacle` says why there can be no workbook."""
    stem = f"{file_stem(source)}-labelled"
    for kind, write, mime, why_not in (("CSV", to_csv, "text/csv", None), ("XLSX", to_xlsx, _XLSX, obstacle)):
        st.download_button(
            kind,
            lambda write=write: write(table()),  # type: ignore[misc]
            f"{stem}.{kind.lower()}",
            mime,
            key=after_edits(f"{key}-{kind}"),
            help=as_text(why_not) if why_not else "Download every row and column, with the predictions added",
            on_click="ignore",
            disabled=bool(why_not),
            icon=":material/download:",
        )


def _rule_switch(workspace: Workspace) -> None:
    st.segmented_control(
        "**Decision rule**",
        RULES,
        required=True,
        format_func=str.capitalize,
        help="Argmax takes the best score. Balance first divides each class's scores by their sum over the blank "
        "rows. Auto chooses between them, and mixes in a linear classifier as far as the given labels support that.",
        **bound("texts-rule", workspace.project.rule, lambda rule: edit(workspace, "configure", {"rule": rule})),
    )
