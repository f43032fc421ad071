"""GraphML, GEXF and XGMML, read as a stream. No entity is expanded, and nothing outside the file is fetched.

NetworkX's readers drop the vertices of a nested graph, and refuse a GEXF date, a blank number or mixed directions.
"""

import io
from collections.abc import Iterator
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder

from defusedxml.ElementTree import DefusedXMLParser, ParseError, iterparse

from taco_lib.core.errors import InputError
from taco_lib.files.graphs.raw_graph import GraphBuilder, RawGraph
from taco_lib.files.messages import check_limit

_DEEPEST = 200
_MOST_PARTS = 200_000  # of one vertex or edge


def read_graphml(text: str, notes: list[str]) -> RawGraph:
    builder, directed, drawn = GraphBuilder(), False, False
    titles: dict[str, str] = {}
    defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    for element in _elements(text, {"key", "graph", "node", "edge", "hyperedge"}):
        if element.tag == "key":
            title = titles[element.get("id", "")] = element.get("attr.name") or element.get("id", "")
            for kind, values in defaults.items():
                if element.get("for", "all") in (kind, "all") and (default := element.findtext("default")):
                    values[title] = default.strip()
        elif element.tag == "graph":
            directed |= element.get("edgedefault") == "directed"
        elif element.tag == "hyperedge":
            raise InputError("The file has hyperedges, which join more than two vertices. Export ordinary edges.")
        else:
            values = dict(defaults[element.tag])
            for data in element.iterfind("data"):
                if not len(data):
                    values[titles.get(data.get("key", ""), data.get("key", ""))] = (data.text or "").strip()
            if element.tag == "edge":
                directed |= element.get("directed") == "true"
                builder.edge(element.get("source", ""), element.get("target", ""), values)
                continue
            if (shape := element.find(".//Geometry")) is not None:  # yEd's own elements
                drawn = True
                labels = ((label.text or "").strip() for label in element.iterfind(".//NodeLabel"))
                values = {"label": next(filter(None, labels), ""), **_place(shape), **values}
            builder.vertex(element.get("id"), values)
    return builder.build(notes, directed, y_down=drawn, named=drawn)


def read_gexf(text: str, notes: list[str]) -> RawGraph:
    builder, directed = GraphBuilder(), False
    titles: dict[tuple[str, str], str] = {}
    defaults: dict[str, dict[str, str]] = {}
    for element in _elements(text, {"attributes", "graph", "node", "edge"}):
        if element.tag == "attributes":
            kind = element.get("class", "node")
            for attribute in element.iterfind("attribute"):
                title = titles[kind, attribute.get("id", "")] = attribute.get("title") or attribute.get("id", "")
                if default := attribute.findtext("default"):
                    defaults.setdefault(kind, {})[title] = default.strip()
        elif element.tag == "graph":
            directed |= element.get("defaultedgetype") == "directed"
        else:
            own = {name: value for name, value in element.items() if name in ("label", "weight")}
            values = {name: value for name, value in defaults.get(element.tag, {}).items() if name.lower() not in own}
            values = own | values
            for value in element.iterfind("attvalues/attvalue"):
                name = value.get("for") or value.get("id", "")
                values[titles.get((element.tag, name), name)] = value.get("value", "")
            if element.tag == "edge":
                directed |= element.get("type") == "directed"
                builder.edge(element.get("source", ""), element.get("target", ""), values)
            else:
                builder.vertex(element.get("id"), values | _place(element.find("position")))
    return builder.build(notes, directed)


def read_xgmml(text: str, notes: list[str]) -> RawGraph:
    builder = GraphBuilder()
    for element in _elements(text, {"node", "edge"}):
        values = {att.get("name", ""): att.get("value", "") for att in element.iterfind("att") if not len(att)}
        values |= {name: value for name, value in element.items() if name in ("label", "weight")}
        if element.tag == "edge":
            builder.edge(element.get("source", ""), element.get("target", ""), values)
        else:
            builder.vertex(element.get("id") or element.get("label"), values | _place(element.find("graphics")))
    return builder.build(notes, None, y_down=True)


def _place(element: Element | None) -> dict[str, str]:
    return {} if element is None else {axis: element.get(axis, "") for axis in "xy"}


def _elements(text: str, wanted: set[str]) -> Iterator[Element]:
    """The wanted elements as they close, each with its other descendants, and without namespaces."""
    parser = DefusedXMLParser(target=TreeBuilder())
    parser.parser.EntityDeclHandler = parser.parser.AttlistDeclHandler = _refuse_entities
    parents, parts = [Element("")], 0
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), ("start", "end"), parser):
            if event == "start":
                element.tag, parts = element.tag.rpartition("}")[2], parts + 1
                parents.append(element)
                check_limit(len(parents), _DEEPEST, "levels of XML")
                check_limit(parts, _MOST_PARTS, "parts")
            elif parents.pop().tag in wanted:
                yield element
                parents[-1].remove(element)
                parts = 0
    except ParseError as error:
        raise InputError(f"The XML is damaged ({error}). Correct that place, or export it again.") from None


def _refuse_entities(*_: object) -> NoReturn:
    raise InputError("The XML declares entities or defaults, which are never expanded. Remove its DOCTYPE section.")
