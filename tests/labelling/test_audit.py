"""The audit, its intervals and the report; and the classifier, against scikit-learn's."""

from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import binomtest
from sklearn.kernel_ridge import KernelRidge

import taco_lib as tl
from taco_lib.core.problem import Problem
from taco_lib.files import csv_bytes, read_table
from taco_lib.labelling import label
from taco_lib.labelling.audit import safe_margin
from taco_lib.labelling.classifier import Trainer
from taco_lib.labelling.intervals import corrected_counts, exact_interval

MARKUP = "<script>x</script>"


@pytest.mark.parametrize("most_direct", [0, 1000])
def test_the_classifier_is_ridge_regression_with_balanced_classes(graph, seeds, monkeypatch, most_direct):
    monkeypatch.setattr("taco_lib.labelling.classifier._MOST_SOLVED_DIRECTLY", most_direct)
    problem, features, rows = Problem.from_seeds(graph, seeds), graph.features, list(seeds)
    vectors = sparse.hstack(
        [features.classifier_features.terms, features.classifier_features.dense, np.ones((300, 1))]
    ).tocsr()[features.distinct]
    given = problem.given[rows]
    peer = KernelRidge(alpha=0.7).fit(vectors[rows], given - 1 / 4, given @ (len(rows) / 4 / given.sum(axis=0)))
    ours = Trainer(problem, features).fit().scores(features.classifier_features, features.distinct)
    assert ours == pytest.approx(peer.predict(vectors), abs=3e-3)


def test_the_classifier_leads_where_the_classes_cut_across_subjects(sample):
    tones = np.random.default_rng(0).choice(["good", "awful"], 300).tolist()
    graph = tl.text_graph([f"{text} {tone}" for text, tone in zip(sample.texts, tones, strict=True)])
    result = label(graph, dict(enumerate(tones[:100])))
    mixed, alone = (np.mean(np.array(x) == tones) for x in (result.answers.labels, result.trace.labels(True)))
    assert result.rule.graph_share < 0.2 and mixed > alone + 0.1


@pytest.mark.parametrize(("hits", "trials"), [(0, 7), (3, 40), (100, 100)])
def test_the_interval_is_clopper_and_pearsons(hits, trials):
    assert exact_interval(hits, trials) == pytest.approx(tuple(binomtest(hits, trials).proportion_ci()))


def test_counts_correct_a_biased_classifier_and_their_intervals_hold():
    rng = np.random.default_rng(0)
    truth = rng.choice(3, 3000, p=[0.9, 0.08, 0.02])
    said, classes = np.where(rng.random(3000) < 0.25, rng.integers(-1, 3, 3000), truth), np.eye(3, dtype=bool)[truth]
    audits = []
    for _ in range(200):
        read, unread = np.split(rng.permutation(3000), [100])
        audits.append(corrected_counts(classes[read], said[unread], said[read], classes[read], False))
    for true, counts in zip(np.bincount(truth), zip(*audits, strict=True), strict=True):
        assert np.mean([count.low <= true <= count.high for count in counts]) >= 0.95
        assert np.mean([count.estimate for count in counts]) == pytest.approx(true, abs=15)
        assert np.mean([count.high - count.low for count in counts]) < 0.15 * 3000
    assert (said == 2).sum() > 3 * (truth == 2).sum() and sum(c.estimate for c in audits[0]) == pytest.approx(3000)


def test_an_audit_of_every_row_gives_the_true_counts_and_a_margin_that_holds(sample, graph, seeds):
    result = label(graph, seeds)
    rows = result.sample(1000)
    assert sorted([*rows, *seeds]) == list(range(300)) and result.sample(20) == rows[:20] != sorted(rows[:20])
    audit = result.audit({row: sample.labels[row] for row in rows}, 0.85)
    right = np.array([result.answers.labels[row] == sample.labels[row] for row in rows])
    assert audit.accuracy == right.mean() and audit.answers.labels == sample.labels
    assert {name: (c.low, c.high) for name, c in audit.counts.items()} == dict.fromkeys(sample.classes, (75, 75))
    above = right[result.answers.margins[rows] >= audit.margin]
    assert audit.margin > 0 and binomtest(int(above.sum()), len(above)).proportion_ci().low >= 0.85
    assert result.audit({row: sample.labels[row] for row in rows[:20]}).margin is None
    for labels, target, message in (({}, 0.9, "no label"), ({-1: "a"}, 0.9, "not a vertex"), ({1: "a"}, 90, "0 and 1")):
        with pytest.raises(tl.InputError, match=message):
            result.audit(labels, target)


@pytest.mark.parametrize("size", [60, 100, 400])
def test_the_margin_keeps_its_confidence_where_every_margin_just_misses_the_target(size):
    rng = np.random.default_rng(size)
    misled = [safe_margin(rng.random(size), rng.random(size) < 0.899, 0.9) is not None for _ in range(2000)]
    assert np.mean(misled) <= 0.025 + 2 * (0.025 / 2000) ** 0.5


def test_the_margin_is_found_where_there_is_one_and_seldom_lies_too_low():
    """Rows are right above a margin of 0.4 and half right below it, so that 90% are right from 0.25 up."""
    rng, found = np.random.default_rng(0), []
    for _ in range(500):
        margins = rng.random(150)
        found.append(safe_margin(margins, (margins > 0.4) | (rng.random(150) < 0.5), 0.9))
    assert None not in found and np.mean(np.array(found) < 0.25) <= 0.025 and np.median(found) < 0.45


def test_an_audit_far_below_guessing_says_so(sample, graph, seeds):
    result = label(graph, seeds)
    audit = result.audit({row: sample.labels[row - 1] if row % 9 == 0 else "other" for row in result.sample(100)})
    assert audit.standing == "That is worse than guessing." and audit.standing in str(audit)


def fill(labels, header=("row", "text", "label")):
    table = read_table("audit.csv")
    rows = [(row, text, labels[int(row) - 1]) for row, text, _ in table.rows()]
    Path("audit.csv").write_bytes(csv_bytes(header, rows))
    return [int(row) - 1 for row, *_ in rows]


def test_the_shell_draws_a_sample_reads_it_back_adds_to_it_and_reports(command, rows, sample):
    before, _ = command(rows, "--sample", "50", "--sample-output", "audit.csv")
    assert "no label yet" in command(rows, "--audit", "audit.csv", code=2)[1]
    first = int(read_table("audit.csv").column("row")[0]) - 1
    drawn = fill([MARKUP if row == first else topic.upper() for row, topic in enumerate(sample.labels)])
    assert "may hold labels" in command(rows, "--sample", "9", "--sample-output", "audit.csv", code=2)[1]
    assert "rows have changed" in command([rows[0], *rows[:0:-1]], "--audit", "audit.csv", code=2)[1]

    more = ("--sample", "60", "--sample-output", "audit.csv")
    written, said = command(rows, "--audit", "audit.csv", "--report", "report.html", *more)
    right = sum(before[row]["predicted_label"] == sample.labels[row] for row in drawn[1:])
    assert f"{right} of 50 random rows were right" in said
    assert [written[row]["predicted_label"] for row in drawn] == [MARKUP, *(sample.labels[row] for row in drawn[1:])]
    assert [bool(cell) for cell in read_table("audit.csv").column("label")] == [True] * 50 + [False] * 10

    tags, words, page = [], [], HTMLParser()
    page.handle_starttag, page.handle_data = lambda tag, _: tags.append(tag), words.append
    page.feed(Path("report.html").read_text(encoding="utf-8"))
    assert "script" not in tags and MARKUP in words and tags.count("circle") == 210 and tags.count("text") > 3
    assert f"{right} of 50 random rows" in "".join(words) and "linear classifier" in "".join(words)


@pytest.mark.parametrize("dropped", ["left blank", "deleted", "given in the input"])
def test_a_sample_without_its_wrong_rows_gives_no_figure_in_the_shell_or_the_report(command, rows, sample, dropped):
    before, _ = command(rows, "--sample", "100", "--sample-output", "audit.csv")
    wrong = [row for row in fill(sample.labels) if before[row]["predicted_label"] != sample.labels[row]]
    table = read_table("audit.csv")
    Path("audit.csv").write_bytes(csv_bytes(table.names, sorted(table.rows())))
    assert f"{100 - len(wrong)} of 100 random rows" in command(rows, "--audit", "audit.csv")[1] and len(wrong) > 1
    if dropped == "left blank":
        fill(["" if row in wrong else topic for row, topic in enumerate(sample.labels)])
    elif dropped == "deleted":
        Path("audit.csv").write_bytes(csv_bytes(table.names, [r for r in table.rows() if int(r[0]) - 1 not in wrong]))
    else:
        for row in wrong:
            rows[row + 1] = sample.texts[row], sample.labels[row]
    written, said = command(rows, "--audit", "audit.csv", "--report", "report.html")
    for text in (said, Path("report.html").read_text(encoding="utf-8")):
        assert f"no accuracy and no counts: {len(wrong)} " in text and "95%" not in text
    assert sum(row["source"] == "given" for row in written) == 140 - len(wrong) * (dropped != "given in the input")


def test_an_audit_goes_on_after_a_whole_one_was_learnt_from(sample, graph, seeds):
    labels = {row: sample.labels[row] for row in label(graph, seeds).sample(60)}
    result = label(graph, seeds | dict(list(labels.items())[:40]))
    assert (result.audit(labels).size, result.audit(labels).flaw) == (20, None)
    odd = dict(list(labels.items())[41::2])
    assert np.isnan(result.audit(odd).accuracy) and result.audit(odd, own_sample=True).accuracy > 0.5


def test_with_one_class_a_blank_row_of_another_is_right(sample, graph, seeds):
    result = label(graph, {row: topic for row, topic in seeds.items() if topic == "gardening"})
    rows = result.sample(200)
    truth = np.array(sample.labels)[rows] == "gardening"
    audit = result.audit({row: sample.labels[row] for row in rows})
    assert audit.accuracy == np.mean(result.answers.inferred[rows] == truth) > truth.mean() + 0.1
    assert (audit.majority, audit.baseline) == ("not gardening", pytest.approx(1 - truth.mean()))
