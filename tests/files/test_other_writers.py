"""Random graphs and tables, as NetworkX, SciPy and pandas write them, come back the same or are clearly refused."""

import io
import json
import os
import random
from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.files import File, read_graph, read_table
from tests.files.test_graphs import edges_of

ROUNDS = int(os.environ.get("TACO_ROUNDS", 24))
NAMES = [
    list(range(12)),
    list(range(1, 13)),
    [3, 30, 7, 12, 100, 1, 5, 64, 9, 21, 2, 40],
    list("abcdefghijkl"),
    ["Zoë", "C#", "01", "1", "NA", "it's", "東京", "a-b", "x_y", "R&D", "0.5", "end"],
    [f"gene{i}" for i in range(12)],
]


def random_graph(rng, names):
    size = rng.randint(3, 12)
    shape = nx.gnm_random_graph(size, rng.randint(2, 2 * size), rng.randrange(1000))
    graph = nx.relabel_nodes(shape, dict(enumerate(rng.sample(names, size))))
    weights = rng.choice([None, [1, 2, 3], [0.5, 2.25, 1e-05], list(np.array([0.1, 7.0]))])
    for *_, data in graph.edges(data=True) if weights else ():
        data["weight"] = rng.choice(weights)
    return graph


def by(write, **options):
    def written(data):
        (stream := io.BytesIO()).close = lambda: None
        write(data, stream, **options)
        return stream.getvalue()

    return written


def as_json(convert, **options):
    return lambda graph: json.dumps(convert(graph, **options)).encode()


def as_matrix(write, dense=False, **options):
    def save(graph, stream):
        matrix = nx.to_scipy_sparse_array(graph, dtype=float, format="csc")
        write(stream, matrix.toarray() if dense else matrix, **options)

    return by(save)


def harwell_boeing(stream, matrix):
    scipy.io.hb_write(text := io.StringIO(), matrix)
    stream.write(text.getvalue().encode())


# Each writer, and what it loses: "weights", "lone" vertices, or names, in place of which it counts from "0" or "1".
GRAPH_WRITERS = {
    "adjlist": (by(nx.write_adjlist), "weights"),
    "adjlist with commas": (by(nx.write_adjlist, delimiter=","), "weights"),
    "adjlist without comments": (lambda graph: "\n".join(nx.generate_adjlist(graph)).encode(), "weights"),
    "multiline adjlist": (by(nx.write_multiline_adjlist), ""),
    "edgelist": (by(nx.write_edgelist), "lone"),
    "edgelist with tabs": (by(nx.write_edgelist, delimiter="\t"), "lone"),
    "edgelist without data": (by(nx.write_edgelist, data=False), "lone weights"),
    "weighted edgelist": (by(nx.write_weighted_edgelist), "lone"),
    "weighted edgelist with commas": (by(nx.write_weighted_edgelist, delimiter=","), "lone"),
    "GEXF": (by(nx.write_gexf), ""),
    "GML": (by(nx.write_gml), ""),
    "GraphML": (by(nx.write_graphml_xml), ""),
    "Pajek": (by(nx.write_pajek), ""),
    "graph6": (by(nx.write_graph6), "weights 0"),
    "sparse6": (lambda graph: nx.to_sparse6_bytes(nx.convert_node_labels_to_integers(graph)), "weights 0"),
    "node-link": (as_json(nx.node_link_data, edges="edges"), ""),
    "node-link, renamed": (as_json(nx.node_link_data, edges="ties", name="name"), ""),
    "adjacency": (as_json(nx.adjacency_data), ""),
    "Cytoscape": (as_json(nx.cytoscape_data), ""),
    "dict of dicts": (as_json(nx.to_dict_of_dicts), ""),
    "dict of lists": (as_json(nx.to_dict_of_lists), "weights"),
    "pandas edges": (lambda graph: nx.to_pandas_edgelist(graph).astype(str).to_csv().encode(), "lone"),
    "pandas edges, split": (lambda graph: nx.to_pandas_edgelist(graph).to_json(orient="split").encode(), "lone"),
    "pandas matrix": (lambda graph: nx.to_pandas_adjacency(graph).to_csv().encode(), ""),
    "Matrix Market": (as_matrix(scipy.io.mmwrite), "1"),
    "Matrix Market, general": (as_matrix(scipy.io.mmwrite, symmetry="general", comment="a, b"), "1"),
    "Matrix Market, pattern": (as_matrix(scipy.io.mmwrite, field="pattern"), "weights 1"),
    "Matrix Market, dense": (as_matrix(scipy.io.mmwrite, dense=True), "1"),
    "Harwell-Boeing": (as_matrix(harwell_boeing), "1"),
    "npz": (as_matrix(sparse.save_npz), "0"),
    "npy": (as_matrix(np.save, dense=True), "0"),
    "savetxt": (as_matrix(np.savetxt, dense=True), "0"),
}


def outcome(graph, writer):
    write, loses = GRAPH_WRITERS[writer]
    data = write(graph)
    try:
        loaded = read_graph(data)
    except InputError:
        return "refused"
    if loses[-1:].isdecimal():
        graph = nx.convert_node_labels_to_integers(graph, int(loses[-1]))
    weighed = graph.edges(data="" if "weights" in loses else "weight", default=1)
    assert edges_of(loaded) == pytest.approx({tuple(sorted((str(a), str(b)))): w for a, b, w in weighed}), data
    names = [str(name) for name in graph if graph.degree[name] or "lone" not in loses]
    assert (sorted(loaded.display_names), loaded.seeds) == (sorted(names), {}), data
    return "same"


def test_random_graphs_from_each_writer():
    rng, refused = random.Random(0), Counter()
    for round_ in range(ROUNDS):
        graph = random_graph(rng, NAMES[round_ % len(NAMES)])
        refused.update(writer for writer in GRAPH_WRITERS if outcome(graph, writer) == "refused")
    print(f"Refused {refused.total()} of {ROUNDS * len(GRAPH_WRITERS)}: {refused}")
    assert refused.total() <= 0.01 * ROUNDS * len(GRAPH_WRITERS), refused


def test_names_with_spaces_are_read_unless_the_writer_leaves_them_ambiguous():
    rng, refused = random.Random(1), set()
    names = [f"{first} {last}" for first in ("Jon", "Arya", "Sam", "Mary Ann") for last in ("Snow", "Stark", "Lee")]
    for _ in range(ROUNDS // 4):
        graph = random_graph(rng, names)
        refused.update(writer for writer in GRAPH_WRITERS if outcome(graph, writer) == "refused")
    spaced = {"adjlist", "adjlist without comments", "edgelist", "edgelist without data", "weighted edgelist"}
    assert refused == spaced


def test_a_tree_and_a_grid():
    tree = nx.balanced_tree(2, 2, nx.DiGraph)
    assert set(edges_of(read_graph(as_json(nx.tree_data, root=0)(tree)))) == {(str(a), str(b)) for a, b in tree.edges}
    for write in (nx.write_edgelist, nx.write_adjlist):
        assert edges_of(read_graph(by(write)(nx.grid_2d_graph(1, 2)))) == {("(0, 0)", "(0, 1)"): 1}


WORDS = [
    "the",
    "soup,",
    "was",
    '"cold"',
    "it's",
    "late;",
    "=1+1",
    "@bank",
    "-5",
    "naïve",
    "東京",
    "a|b",
    "NA",
    "#1",
    "two\nlines",
    "1,000",
    "train",
]


def random_frame(rng):
    rows = rng.randint(2, 14)
    columns = {
        rng.choice(["text", "Comment", "body"]): [" ".join(["So", *rng.choices(WORDS, k=5)]) for _ in range(rows)],
        rng.choice(["label", "Topic"]): rng.choices(["food", "late train", "01", None], k=rows),
        "id": rng.sample(range(1000), rows),
        "amount": rng.choices([0.5, 12.25, -3.75, None], k=rows),
    }
    names = list(columns)[: rng.randint(2, 4)]
    index = rng.choice([None, sorted(rng.sample(range(50), rows)), [f"r{row}" for row in range(rows)]])
    return pd.DataFrame({name: columns[name] for name in rng.sample(names, len(names))}, index=index)


def frame_writer(method, **options):
    return by(lambda frame, stream: getattr(frame, method)(stream, **options))


TABLE_WRITERS = {
    "csv": frame_writer("to_csv"),
    "csv without index": frame_writer("to_csv", index=False),
    "semicolons": frame_writer("to_csv", sep=";", index=False, encoding="utf-8-sig"),
    "tabs": frame_writer("to_csv", sep="\t", encoding="utf-16"),
    "all quoted": frame_writer("to_csv", quoting=1, lineterminator="\r\n"),
    "single quotes": frame_writer("to_csv", quoting=1, quotechar="'", index=False),
    "zip": frame_writer("to_csv", compression={"method": "zip", "archive_name": "a.csv"}),
    **{orient: frame_writer("to_json", orient=orient) for orient in ("split", "records", "index", "columns", "table")},
    "values": frame_writer("to_json", orient="values", indent=1),
    "lines": frame_writer("to_json", orient="records", lines=True, force_ascii=False),
    "excel": frame_writer("to_excel"),
    "parquet": frame_writer("to_parquet", row_group_size=3),
    "feather": frame_writer("to_feather"),
    "orc": lambda frame: frame.reset_index(drop=True).fillna(np.nan).convert_dtypes().astype("string").to_orc(),
}


def test_random_tables_from_each_writer():
    rng, refused = random.Random(0), Counter()
    for _ in range(ROUNDS):
        frame = random_frame(rng)
        cells = {name: ["" if pd.isna(value) else str(value) for value in frame[name]] for name in frame}
        for writer, write in TABLE_WRITERS.items():
            try:
                table = read_table(data := write(frame))
            except InputError:
                refused[writer] += 1
                continue
            names = table.names if writer == "values" else cells
            assert [table.column(name) for name in names] == list(cells.values()), (writer, data)
            assert len(table.names) <= len(cells) + 1, (writer, data)
    print(f"Refused {refused.total()} of {ROUNDS * len(TABLE_WRITERS)}: {refused}")
    assert refused.total() <= 0.01 * ROUNDS * len(TABLE_WRITERS), refused


FRAME = pd.DataFrame({"text": ["The soup was cold", "Our train was late", "We flew home"], "label": list("abb")})
PATH = nx.path_graph(3)


@pytest.mark.parametrize(
    ("read", "write", "cause"),
    [
        (read_table, lambda: FRAME.to_html().encode(), "web page"),
        (read_table, lambda: FRAME.to_xml(parser="etree").encode(), "XML"),
        (read_table, lambda: FRAME.to_latex().encode(), "LaTeX"),
        (read_table, lambda: FRAME.to_string().encode(), "lined up with spaces"),
        (read_table, lambda: frame_writer("to_pickle")(FRAME), "pickle"),
        (read_table, lambda: frame_writer("to_stata")(FRAME), "Stata"),
        (read_graph, lambda: "\n".join(nx.generate_network_text(PATH)).encode(), "drawing"),
        (read_graph, lambda: nx.to_latex(PATH).encode(), "drawing"),
        (read_graph, lambda: as_matrix(lambda stream, m: scipy.io.savemat(stream, {"A": m}))(PATH), "MATLAB"),
    ],
)
def test_what_is_written_for_the_eye_or_for_one_program_is_refused_by_name(read, write, cause):
    with pytest.raises(InputError, match=cause):
        read(File(write()))
