"""The pages, and going from one to another."""

from contextvars import ContextVar
from secrets import token_hex

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.project.model import Project
from taco_lib.session.session import Session
from taco_lib.storage.link import LINK_PARAMETER, read_link
from taco_lib.storage.paths import APP_FOLDER
from taco_lib.ui.internals import STYLE
from taco_lib.ui.markdown import as_text
from taco_lib.ui.session import get_connection, get_session, show_channel
from taco_lib.ui.widgets import progress_bar

_PAGES = ("explore", "learn", "texts", "experiments")
_LINK = "link"
_navigating = ContextVar("navigating", default=False)


def navigate() -> None:
    """Show the navigation bar, bring back the tab's work if it has sent it, and run the chosen page."""
    st.set_page_config(page_title="TACO Lab", page_icon=str(APP_FOLDER / "pages" / "icon.svg"), layout="wide")
    pages = [st.Page(_script(name), title=name.title(), default=name == _PAGES[0]) for name in _PAGES]
    page = st.navigation(pages, position="top")
    st.html(STYLE)
    with st.container(key="notices"):
        with progress_bar() as progress:
            get_connection().finish_restoring(progress)
        _open_link(get_session())
    writing = get_session().draft.stages or get_session().draft.deleted  # A lesson is written in Explore's sidebar.
    st.set_page_config(initial_sidebar_state="collapsed" if page is pages[0] and not writing else "auto")
    unseen = st.container(key="unseen")
    get_connection().page_shows = (lambda: None, None)
    token = _navigating.set(True)
    try:
        page.run()
    finally:
        _navigating.reset(token)
    with unseen:  # last, so that it has whatever the page changed
        show_channel()


def enter_page() -> Session:
    """Every page calls this first.

    On a deep link to a server that has just started, Streamlit runs a script of `pages/` without `app.py`.
    """
    if not _navigating.get():
        navigate()
        st.stop()
    return get_session()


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


def _open_link(session: Session) -> None:
    """The project in the address, or why it cannot be opened. Work that the tab brings back later goes under it."""
    if (text := st.query_params.get(LINK_PARAMETER)) is not None:
        try:
            st.session_state[_LINK] = (read_link(text), None)
        except InputError as error:
            st.session_state[_LINK] = (str(error), None)
        del st.query_params[LINK_PARAMETER]  # A reload must bring back the reader's edits, and not the link's graph.
    linked, opened_in = st.session_state.get(_LINK, (None, session))
    if isinstance(linked, str):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.error(as_text(linked))
            st.button("Dismiss", on_click=st.session_state.pop, args=(_LINK, None))
    elif opened_in is not session:
        st.session_state[_LINK] = (linked, session)
        open_on_its_page(linked)


def _script(name: str) -> str:
    return str(APP_FOLDER / "pages" / f"{name}.py")
