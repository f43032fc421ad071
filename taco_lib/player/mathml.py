"""A method's LaTeX as MathML, which browsers typeset by themselves."""

import re
from functools import lru_cache
from itertools import count
from typing import Any
from zlib import crc32

_NUMBER = re.compile(r"\d+\.\d+|\d{3,}")
_NESTING = re.compile(r"\\left|\\right|\\begin|\\end|\\quad|\\.|[{}()\[\]=]")
_DEEPER = {"{": 1, "(": 1, "[": 1, r"\left": 1, r"\begin": 1, "}": -1, ")": -1, "]": -1, r"\right": -1, r"\end": -1}


class Typesetter:
    """The steps' equations differ in their numbers alone, so each shape is typeset once, with 0.0, 1.0, … as gaps.

    A template's number is its checksum, so that those of several typesetters can be put together.
    """

    def __init__(self) -> None:
        self.templates: dict[int, str] = {}

    def equation(self, latex: str) -> dict[str, Any]:
        gaps = count()
        shape = _NUMBER.sub(lambda _: f"{next(gaps)}.0", latex)
        self.templates[number := crc32(shape.encode())] = mathml(shape)
        return {"template": number, "numbers": _NUMBER.findall(latex)}


@lru_cache(maxsize=1000)
def mathml(latex: str) -> str:
    """Several `math` elements, between which a line can break: before an outer = and at an outer \\quad."""
    from latex2mathml.converter import convert

    latex = re.sub(r"\\bar(?![a-zA-Z])", r"\\overline", latex)  # WebKit draws no \bar.
    depth, starts = 0, [0]
    for found in _NESTING.finditer(latex):
        depth += _DEEPER.get(found[0], 0)
        if depth == 0 and found[0] in ("=", r"\quad") and found.start() - starts[-1] > 12:
            starts.append(found.start())
    pieces = (latex[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return "".join(convert(piece) for piece in pieces if piece)
