"""What a vertex is called in a sentence."""

from taco_lib.core.wording import excerpt, shortened
from taco_lib.project.find import ID_PREFIX
from taco_lib.project.model import Project


def text_of(project: Project, row: int, length: int) -> str:
    """The start of the text of a vertex that has only a number for a name; or else nothing."""
    text = project.texts[row] if project.texts and project.graph.names[row].isdecimal() else ""
    return "" if text.startswith(ID_PREFIX) else excerpt(text, length)


def title_of(project: Project, row: int, length: int) -> str:
    """A text's first words, or else the name, which must not read as a count."""
    name = shortened(project.graph.names[row], length)
    return text_of(project, row, length) or (f"vertex {name}" if name[:1].isdigit() else name)


def called(project: Project, row: int, length: int = 24) -> str:
    """As `title_of`, with a text in quotation marks."""
    return f"“{text}”" if (text := text_of(project, row, length)) else title_of(project, row, length)


def capitalised(words: str) -> str:
    """For the start of a sentence. A name such as "a1" keeps its spelling."""
    return words[0].upper() + words[1:] if " " in words.strip() else words


def percent(share: float) -> str:
    """As `percentText` in js/format.js writes it."""
    return f"{share:.1%}" if share < 0.0095 else f"{int(100 * share + 0.5)}%"
