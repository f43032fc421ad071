"""Graphs as Cytoscape, Gephi, Pajek and others export them, and lines that fit an edge list only badly."""

import io
import json

import numpy as np
import pytest

from taco_lib.core.errors import InputError
from taco_lib.files import File, Question, read_graph
from tests.files.test_graphs import edges_of, read

PLACES = {"Ann": (0, 1), "Ben": (2, 3), "Cy": (4, 5)}
SIDES = {"Ann": "red", "Ben": "red", "Cy": "blue"}
IDS = dict(zip(PLACES, (61, 62, 63), strict=True))
LINKS = [(61, 62, 5), (62, 63, 1)]
ELEMENTS = [
    *(
        {
            "group": "nodes",
            "data": {"id": IDS[name], "name": name, "side": SIDES[name], "selected": x > 0},
            "position": {"x": x, "y": y},
        }
        for name, (x, y) in PLACES.items()
    ),
    *({"group": "edges", "data": {"source": a, "target": b, "weight": w}} for a, b, w in LINKS),
]
DRAWN = {
    "Cytoscape.js, a bare list": ELEMENTS,
    "Cytoscape.js, flat": {"elements": ELEMENTS, "style": []},
    "Cytoscape.js, grouped": {"elements": {"edges": ELEMENTS[3:], "nodes": ELEMENTS[:3]}},
    "CX": [
        {"numberVerification": [{"longNumber": 281474976710655}]},
        {"nodes": [{"@id": number, "n": name} for name, number in IDS.items()]},
        {"edges": [{"@id": a, "s": a, "t": b, "i": "pp"} for a, b, _ in LINKS]},
        {"nodeAttributes": [{"po": IDS[name], "n": "side", "v": side} for name, side in SIDES.items()]},
        {"edgeAttributes": [{"po": a, "n": "weight", "v": str(w), "d": "double"} for a, _, w in LINKS]},
        {"cartesianLayout": [{"node": IDS[name], "x": x, "y": y} for name, (x, y) in PLACES.items()]},
    ],
    "CX2": [
        {"CXVersion": "2.0"},
        {"attributeDeclarations": [{"nodes": {"name": {"a": "n"}, "side": {"v": "red"}}}]},
        {
            "nodes": [
                {"id": IDS[name], "x": x, "y": y, "v": {"n": name} | ({"side": "blue"} if x == 4 else {})}
                for name, (x, y) in PLACES.items()
            ]
        },
        {"edges": [{"id": a, "s": a, "t": b, "v": {"weight": w}} for a, b, w in LINKS]},
    ],
    "XGMML": '<?xml version="1.0"?><graph xmlns="http://www.cs.rpi.edu/XGMML"><att name="selected" value="1"/>'
    + "".join(
        f'<node id="{IDS[name]}" label="{name}"><att name="side" value="{SIDES[name]}"/>'
        f'<att name="selected" value="{int(x > 0)}"/><graphics x="{x}" y="{y}"/></node>'
        for name, (x, y) in PLACES.items()
    )
    + "".join(f'<edge source="{a}" target="{b}"><att name="weight" value="{w}"/></edge>' for a, b, w in LINKS)
    + "</graph>",
    "Gephi": {
        "attributes": {"creator": "Gephi"},
        "nodes": [
            {
                "key": str(IDS[name]),
                "attributes": {
                    "label": name,
                    "side": SIDES[name],
                    "x": x,
                    "y": -y,
                    "size": 10,
                    "color": "#ff0000" if x else "#00ff00",
                    "degree": 1 + (x == 2),
                },
            }
            for name, (x, y) in PLACES.items()
        ],
        "edges": [{"source": str(a), "target": str(b), "attributes": {"weight": w}} for a, b, w in LINKS],
    },
    "JSON Graph Format": {
        "graph": {
            "nodes": {
                IDS[name]: {"label": name, "metadata": {"side": SIDES[name], "x": x, "y": -y}}
                for name, (x, y) in PLACES.items()
            },
            "edges": [{"source": str(a), "target": str(b), "metadata": {"weight": w}} for a, b, w in LINKS],
        }
    },
    "D3, links by position": {
        "nodes": [{"id": name, "side": SIDES[name], "x": x, "y": -y} for name, (x, y) in PLACES.items()],
        "links": [{"source": a - 61, "target": b - 61, "value": w} for a, b, w in LINKS],
    },
}


@pytest.mark.parametrize("form", DRAWN)
def test_every_form_gives_the_same_names_classes_weights_and_places(form):
    loaded = read(DRAWN[form] if isinstance(DRAWN[form], str) else json.dumps(DRAWN[form]))
    assert edges_of(loaded) == {("Ann", "Ben"): 5, ("Ben", "Cy"): 1}
    assert dict(zip(loaded.display_names, loaded.labels, strict=True)) == SIDES
    assert list(map(tuple, loaded.positions.tolist())) == list(PLACES.values())


@pytest.mark.parametrize(
    ("name", "text", "edges", "lone"),
    [
        ("", "a pp b c\nb pd c\nd\n", "ab ac bc", "d"),
        ("", "a\tinteracts with\tb\nb\tinteracts with\tc\n", "ab bc", ""),
        ("", "1 pp 2\n2 pp 3\n", "12 23", ""),
        ("x.sif", "a binds b\n", "ab", ""),
        ("", "a b friend\nb c friend\n", "ab bc", ""),
        ("", "a b c\nb a c\nc a b\n", "ab ac bc", ""),
        ("x.adjlist", "1 2 3\n4 5 6\n", "12 13 45 46", ""),
        ("x.adjlist", "a: b, c\nd:\n", "ab ac", "d"),
        ("", "a: b c\nb: c\nd:\n", "ab ac bc", "d"),
        ("", "a -> b, c\nb -> c\n", "ab ac bc", ""),
        ("", 'node,neighbours\na,"b, c"\nb,c\nd,\n', "ab ac bc", "d"),
        ("", "node;friends\na;['b', 'c']\nb;['c']\nd;[]\n", "ab ac bc", "d"),
        ("", "[('a', 'b'), ('b', 'c')]", "ab bc", ""),
        ("", "(1, 2)\n(2, 3)\n(3, 4)\n", "12 23 34", ""),
        ("", "head\trelation\ttail\na\tknows\tb\nb\tlikes\tc\n", "ab bc", ""),
        ("", "id,user,friend\n7,a,b\n8,b,c\n", "ab bc", ""),
        ("", "edge_id,u,v\n1,1,2\n2,2,3\n", "12 23", ""),
        ("", "date,buyer,seller\n2024-01-01,a,b\n2024-01-02,c,d\n", "ab cd", ""),
        ("", "index,neighbour,distance\n1,2,0.5\n2,3,0.7\n", "12 23", ""),
        ("", '"","V1","V2"\n"1","a","b"\n"2","b","c"\n', "ab bc", ""),
        ("", "1 2 1082040961\n2 3 1082155839\n", "12 23", ""),
        ("", '{"vertices": ["a", "b", "c"], "edges": [["a", "b"]]}', "ab", "c"),
        ("", '{"columns": ["a", "b", "c"], "index": ["a", "b", "c"], "data": [[0,1,0], [1,0,0], [0,0,0]]}', "ab", "c"),
        ("", '{"multigraph": false, "nodes": [{"name": 2}, {"name": 0}, {"name": 1}], "edges": [[0, 1]]}', "01", "2"),
        ("", "x y\nz 7\n", "xy 7z", ""),
        ("", "a b\na 7\nb 7\n", "ab 7a 7b", ""),
        ("", "0.0e+00 1.0e+00 0.0e+00\n1.0e+00 0.0e+00 1.0e+00\n0.0e+00 1.0e+00 0.0e+00\n", "01 12", ""),
        ("", "SUID,interaction,name,selected\n7,pp,a (pp) b,false\n8,pd,b (pd) c,true\n", "ab bc", ""),
        ("", '{"graphs": [{"nodes": {"a": {}, "b": {}}, "edges": [{"source": "a", "target": "b"}]}]}', "ab", ""),
        ("", '*Vertices 2\n1 "a"\n2 "b"\n', "", "ab"),
        ("", "'a';'b'\n'b';'c'\n", "ab bc", ""),
        ("", "Friends, 2020\n\nperson1 person2 w\na b 1,0\nb c 1,0\n", "ab bc", ""),
        ("", "1,2,3\n0,1,0\n1,0,1\n0,1,0\n", "12 23", ""),
        ("", "%MatrixMarket matrix coordinate pattern symmetric\n% a, b\n3 3 1\n2 1", "12", "3"),
        ("", '*Vertices 3\n1 "a" [1-3, 5]\n2 "b"\n3 "c"\n*Arcs\n2: 1 2 1 [2-*]\n', "ab", "c"),
    ],
)
def test_lists(name, text, edges, lone):
    loaded = read_graph(File(text.encode(), name))
    assert edges_of(loaded) == dict.fromkeys(map(tuple, edges.split()), 1)
    assert set(loaded.display_names) == set(edges.replace(" ", "") + lone)


@pytest.mark.parametrize(
    "text",
    [
        "0 1 2\n1 3 4 5\n2 6\n",
        "a b c\nb d\n",
        "Jon Snow Arya Stark\nArya Stark Sam Tarly\n",
        "a binds b\nb stops c\n",
        "a\tlikes\tb\nb\tlikes\tc\nc\tlikes\td\n",
    ],
)
def test_lines_that_fit_an_edge_list_badly_are_a_question(text):
    with pytest.raises(Question, match="ambiguous") as raised:
        read(text)
    assert raised.value.choices == ("edges", "adjlist", "sif")
    assert len(read(text, format="adjlist").graph) == len(set(text.split()))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("digraph G {\n a -> b;\n}", "Graphviz"),
        ("nodedef>name VARCHAR\na\nedgedef>node1,node2\na,b", "GDF"),
        ("1 Ann\n2 Ben\n#\n1 2\n", "Trivial Graph Format"),
        ("c a graph\np edge 2 1\ne 1 2\n", "DIMACS"),
        ("# a\nb 2\nc 1\n# b\nc 3\n", "Large Graph Layout"),
        ("Id,Label,side\n1,Ann,0\n2,Ben,1\n", "table of vertices"),
        ("[[0, 1, 2, 3, 4], [1, 2, 3, 4, 5]]", "transposed"),
        ("0 1 2 3 4\n1 2 3 4 5\n", "transposed"),
        ("c,b,a,\n0,1,0,a\n2,0,1,b\n0,2,0,c\n", "no plain square"),
        (",a,b,c,note\na,0,1,0,x\nb,1,0,2,x\nc,0,2,0,x\n", "no plain square"),
        ("*Vertices 3\n1\n1\n2\n", "as the seeds"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 1\n1 3 1\n", "2 × 3"),
        ("%%MatrixMarket matrix coordinate complex general\n2 2 1\n1 2 1 1\n", "real numbers"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 1,5\n", "decimal point"),
        ("%%MatrixMarket matrix coordinate real general\n900000 900000 1\n1 2 1\n", "200,000 vertices"),
        ('{"nodes": [{"id": "a"}], "links": [{"source": "x", "target": "y"}]}', "no edge's end"),
    ],
    ids=lambda value: value[:20],
)
def test_what_would_be_misread_is_refused_by_name(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_name_with_a_comma_is_no_list_of_neighbours():
    assert read('source,target\nLee,"Lee, Ann"\n"Lee, Ann","Fox, Ben"\n').display_names == [
        "Lee",
        "Lee, Ann",
        "Fox, Ben",
    ]


@pytest.mark.parametrize(
    "name", ["is_selected", "highlighted", "degree.layout", "betweenesscentrality", "NumberOfDirectedEdges", "weight"]
)
def test_what_a_tool_has_recorded_is_a_class_only_by_choice(name):
    text = json.dumps({"nodes": [{"id": at, name: at % 2} for at in range(8)], "edges": [[0, 1]]})
    assert (read(text).classes, read(text, class_attribute=name).classes) == ([], ["0", "1"])


NUMBERS = "graph [ " + "".join(f'node [ id {i} label "{i + 1}" ] ' for i in range(4)) + "]"


@pytest.mark.parametrize(
    ("seeds", "expected", "note"),
    [
        ("id,label\n0,x\n3,y", {"0": "x", "3": "y"}, "Took 2 seeds"),
        ("id,label\n1,x\n3,y", {"1": "x", "3": "y"}, "taken for ids"),
        ("name,label\n1,x\n3,y", {"0": "x", "2": "y"}, "by their display names"),
        ("id,label\n1,x\n3,y\n4,", {"0": "x", "2": "y"}, "by their display names"),
        (
            "% made by Pajek\r\n*Vertices 4\r\n 7\r\n 7\r\n 8\r\n 8\r\n",
            dict(zip("0123", "7788", strict=True)),
            "Took 4 seeds",
        ),
        ('{"0": "x", "3": "y"}', {"0": "x", "3": "y"}, "Took 2 seeds"),
        ('{"x": [0, 1], "y": [2, 3]}', dict(zip("0123", "xxyy", strict=True)), "Took 4 seeds"),
        ('{"id": [0, 3], "label": [1, 2]}', {"0": "1", "3": "2"}, "Took 2 seeds"),
        ("Our seeds\n\nGruppe;Knoten\nx;0\ny;3", {"0": "x", "3": "y"}, "Took 2 seeds"),
    ],
)
def test_seeds_name_their_vertices_in_one_way(seeds, expected, note):
    loaded = read(NUMBERS, seeds=seeds.encode())
    assert loaded.seeds == expected and note in loaded.notes[-1]


def test_a_partition_needs_no_count_of_vertices():
    assert read(NUMBERS, seeds=File(b"7\r\n7\r\n8\r\n8\r\n", "x.clu")).seeds == dict(zip("0123", "7788", strict=True))


@pytest.mark.parametrize(
    ("seeds", "message"),
    [("id,label\n0,x\n4,y", "'0' is an id, but '4' is a display name"), ("*Vertices 2\n1\n2", "for 4 vertices")],
)
def test_seeds_that_fit_in_no_one_way_are_refused(seeds, message):
    with pytest.raises(InputError, match=message):
        read(NUMBERS, seeds=seeds.encode())


def test_a_second_column_of_names_is_not_the_classes():
    assert read(NUMBERS, nodes=b"Id,Label,group\n0,Ann,x\n1,Ben,x\n2,Cy,y\n3,Di,y\n").classes == ["x", "y"]


def test_a_table_of_nodes_may_use_the_names_too():
    loaded = read(NUMBERS, nodes=b"id,class\n1,x\n2,x\n3,y\n4,-1\n", blank="-1")
    assert loaded.seeds == {"0": "x", "1": "x", "2": "y"} and len(loaded.graph) == 4


def test_the_neighbour_lists_of_metis_are_not_taken_for_edges():
    with pytest.raises(InputError, match="format of METIS"):
        read_graph(b"4 4\n2 3\n1 3\n1 2 4\n3\n")
    assert read_graph(b"3 3\n1 2\n2 3\n1 3\n", header=True).graph.adjacency.nnz == 6


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("# src dst year\n1 2 2001\n2 3 2002\n", (1, 1)),
        ("# Made today\n# source,target,year,weight\n1,2,2001,5\n2,3,2002,6\n", (5, 6)),
        ("#node1\tnode2\tnode1_string_id\tweight\n1\t2\t9606.1\t5\n2\t3\t9606.2\t6\n", (5, 6)),
        ("#Interaction ID\tGene A\tGene B\n103\t1\t2\n117\t2\t3\n", (1, 1)),
        ("# my small graph\n1 2 5\n2 3 6\n", (5, 6)),
        ("#1\t3\t4\n1\t2\t5\n2\t3\t6\n", (5, 6)),
    ],
)
def test_a_header_may_stand_in_a_comment(text, weights):
    assert edges_of(read(text)) == dict(zip([("1", "2"), ("2", "3")], weights, strict=True))


def test_numpys_vertices_are_whole_numbers():
    np.savetxt(stream := io.BytesIO(), [[0, 1, 0.5], [1, 120, 3]], header="source target weight")
    loaded = read(stream.getvalue(), seeds=b"id,label\n120,red\n")
    assert edges_of(loaded) == {("0", "1"): 0.5, ("1", "120"): 3} and loaded.seeds == {"120": "red"}


@pytest.mark.parametrize(
    ("seeds", "cause"),
    [
        (b"name,selected\n1,true\n2,false\n3,false\n", "No column looks"),
        (b"Id,X,Y,Size,Color\n1,1,5,10,#f00\n2,1,5,10,#f00\n3,2,6,20,#00f\n", "No column looks"),
        (b"*Vertices 3\n0.25\n0.5\n1\n", "not a vector"),
    ],
)
def test_what_a_tool_has_drawn_or_measured_gives_no_seeds(seeds, cause):
    with pytest.raises(InputError, match=cause):
        read("1,2\n2,3\n", seeds=seeds)
