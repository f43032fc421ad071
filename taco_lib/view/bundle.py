"""The player's JavaScript modules as one script, with no build step.

A page's inline script cannot import its neighbours, so the modules are joined in dependency order, without their
import lines. Their top-level names therefore share one scope, and must differ.
"""

import re
from functools import cache
from pathlib import Path

CANVAS_FOLDER = Path(__file__).resolve().parents[1] / "ui" / "canvas"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_COMMENT = re.compile(r"^\s*/\*\*.*?\*/\n", re.MULTILINE | re.DOTALL)


@cache
def script(entry: str) -> str:
    """One module of CANVAS_FOLDER, after everything that it imports."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in sources:
            text = (CANVAS_FOLDER / name).read_text(encoding="utf-8")
            for needed in _IMPORT.findall(text):
                add(needed)
            sources[name] = _COMMENT.sub("", _IMPORT.sub("", text))

    add(entry)
    return "\n".join(sources.values())


@cache
def style() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(CANVAS_FOLDER.glob("*.css")))
