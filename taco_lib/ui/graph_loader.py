"""Bring in a graph: its file, perhaps a file of seeds or of nodes, and the attributes to use."""

from typing import Any

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted
from taco_lib.files import LoadedGraph, Question
from taco_lib.files.graphs.formats import FORMATS
from taco_lib.ui.loading import DECIMAL, YES_OR_NO, Loader, show_notes
from taco_lib.ui.markdown import as_text

_FORMATS = "An edge list, an adjacency matrix or list, or what Gephi, Cytoscape, Pajek, NetworkX or SciPy has saved."
_OF_VERTICES = ("name_attribute", "class_attribute")
_UNCHOSEN: dict[str, Any] = dict.fromkeys((*_OF_VERTICES, "weight_attribute"), "")


def graph_loader(key: str) -> LoadedGraph | None:
    """Draw the loader, on a page or in a dialog, and return what it shows: the same object until something is changed.

    It returns None for a file that cannot be read, so keep the open work until it returns something.
    """
    loader = Loader(key)
    upload, paste = st.tabs(["Upload", "Paste"])
    with upload:
        left, middle, right = st.columns(3)
        with left:
            loader.file_input("source", "Graph", _FORMATS)
        with middle:
            about = "A table with the columns id,label, or Pajek's .clu. It may give display names in place of the ids."
            loader.file_input("seeds", "Seeds (optional)", about, forget=["class_attribute"])
        with right:
            about = "A table with a row for each vertex and its attributes, such as Gephi's nodes file."
            loader.file_input("nodes", "Nodes (optional)", about, forget=_OF_VERTICES)
    with paste:
        loader.paste_input("source", "One edge a line, perhaps with a weight", "anna,ben\nben,cleo,2")
    return _review(loader) if "source" in loader.upload.files else None


def _review(loader: Loader) -> LoadedGraph | None:
    with st.container():
        with st.spinner("Reading…"):
            result = outline = loader.upload.graph()
        if isinstance(result, InputError):
            loader.show_problem(result)
            # The fault may lie in an attribute, and then the user needs the list of the others.
            outline = loader.upload.graph(**_UNCHOSEN, seeds=None)
    loaded = None if isinstance(result, InputError) else result
    with st.container():
        if isinstance(outline, LoadedGraph):
            _attribute_pickers(loader, outline, loaded)
        if loaded:
            _show_graph(loaded)
    if (options := loader.how_it_is_read(expanded=not isinstance(outline, LoadedGraph | Question))).open:
        with options:
            _reading_options(loader, loaded)
    return loaded


def _reading_options(loader: Loader, loaded: LoadedGraph | None) -> None:
    loader.text_pickers()
    positions = {str(position): f"Column {position}" for position in range(1, 21)}
    ends = [(f"{end}_column", f"An edge's {end}", positions) for end in ("source", "target")]
    loader.pickers([("format", "Format", {name: name for name in FORMATS}), *ends])
    loader.pickers(
        [
            ("comments", "Lines like #a,b are comments", YES_OR_NO),
            ("two_mode", "Two kinds of vertex", YES_OR_NO),
            DECIMAL,
        ]
    )
    loader.blank_input(loaded.classes if loaded else ())


def _attribute_pickers(loader: Loader, outline: LoadedGraph, loaded: LoadedGraph | None) -> None:
    of_vertices = outline.table.names[1:]
    pickers = [
        ("name_attribute", "Names", "The ids", of_vertices),
        ("class_attribute", "Classes", "No classes", [] if "seeds" in loader.upload.files else of_vertices),
        ("weight_attribute", "Weights", "No weights", list(outline.edge_attributes)),
    ]
    for column, (option, label, without, names) in zip(st.columns(3), [p for p in pickers if p[3]], strict=False):
        current = (getattr(loaded, option) or "") if loaded else None
        with column:
            loader.picker(option, label, {"": without} | {name: name for name in names}, current)


def _show_graph(loaded: LoadedGraph) -> None:
    """The preview is one line, so that a dialog's button stays in sight."""
    graph, labels = loaded.graph, loaded.labels
    rows = sorted(range(len(graph)), key=lambda row: labels[row] is None)[:3]
    examples = [loaded.display_names[row][:30] + (f" ({labels[row][:20]})" if labels[row] else "") for row in rows]
    size = f"{counted(len(graph), 'vertex', 'vertices')}, {counted(graph.adjacency.nnz // 2, 'edge')}"
    classes = counted(len(loaded.classes), "class", "classes")
    st.markdown(f"**{size}**, {len(loaded.seeds):,} labelled, {classes}: {as_text(', '.join(examples))}…")
    show_notes(loaded.notes)
