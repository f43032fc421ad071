"""Formats that are not read, and that would otherwise pass for rows. Each is refused by name."""

import re

from taco_lib.core.errors import InputError

_OF_GRAPHS = {
    "Graphviz's DOT": r'(?:\s+|(?://|#)[^\n]*|/\*.*?\*/)*+(strict\s+)?(di)?graph(\s+(\w+|"[^"]*"))?\s*\{',
    "VOSviewer's JSON": r'\s*\{.*?"network"\s*:\s*\{\s*"(items"\s*:|links"\s*:\s*\[\s*\{\s*"source_id)',
    "Mermaid's format": r"(?:\s+|%%[^\n]*)*+(graph|flowchart) +(TD|TB|BT|LR|RL)\b",
    "RDF": r"(?:\s+|#[^\n]*)*+(@?prefix +\w*: *<|@base +<|<\w+:[^\s>]+>\s+<\w+:[^\s>]+>\s[^\n]*\.\r?\n)",
    "Neo4j's Cypher": r"(?:\s+|//[^\n]*)*+(create|merge) *\(\w*:",
    "Newick's format": r"\s*\([^\n;]*,[^\n;]*\)[\w:.]*;\s*$",
    "Gephi's GDF": r"\s*nodedef>",
    "UCINET's DL": r"\s*dl\b[\s,]*n[rc]?\s*=",
    "the DIMACS format": r"(?:c\b[^\n]*\n)*+p +(edge|sp|col|max|min) +\d+ +\d+",
    "LEDA's format": r"(?:\s+|#[^\n]*)*+LEDA\.GRAPH",
    "NetDraw's VNA": r"\s*\*node data",
    "Tulip's format": r"\s*\(tlp\b",
    "the Trivial Graph Format": r"1( [^\n]*)?\r?\n2( [^\n]*)?\r?\n(?:\d+( [^\n]*)?\r?\n)*+#\r?\n\d+ \d+",
    "the Large Graph Layout format": r"# \S+\r?\n(?:[^\s#]+( [\d.]+)?\r?\n)++# \S+\r?\n",
    "a drawing": r"\s*([╙╟]──|\+-- |\\documentclass|\\begin\{(figure|tikzpicture))",
}
_OF_TEXTS = {
    "XML or a web page": r"\s*<(\?xml|!doctype|html|table\b|style\b)",
    "a LaTeX table": r"\s*\\begin\{(table|tabular|longtable)",
    "Weka's ARFF": r"(?:\s+|%[^\n]*)*+@relation\s",
    "YAML": r"(?:---\s+)?- (\w+):[^\n]*\n(?:  [^\n]*\n)++- \1:",
    "a RIS bibliography": r"(?:[^\n]*\n){0,6}TY  - ",
    "a BibTeX bibliography": r"(?:[^\n]*\n){0,6}\s*@[a-z]+ *\{[^\s,]*,\s*\w+\s*=",
    "a PubMed bibliography": r"\s*PMID- ",
    "an EndNote bibliography": r"\s*%0 [^\n]*\n%\w ",
    "Web of Science's plain text": r"FN [^\n]*\nVR ",
    "an SQL dump": r"(?:\s+|--[^\n]*|/\*.*?\*/;?|(?:set|pragma|begin|drop) [^\n]*;)*+create table [^(;\n]+\(",
    "a file of subtitles": r"WEBVTT|\s*1\r?\n[\d:,]+ --> ",
}


def unread_graph(text: str) -> str | None:
    return _named(text, _OF_GRAPHS)


def refuse_unread(text: str, remedy: str) -> None:
    """`remedy` says what to export in place of a format that is not made for graphs."""
    if name := unread_graph(text):
        raise InputError(f"The file is in {name}, which cannot be read. Export the graph as GraphML or GML.")
    if name := _named(text, _OF_TEXTS):
        raise InputError(f"The file is {name}, which cannot be read. {remedy}")


def _named(text: str, signs: dict[str, str]) -> str | None:
    head = text[:20_000]
    return next((name for name, sign in signs.items() if re.match(sign, head, re.DOTALL | re.IGNORECASE)), None)
