"""Graphs from feature matrices, data frames and `edge_index`; results as a data frame."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist

import taco_lib as tl
from tests.helpers import path_graph

KARATE = nx.karate_club_graph()
WEIGHTS = nx.to_numpy_array(KARATE)
EDGE_INDEX = np.array(WEIGHTS.nonzero())


def dense(graph):
    return graph.adjacency.toarray()


@pytest.mark.parametrize("columns", [3, 20])
@pytest.mark.parametrize("kind", [np.array, np.ndarray.tolist, pd.DataFrame, sparse.coo_matrix, lambda x: x + 1e7])
def test_features_are_joined_to_their_nearest(kind, columns):
    points = np.random.default_rng(0).normal(size=(40, columns)) * np.arange(1, columns + 1)
    squares = cdist(points, points, "sqeuclidean") + np.diag([np.inf] * 40)
    nearest = np.sort(squares)[:, :4]
    chosen = np.exp(-2 * squares / nearest.mean(axis=1)[:, None]) * (squares <= nearest[:, -1:])
    assert_allclose(dense(tl.Graph.from_features(kind(points), k=4)), 1 - (1 - chosen) * (1 - chosen.T), atol=1e-7)


def test_a_row_of_zeros_is_a_point_unless_the_matrix_is_sparse():
    rows = [[0, 0, 0], [1, 1, 0], [1, 0, 0], [0, 0, 1], [1, 1, 0]]
    assert tl.Graph.from_features(rows).degrees.tolist() == [4] * 5
    graph = tl.Graph.from_features(sparse.csr_array(rows), names="abcde")
    assert graph.degrees.tolist() == [0, 2, 2, 0, 2]
    assert tl.propagate(graph, {"c": 0, "d": 1}, tl.make_method("svm")).labels() == [None, 0, 0, 1, 0]
    assert repr(tl.Graph.from_features([[1.0]])) == repr(tl.Graph.from_features(sparse.csr_array((1, 3))))


@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame,
        lambda frame: frame[["weight", "target", "source"]].assign(year=1977).rename(columns=str.title),
        lambda frame: frame.set_axis([0, 1, 2], axis=1),
        lambda frame: frame.set_axis(["u", "v", "w"], axis=1)[["w", "u", "v"]].convert_dtypes(),
        lambda frame: frame.to_numpy(),
    ],
)
def test_a_data_frame_of_edges(change):
    graph = tl.Graph.from_edges(change(nx.to_pandas_edgelist(KARATE)), range(34))
    assert_array_equal(dense(graph), WEIGHTS)


def test_a_numeric_column_is_the_weight_by_its_name_or_is_refused():
    frame = pd.DataFrame({"from": ["a"], "to": ["b"], "calls": [7], "kind": ["x"]})
    with pytest.raises(tl.InputError, match="'calls' could be one"):
        tl.Graph.from_edges(frame)
    assert dense(tl.Graph.from_edges(frame.rename(columns={"calls": "count"}))).max() == 7
    assert dense(tl.Graph.from_edges(frame.assign(calls=True).reset_index())).max() == 1


def test_a_dictionary_of_pairs_gives_their_weights():
    assert tl.Graph.from_edges({("a", "b"): 3, ("b", "c"): 0.5}).strengths.tolist() == [3, 3.5, 0.5]


@pytest.mark.parametrize(
    ("edges", "remedy"),
    [
        (WEIGHTS, "from_adjacency"),
        (WEIGHTS[:3, :3], "from_adjacency"),
        (EDGE_INDEX[:, :3], "from_edge_index"),
        (np.ones((9, 4)), "from_features"),
    ],
)
def test_what_is_seldom_meant_as_rows_of_edges_is_refused(edges, remedy):
    with pytest.raises(tl.InputError, match=remedy):
        tl.Graph.from_edges(edges)


@pytest.mark.filterwarnings("error")
def test_plain_rows_of_edges_pass_without_a_word():
    for edges in (KARATE.edges, KARATE.edges(), EDGE_INDEX.T, map(tuple, EDGE_INDEX.T)):
        assert_array_equal(dense(tl.Graph.from_edges(edges, range(34))) > 0, WEIGHTS > 0)
    assert tl.Graph.from_edges([(0, 1, 2), (1, 2, 3)]).strengths.tolist() == [2, 5, 3]


def test_an_edge_index_counts_an_edge_once_whether_it_lists_one_direction_or_both():
    weights, upper = WEIGHTS[tuple(EDGE_INDEX)], EDGE_INDEX[0] < EDGE_INDEX[1]
    assert_array_equal(dense(tl.Graph.from_edge_index(EDGE_INDEX, weights)), WEIGHTS)
    assert_array_equal(dense(tl.Graph.from_edge_index(EDGE_INDEX[:, upper].tolist())), WEIGHTS > 0)
    assert tl.Graph.from_edge_index([[0, 1], [2, 1]], names=range(4)).degrees.tolist() == [1, 0, 1, 0]
    assert len(tl.Graph.from_edge_index(np.zeros((2, 0)))) == 0


@pytest.mark.parametrize(
    ("build", "arguments", "message"),
    [
        ("edges", [EDGE_INDEX], "Use Graph.from_edge_index"),
        ("edges", [EDGE_INDEX.tolist()], "Use Graph.from_edge_index"),
        ("edges", [sparse.csr_array(WEIGHTS)], "Use Graph.from_adjacency"),
        ("edges", [KARATE], "Use Graph.from_networkx"),
        ("edges", [{"source": ["a"], "target": ["b"]}], "dictionary of columns"),
        ("edges", [{"v1": ["v2"], "v2": ["v3"]}], "of neighbours"),
        ("edges", ["edges.csv"], "not 'edges.csv'"),
        ("edges", [["alice bob"]], "'alice bob' is not an edge"),
        ("edges", [[([1], [2])]], "is not an edge"),
        ("edges", [[("a", "b"), ("c",)]], "is not an edge"),
        ("edges", [pd.DataFrame({"a": [1, None], "b": [2, 3]})], "position 1 .* lacks an end"),
        ("edges", [pd.DataFrame({"a": ["x", None], "b": ["y", "z"]}).convert_dtypes()], "lacks an end"),
        ("edges", [pd.DataFrame(np.ones((2, 4)))], "Call them source and target"),
        ("edges", [pd.DataFrame({"u": [5], "v": [6]}).reset_index()], "Call them source and target"),
        ("edge_index", [EDGE_INDEX.T], "Pass its transpose"),
        ("edge_index", [[[0], [-1]]], "holds -1"),
        ("edge_index", [[[0], [0.5]]], "holds 0.5"),
        ("edge_index", [[[0], [10**12]]], "use Graph.from_edges"),
        ("edge_index", [[[0], [2]], None, "ab"], "from 0 to 1"),
        ("edge_index", [[[0], [1]], [1, 2]], "Give one for each"),
        ("edge_index", [[[0, 1], [1, 0]], [1, -2]], "negative weight -2"),
        ("features", [[[1, 2], [3, np.nan]]], r"nan at \[1, 1\]"),
        ("features", [pd.DataFrame({"x": [1], "name": ["a"]})], "Leave out columns of names"),
        ("features", [[1, 2, 3]], "a row for each vertex"),
    ],
)
def test_bad_input_is_named(build, arguments, message):
    with pytest.raises(tl.InputError, match=message):
        getattr(tl.Graph, f"from_{build}")(*arguments)


def test_minus_one_is_refused_where_it_seems_to_mean_unlabelled():
    for seeds in ({0: -1, 1: -1, 5: 1}, {0: -1, 2: 0, 5: 1}):
        assert tl.propagate(path_graph(6), seeds).labels()[0] == -1
    for y in ([0, -1, -1, -1, -1, 1], [1.0, -1.0, 1.0, 2.0, 2.0, 2.0], [0, -1, -1, -1, -1]):
        with pytest.raises(tl.InputError, match="seeds have the label -1"):
            tl.propagate(path_graph(6), dict(enumerate(np.array(y))))


def test_a_step_as_a_data_frame():
    graph = tl.Graph.from_networkx(nx.grid_2d_graph(1, 5))
    trace = tl.propagate(graph, {(0, 0): 3, (0, 4): 7})
    frame = trace.to_frame(2)
    assert list(frame.columns) == ["label", "margin", "reason", "seed", "score_3", "score_7", "sigma_3", "sigma_7"]
    assert list(frame.index) == graph.names and str(frame["label"].tolist()) == "[3, 3, None, 7, 7]"
    assert frame["reason"].iloc[2] == "not reached yet" and frame["seed"].sum() == 2
    assert_array_equal(frame.iloc[:, 4:], np.hstack([trace.scores[2], trace.sigma[2]]))
    last = tl.propagate(graph, {(0, 0): 3, (0, 1): 7}, tl.Mad(), keep="last")
    assert last.to_frame(balance=True)["label"].tolist() == last.labels(balance=True)
