import gc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import taco_lib as tl
from taco_lib.labelling import label, label_next, suggest
from tests.helpers import random_problem


@given(st.integers(0, 500))
def test_each_pick_raises_the_cover_most(seed):
    weights, seeds = random_problem(seed, n=20)
    step = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
    reach = np.sqrt(step @ step + step @ step @ step)
    taken = list(seeds)
    for pick in label_next(tl.Graph.from_adjacency(weights), seeds, 4):
        covers = {row: reach[:, [*taken, row]].max(axis=1).sum() for row in range(20) if row not in taken}
        assert covers[pick] == pytest.approx(max(covers.values()), rel=1e-4)
        taken.append(pick)


def test_asking_one_at_a_time_beats_random_labels(sample, graph):
    def accuracy(rows):
        found = label(graph, {row: sample.labels[row] for row in rows}, rule="balance").answers.labels
        return np.mean([found[row] == sample.labels[row] for row in range(300) if row not in rows])

    asked = {}
    for _ in range(12):
        (row,) = label_next(graph, asked)
        asked[row] = sample.labels[row]
    random = [accuracy(np.random.default_rng(seed).choice(300, 12, replace=False).tolist()) for seed in range(10)]
    assert len(set(asked.values())) == 4 and accuracy(asked) > np.mean(random) + 0.03


def test_with_many_labels_the_doubtful_come_first(graph, seeds):
    answers = label(graph, seeds).answers
    picks = label_next(graph, seeds, 10)
    assert answers.margins[picks].mean() < np.quantile(answers.margins[answers.inferred], 0.35)
    assert picks == label_next(graph, seeds, 10, answers=answers)


def test_earlier_calls_change_no_answer(sample, graph, seeds):
    label_next(graph, seeds, 3)
    few = dict(list(seeds.items())[:5])
    assert label_next(graph, few, 5) == label_next(tl.text_graph(sample.texts), few, 5)


def test_labelled_skipped_and_isolated_vertices_are_never_offered():
    graph = tl.Graph.from_edges([("a", "b"), ("b", "c"), ("c", "d")], names=["alone"])
    assert sorted(label_next(graph, {"a": 1}, 9, skip=["b"])) == ["c", "d"]
    assert label_next(graph, dict.fromkeys("abcd", 1)) == label_next(tl.Graph.from_edges([]), {}) == []
    with pytest.raises(tl.InputError, match="'e' is not a vertex"):
        label_next(graph, {"e": 1})


def test_what_is_kept_for_a_graph_ends_with_it():
    graph = tl.Graph.from_edges([(0, 1)])
    label_next(graph, {})
    gc.collect()
    kept = len(suggest._walks)
    del graph
    assert len(suggest._walks) == kept - 1
