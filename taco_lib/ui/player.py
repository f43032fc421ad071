"""The two-panel player, as a Streamlit component. Python sends every step once; the browser plays them."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from taco_lib.player.bundle import built
from taco_lib.session.requests import open_first_example
from taco_lib.ui.session import call_to_tab, get_connection


def show_player(page: str, page_shows: Callable[[], Any] = lambda: None) -> None:
    """Draw a page's workspace. The page is rerun after an edit only if that changed `page_shows()`."""
    connection = get_connection()
    with connection.lock:
        connection.page_shows = page_shows, page_shows()
        drawn, _ = connection.picture(page)
    if not connection.player_placed:
        _place(page, drawn=drawn)  # When this changes, the tab asks for it.


def show_first_player() -> None:
    """Explore's player, for a tab that has only just arrived. Its first request then brings back the picture.

    The first example is made while the browser loads the player. Work that the tab has kept takes its place unseen.
    """
    connection = get_connection()
    _place("explore", call=call_to_tab())
    with connection.lock:
        open_first_example(connection.session)
        connection.picture("explore")


def _place(page: str, **data: Any) -> None:
    player = st.components.v2.component("taco_player", js=built("streamlit.js"), css=built("style.css"))
    player(key=f"player-{page}", data={"page": page, **data}, on_rerun_change=lambda: None)
