"""What of a project goes into a link or onto a site, where strangers can read it."""

from dataclasses import replace

from taco_lib.core.wording import counted
from taco_lib.project.model import Project

SHARED_TITLE = "Shared graph"
_SHARED_NOTE = "Squares have given labels, which spread along the edges. The texts are left out."


def holds_texts(project: Project) -> bool:
    """Features count too: they name the texts' words, or are the numbers of a table."""
    return any(project.texts or ()) or project.graph.features is not None


def without_texts(project: Project) -> Project:
    """A graph without its texts, or anything that may quote them. The title goes too, being their file's name."""
    if not holds_texts(project):
        return project
    graph, view = replace(project.graph, features=None), replace(project.view, query="")
    return replace(project, graph=graph, view=view, texts=None, job=None, title=SHARED_TITLE, note=_SHARED_NOTE)


def methods_on_texts(project: Project) -> list[str]:
    """The titles of those that cannot run on `without_texts`."""
    learns = holds_texts(project) and project.feature_source != "positions"
    return list(dict.fromkeys(method.title for method in project.methods if learns and method.needs != "graph"))


def contents(project: Project) -> str:
    """All that someone who gets this graph can read, in words."""
    parts = [
        f"the names and places of {counted(len(project.graph), 'vertex', 'vertices')}",
        counted(project.graph.adjacency.nnz // 2, "edge"),
        f"the names of {counted(len(project.classes), 'class', 'classes')}",
        counted(len(project.seeds.keys() | project.truth.keys()), "label"),
        "the methods' settings and the view",
    ]
    if (project.title, project.note) != (SHARED_TITLE, _SHARED_NOTE):
        parts.append(f"the title “{project.title}” with its headline")
    return f"{', '.join(parts)}, and {'every text in full' if holds_texts(project) else 'no texts'}"
