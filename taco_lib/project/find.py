"""Finding a vertex by its name, by its id in the file that it came from, or by its text."""

from taco_lib.core.errors import InputError
from taco_lib.project.model import Project

ID_PREFIX = "id: "  # A vertex whose name has replaced its id keeps that as its text, after this.


def find_vertex(project: Project, query: str, after: str | None = None) -> str:
    """The best match. Of several that are as good, the first, or the one that follows the vertex `after`."""
    found, index = _best_matches(project, query), project.graph.index
    start = index.get(after, -1)
    return next((name for name in found if index[name] > start), found[0])


def _best_matches(project: Project, query: str) -> list[str]:
    """The vertex of this name; or else those whose id or text it is; then the same in any case; then in part."""
    names, index = project.graph.names, project.graph.index
    for name in (query, query := query.strip()):
        if name in index:
            return [name]
    texts = [text.removeprefix(ID_PREFIX) for text in project.texts or [""] * len(names)]
    wanted = query.removeprefix(ID_PREFIX)  # "id: 7" reaches that vertex even if another is called 7.
    folded = query.casefold(), wanted.casefold()
    for matches in (
        lambda _, text: text == wanted,
        lambda name, text: name.casefold() == folded[0] or text.casefold() == folded[1],
        lambda name, text: folded[0] in name.casefold() or folded[1] in text.casefold(),
    ):
        if wanted and (found := [name for name, text in zip(names, texts, strict=True) if matches(name, text)]):
            return found
    raise InputError(f"No vertex has “{query}” in its name, id or text. Try fewer letters.")


def has_texts(project: Project) -> bool:
    """Whether its vertices have words that a method could learn from. Ids are none."""
    return any(text and not text.startswith(ID_PREFIX) for text in project.texts or ())
