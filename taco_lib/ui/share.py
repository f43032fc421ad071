"""Saving, sharing and exporting a workspace. Each file is made only when it is asked for."""

import re
from collections.abc import Callable

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.player import exports, offline
from taco_lib.player.bundle import built
from taco_lib.player.pyvis_view import pyvis_html
from taco_lib.project.model import Project
from taco_lib.project.sharing import contents, holds_texts, methods_on_texts, without_texts
from taco_lib.project.texts import as_graph
from taco_lib.session.workspace import Workspace
from taco_lib.storage.link import LINK_PARAMETER, write_link
from taco_lib.storage.project_file import is_large, write_project
from taco_lib.ui.finished_lesson import save_tour_button
from taco_lib.ui.markdown import as_text
from taco_lib.ui.session import get_session
from taco_lib.ui.widgets import after_edits


def share_button(workspace: Workspace) -> None:
    if st.button("Save and share", key=after_edits("share"), width="stretch"):
        _share(workspace)
    save_tour_button(get_session(), workspace)


def file_stem(title: str) -> str:
    """For the names of downloads: "few.v2.csv" gives "few.v2"."""
    stem = re.sub(r"\.[a-zA-Z]{2,8}(\.gz)?$", "", title)
    return re.sub(r"[^\w .()-]+", "-", stem).strip(" .-")[:80] or "graph"


@st.dialog("Save and share", width="medium")
def _share(workspace: Workspace) -> None:
    project, ran = workspace.shown, bool(workspace.runs.ran)
    stem = file_stem(project.title)
    texts = " **It holds your texts.**" if holds_texts(project) else ""

    def offer(label: str, ending: str, about: str, make: Callable[[], bytes | str], possible: bool = True) -> None:
        left, right = st.columns([1, 2], vertical_alignment="center")
        left.download_button(label, make, stem + ending, on_click="ignore", disabled=not possible, width="stretch")
        right.caption(about)

    fits = exports.csv_numbers(workspace.runs) <= exports.MAX_CSV_NUMBERS
    every_step = "Each method's label, μ and σ at every step." if fits else "Too large for one file. Use fewer steps."
    large = is_large(project)
    ending = ".json.gz" if large else ".json"
    offer("Project file", ending, f"Everything, to open again.{texts}", lambda: write_project(project, compress=large))
    offer(
        "Offline player",
        ".html",
        f"The player in one page that needs no server.{texts}",
        lambda: offline.player_html(workspace.runs),
    )
    offer("CSV of every step", "-steps.csv", every_step, lambda: exports.steps_csv(workspace.runs), ran and fits)
    offer("GraphML", ".graphml", f"The graph with its results.{texts}", lambda: exports.graphml(workspace.runs))
    offer(
        "pyvis view",
        "-pyvis.html",
        f"The labels, as a page with vertices to drag.{texts}",
        lambda: pyvis_html(workspace.runs),
        ran,
    )
    st.caption("For a PNG, an SVG or an animated GIF, use **Export** above the panels.")
    _link(as_graph(project, workspace.runs.balance), "/texts" if project.job else "")


def _link(project: Project, page: str) -> None:
    """The app's address is taken from the browser's, so that it has any prefix that a proxy adds."""
    asked = holds_texts(project) and st.checkbox("Put my texts and the title in the link")
    shared = project if asked else without_texts(project)
    try:
        text = write_link(shared)
    except InputError as error:
        st.info(as_text(error))
        return
    st.markdown(f"**Link.** Anyone who has it can read {as_text(contents(shared))}.")
    if not asked and (methods := methods_on_texts(project)):
        st.caption(as_text(f"Without the texts, {' and '.join(methods)} cannot run."))
    home = (st.context.url or "").removesuffix(page).removesuffix("/")
    copier = st.components.v2.component("taco_link", js=built("link.js"), css=built("link.css"), isolate_styles=False)
    copier(key=f"share-link-{hash(text)}", data=f"{home}/?{LINK_PARAMETER}={text}")
