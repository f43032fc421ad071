"""The two-panel player, as a Streamlit component. Python sends every step once; the browser plays them."""

from dataclasses import replace
from typing import Any, Literal

import streamlit as st

from taco_lib.ui.desk import PageDesk
from taco_lib.view import bundle


def show_player(desk: PageDesk, tools: Literal["view", "select", "draw"] = "view", *, reserve: int = 110) -> None:
    """Draw the desk's project, `reserve` pixels less tall than the window. "select" adds a lasso, "draw" editing.

    Stepping and zooming rerun nothing but the player. An edit or a new selection reruns the page.
    """
    if desk.key not in st.session_state:
        desk.look()  # The player is mounting anew, and needs to be told where the reader was.
    _player(desk, tools, reserve, _page_state(desk))


def _page_state(desk: PageDesk) -> Any:
    """What the rest of the page may depend on."""
    return desk.mailbox.acknowledged, replace(desk.current.view, step=None, camera=None)


@st.fragment
def _player(desk: PageDesk, tools: str, reserve: int, page_state: Any) -> None:
    desk.check_mail()
    if _page_state(desk) != page_state:
        st.rerun()
    css = f"{bundle.style()}\n.player {{ --reserve: {reserve}px; }}"
    component = st.components.v2.component(f"taco_player_{reserve}", js=bundle.script("streamlit.js"), css=css)
    component(key=desk.key, data=desk.payload(tools), on_mail_change=lambda: None)
