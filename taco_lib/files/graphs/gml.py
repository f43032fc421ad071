"""GML, with the liberties that published files take: repeated edges, repeated or missing labels, any script."""

import html
import re
from collections.abc import Iterator

from taco_lib.core.errors import InputError
from taco_lib.files.graphs.raw_graph import GraphBuilder, RawGraph

_PAIR = re.compile(
    r'(?:\s+|#[^\r\n]*)*+(?:(\])|([^\s\[\]"]++)\s*+(?:(\[)|"((?:[^"\\]|\\"(?![ \t]*[\r\n\]])|\\)*+)"|([^\s\[\]"]+))|\Z)'
)
_NUMPYS = re.compile(r"^NP\.\w+\((.*)\)$")  # as NetworkX writes one of NumPy's numbers
# Gephi writes one value a line, and does not quote an id.
_BARE_ID = re.compile(r'^([ \t]*(?:id|source|target)[ \t]+)([^"\s][^"\r\n]*)', re.MULTILINE)
_GOES_ON = re.compile(r"\s(?:source|target|label|value|weight)\s|\s\[|\]\s*$|^\d+(?:\s+\w+\s+[-\d.]+)+\s*$|\s#")


def read_gml(text: str, notes: list[str]) -> RawGraph:
    text = _BARE_ID.sub(lambda line: line[0] if _GOES_ON.search(line[2]) else f'{line[1]}"{line[2].strip()}"', text)
    builder, directed = GraphBuilder(), False
    for kind, values in _items(text):
        if kind == "node":
            builder.vertex(values.pop("id", None) or values.get("label"), values)
        elif kind == "edge":
            builder.edge(values.pop("source", ""), values.pop("target", ""), values)
        elif kind == "graph":
            directed = values.get("directed") == "1"
    return builder.build(notes, directed, y_down=True)


def _items(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The graph and each list in it, with its values. Of deeper lists, only the place in `graphics` is kept."""
    stack: list[tuple[str, dict[str, str]]] = [("", {})]
    position = 0
    while match := _PAIR.match(text, position):
        closes, name, opens, string, bare = match.groups()
        if (not closes and not name) or (closes and len(stack) == 1) or len(stack) > 100:
            if not closes and len(stack) == 1:
                return
            break
        position = match.end()
        if opens:
            stack.append((name.lower(), {}))
        elif closes:
            kind, values = stack.pop()
            if len(stack) <= 2:
                yield kind, values
            elif kind == "graphics":
                stack[-1][1].update({axis: values[axis] for axis in "xy" if axis in values})
        else:
            values, value = stack[-1][1], _NUMPYS.sub(r"\1", bare) if bare else _unescaped(string)
            values[name] = f"{values[name]}|{value}" if name in values and len(values[name]) < 1000 else value
    line = len(text[:position].splitlines()) or 1
    raise InputError(f"The GML is damaged or cut off after line {line:,}. Check its brackets and quotation marks.")


def _unescaped(string: str) -> str:
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), string).replace('\\"', '"')
