import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_digits
from sklearn.neighbors import kneighbors_graph
from threadpoolctl import threadpool_limits

import taco_lib as tl
from taco_lib.text import diagnose, duplicate_groups, numeric_graph
from tests.text.samples import first_of_each, share_right


def test_the_bandwidth_comes_from_the_data():
    images, digits = load_digits(return_X_y=True)
    graph = numeric_graph(images)
    trace = tl.propagate(graph, first_of_each(digits.tolist(), 2))
    assert share_right(digits, trace.labels(balance=True)) > 0.8
    assert "Degrees run from 25" in diagnose(graph).summary


@pytest.mark.parametrize("columns", [2, 20])
def test_the_neighbours_are_scikit_learns_whatever_the_units_and_the_order(columns):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(80, columns))
    graph = numeric_graph(points, 4)
    chosen = kneighbors_graph(graph.features.vectors, 4).toarray() > 0
    assert ((graph.adjacency.toarray() > 0) == (chosen | chosen.T)).all()
    other = numeric_graph((points * 10.0 ** rng.integers(-6, 9, columns))[::-1], 4)
    np.testing.assert_allclose(other.adjacency.toarray()[::-1, ::-1], graph.adjacency.toarray(), atol=1e-9)


def test_numbers_as_text_with_gaps_and_repeats():
    table = pd.DataFrame({"x": ["1", " 1.0", "−2", "", "NA", "9"], "y": ["5", "5", "", None, "7", "8"], "z": [""] * 6})
    graph = numeric_graph(table, 1)
    assert duplicate_groups(graph) == [[0, 1]] and graph.adjacency[0, 1] > 0
    assert [finding.rows.tolist() for finding in diagnose(graph).findings if finding.kind == "blank"] == [[3]]


@pytest.mark.parametrize("cells", [["0,5", "1,25", "4"], ["500", "1,250", "4,000.0"], ["5e2", "1250", "+4000"]])
def test_decimal_commas_and_thousands(cells):
    np.testing.assert_allclose(numeric_graph(cells).features.vectors, numeric_graph([0.5, 1.25, 4]).features.vectors)


@pytest.mark.parametrize("cell", ["1,250", "1.250"])
def test_a_mark_that_could_be_either_is_refused(cell):
    with pytest.raises(tl.InputError, match=f"Row 2 of the column 1 is '{cell}'.* as 1250 or as 1.2500"):
        numeric_graph(["500", cell, "40"])


@pytest.mark.parametrize("columns", [8, 14])
def test_ties_fall_alike_on_any_number_of_threads_and_in_any_order(columns, monkeypatch):
    points = np.unique(np.random.default_rng(0).integers(0, 2 + (columns < 10), (3000, columns)), axis=0)
    monkeypatch.setenv("OMP_NUM_THREADS", "8")  # or scikit-learn takes no more threads than there are cores
    with threadpool_limits(1):
        alone = numeric_graph(points).adjacency
    with threadpool_limits(8, "openmp"):
        assert (numeric_graph(points[::-1]).adjacency[::-1, ::-1] != alone).nnz == 0


@pytest.mark.parametrize("table", [[[1.0]], [3, 3, 3], [[None], [None]], sparse.eye_array(3).tocsr()])
def test_tiny_tables(table):
    graph = numeric_graph(table)
    assert len(graph) == np.shape(table)[0] and np.isfinite(graph.adjacency.data).all()


@pytest.mark.parametrize(
    ("table", "says"),
    [
        (pd.DataFrame({"age": ["3", "old"]}), "Row 2 of the column 'age' holds 'old'"),
        (np.array([[1.0], [np.inf]]), "Row 2 of the column 1"),
        ([], "at least one row"),
        ([[1, 2], [3]], "one length"),
    ],
)
def test_bad_numbers_are_named(table, says):
    with pytest.raises(tl.InputError, match=says):
        numeric_graph(table)


def test_a_point_is_not_in_doubt_among_true_numbers():
    mixed = numeric_graph([[1.125, "1"], [750, "2"], [40, "3"]]).features.vectors
    np.testing.assert_allclose(mixed, numeric_graph([[1.125, 1], [750, 2], [40, 3]]).features.vectors)
