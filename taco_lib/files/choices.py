"""What the user has said about how to read a file."""

from collections.abc import Callable
from dataclasses import dataclass

from taco_lib.core.limits import MAX_VERTICES
from taco_lib.core.progress import Progress


@dataclass(frozen=True)
class Choices:
    """What is None is guessed. In a table about a graph's vertices, `is_vertex` tells their names from a header."""

    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    header: bool | None = None
    skip_rows: int | None = None
    max_rows: int = MAX_VERTICES
    format: str | None = None
    ends: tuple[str | None, str | None] = (None, None)  # an edge list's source and target columns
    is_vertex: Callable[[str], bool] | None = None
    quote: str | None = None
    header_rows: int | None = None
    comments: bool | None = None
    two_mode: bool | None = None
    weight: str | None = None
    decimal: str | None = None
    progress: Progress | None = None
