"""The Streamlit pages that the browser rows compare with: an empty one, a button, a download, and pyvis."""

import sys
from pathlib import Path

import streamlit as st


@st.cache_resource
def pyvis_frames(file: str) -> list[list[str]]:
    """Each panel's page at each step, made beforehand and without physics, which is the peer at its best."""
    from dataclasses import replace

    from taco_lib.player.pyvis_view import pyvis_html
    from taco_lib.project.runs import run_project
    from taco_lib.storage.project_file import read_project

    project = read_project(Path(file).read_bytes())
    return [
        [
            pyvis_html(run_project(replace(project, steps=step + 1, methods=(method, method)))).decode()
            + f"<script>network.once('afterDrawing', () => parent.drawn{panel} = {step}); network.redraw()</script>"
            for panel, method in enumerate(project.methods)
        ]
        for step in range(4)
    ]


if sys.argv[1] == "empty":
    st.markdown("Ready")
elif sys.argv[1] == "button":
    st.session_state.runs = st.session_state.get("runs", 0) + 1
    st.button(str(st.session_state.runs), key="button")
elif sys.argv[1] == "download":
    st.download_button("CSV", Path(sys.argv[2]).read_bytes(), "out.csv", on_click="ignore")
else:
    st.set_page_config(layout="wide")
    for column, frame in zip(st.columns(2), pyvis_frames(sys.argv[2])[st.slider("Step", 0, 3)], strict=True):
        column.iframe(frame, height=430)
