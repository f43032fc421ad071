"""Faults that users report in other tools for label propagation, and what happens here instead."""

from pathlib import Path

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.labelling import label
from tests.helpers import path_graph


def edges(*pairs):
    return [("source", "target"), *pairs]


def test_a_component_without_a_seed_stays_unlabelled_and_is_explained(command):
    Path("seeds.csv").write_text("id,label\na,x\nd,y\n")
    written, said = command(edges("ab", "bc", "cd", "pq", "qr"), "--seeds", "seeds.csv")
    assert [(row["predicted_label"], row["source"], row["margin"]) for row in written[4:]] == [("", "none", "0")] * 3
    assert np.isfinite([float(row["sigma"]) for row in written]).all()
    assert "3 rows have no label (no seed in its component)" in said and "Label one vertex of its component" in said


def test_not_reached_yet_is_told_from_unreachable():
    graph = tl.Graph.from_edges([(i, i + 1) for i in range(99)], [*range(100), "alone"])
    seeds = {0: "left", 99: "right"}
    isolated, not_yet = label(graph, seeds).answers.gaps()
    assert isolated.startswith("1 row has no label (isolated)")
    assert not_yet.startswith("80 rows have no label (not reached yet)") and "Run more steps" in not_yet
    assert label(graph, seeds, tl.Mad(), steps=60).answers.labels == ["left"] * 50 + ["right"] * 50 + [None]


@pytest.mark.parametrize("seeds", [{0: "a", 4: "b"}, {4: "a", 0: "b"}])
@pytest.mark.parametrize("rule", ["argmax", "balance"])
def test_a_tie_is_shown_as_a_tie(seeds, rule):
    answers = label(path_graph(5), seeds, rule=rule).answers
    assert (answers.labels[2], answers.sources[2], answers.reasons[2]) == (None, "none", "tie")


@pytest.fixture
def uneven(sample):
    """Twenty labels of one class, and two of each other."""
    rows = {topic: [row for row, its in sample.seeds.items() if its == topic] for topic in sample.classes}
    return {row: topic for topic in rows for row in rows[topic][: 20 if topic == "cooking" else 2]}


def test_uneven_labels_do_not_give_one_class_everything_unwarned(command, sample, graph, uneven):
    result = label(graph, uneven)
    assert result.collapse() is None and result.shares()["cooking"]["balance"] < 0.5
    table = [("text", "label"), *((text, uneven.get(row, "")) for row, text in enumerate(sample.texts))]
    assert "Warning: The class 'cooking' took" in command(table, "--no-cpn", "--rule", "argmax")[1]


def test_class_mass_normalisation_is_a_switch_with_before_and_after(graph, uneven):
    before, after = (label(graph, uneven, tl.Taco(cpn=False), rule=rule) for rule in ("argmax", "balance"))
    shares = before.shares()["cooking"]
    assert shares == after.shares()["cooking"] and shares["given"] == 20 / 26
    for result, share in ((before, shares["argmax"]), (after, shares["balance"])):
        assert share == pytest.approx((result.answers.labels.count("cooking") - 20) / 274)
    assert shares["argmax"] > 0.9 and shares["balance"] < 0.5


def test_names_in_and_names_out(command, rows, sample):
    written, _ = command(rows)
    assert {row["predicted_label"] for row in written} == {"computers", "cooking", "gardening", "travel"}
    assert np.mean([row["predicted_label"] == topic for row, topic in zip(written, sample.labels, strict=True)]) > 0.8


def test_only_hidden_labels_are_scored_and_coverage_stands_beside_accuracy(command, rows):
    triangles = tl.Graph.from_edges(["ab", "bc", "ca", "xy", "yz", "zx", "pq"])
    estimate = label(triangles, {"a": 1, "b": 1, "x": 2, "y": 2}).estimate()
    assert (estimate.accuracy, estimate.size, estimate.coverage) == (1, 4, 0.5)
    assert label(triangles, {"a": 1, "b": 2, "x": 1, "y": 2}).estimate().accuracy == 0
    said = command(rows, "--check")[1]
    assert "of 40 given labels agree with the others" in said and "95% interval" not in said


def test_the_least_sure_rows_come_first_and_hold_the_errors(sample, graph, seeds):
    result = label(graph, seeds)
    order = result.to_check()
    assert sorted(order) == sorted(set(range(300)) - set(seeds))
    assert (np.diff(result.answers.margins[order]) >= 0).all()
    wrong = np.array([result.answers.labels[row] != sample.labels[row] for row in order])
    assert wrong[:65].sum() > wrong.sum() / 2


def test_every_row_and_column_is_kept_in_order(command, rows):
    table = [("id", "source", "text", "label")]
    table += [(f"{row:04}", 'web, "x"\ny', text * (row != 7), given) for row, (text, given) in enumerate(rows[1:])]
    written, said = command(table)
    assert [tuple(row.values())[:4] for row in written] == table[1:]
    assert [row["source_2"] == "given" for row in written] == [bool(given) for *_, given in table[1:]]
    assert "the new one is 'source_2'" in said
