"""A lesson's words with emphasis, links and maths, as a tree of the few elements that js/words.js will make.

A node is a text, or [tag, attributes, children]. No HTML is ever written, so none can be smuggled in.
"""

import html
import re
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from taco_lib.core.errors import InputError

Node = str | list[Any]

# As in Pandoc, "$5 and $10" is no formula.
_MATHS = re.compile(r"(\$\$?)(?![\s$])((?:\\.|[^\\$])+)(?<!\s)\1(?!\d)", re.DOTALL)
# JSON reads the start of \beta, \frac, \theta, \rho and \nu as a control character.
_LOST_BACKSLASH = re.compile(r"[\x08\x0c]|\$[^$]*?([\t\r][a-z]|\n(u|e|eq|abla|ot)(?![a-z]))[^$]*\$")
_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
_PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3}
_MATHS_ATTRIBUTES = {
    *("accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "lspace", "rspace"),
    *("mathvariant", "maxsize", "minsize", "movablelimits", "scriptlevel", "stretchy", "width"),
}


@lru_cache(maxsize=1000)
def marked_up(text: str) -> list[Node]:
    """Markdown's *emphasis*, **strength**, `code` and [links](https://…), and LaTeX between dollar signs."""
    from markdown_it.tree import SyntaxTreeNode

    def node(found: SyntaxTreeNode) -> Node:
        if found.type == "maths":
            return _formula(found.content)
        if found.type == "code_inline":
            return ["code", {}, [found.content]]
        if found.type == "link" and not _ADDRESS.match(address := str(found.attrs["href"])):
            raise InputError(f"The link to {address[:40]!r} must start with https://, http:// or mailto:. Correct it.")
        if found.type in ("em", "strong", "link"):
            attributes = {"href": found.attrs["href"]} if found.type == "link" else {}
            return [found.tag, attributes, [node(child) for child in found.children]]
        return found.content

    if _LOST_BACKSLASH.search(text):
        raise InputError(r"A formula has lost a backslash. In a JSON file, write each twice, as in $\\beta$.")
    try:
        return [node(child) for child in SyntaxTreeNode(_parser().parseInline(text)[0].children or []).children]
    except RecursionError:
        raise InputError("The words have too many marks within marks. Use fewer.") from None


def unmarked(nodes: list[Node]) -> str:
    """The words alone, for a place that shows plain text. A formula is given as it was typed."""
    return "".join(each if isinstance(each, str) else each[1].get("alttext") or unmarked(each[2]) for each in nodes)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    def maths(state: Any, silent: bool) -> bool:
        if found := _MATHS.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push("maths", "math", 0).content = found[2]
            state.pos = found.end()
        return bool(found)

    parser = MarkdownIt("zero").enable(["emphasis", "link", "backticks", "escape"])
    parser.inline.ruler.before("escape", "maths", maths)
    return parser


def _formula(latex: str) -> Node:
    from latex2mathml.converter import convert_to_element

    def node(element: Element) -> Node:
        text = html.unescape(element.text or "")
        if element.tag == "mi" and re.match(r"\\[a-zA-Z]", text):
            raise ValueError(text)  # a command that the converter does not know
        if len(element) != _PARTS.get(element.tag, len(element)):
            raise ValueError(element.tag)
        attributes = {name: value for name, value in element.attrib.items() if name in _MATHS_ATTRIBUTES}
        return [element.tag, attributes, [*filter(None, [text]), *map(node, element)]]

    try:
        if re.search(r"\\(def|newcommand|newenvironment)", latex):  # They can expand without end.
            raise ValueError(latex)
        if (bare := re.sub(r"\\.", "", latex)).count("{") != bare.count("}"):
            raise ValueError(latex)
        known = re.sub(r"\\(arg(max|min)?)(?![a-zA-Z])", r"\\operatorname{\1}", latex)
        known = re.sub(r"(?<!\\)%", r"\\%", known)  # It would begin a comment.
        known = re.sub(r"\\bar(?![a-zA-Z])", r"\\overline", known)  # WebKit draws no \bar.
        return ["math", {"alttext": latex}, [node(child) for child in convert_to_element(known)]]
    except Exception:  # The converter's errors have no common base.
        raise InputError(
            f"The formula ${latex[:60]}$ cannot be typeset. Correct it, or write \\$ for a dollar."
        ) from None
