"""Saving, sharing and exporting a workspace. Each file is made only when it is asked for."""

import re
from collections.abc import Callable
from urllib.parse import urlsplit

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.player import exports, offline
from taco_lib.player.bundle import built
from taco_lib.player.pyvis_view import pyvis_html
from taco_lib.project.texts import as_graph
from taco_lib.session.workspace import Workspace
from taco_lib.storage.link import LINK_PARAMETER, write_link
from taco_lib.storage.project_file import is_large, write_project
from taco_lib.ui.markdown import as_text


def share_button(workspace: Workspace) -> None:
    if st.button("Save and share", key="after-edits-share", width="stretch"):
        _share(workspace)


@st.dialog("Save and share", width="medium")
def _share(workspace: Workspace) -> None:
    project, ran = workspace.shown, bool(workspace.runs.ran)
    stem = re.sub(r"\W+", "-", project.title.lower()).strip("-")[:60] or "graph"

    def offer(label: str, ending: str, about: str, make: Callable[[], bytes | str], possible: bool = True) -> None:
        left, right = st.columns([1, 2], vertical_alignment="center")
        left.download_button(label, make, stem + ending, on_click="ignore", disabled=not possible, width="stretch")
        right.caption(about)

    fits = exports.csv_numbers(workspace.runs) <= exports.MAX_CSV_NUMBERS
    every_step = "Each vertex's answer, μ and σ at every step." if fits else "Too large for one file. Use fewer steps."
    large = is_large(project)
    ending = ".json.gz" if large else ".json"
    offer("Project file", ending, "Everything, to open again.", lambda: write_project(project, compress=large))
    offer(
        "Offline player",
        ".html",
        "Both panels in one page that needs no server.",
        lambda: offline.player_html(workspace.runs),
    )
    offer("CSV of every step", "-steps.csv", every_step, lambda: exports.steps_csv(workspace.runs), ran and fits)
    offer("GraphML", ".graphml", "The graph with the last step's results.", lambda: exports.graphml(workspace.runs))
    offer(
        "pyvis view",
        "-pyvis.html",
        "The left panel's result, draggable.",
        lambda: pyvis_html(workspace.runs),
        ran,
    )
    st.caption("For a PNG, an SVG or an animated GIF, use **Export** above the panels.")
    try:
        link = f"{_home()}?{LINK_PARAMETER}={write_link(as_graph(project, workspace.runs.balance))}"
    except InputError as error:
        st.info(as_text(error))
    else:
        held = "graph without the table" if project.job else "whole project"
        st.markdown(f"**Link**: it holds the {held}, and opens it for anyone who can reach this server.")
        copier = st.components.v2.component(
            "taco_link", js=built("link.js"), css=built("link.css"), isolate_styles=False
        )
        copier(key="share-link", data=link)


def _home() -> str:
    address = urlsplit(st.context.url or "")
    base = st.get_option("server.baseUrlPath").strip("/")
    return address._replace(path=f"/{base}/" if base else "/", query="", fragment="").geturl()
