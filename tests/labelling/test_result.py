"""The rule, the estimate, the reasons for a label, label sets and new texts."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import taco_lib as tl
from taco_lib.core.graph import Features
from taco_lib.core.problem import Problem
from taco_lib.labelling import label
from taco_lib.labelling.held_out import HeldOut
from taco_lib.labelling.intervals import percent
from tests.helpers import path_graph, random_problem


def accuracy(sample, labels, seeds):
    return np.mean([found == sample.labels[row] for row, found in enumerate(labels) if row not in seeds])


def test_texts_are_balanced_and_graphs_are_not(sample, graph, seeds):
    texts, plain = label(graph, seeds), label(replace(graph, features=None), seeds)
    assert (texts.rule.name, plain.rule.name) == ("balance", "argmax")
    assert plain.rule.graph_share == 1 > texts.rule.graph_share and "linear classifier" in str(texts.rule)
    assert texts.trace.labels(True) == tl.propagate(graph, seeds).labels(True) != texts.answers.labels
    for result in (label(graph, seeds, rule="balance"), label(graph, seeds, rule="argmax"), plain):
        expected = tl.propagate(result.trace.graph, seeds).labels(result.rule.balance)
        assert result.answers.labels == [seeds.get(row, found) for row, found in enumerate(expected)]
    assert accuracy(sample, texts.answers.labels, seeds) > 0.8


@pytest.mark.parametrize(("blank", "why"), [(3, "too few (3)"), (35, "on the")])
def test_blank_rows_of_one_class_are_not_forced_apart(sample, graph, blank, why):
    rows = [row for row, topic in sample.seeds.items() if topic == "cooking"][:blank]
    seeds = {row: topic for row, topic in sample.seeds.items() if row not in rows}
    result = label(graph, seeds)
    assert result.rule.name == "argmax" and why in result.rule.why
    forced = label(graph, seeds, rule="balance").answers.labels
    assert accuracy(sample, result.answers.labels, seeds) > accuracy(sample, forced, seeds) + 0.2


def test_a_large_graph_is_run_again_only_where_most_rows_have_a_label(sample, graph, seeds, monkeypatch):
    runs, run = [], tl.Taco.run
    monkeypatch.setattr("taco_lib.labelling.held_out._PATIENCE", 0)
    monkeypatch.setattr(tl.Taco, "run", lambda *arguments: runs.append(1) or run(*arguments))
    assert "not tested" in label(graph, seeds).rule.why and len(runs) == 1
    assert label(graph, dict(list(sample.seeds.items())[:250])).rule.name == "argmax" and len(runs) == 3


def test_signed_scores_are_never_said_to_be_balanced(graph, seeds):
    rule = label(graph, seeds, tl.make_method("poisson"), rule="balance").rule
    assert rule.name == "argmax" and "negative" in rule.why
    with pytest.raises(tl.InputError, match="no rule 'best'"):
        label(graph, seeds, rule="best")


def test_a_given_label_is_kept_where_the_run_overrules_it():
    star = tl.Graph.from_edges([("odd", leaf, 50) for leaf in "abcd"] + [(leaf, "x") for leaf in "abcd"])
    seeds = {"odd": "no", **dict.fromkeys("abcd", "yes")}
    result = label(star, seeds, tl.Taco(cpn=False))
    assert result.trace.labels()[0] == "yes" and result.answers.labels[0] == "no"


@given(st.integers(0, 500), st.booleans())
def test_folds_hide_each_seed_once_and_never_a_whole_class(seed, multilabel):
    rng = np.random.default_rng(seed)
    sets = {row: set(rng.integers(0, 6, 1 + 2 * multilabel).tolist()) for row in range(rng.integers(1, 14))}
    problem = Problem.from_seeds(tl.Graph.from_adjacency(random_problem(seed)[0]), sets, multilabel=True)
    folds = HeldOut(problem, tl.Taco(), 3).hidden
    hidden = [row for fold in folds for row in fold]
    assert len(hidden) == len(set(hidden)) and set(hidden) <= set(sets)
    assert all(np.delete(problem.given, fold, axis=0).any(axis=0).all() for fold in folds)
    if not multilabel:
        assert set(hidden) == {row for row in sets if list(sets.values()).count(sets[row]) > 1}


def test_the_estimate_is_that_of_separate_runs_without_each_fold(graph, seeds):
    result, right = label(graph, seeds, rule="argmax"), 0
    for fold in HeldOut(result.trace.problem, tl.Taco(), 10).hidden:
        found = tl.propagate(graph, {row: topic for row, topic in seeds.items() if row not in fold}).labels()
        right += sum(found[row] == seeds[row] for row in fold)
    assert (result.estimate().right, result.estimate().size, result.estimate().coverage) == (right, 40, 1.0)


def test_random_labels_get_an_estimate_near_chance(graph):
    noise = dict(enumerate(np.random.default_rng(0).integers(0, 4, 120).tolist()))
    low, high = label(graph, noise).estimate().interval
    assert low < 0.25 < high < 0.45


def test_rounding_never_claims_all_or_none():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_one_label_a_class_gives_no_estimate():
    result = label(path_graph(4), {0: "a", 3: "b"})
    assert result.estimate() is None and result.contradicted() == []


def test_a_wrong_label_is_among_the_first_that_neighbours_contradict(sample, graph):
    row = next(row for row, text in enumerate(sample.texts) if text.startswith("Fry the onions"))
    found = label(graph, sample.seeds | {row: "travel"}).contradicted()
    assert (row, "cooking") in [entry[:2] for entry in found[:5]] and len(found) < 40


def test_the_order_of_the_rows_changes_neither_answers_nor_estimate(sample, graph, seeds):
    order = np.random.default_rng(1).permutation(len(graph)).tolist()
    moved = {new: seeds[old] for new, old in enumerate(order) if old in seeds}
    before, after = label(graph, seeds), label(tl.text_graph([sample.texts[old] for old in order]), moved)
    assert after.answers.labels == [before.answers.labels[old] for old in order]
    assert after.estimate().by_class == before.estimate().by_class


@pytest.mark.parametrize("method", [tl.Taco(), tl.Mad()])
@pytest.mark.parametrize("seed", range(3))
def test_credit_follows_the_inspectors_rows_back_to_the_seeds(method, seed):
    weights, seeds = random_problem(seed, classes=2)
    result = label(tl.Graph.from_adjacency(weights), seeds, method, steps=5)

    @cache
    def credit(vertex, step, topic):
        if seeds.get(vertex) == topic:
            return np.eye(len(weights))[vertex]
        table = result.trace.explain(vertex, topic, step=step).tables[0]
        parts = zip(table.rows, table.values[:, -1], strict=True)
        return sum(adds / table.total * credit(row, step - 1, topic) for row, adds in parts if adds > 0)

    rows = np.flatnonzero(result.answers.inferred).tolist()
    assert rows
    for row in rows:
        expected = credit(row, 5, result.answers.labels[row])
        assert dict(result.owed_to(row)) == pytest.approx({vertex: s for vertex, s in enumerate(expected) if s})


def cliques(*sizes):
    starts = np.cumsum([0, *sizes])
    edges = [(a, b) for low, high in pairwise(starts) for a in range(low, high) for b in range(low, a)]
    return tl.Graph.from_edges(edges, range(sum(sizes)))


def test_label_sets_follow_their_seeds():
    seeds = {0: ["a"], 5: ["a", "b"], 10: ["c"]}
    answers = label(cliques(5, 5, 5, 2), seeds, tl.Taco(cpn=False), multilabel=True).answers
    assert answers.labels == [("a",)] * 5 + [("a", "b")] * 5 + [("c",)] * 5 + [None] * 2
    assert answers.columns()["predicted_label"][6] == "a|b" and answers.margins[6] > 0


def test_classes_never_given_together_stay_a_tie():
    answers = label(path_graph(3), {0: ["a"], 2: ["b"]}, multilabel=True).answers
    assert answers.labels == [("a",), None, ("b",)] and answers.reasons[1] == "tie"


def test_single_labels_read_as_sets_give_the_same_answers(graph, seeds):
    sets = label(graph, {row: [topic] for row, topic in seeds.items()}, multilabel=True).answers.labels
    assert sets == [(topic,) for topic in label(graph, seeds).answers.labels]


def test_new_texts_are_labelled_without_another_run(sample, monkeypatch):
    result = label(tl.text_graph(sample.texts[:240]), {row: sample.labels[row] for row in range(40)})
    monkeypatch.setattr(tl.Taco, "run", None)
    answers = result.label_new([*sample.texts[240:], "", "zzzz"])
    assert np.mean(np.array(answers.labels[:60]) == sample.labels[240:]) > 0.75
    assert answers.labels[60:] == [None, None] and answers.reasons[60:] == ["no usable words"] * 2
    assert result.label_new(sample.texts[250:251]).margins == pytest.approx(answers.margins[10:11])
    assert result.label_new([]).labels == []


def test_new_texts_need_a_graph_of_texts():
    points = replace(path_graph(3), features=Features(np.eye(3)))
    for graph in (path_graph(3), points):
        with pytest.raises(tl.InputError, match="texts"):
            label(graph, {0: "a"}).label_new(["hello"])
