"""Pajek's .net and .paj files.

NetworkX's reader merges vertices that share a label, and reads neither partitions nor lists of arcs.
"""

import io
import re

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_COLUMNS, MAX_VERTICES
from taco_lib.core.wording import quoted
from taco_lib.files.graphs.raw_graph import GraphBuilder, RawGraph
from taco_lib.files.messages import check_limit
from taco_lib.files.vocabulary import is_number

_LINKS = ("*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix")
_VALUES = ("*partition", "*vector")


def read_pajek(text: str, notes: list[str]) -> RawGraph:
    if re.fullmatch(r"\s*\*vertices +\d+(?:[ \r]*\n *\d+)+\s*", text, re.IGNORECASE) and len(
        set(rows := text.split()[2:])
    ) < len(rows):
        raise InputError("The file is a Pajek partition, which has no edges. Give it as the seeds of its network.")
    builder, directed = GraphBuilder(), False
    vertices = builder.vertices
    section, title, row, first_mode = "", "", 0, 0
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        words = _words(line)
        if not words or line.lstrip().startswith(("%", "#")):
            continue
        if words[0].lower() == "*vertices" and (section in _VALUES or vertices):
            if section not in _VALUES:
                notes.append(f"Read the first network only. Another starts on line {number:,}.")
                break
        elif words[0].startswith("*"):
            section, title, row = words[0].lower(), " ".join(words[1:]), 0
            if section == "*vertices":
                size, first_mode = _sizes(words, number)
                vertices.update({str(vertex): {} for vertex in range(1, size + 1)})
        elif section == "*vertices":
            vertices[_known(words[0], vertices, number)].update(_vertex_values(words[1:]))
        elif section in _VALUES:
            row += 1
            vertices[_known(str(row), vertices, number)][title or section[1:]] = words[0]
        elif section == "*matrix":
            row, directed = row + 1, True
            for column, weight in enumerate(words, first_mode + 1):
                if weight.strip("0."):
                    source, target = (_known(str(end), vertices, number) for end in (row, column))
                    builder.edge(source, target, {"weight": weight})
        elif section in _LINKS:
            source, directed = _known(words[0], vertices, number), directed or section.startswith("*arcs")
            weights = {"weight": words[2]} if len(words) > 2 and not re.fullmatch("[a-zA-Z]{1,2}", words[2]) else {}
            for target in words[1:] if section.endswith("list") else [*words, ""][1:2]:
                builder.edge(source, _known(target, vertices, number), {} if section.endswith("list") else weights)
    return builder.build(notes, directed, y_down=True)


def read_partition(text: str) -> list[str] | None:
    """The class of each vertex in turn, if the text is a .clu file, with or without its `*Vertices` line."""
    found = re.match(
        r"(?:\s+|%[^\r\n]*|\*partition\b[^\r\n]*)*+\*vertices[ \t]+(\d{1,9})\b[^\r\n]*", text, re.IGNORECASE
    )
    if not found:
        return text.split() if re.fullmatch(r"\s*+(?:\d+[ \r]*(?:\n\s*|$))++", text) else None
    rows = [words for line in text[found.end() :].splitlines() if (words := _words(line)) and line[0] != "%"]
    if len(rows) != int(found[1]) or any(len(words) > 1 for words in rows):
        raise InputError(
            f"A Pajek partition has one class a line, for each of its {found[1]} vertices. Export it again."
        )
    return [words[0] for words in rows]


def _words(line: str) -> list[str]:
    """Without the times, such as `[1-3]`, at which a vertex or an edge is there, or the `2:` of a relation."""
    check_limit(len(line), 100 * MAX_COLUMNS, "characters on one line")
    if "[" in line or ":" in line:
        line = re.sub(r"^\s*\d+:\s|\s\[[-\d*, ]+\]\s*$", " ", line)
    return [inner or bare for inner, bare in re.findall(r'"([^"]*)"|(\S+)', line)] if '"' in line else line.split()


def _sizes(words: list[str], line: int) -> tuple[int, int]:
    """The number of vertices, and of those in the first mode of a two-mode network."""
    if len(words) < 2 or not all(word.isdecimal() and len(word) < 20 for word in words[1:3]):
        raise InputError(f"Line {line:,} must give the number of vertices, as in *Vertices 34. Correct it.")
    check_limit(int(words[1]), MAX_VERTICES, "vertices")
    return int(words[1]), int([*words, "0"][2])


def _known(word: str, vertices: dict[str, dict[str, str]], line: int) -> str:
    vertex = word.lstrip("0")
    if vertex not in vertices:
        raise InputError(
            f"Line {line:,} names the vertex {quoted(word)}, but the file's vertices are numbered from 1 to "
            f"{len(vertices):,}. Correct that line, or the *Vertices line."
        )
    return vertex


def _vertex_values(words: list[str]) -> dict[str, str]:
    """A label, up to three coordinates, a shape, and pairs of a name and a value."""
    values, rest = dict(zip(["label"], words, strict=False)), words[1:]
    for axis in "xyz":
        if rest and is_number(rest[0]):
            values[axis] = rest.pop(0)
    rest = rest[len(rest) % 2 :]
    return values | dict(zip(rest[::2], rest[1::2], strict=True))
