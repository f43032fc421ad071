"""Choosing what Explore shows: a blank page, a generated graph or a file."""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted
from taco_lib.project.from_graph import project_from_graph
from taco_lib.project.generators import GENERATORS, MAX_SIZE, MIN_SIZE
from taco_lib.project.hidden_labels import labels_kept, usual_count, vertices_to_keep, with_labels_kept
from taco_lib.project.model import Project, blank_project
from taco_lib.session.background import expect_work, in_worker
from taco_lib.session.uploads import Upload
from taco_lib.session.workspace import Workspace
from taco_lib.storage.paths import APP_FOLDER
from taco_lib.ui.graph_loader import graph_loader
from taco_lib.ui.markdown import as_text
from taco_lib.ui.project_loader import project_loader
from taco_lib.ui.session import edit, get_connection, get_session
from taco_lib.ui.texts.setup import try_sample
from taco_lib.ui.widgets import bound

T = TypeVar("T")

_KEEP = "Labels to keep a class"
_UNDO = "Undo brings back what was open."
_SMALL = 500  # vertices, which are laid out sooner than a worker can start


def opening_controls() -> None:
    """The player's Examples menu presses these buttons, by their keys."""
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        blank = blank_project()
        st.button("Blank", "open-blank", f"Draw a graph. {_UNDO}", on_click=lambda: get_session().open(blank))
        if st.button("Generate", "open-generate", width="stretch"):
            _generate()
        if st.button("Load", "open-load"):
            _load()
    if st.button("Sample texts", "open-texts", "Watch labels spread among texts, on the Texts page.", width="stretch"):
        get_session().choose_texts(True)
        try_sample(get_session())
        st.switch_page(APP_FOLDER / "pages" / "texts.py")
    _labels_to_keep(get_session().explore)


def _labels_to_keep(workspace: Workspace) -> None:
    count, most = _also_shown(lambda: labels_kept(workspace.project))
    if most < 2:
        return

    def keep(count: int | None) -> None:
        if count:
            edit(workspace, "keep_labels", vertices_to_keep(workspace.project, count))

    st.number_input(
        _KEEP,
        1,
        most,
        value="min" if count else None,
        placeholder="Type a number",
        help="These replace the seeds. The other known labels are hidden from the methods, to measure accuracy.",
        **bound(f"explore-keep-{workspace.opening_id}", count, keep),
    )


def _also_shown(read: Callable[[], T]) -> T:
    """What `read` gives. Called after `show_player`, it has the page rerun when an edit there changes that."""
    connection = get_connection()
    with connection.lock:
        (read_rest, rest), value = connection.page_shows, read()
        connection.page_shows = lambda: (read_rest(), read()), (rest, value)
    return value


def _made(size: int, make: Callable[..., Project], *arguments: Any) -> Project:
    with st.spinner("Laying it out…"):
        return make(*arguments) if size <= _SMALL else in_worker(make, *arguments)


@st.dialog("Generate a graph")
def _generate() -> None:
    kind = st.radio("Kind", list(GENERATORS), key="generate-kind", persist_state="session")
    left, right = st.columns(2)
    size = left.number_input("Vertices", MIN_SIZE, MAX_SIZE, 60, 10, key="generate-size", persist_state="session")
    seed = right.number_input("Random seed", 0, 10**9, key="generate-seed", persist_state="session")
    st.caption(f"The same size and seed always give the same graph. {_UNDO}")
    if st.button("Open", type="primary"):
        get_session().open(_made(size, GENERATORS[kind], size, seed))
        st.rerun()


@st.dialog("Load", width="large")
def _load() -> None:
    expect_work()
    kinds = {"A graph": _load_graph, "A saved project": project_loader}
    kind = st.segmented_control(
        "What to load", list(kinds), default="A graph", required=True, label_visibility="collapsed"
    )
    st.page_link(APP_FOLDER / "pages" / "texts.py", label="For a table of texts, go to Texts.", icon=":material/hub:")
    try:
        kinds[kind]()
    except InputError as error:
        st.error(as_text(error))


def _load_graph() -> None:
    if (loaded := graph_loader("explore.graph")) is None:
        return
    upload = get_session().upload("explore.graph")
    kept = _ask_labels_to_keep(list(loaded.seeds.values()), len(loaded.graph), upload.id)
    if st.button("Open", type="primary"):
        project = _made(len(loaded.graph), project_from_graph, loaded, upload.title)
        get_session().open(with_labels_kept(project, kept))
        get_session().put("explore.graph", Upload())  # The next graph must not meet this one's seeds.
        st.rerun()


def _ask_labels_to_keep(labels: list[str], vertices: int, upload_id: str) -> int | None:
    """How many a class, or None for all. Where most vertices have a label, hiding some is what is proposed."""
    sizes = Counter(labels).values()
    if max(sizes, default=0) < 2:
        return None
    key = f"{upload_id}-{len(labels)}-{len(sizes)}-{max(sizes)}"  # Other labels get a new proposal.
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        hiding = st.toggle("Hide labels, to measure accuracy", 2 * len(labels) > vertices, key=f"load-hide-{key}")
        if not hiding:
            return None
        count = st.number_input(_KEEP, 1, max(sizes), usual_count(labels), key=f"load-keep-{key}", width=170)
        kept = sum(min(size, count) for size in sizes)
        st.caption(f"{counted(kept, 'seed')}, and {counted(len(labels) - kept, 'hidden label')}.", width="content")
    return count
