"""What programs write around the cells of a graph's text: comments, NetworkX's data, and runs of white space."""

import re
from collections.abc import Iterator
from dataclasses import replace

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted, quoted
from taco_lib.files.choices import Choices
from taco_lib.files.decoding import with_line_feeds
from taco_lib.files.delimited import Record, records, sample
from taco_lib.files.header import is_header_of_edges, named_ends
from taco_lib.files.messages import Question
from taco_lib.files.separator import SEPARATOR_NAMES, separator_of_names, stated_separator
from taco_lib.files.vocabulary import is_number

# NetworkX ends an edge's line with its data, such as `{'weight': 2}`.
NETWORKX_DATA = re.compile(
    r"([ \t,;|])\{(?=['}])(?:[^\n]*?'weight': (?:np\.\w+\()?'?([^,})'\n]+))?[^\n]*\}$", re.MULTILINE
)
NETWORKX_LIST = re.compile(r"(?:\s+|#[^\n]*)*+[^\n]*[^\n,;|]([ \t,;|])\{(?:'[^\n]*)?\}\r?\n")
SPACED_NAMES = "If names hold spaces, put quotation marks around them, or separate them with tabs."
_TOP = re.compile(r"\A(?:\n+[#%].*)*")
_MARKED = re.compile(r"\n([#%][^\n]*)")
_MARKED_OR_QUOTED = re.compile(r'\n([#%][^\n]*)|"(?<![^\s,;|]")(?:[^"]++|"")*+"')


def graph_records(text: str, chosen: Choices, notes: list[str]) -> tuple[Iterator[Record], Choices]:
    """The rows, and the choices together with what the text has settled."""
    text, separator = stated_separator(text, chosen.separator)
    text = "\n" + with_line_feeds(text)
    marked = "#" in text or "%" in text  # One character is found far sooner than two.
    if chosen.two_mode is None and re.match(r"\s*% *bip\b", text):  # KONECT
        chosen = replace(chosen, two_mode=True)
    if re.match(r"(?:\s+|#.*)*+\([^()\n]*, [^()\n]*\)\s", text):  # the vertices of a grid, as in (0, 1)
        text = re.sub(r"(?<!\S)\([^()\n\"]*\)", r'"\g<0>"', text)
    if found := NETWORKX_LIST.match(text[:10_000] + "\n"):
        separator, chosen = separator or found[1], replace(chosen, format=chosen.format or "edges")
        _check_pairs(_MARKED.sub("\n", NETWORKX_DATA.sub("", text)), separator)
        text = NETWORKX_DATA.sub(lambda data: data[1] + data[2] if data[2] else "", text)
    separator = separator or separator_of_names((_MARKED.sub("\n", text) if marked else text).strip() or text)
    if separator == " ":
        text = text.replace("\t", " ")
    if marked:
        text = _without_comments(text, separator, chosen, notes)
    if separator == "\t" and " " in text and chosen.format != "sif" and _are_words(sample(text, "\t")[1:]):
        text = re.sub(r"\n[^\t\n]+(?![^\n])", lambda line: "\n" + "\t".join(line[0].split()), text)  # a space for a tab
    rows = records(text[1:], separator, chosen.quote, notes)
    return rows, replace(chosen, separator=SEPARATOR_NAMES.get(separator, separator))


def _without_comments(text: str, separator: str, chosen: Choices, notes: list[str]) -> str:
    """A line that starts with `#` or `%` is emptied, unless it is the header or an edge of a name such as `#metoo`."""
    if "\n#" not in text and "\n%" not in text:
        return text
    pattern = _MARKED_OR_QUOTED if '"' in text else _MARKED
    rows = sample(pattern.sub(lambda found: "\n" if found[1] else found[0], text), separator)
    names = {cell.strip() for cells in rows for cell in cells}
    widths = set(map(len, rows)) - {1} or {2, 3}
    top = len(_TOP.findall(text[:100_000])[0])  # where the comments above the first row end
    tagged = any(name.startswith(("#", "%")) for name in names)
    numbered = bool(rows) and all(map(is_number, rows[-1][:2]))
    comments = []

    def kept(found: re.Match[str]) -> str:
        if not (line := found[1]):
            return found[0]
        cells = [cell.strip() for cell in line.lstrip("#% ").split(separator)]
        if len(cells) in widths and found.end() == top and _names_columns(cells, rows, separator):
            return "\n" + separator.join(cells)
        if len(cells) in widths and line[1:2].strip("#% " + separator) and not chosen.comments:
            if tagged or chosen.comments is False:
                return found[0]
            remark = separator == " " and found.end() <= top and rows and cells[1] not in names
            if not (numbered or remark or cells[0] in names):  # or else an edge was commented out
                problem = f"Are lines such as {quoted(line)} comments? If not, they are edges."
                raise Question(problem, "comments", ["yes", "no"])
        comments.append(line)
        return "\n"

    text = pattern.sub(kept, text)
    if comments:
        notes.append(f"Skipped {counted(len(comments), 'comment line')}, starting with {quoted(comments[0], 30)}.")
    return text


def _are_words(rows: list[list[str]]) -> bool:
    return {len(cell.split()) for cells in rows if len(cells) > 1 for cell in cells[:2]} == {1}


def _names_columns(cells: list[str], rows: list[list[str]], separator: str) -> bool:
    """NumPy, SNAP and STRING put a `#` before the header."""
    if not rows or is_header_of_edges(rows) or (separator == " " and named_ends(cells) != (0, 1)):
        return False
    return is_header_of_edges([cells, *rows])


def _check_pairs(text: str, separator: str) -> None:
    """NetworkX quotes nothing, so a name that holds the separator cannot be told from two."""
    for line, cells in records(text[1:], separator, None, []):
        if len(cells) > 2:
            names = quoted(separator.join(cells))
            raise InputError(
                f"Line {line:,} is ambiguous: {names} can be cut into two names in several ways. {SPACED_NAMES}"
            )
