"""A graph from a file as a project."""

from taco_lib.core.graph import Graph
from taco_lib.files import LoadedGraph
from taco_lib.layout import layout
from taco_lib.project.find import ID_PREFIX
from taco_lib.project.model import Project, blank_project


def project_from_graph(loaded: LoadedGraph, title: str) -> Project:
    """Every label is a seed.

    Display names that are all different become the vertices' names, and the ids their texts. Otherwise the ids are the
    names, and the display names the texts. Either way, both show on hover and both can be found.
    """
    ids, shown = loaded.graph.names, loaded.display_names
    texts: list[str] | None
    if len(set(shown)) == len(shown) and all(shown):
        names, texts = shown, None if shown == ids else [ID_PREFIX + id_ for id_ in ids]
    else:
        names, texts = ids, shown
    graph = Graph(list(names), loaded.graph.adjacency)
    return Project(
        graph,
        layout(graph) if loaded.positions is None else loaded.positions,
        tuple(loaded.classes) or blank_project().classes,
        {name: label for name, label in zip(names, loaded.labels, strict=True) if label is not None},
        title=title,
        note="Press Play to watch the seeds' labels spread.",
        texts=texts,
    )
