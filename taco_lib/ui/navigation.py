"""The pages, and going from one to another."""

import time
from secrets import token_hex

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.project.model import Project
from taco_lib.session.requests import open_first_example
from taco_lib.storage.link import LINK_PARAMETER, read_link
from taco_lib.storage.paths import APP_FOLDER
from taco_lib.ui.internals import STYLE
from taco_lib.ui.markdown import as_text
from taco_lib.ui.player import place_player
from taco_lib.ui.session import call_tab, call_to_tab, get_connection, get_session
from taco_lib.ui.widgets import progress_bar

_PAGES = ("explore", "learn", "texts", "experiments")
_LINK_ERROR = "link error"
_PATIENCE_SECONDS = 15


def navigate() -> None:
    """Show the navigation bar, bring back the tab's work if it has sent it, and run the chosen page."""
    st.set_page_config(page_title="TACO Lab", page_icon=str(APP_FOLDER / "pages" / "icon.svg"), layout="wide")
    pages = [st.Page(_script(name), title=name.title(), default=name == _PAGES[0]) for name in _PAGES]
    page = st.navigation(pages, position="top")
    st.html(STYLE)
    unseen = st.container(key="unseen")
    with st.container(key="notices"):
        if _is_arriving() and (page is not pages[0] or LINK_PARAMETER in st.query_params):
            with unseen:
                call_tab("channel-start")
            _wait_for_tab()
        _open_link()
    st.set_page_config(initial_sidebar_state="collapsed" if page is pages[0] and not _is_writing() else "auto")
    get_connection().page_shows = (lambda: None, None)
    page.run()
    with unseen:  # last, so that the tab gets whatever the page changed
        call_tab("channel")


def meet_tab_on_explore() -> bool:
    """For a tab that has just arrived, draw the player, whose first request brings both the tab's work and its picture.

    It returns whether it did. The first example is made while the browser loads the player, and kept work replaces it.
    """
    notices, connection = st.container(), get_connection()
    if not _is_arriving():
        return False
    place_player("explore", **call_to_tab())
    with connection.lock:
        open_first_example(connection.session)
        connection.picture("explore")
    with notices:
        _wait_for_tab()
    if _is_writing():
        st.set_page_config(initial_sidebar_state="auto")
    return True


def open_on_its_page(project: Project) -> None:
    """On Texts if it has a table, or else on Explore. What was open there is not lost. Not for a callback."""
    page = "texts" if project.job else "explore"
    get_session().open(project)
    st.switch_page(_script(page))


def scroll_to(key: str) -> None:
    """Bring the element with this key to the top of the window, once what follows it has been drawn."""
    script = f"""/* {token_hex(4)}: an unchanged script would not run again. */ setTimeout(() => {{
        const element = document.querySelector(".st-key-{key}");
        if (element) element.style.scrollMarginTop = "3rem";
        element?.scrollIntoView({{ behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" }});
    }}, 300)"""
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _is_arriving() -> bool:
    """Under AppTest there is no address, and no tab."""
    return bool(st.context.url) and not get_connection().met.is_set()


def _is_writing() -> bool:
    """A lesson is written in Explore's sidebar, which is otherwise folded."""
    return bool(get_session().draft.stages or get_session().draft.deleted)


def _wait_for_tab() -> None:
    """Nothing is drawn until the tab has brought back its work, or has said that it has none."""
    connection, started = get_connection(), time.monotonic()
    with progress_bar() as progress:
        while not connection.met.wait(1):
            blocked = time.monotonic() - started > _PATIENCE_SECONDS
            hint = ". If there is a proxy, it must pass on POST requests to taco-lab-mail" if blocked else ""
            progress(*connection.restoring or (0.0, f"Waiting for the browser{hint}"))


def _open_link() -> None:
    """The project in the address, over the tab's work, or why it cannot be opened."""
    if (text := st.query_params.get(LINK_PARAMETER)) is not None:
        del st.query_params[LINK_PARAMETER]  # A reload must bring back the reader's edits, and not the link's graph.
        try:
            open_on_its_page(read_link(text))
        except InputError as error:
            st.session_state[_LINK_ERROR] = str(error)
    if message := st.session_state.get(_LINK_ERROR):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.error(as_text(message))
            st.button("Dismiss", on_click=st.session_state.pop, args=(_LINK_ERROR, None))


def _script(name: str) -> str:
    return str(APP_FOLDER / "pages" / f"{name}.py")
