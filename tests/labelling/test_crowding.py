"""More right labels must not make the other rows much worse."""

import csv
from pathlib import Path

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.core.problem import Problem
from taco_lib.evaluation.draws import draw_seeds
from taco_lib.labelling import label
from taco_lib.labelling.crowding import evened
from tests.labelling.test_page import opened


@pytest.fixture(scope="module")
def weak():
    """Like star ratings: a class has few words of its own, so that its rows are seldom neighbours."""
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=900).tolist()
    texts = [
        " ".join([*(f"c{each}x{n}" for n in rng.integers(25, size=2)), *(f"w{n}" for n in rng.integers(300, size=14))])
        for each in truth
    ]
    return tl.text_graph(texts), truth


def gain(graph, truth, first, added, **options):
    """In points of accuracy on the rows that stay blank."""
    seeds = first | {row: truth[row] for row in added}
    blank = [row for row in range(len(truth)) if row not in seeds]
    before, after = (label(graph, each, **options).answers.labels for each in (first, seeds))
    assert all(after[row] == given for row, given in seeds.items())
    return 100 * np.mean([int(after[row] == truth[row]) - (before[row] == truth[row]) for row in blank])


@pytest.mark.parametrize("kind", ["a whole class", "half of a class", "two classes", "a search"])
def test_many_labels_in_few_classes_cost_the_other_rows_little(sample, graph, kind):
    gains = []
    for draw, topic in enumerate(sample.classes):
        own, next_class = (np.flatnonzero(np.equal(sample.labels, each)) for each in (topic, sample.classes[draw - 1]))
        added = {
            "a whole class": own,
            "half of a class": own[::2],
            "two classes": np.append(own, next_class),
            "a search": np.array([row for row in own if " the " in sample.texts[row]]),
        }[kind]
        gains.append(gain(graph, sample.labels, draw_seeds(sample.seeds, 50, draw), added.tolist()))
    assert np.mean(gains) > -2 and min(gains) > -8


def test_that_holds_where_a_class_is_no_neighbourhood(weak, monkeypatch):
    graph, truth = weak
    cases = [(draw_seeds(dict(enumerate(truth)), 50, each), np.flatnonzero(np.equal(truth, each))) for each in range(3)]
    assert np.mean([gain(graph, truth, first, own.tolist()) for first, own in cases]) > -2
    monkeypatch.setattr("taco_lib.labelling.result.evened", lambda problem: problem)
    assert gain(graph, truth, cases[0][0], cases[0][1].tolist()) < -10


def test_half_of_a_class_is_noticed_where_only_its_words_tell_it():
    """Like middling reviews: the subject decides who is a neighbour, and two words in twenty the class."""
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=900).tolist()
    texts = [
        " ".join(f"c{each}x{n}" for n in rng.integers(8, size=2))
        + "".join(f" s{row % 30}x{n}" for n in rng.integers(20, size=18))
        for row, each in enumerate(truth)
    ]
    graph, gains = tl.text_graph(texts), []
    for each in range(3):
        first, half = draw_seeds(dict(enumerate(truth)), 50, each), np.flatnonzero(np.equal(truth, each))[::2].tolist()
        assert evened(Problem.from_seeds(graph, first | dict.fromkeys(half, each))).seeded.sum() < 70
        gains.append(gain(graph, truth, first, half))
    assert np.mean(gains) > -2 and min(gains) > -8


def test_the_page_the_command_and_the_library_agree_and_say_so(command, rows, sample, graph, seeds):
    seeds = seeds | {row: topic for row, topic in sample.seeds.items() if topic == "travel"}
    table = [rows[0], *((text, seeds.get(row, "")) for row, text in enumerate(sample.texts))]
    result, (written, said) = label(graph, seeds), command(table)
    assert result.answers.labels == [row["predicted_label"] for row in written] == opened(table).runs.answers.labels
    assert "only some of the many labels of 'travel'" in said
    assert result.estimate().size == result.trace.problem.seeded.sum() == len(seeds)
    assert "only some" not in label(graph, seeds, rule="balance").rule.why


def test_random_labels_all_teach_however_uneven_the_classes():
    with (Path(__file__).parent / "cases" / "rare.csv").open(encoding="utf-8") as stream:
        texts, labels = zip(*list(csv.reader(stream))[1:], strict=True)
    problem = Problem.from_seeds(tl.text_graph(texts), {row: each for row, each in enumerate(labels) if each})
    assert problem.given.sum(axis=0).max() > 10 * problem.given.sum(axis=0).min() and evened(problem) is problem


def test_a_label_that_does_not_teach_still_reaches_its_copy_and_its_island(sample, seeds):
    travel = [row for row, topic in sample.seeds.items() if topic == "travel"]
    copies = [sample.texts[row] for row in travel[:20]]
    graph = tl.text_graph(
        [*sample.texts, *copies, *(f"zq{pair}x zq{pair}y {end}{pair}" for pair in "abcd" for end in "vw")]
    )
    result = label(graph, seeds | dict.fromkeys([*travel, *range(320, 328, 2)], "travel"))
    assert "only some" in result.rule.why and set(result.answers.labels[300:]) == {"travel"}


def test_empty_rows_do_not_make_random_labels_look_crowded(sample):
    rows = [row for row, topic in sample.seeds.items() if topic == "travel" or row % 4 == 0]
    graph = tl.text_graph([*(sample.texts[row] for row in rows), *[""] * 200])
    problem = Problem.from_seeds(graph, {at: sample.labels[row] for at, row in enumerate(rows) if at % 2})
    assert evened(problem) is problem


@pytest.mark.parametrize("seed", range(20))
def test_every_class_keeps_a_teacher_and_no_label_changes(graph, sample, seed):
    rng = np.random.default_rng(seed)
    rates = dict(zip(sample.classes, rng.choice([0.03, 0.1, 0.6, 1], 4), strict=True))
    seeds = {row: {topic} for row, topic in sample.seeds.items() if rng.random() < rates[topic]}
    seeds |= {row: seeds[row] | {"rare"} for row in list(seeds)[: seed % 3]}
    problem = Problem.from_seeds(graph, seeds, multilabel=True)
    fewer = evened(problem)
    assert fewer.given.any(axis=0).all() and (fewer.given == problem.given)[fewer.seeded].all()
