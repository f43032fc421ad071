"""Tell a graph file's format from positive signs, and hand it to its parser."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_LOADED_EDGES
from taco_lib.core.progress import Progress
from taco_lib.core.wording import quoted
from taco_lib.files.choices import Choices
from taco_lib.files.decoding import decode
from taco_lib.files.delimited import Record, sample
from taco_lib.files.graphs.edge_list import is_cytoscapes
from taco_lib.files.graphs.gml import read_gml
from taco_lib.files.graphs.json_graphs import is_neighbour_map, printed_pairs, read_json_graph
from taco_lib.files.graphs.layout import read_rows
from taco_lib.files.graphs.library_formats import read_arrays, read_graph6, read_harwell_boeing, read_matrix_market
from taco_lib.files.graphs.lines import NETWORKX_LIST, graph_records
from taco_lib.files.graphs.neighbour_lists import as_plain_list, is_metis, stated_list
from taco_lib.files.graphs.pajek import read_pajek
from taco_lib.files.graphs.raw_graph import RawGraph
from taco_lib.files.graphs.xml_graphs import read_gexf, read_graphml, read_xgmml
from taco_lib.files.header import named_ends
from taco_lib.files.messages import Question, reading
from taco_lib.files.separator import separator_of_names
from taco_lib.files.source import File
from taco_lib.files.tables.json_tables import is_json, json_values
from taco_lib.files.tables.reading import parse_table
from taco_lib.files.unread import refuse_unread, unread_graph
from taco_lib.files.vocabulary import TEXT, Profile, likeness

_XML_START = r"\s*+(?:(?:<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)\s*+)*+"
_JSON_SIGNS = (
    r'\{(?![^\r\n]*\}\s*[\r\n]\s*\{).*?(?:"(?:nodes|vertices)"\s*:\s*(?:\[|\{\s*"[^"]*"\s*:\s*\{)|"multigraph"\s*:'
    r'|"(?:links|edges)"\s*:\s*\[\s*\{[^{}]*"(?:target|to)"|"elements"\s*:\s*\[\s*\{[^\]]*?"data"\s*:\s*\{'
    r'|"children"\s*:\s*\[\s*\{(?:[^{}]*"id"|\s*"name"))',
    r'\{\s*"edges"\s*:\s*\[\s*\[',
    r'\[\s*\{\s*"(?:numberVerification|CXVersion)"',
    r'\[\s*\{\s*(?:"group"\s*:\s*"(?:nodes|edges)"\s*,\s*"data"|"data"\s*:.*?"data"\s*:\s*\{[^{}]*"source"[^{}]*"target")',
)
_SIGNED = {  # each format's parser, its name, and how its files start
    "graphml": (read_graphml, "GraphML", _XML_START + r"<(\w+:)?graphml\b"),
    "gexf": (read_gexf, "GEXF", _XML_START + r"<(\w+:)?gexf\b"),
    "xgmml": (read_xgmml, "XGMML", _XML_START + r"<graph\b"),
    "gml": (read_gml, "GML", r'(?:\s+|#[^\r\n]*|(?!graph\b)\w+[ \t]+(?:"[^"]*"|[\d.]+))*+graph\s*\['),
    "pajek": (read_pajek, "Pajek", r"(?:\s+|[%#][^\r\n]*)*+\*(network|vertices)\b"),
    "json": (read_json_graph, "JSON", rf"\s*(?://[^\r\n]*\s*)?(?:{'|'.join(_JSON_SIGNS)})"),
    "mtx": (read_matrix_market, "Matrix Market", r"\s*%+MatrixMarket\s"),
    "hb": (read_harwell_boeing, "Harwell-Boeing", r"[^\n]*\n[ \d]+\r?\n[rpic][ushzr]a( +\d+){3}"),
    "graph6": (read_graph6, "graph6", r">>(graph|sparse)6<<"),
}
FORMATS = ("edges", "matrix", "adjlist", "sif", *_SIGNED)
_SUFFIXES = {".g6": "graph6", ".s6": "graph6", ".cyjs": "json"}
_HEAD = 100_000


def parse_graph(file: File, chosen: Choices, notes: list[str]) -> RawGraph:
    if chosen.format is not None and chosen.format not in FORMATS:
        raise Question(f"{quoted(chosen.format)} is not a format of graphs.", "format", FORMATS)
    if file.is_arrays:
        return read_arrays(file.data, notes)
    if file.is_archive:
        raise InputError("This is a folder or an archive of several files. Choose the one that holds the graph.")
    if file.is_text:
        text = decode(file.data, chosen.encoding, notes)
        found = _signed_format(text[:_HEAD], file.suffix)
        form = found if found == "mtx" else chosen.format or found
        as_json = is_json(text, file.suffix)
        if form is None and as_json and text.lstrip()[:1] == "{" and is_neighbour_map(next(json_values(text), None)):
            form = "json"
        if form in _SIGNED:
            parser, name, _ = _SIGNED[form]
            with reading(name):
                return parser(text, notes)
        if form is None or text.lstrip()[:1] == "<":
            refuse_unread(text, "Export the graph as GraphML, as GEXF or as a list of edges.")
        if form is None and (pairs := printed_pairs(text)):
            return read_json_graph(pairs, notes)
        if not as_json:
            return replace(_read_text(text, replace(chosen, format=form), notes), typed=False)
    table = parse_table(file, replace(chosen, separator=None, header=False, max_rows=2 * MAX_LOADED_EDGES))
    notes += table.notes
    header, columns = table.header, table.columns
    if header[-1] == "index" and columns[-1] == header[:-1]:  # a data frame that is a matrix
        header, columns = ["", *header[:-1]], [columns[-1], *columns[:-1]]
    if header[0] != "column 1":  # JSON and Parquet name their own columns
        columns = [[name, *cells] for name, cells in zip(header, columns, strict=True)]
        chosen = replace(chosen, header=True)
    return read_rows(enumerate(map(list, zip(*filter(any, columns), strict=True)), 1), chosen, notes)


def _read_text(text: str, chosen: Choices, notes: list[str]) -> RawGraph:
    if chosen.format is None and is_metis(text):
        raise InputError(
            "The file is in the format of METIS, which cannot be read. Export the graph as GraphML or GML."
        )
    if chosen.format in (None, "adjlist") and (plain := as_plain_list(text)):
        text, chosen = plain[0], replace(chosen, format=plain[1], separator=None)
    if chosen.format == "sif" and "\t" in text:
        chosen = replace(chosen, separator=chosen.separator or "tab")
    whole = chosen.format == "adjlist" and "\n# GMT " in text[:2000]
    rows, chosen = graph_records(text, chosen, notes)
    if chosen.progress:
        rows = chain.from_iterable(_reported(rows, text.count("\n") + 1, chosen.progress))
    return read_rows(rows, chosen, notes, whole=whole)


def _reported(rows: Iterator[Record], lines: int, progress: Progress) -> Iterator[Iterable[Record]]:
    for first in rows:
        progress(first[0] / lines, "Reading the file")
        yield from ([first], islice(rows, 100_000))


def looks_like_graph(file: File) -> bool:
    """Whether the file is in a format made for graphs, or is plainly a list of edges and not of texts."""
    if not file.is_text:
        return file.is_arrays
    with suppress(InputError):
        text = decode(file.data[:_HEAD], None, [], "replace")  # the cut may fall within a character
        if _signed_format(text, file.suffix) or unread_graph(text) or file.suffix in (".edges", ".edgelist", ".mtx"):
            return True
        if is_json(text, file.suffix):
            return len(file.data) <= _HEAD and is_neighbour_map(next(json_values(text), None))
        if NETWORKX_LIST.match(text[:10_000] + "\n"):
            return True
        text = re.sub(r"(?m)^[#%].*", "", text)
        head = sample(text, separator_of_names(text))
        if not head or any(likeness(cell, TEXT) or cell == "predicted_label" for cell in head[0]):
            return False
        if is_cytoscapes(head[0]):
            return True
        profiles = [Profile.of(column) for column in zip(*head[1:], strict=False)]
        if not any(profile.is_prose for profile in profiles) and len(profiles) > 1:
            return bool(named_ends(head[0])) or (
                len(profiles) <= 3 and all(cell.strip().isdecimal() for cell in head[0][:2])
            )
    return False


def _signed_format(head: str, suffix: str) -> str | None:
    signed = (form for form, (*_, sign) in _SIGNED.items() if re.match(sign, head, re.DOTALL | re.IGNORECASE))
    return next(signed, None) or _SUFFIXES.get(suffix) or stated_list(head, suffix)
