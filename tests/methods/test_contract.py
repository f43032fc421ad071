"""What every entry of METHODS promises, whatever its mathematics."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from latex2mathml.converter import convert
from numpy.testing import assert_allclose, assert_array_equal

import taco_lib as tl
from taco_lib.core.explanation import SOURCES
from taco_lib.core.method import Method
from taco_lib.core.parameters import parameters
from taco_lib.core.problem import Problem
from taco_lib.methods import METHODS
from tests.helpers import path_graph
from tests.methods.problems import points_graph, run, text_like, topic_counts, unit_rows

HOSTILE = r"<img onerror=x> $\evil$"


def with_strays(counts):
    """The texts, then two that share a word with each other alone, one with a word of its own, and a blank."""
    n, words = counts.shape
    whole = np.pad(counts, ((0, 4), (0, 4)))
    whole[n : n + 2, words : words + 2], whole[n + 2, words + 2 :] = 1, 1
    return text_like(whole, whole / np.maximum(np.linalg.norm(whole, axis=1, keepdims=True), 1))


def clear_topics(classes=3):
    counts, truth = topic_counts(1, n=24, classes=classes, length=60)
    vectors = unit_rows(counts)
    graph = text_like(counts, vectors)
    sharp = tl.Graph.from_adjacency((vectors @ vectors.T) ** 8)
    return replace(graph, adjacency=sharp.adjacency), truth.tolist()


def variants():
    """Each method with its defaults, and with each other choice of each parameter that has choices."""
    for name, kind in METHODS.items():
        yield pytest.param(kind(), id=name)
        for entry in parameters(kind):
            for choice in entry.choices[1:]:
                yield pytest.param(kind(**{entry.name: choice}), id=f"{name}-{entry.name}-{choice}")


def check_whole(trace, vertices=None):
    """Everything that the player asks of a trace, at its first two steps and its last."""
    method, (n, m), edges = trace.method, trace.problem.given.shape, trace.graph.edges()
    assert trace.scores.shape == (trace.steps + 1, n, m) and trace.scores.dtype == np.float64
    assert np.isfinite(trace.scores).all() and (method.signed or trace.scores.min() >= 0)
    assert trace.scores.size <= method.trace_size(trace.problem, trace.steps)
    assert len(trace.run.captions) in (0, trace.steps + 1) and (method.follows_steps or trace.run.captions)
    assert trace.objective is None or np.isfinite(trace.objective).all()
    assert all(part.shape == (n,) and np.isfinite(part).all() for part in method.parts(trace).values())
    for step in {0, min(1, trace.steps), trace.steps}:
        assert ((trace.margins(True, step=step) >= 0) & (trace.margins(step=step) <= 1)).all()
        used = method.used_weights(trace, step, edges)
        assert len(used) == len(edges[0]) == len(method.marked_edges(trace, step, edges)) and (used >= 0).all()
        for vertex in range(n) if vertices is None else vertices:
            for column, label in enumerate(trace.classes):
                explanation = trace.explain(trace.graph.names[vertex], label, step=step)
                assert explanation.sentence and explanation.equations
                assert not any(word in "".join(explanation.equations) for word in ("evil", "nan", "inf"))
                for table in explanation.tables:
                    assert table.values.shape == (len(table.rows), len(table.columns))
                    assert all(type(row) in (int, str) for row in table.rows)
                    assert_allclose(table.values[:, -1].sum(), table.total, atol=1e-9)
                    if table.title == SOURCES:
                        assert_allclose(table.total, trace.scores[step, vertex, column], atol=1e-9)


@pytest.mark.parametrize("kind", METHODS.values())
def test_it_describes_itself_and_its_parameters(kind):
    assert kind.title and kind.summary and kind.citation
    assert "\\" not in convert(kind.equation)
    for entry in parameters(kind):
        assert entry.label and entry.help.endswith(".")
        numeric = not entry.choices and not isinstance(entry.default, bool)
        for value in (*entry.grid, *(map(entry.kind, entry.slider) if numeric else ())):
            kind(**{entry.name: value})
        if numeric:
            usual = getattr(kind().for_graph(tl.Graph.from_edges([])), entry.name)
            assert entry.slider[0] <= usual <= entry.slider[1] and (entry.slider[0] > 0 or not entry.log)
            with pytest.raises(tl.InputError, match=entry.name):
                kind(**{entry.name: -1})


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", METHODS)
def test_it_labels_and_ranks_clear_topics_the_same_way_each_time(name, classes):
    graph, truth = clear_topics(classes)
    seeds = dict(enumerate(truth[: 3 * classes]))
    trace = run(name, graph, seeds)
    assert trace.labels() == trace.labels(balance=True) == truth
    for column, scores in enumerate(trace.scores[-1].T):
        assert scores[np.equal(truth, column)].min() > scores[np.not_equal(truth, column)].max()
    assert_array_equal(run(name, graph, dict(reversed(seeds.items()))).scores, trace.scores)
    assert pickle.loads(pickle.dumps(trace)).labels() == truth


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("method", list(variants()))
def test_it_explains_itself_and_gives_no_answer_without_evidence(method, classes):
    counts, truth = topic_counts(0, n=9, classes=classes)
    graph = with_strays(counts)
    graph = replace(graph, names=[f"{HOSTILE}{row}" for row in graph.names])
    trace = tl.propagate(graph, {graph.names[row]: f"{HOSTILE}{truth[row]}" for row in range(4)}, method)
    check_whole(trace)
    for equation in trace.explain(graph.names[0], trace.classes[0]).equations:
        assert "\\" not in convert(equation)
    on_graph = ["no seed in its component"] * 2 + ["isolated"] * 2
    for step in range(trace.steps + 1):
        otherwise = "not started" if method.name in ("svm", "nb") and not step else "no usable words"
        assert trace.reasons(True, step=step)[9:] == (on_graph if method.needs == "graph" else [otherwise] * 4)


@pytest.mark.parametrize("name", METHODS)
def test_a_text_halfway_between_two_seeds_is_a_tie(name):
    trace = run(name, text_like([[1, 1, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1]]), {0: "a", 1: "b"})
    assert trace.reasons()[2] == trace.reasons(balance=True)[2] == "tie"


@pytest.mark.parametrize("name", [name for name, kind in METHODS.items() if kind.needs == "graph"])
def test_no_class_wins_in_a_component_where_it_has_no_seed(name):
    graph = tl.Graph.from_edges([(0, 1), (1, 2, 0.1), (2, 3), (4, 5), (5, 6), (6, 4)])
    trace = run(name, graph, {0: "a", 3: "b", 4: "c"})
    assert "c" not in trace.labels()[:4] and trace.labels()[4:] == ["c"] * 3
    check_whole(trace)


AWKWARD = {
    "one class": ([[1, 1], [1, 2], [0, 1]], {0: "a"}),
    "one vertex": ([[1, 1]], {0: "a"}),
    "every vertex seeded": ([[1, 1], [1, 2], [0, 1]], {0: "a", 1: "b", 2: "c"}),
    "two vertices": ([[2, 1], [1, 2]], {0: "a", 1: "b"}),
    "no edges": (np.eye(4), {0: "a", 1: "b"}),
    "no words": (np.zeros((4, 2)), {0: "a", 1: "b"}),
    "blank seeds": ([[0, 0], [0, 0], [1, 1], [1, 2]], {0: "a", 1: "b"}),
    "identical texts": (np.ones((5, 2)), {0: "a", 1: "b"}),
    "several labels": (topic_counts(0, n=8)[0], {0: ["a", "b"], 1: ["b"], 2: ["c"]}),
    "two labels that overlap": (topic_counts(0, n=8)[0], {0: ["a", "b"], 1: ["b"], 2: ["a"]}),
    "a label that all seeds have": (topic_counts(0, n=8)[0], {0: ["a", "b"], 1: ["b"]}),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("kind", METHODS.values())
def test_awkward_problems_work_unless_a_classifier_has_nothing_to_tell_apart(kind, case):
    counts, seeds = AWKWARD[case]
    if kind.needs != "graph" and case in ("one class", "one vertex", "a label that all seeds have"):
        with pytest.raises(tl.InputError, match="Add a seed of another class"):
            tl.propagate(text_like(counts), seeds, kind(), multilabel=True)
        return
    trace = tl.propagate(text_like(counts), seeds, kind(), multilabel=True)
    check_whole(trace, vertices=(0, len(counts) - 1))
    if case == "one class":
        assert trace.labels() == ["a"] * 3
    if case in ("no edges", "no words", "blank seeds"):
        assert trace.labels()[2:] == [None, None]


@pytest.mark.parametrize("kind", METHODS.values())
def test_it_runs_at_the_ends_of_its_ranges(kind):
    graph = with_strays(topic_counts(0, n=8, classes=2)[0])
    tl.propagate(graph, {0: 0, 1: 1}, kind(), steps=0).labels()
    for entry in parameters(kind):
        for value in entry.legal if any(entry.legal) else ():
            method = kind(**{entry.name: entry.kind(value)})
            if (kind.name, entry.name, value) == ("diffusion", "beta", 1e4):
                with pytest.raises(tl.InputError, match="Lower β"):
                    tl.propagate(graph, {0: 0, 1: 1}, method)
                continue
            trace = tl.propagate(graph, {0: 0, 1: 1}, method, steps=3)
            assert np.isfinite(trace.scores).all() and trace.labels()[-4:] == [None] * 4


@pytest.mark.parametrize("name", ["lp", "spreading", "poisson", "walk", "mincut", "sgt", "eigenmap", "diffusion"])
@pytest.mark.parametrize("unit", [1e-60, 1e60])
def test_the_unit_of_the_weights_does_not_matter(name, unit):
    graph, truth = clear_topics()
    assert run(name, graph.adjacency * unit, dict(enumerate(truth[:9]))).labels() == truth


@pytest.mark.parametrize("name", [name for name, kind in METHODS.items() if kind.needs != "graph"])
def test_it_says_what_it_lacks(name):
    with pytest.raises(tl.InputError, match="choose a method that works on the graph"):
        run(name, path_graph(4), {0: "a", 3: "b"})


def test_work_that_cannot_scale_is_refused():
    path, many = path_graph(31_000), {row: row % 2 for row in range(5001)}
    cases = [("sgt", path, {0: 0, 1: 1}), ("eigenmap", path, many), ("diffusion", path, many)]
    for name, graph, seeds in [*cases, ("svm", points_graph(np.ones((6000, 2))), many)]:
        with pytest.raises(tl.InputError, match="too large"):
            run(name, graph, seeds)
        with pytest.raises(tl.InputError, match="too large"):
            tl.make_method(name).check_ahead(Problem.from_seeds(replace(graph, adjacency=0 * graph.adjacency), seeds))


@pytest.mark.parametrize("method", [tl.Taco(), tl.Taco(solver="alternating"), tl.Mad()])
def test_its_quick_shares_are_those_of_its_explanations(method):
    trace = tl.propagate(with_strays(topic_counts(0, n=6)[0]), {0: "a", 1: "b"}, method, 3)
    for vertex in (0, 2, 9):
        asked = trace, vertex, np.array([0, 1, 0, 1])
        assert_allclose(method.shares(*asked), Method.shares(method, *asked))
