"""Lines that give a vertex and its neighbours: adjacency lists and Cytoscape's SIF.

NetworkX's readers cut a line at the `#` of `C#`, and cannot say whether a file is an adjacency list at all.
"""

import re
from collections.abc import Iterable, Sequence

from taco_lib.core.errors import InputError
from taco_lib.core.wording import listed
from taco_lib.files.delimited import Record
from taco_lib.files.graphs.lines import NETWORKX_DATA, SPACED_NAMES
from taco_lib.files.graphs.raw_graph import RawGraph, numbered
from taco_lib.files.messages import Question
from taco_lib.files.vocabulary import Profile, is_number, key

_INTERACTIONS = {"pp", "pd", "pr", "rc", "cr", "gl", "pm", "mp", "interactswith", "interacts"}
_POINTERS = re.compile(r"(?:\s+|#.*)*+(?:[^\s:,;]+(?::| ->)(?: +[^\s:,]+,?)* *(?:[\r\n]+|\Z)){2,}+\s*")
_MULTILINE = re.compile(r"(?:#.*\n)*+(?:[^\n{]+[ \t,]0\r?\n)*+[^\n{]+[ \t,]\d+\r?\n.*\}\r?$", re.MULTILINE)


def stated_list(text: str, suffix: str) -> str | None:
    """The format that a file's name or its comments give away."""
    comments = " ".join(re.findall(r"^#.*", text[:2000], re.MULTILINE))
    if suffix == ".adjlist" or re.search(r"# GMT |adjacency list|adjlist", comments, re.IGNORECASE):
        return "adjlist"
    return "sif" if suffix == ".sif" else None


def as_plain_list(text: str) -> tuple[str, str] | None:
    """Lines like `a: b c` or `a -> b, c`, or NetworkX's multi-line list, as the text of a plainer format."""
    if _POINTERS.fullmatch(text):
        return re.sub(r"(:| ->)(?=\s|$)|,", " ", text), "adjlist"
    if not _MULTILINE.match(text[:100_000]):
        return None
    lines, name = [], ""
    for line in text.splitlines():
        if data := NETWORKX_DATA.search(line):
            lines.append(f"{name}\t{line[: data.start()]}\t{data[2] or ''}")
        elif top := re.fullmatch(r"([^#].*?)[ \t,;|]\d+", line):
            lines.append(f"{(name := top[1])}\t")
    return "\n".join(["source\ttarget\tweight", *lines]), "edges"


def is_metis(text: str) -> bool:
    """Whether a first line of n and m is followed by n lines of uneven length, with 2m numbers on them."""
    sizes = re.match(r"(?:%[^\n]*\n)*+ *(\d{1,9}) +(\d{1,9})(?: +0+)? *\r?\n", text)
    if not sizes or abs(text.count("\n", sizes.end()) - int(sizes[1])) > 1:
        return False
    widths = [len(line.split()) for line in text[sizes.end() :].splitlines()]
    return sum(widths) == 2 * int(sizes[2]) and len(set(widths) - {0}) > 1


def could_be_neighbours(records: Sequence[Record]) -> bool:
    """Whether no vertex heads two lines, and no line repeats a name."""
    heads = set()
    for cells in (filled(cells) for _, cells in records):
        if cells[0] in heads or len(set(cells)) < len(cells):
            return False
        heads.add(cells[0])
    return len(heads) > 1


def is_whole_list(records: Sequence[Record], stated: bool) -> bool:
    """Whether every name heads one line. Lines of three, which could be weighted edges, must also agree both ways."""
    rows = {name: others for name, *others in (filled(cells) for _, cells in records)}
    if len(rows) < len(records) or not all(other in rows for others in rows.values() for other in others):
        return False
    uneven = set(map(len, rows.values())) != {2}
    return stated or uneven or all(name in rows[other] for name, others in rows.items() for other in others)


def is_sif(records: Sequence[Record], spaced: bool) -> bool:
    """For lines without a header. They are edges if the third cell is a number, a date or a kind; otherwise ask."""
    rows = [filled(cells) for _, cells in records]
    long = [cells for cells in rows if len(cells) > 2]
    if not long:
        return False
    first, second, third = ({cells[at] for cells in rows if len(cells) > at} for at in range(3))
    uneven = len(set(map(len, rows)) - {1}) > 1
    figures = Profile.of([cells[2] for cells in long]).figures >= 0.5
    if second.isdisjoint(first | third) and not any(map(is_number, second)):
        if set(map(key, second)) <= _INTERACTIONS:
            return True
        figures = figures and not (len(second) == 1 < len(long) - 1 and first & third)  # such as `1 binds 2`
    if figures:
        whole = all(cell.isdecimal() for cells in rows for cell in cells)
        more = max(map(len, rows)) > 3 or third <= first | second
        doubtful = whole and uneven and more and could_be_neighbours(records)
    else:
        split_names = spaced and (uneven or len(third) > len(long) / 2 or first.isdisjoint(second))
        doubtful = split_names or bool(third & (first | second)) or (uneven and could_be_neighbours(records))
    if doubtful:
        line, cells = max(records, key=lambda record: len(filled(record[1])))
        found = f"Line {line:,} has {len(cells)} cells ({listed(cells)}), and which are an edge's ends is ambiguous."
        raise Question(f"{found} {SPACED_NAMES}", "format", ["edges", "adjlist", "sif"])
    return False


def read_lists(records: Iterable[Record], form: str, notes: list[str]) -> RawGraph:
    """`form` is "adjlist" or "sif"."""
    sif = form == "sif"
    notes.append("Read as SIF: a vertex, a kind of edge, and its neighbours." if sif else "Read as an adjacency list.")
    sources, targets = [], []
    for line, cells in records:
        name, *others = filled(cells)
        if sif and len(others) == 1:
            raise InputError(f"Line {line:,} has two cells, and SIF needs a vertex, a kind of edge and a neighbour.")
        for other in others[sif:] or [""]:
            sources.append(name)
            targets.append(other)
    ids, pairs = numbered(sources, targets)
    return RawGraph(ids, *pairs[pairs[:, 1] >= 0].T)


def filled(cells: Iterable[str]) -> list[str]:
    return list(filter(None, map(str.strip, cells)))
