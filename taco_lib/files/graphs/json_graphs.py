"""Graphs in JSON: NetworkX's forms, D3's, Gephi's, the JSON Graph Format, and Cytoscape's elements and CX.

Each form is brought to a list of vertices and one of edges. NetworkX's readers make new vertices of the names in D3's
links, and refuse what Cytoscape itself writes.
"""

import ast
import json
import re
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_VERTICES
from taco_lib.core.wording import listed
from taco_lib.files.cells import as_text
from taco_lib.files.graphs.raw_graph import GraphBuilder, RawGraph, attribute_columns
from taco_lib.files.messages import check_limit
from taco_lib.files.tables.json_tables import json_values

_ENDS = (("source", "from"), ("target", "to"))
_WRAPPERS = ("data", "attributes", "metadata", "properties")
_REMEDY = "Export the graph with NetworkX's node_link_data, or as GraphML."


def read_json_graph(text: str, notes: list[str]) -> RawGraph:
    items = list(json_values(text))
    whole = items[0] if len(items) == 1 and isinstance(items[0], dict) else {"elements": items}
    if any(isinstance(item, dict) and item.keys() & {"numberVerification", "CXVersion"} for item in items[:1]):
        return _built(*_of_cx(items), notes, None, y_down=True)
    if isinstance(graphs := whole.get("graphs"), list) and graphs:
        notes += [f"Read the first of {len(graphs):,} graphs."] * (len(graphs) > 1)
        whole = graphs[0]
    if "vertices" in whole and "nodes" not in whole:
        whole["nodes"] = whole.pop("vertices")
    if "nodes" not in whole:
        whole = next(
            (each for each in whole.values() if isinstance(each, dict) and "nodes" in each and "elements" not in whole),
            whole,
        )
    if "elements" in whole:
        return _built(*_of_elements(whole["elements"]), notes, None, y_down=True)
    if "nodes" in whole or isinstance(whole.get("edges", whole.get("links")), list):
        return _built(*_of_node_link(whole), notes, _is_directed(whole))
    if isinstance(whole.get("children"), list):
        return _built(*_of_tree(whole), notes, False)
    if is_neighbour_map(whole):
        return _built([{"id": name} for name in whole], _of_neighbour_map(whole), notes, None)
    raise InputError(f"The JSON has no list of `nodes`. {_REMEDY}")


def printed_pairs(text: str) -> str | None:
    """The edges as JSON, if Python has printed them: `[(1, 2), (2, 3)]`, or one pair a line."""
    pair = r"\([^()\n]*,[^()\n]*\)"
    if len(text) < 1_000_000 and re.fullmatch(rf"\s*(\[\s*({pair},?\s*)++\]|({pair},?[ \r]*(\n\s*|\Z))++)\s*", text):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return json.dumps({"edges": [ast.literal_eval(each) for each in re.findall(pair, text)]})
    return None


def is_neighbour_map(whole: Any) -> bool:
    """Whether it gives each vertex's neighbours, as `{"a": ["b"], "b": []}` does, and is no table of columns."""
    if not isinstance(whole, dict) or not all(isinstance(others, list | dict) for others in whole.values()):
        return False
    return any(as_text(other) in whole for others in whole.values() for other in others)


def _of_neighbour_map(whole: dict[str, Any]) -> list[Any]:
    links = []
    for name, others in whole.items():
        for other in others:
            data = others[other] if isinstance(others, dict) else {}
            if data not in (0, None):
                links.append((data if isinstance(data, dict) else {"weight": data}) | {"source": name, "target": other})
    return links


def _of_node_link(whole: dict[str, Any]) -> tuple[list[Any], list[Any]]:
    nodes = whole.get("nodes", [])
    if isinstance(nodes, dict):
        nodes = [{**values, "id": name} for name, values in nodes.items()]
    nodes = [node if isinstance(node, dict) else {"id": node} for node in nodes]
    if "multigraph" in whole and all("name" in node and "id" not in node for node in nodes):
        nodes = [node | {"id": node["name"]} for node in nodes]  # NetworkX means names where D3 means places
    lists = [
        name for name, value in whole.items() if isinstance(value, list) and value and name not in ("nodes", "graph")
    ]
    name = next((name for name in ("edges", "links", "adjacency", *lists) if name in whole), "edges")
    links = whole.get(name, [])
    if name == "adjacency":
        rows = zip(nodes, links, strict=False)
        links = [link | {"source": node.get("id"), "target": link.get("id")} for node, row in rows for link in row]
    return nodes, links


def _is_directed(whole: dict[str, Any]) -> bool | None:
    """None if the file does not say, or gives each edge from both ends."""
    if isinstance(whole.get("options"), dict):
        return {"directed": True, "undirected": False}.get(whole["options"].get("type"))
    return None if "adjacency" in whole or "directed" not in whole else bool(whole["directed"])


def _of_elements(elements: Any) -> tuple[list[Any], list[Any]]:
    if isinstance(elements, dict):
        nodes, links = elements.get("nodes", []), elements.get("edges", [])
    else:
        nodes, links = [], []
        for element in elements:
            is_edge = element.get("group") != "nodes" and {"source", "target"} <= element["data"].keys()
            (links if is_edge else nodes).append(element)
    return nodes, links


def _of_tree(root: dict[str, Any]) -> tuple[list[Any], list[Any]]:
    nodes, links = [root], []
    for position, node in enumerate(nodes):  # The list grows as it is walked.
        node.setdefault("id", position)
        for child in node.pop("children", ()):
            links.append([node["id"], child.setdefault("id", len(nodes))])
            nodes.append(child)
    return nodes, links


def _of_cx(fragments: list[dict[str, Any]]) -> tuple[list[Any], list[Any]]:
    """CX keeps attributes in lists of their own. CX2 keeps them in `v`, perhaps under a short name."""

    def aspect(name: str) -> list[Any]:
        return [item for fragment in fragments for item in fragment.get(name, ())]

    def described(kind: str, short: dict[str, str]) -> dict[Any, dict[str, Any]]:
        declared = {
            name: about for each in aspect("attributeDeclarations") for name, about in each.get(f"{kind}s", {}).items()
        }
        names = short | {about["a"]: name for name, about in declared.items() if "a" in about}
        defaults = {name: about["v"] for name, about in declared.items() if "v" in about}
        items = {}
        for item in aspect(f"{kind}s"):
            own = {names.get(name, name): value for name, value in item.pop("v", {}).items()}
            items[item.get("@id", item.get("id"))] = (
                defaults | own | {short.get(name, name): item[name] for name in item}
            )
        for attribute in aspect(f"{kind}Attributes"):
            items.get(attribute["po"], {}).setdefault(attribute["n"], attribute.get("v"))
        return items

    nodes = described("node", {"@id": "id", "n": "name", "r": "represents"})
    for place in aspect("cartesianLayout"):
        nodes.get(place["node"], {}).update(x=place["x"], y=place["y"])
    links = described("edge", {"@id": "id", "s": "source", "t": "target", "i": "interaction"})
    return list(nodes.values()), list(links.values())


def _built(
    nodes: list[Any], links: list[Any], notes: list[str], directed: bool | None, y_down: bool = False
) -> RawGraph:
    check_limit(len(nodes), MAX_VERTICES, "vertices")
    vertices, edges = _columns(nodes), _columns(links)
    sources, targets = (edges.pop(one, []) or edges.pop(other, []) or [""] * len(links) for one, other in _ENDS)
    given = vertices.pop("id", None) or vertices.pop("key", None) or [""] * len(nodes)
    ids = [name or str(position) for position, name in enumerate(given)]
    if meant := _meant({*sources, *targets} - {""}, ids, list(vertices.values())):
        sources, targets = ([meant.get(end, end) for end in ends] for ends in (sources, targets))
    builder = GraphBuilder(sources=sources, targets=targets)
    for row, name in enumerate(ids):
        builder.vertex(name, {attribute: cells[row] for attribute, cells in vertices.items()})
    return replace(builder.build(notes, directed, y_down, named=False), edge_attributes=edges)


def _meant(ends: set[str], ids: list[str], attributes: list[list[str]]) -> dict[str, str]:
    """Each end's id. Edges name their ends by id, by one attribute or by position, in one way for the whole file."""
    if not ids or ends <= set(ids):
        return {}
    ways = [ids, *(cells for cells in attributes[:50] if len(set(cells)) == len(ids))]
    if ends.isdisjoint(ids):
        ways.append(list(map(str, range(len(ids)))))
    best = max(ways, key=lambda way: len(ends.intersection(way)))
    if ends.isdisjoint(best):
        raise InputError(f"In the JSON, no edge's end ({listed(sorted(ends), most=3)}) is one of the nodes. {_REMEDY}")
    return dict(zip(best, ids, strict=True))


def _columns(items: list[Any]) -> dict[str, list[str]]:
    is_flat = set(map(type, items)) == {dict} and {list, dict}.isdisjoint(
        map(type, chain.from_iterable(map(dict.values, items)))
    )
    return attribute_columns(items if is_flat else list(map(_flattened, items)))


def _flattened(item: Any) -> dict[str, Any]:
    if isinstance(item, list):
        data = item[2] if len(item) > 2 and isinstance(item[2], dict) else dict(zip(["weight"], item[2:], strict=False))
        item = data | dict(zip(("source", "target"), item, strict=False))
    if not isinstance(item, dict):
        raise InputError("In the JSON, each edge must be an object with a source and a target. Export it again.")
    for wrapper in (*_WRAPPERS, "position"):
        if isinstance(item.get(wrapper), dict):
            item = item[wrapper] | {name: item[name] for name in item if name != wrapper}
    if isinstance(item.get("pos"), list):
        item = dict(zip("xy", item["pos"], strict=False)) | {name: item[name] for name in item if name != "pos"}
    ends = {name: item[name].get("id") for name in ("source", "target") if isinstance(item.get(name), dict)}  # D3's
    return item | ends
