"""A file that is longer than the sample by which its form is told is read as exactly as a short one."""

import random

import numpy as np
import pytest

from taco_lib.core.errors import InputError
from taco_lib.files import read_graph, read_table
from taco_lib.files.graphs import long_columns


@pytest.fixture(params=["lists", "Arrow"])
def _either_columns(request, monkeypatch):
    if request.param == "Arrow":
        monkeypatch.setattr(long_columns, "_WORTH_IMPORTING_ARROW", 5)
        monkeypatch.setattr(long_columns, "_ROWS_AT_ONCE", 7)


def as_csv(rows):
    return "".join(",".join(map(str, cells)) + "\n" for cells in rows).encode()


@pytest.mark.usefixtures("_either_columns")
@pytest.mark.parametrize("seed", range(5))
def test_edges_keep_their_order_names_and_weights(seed):
    rng, rows = random.Random(seed), []
    for _ in range(300):
        a, b = (rng.choice(["é{}", "é{} "]).format(end) for end in rng.sample(range(60), 2))
        rows.append(rng.choice([[a, b, 2], [a, b, 0.5], [a, b, ""], [a, b], [a], []]))
    names = list(dict.fromkeys(name.strip() for cells in rows for name in cells[:2]))
    edges, arcs = [cells for cells in rows if cells[1:]], np.zeros((len(names), len(names)))
    for a, b, *weight in edges:
        arcs[names.index(a.strip()), names.index(b.strip())] += [*weight, ""][0] or 1
    loaded = read_graph(as_csv([["source", "target", "weight"], *rows]))
    assert loaded.graph.names == names
    assert np.array_equal(loaded.graph.adjacency.toarray(), np.maximum(arcs, arcs.T))
    assert f"Gave weight 1 to {sum(not any(cells[2:]) for cells in edges)} edges without one." in loaded.notes


@pytest.mark.usefixtures("_either_columns")
@pytest.mark.parametrize(
    ("last", "message"),
    [("x,y,heavy", "edge 'x' – 'y' holds 'heavy'"), ("x,y,1,2", "Line 302 has 4"), ('x,"y,1', "line 302, a quotation")],
)
def test_a_fault_in_the_last_edge_is_named(last, message):
    with pytest.raises(InputError, match=message):
        read_graph(b"source,target,weight\n" + b"a,b,1\n" * 300 + last.encode())


@pytest.mark.parametrize("zero", ["0", "0.0", ""])
def test_a_long_matrix_keeps_each_weight(zero):
    rng = np.random.default_rng(0)
    upper = np.triu(rng.integers(1, 9, (230, 230)) * (rng.random((230, 230)) < 0.1), 1)
    matrix, names = upper + upper.T, [f"v{at}" for at in range(230)]
    rows = ([name, *(weight or zero for weight in row)] for name, row in zip(names, matrix.tolist(), strict=True))
    graph = read_graph(as_csv([["", *names], *rows])).graph
    assert graph.names == names
    assert np.array_equal(graph.adjacency.toarray(), matrix)


def test_a_long_table_keeps_its_blank_and_short_rows_in_place():
    rows = [[f"text number {at}", 1] for at in range(600)]
    rows[450], rows[500] = ["", ""], ["a short row"]
    table = read_table(as_csv([["Report"], [], ["text", "count"], *rows]))
    assert list(table.rows()) == [tuple(map(str, [*cells, ""][:2])) for cells in rows]
    assert any("first on line 504" in note for note in table.notes)


def test_progress_rises_while_a_long_list_is_read():
    shares = []
    loaded = read_graph(b"source,target\n" + b"a,b\n" * 210_000, progress=lambda share, _: shares.append(share))
    assert loaded.graph.adjacency[0, 1] == 210_000
    assert len(shares) > 3
    assert shares == sorted(set(shares))
    assert shares[-1] < 1
