"""The two-panel player, as a Streamlit component. Python sends every step once; the browser plays them."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from taco_lib.player.bundle import built
from taco_lib.ui.internals import APP_STATE
from taco_lib.ui.session import get_connection
from taco_lib.ui.start import PLAYER_FILE

# A component's own code would travel again with every change of its data, and could not be fetched ahead.
_LOADER = f"""const address = new URL("../../{PLAYER_FILE}", document.querySelector("{APP_STATE["ownScript"]}").src);
export default async (component) => (await import(address)).default(component);"""


def show_player(page: str, page_shows: Callable[[], Any] = lambda: None, *, placed: bool = False) -> None:
    """Draw a page's workspace. The page is rerun after an edit only if that changed `page_shows()`."""
    connection = get_connection()
    with connection.lock:
        connection.page_shows = page_shows, page_shows()
        drawn, _ = connection.picture(page)
    if not placed:
        place_player(page, drawn=drawn)


def place_player(page: str, **news: str) -> None:
    """When the news change, the tab asks for its picture."""
    player = st.components.v2.component("taco_player", js=_LOADER, css=built("style.css"))
    player(key=f"player-{page}", data={"page": page, **news}, on_rerun_change=lambda: None)
