"""What the command says of results that cannot be trusted. The texts in cases/ are model-written and model-labelled."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.files import read_table
from taco_lib.labelling import label

CASES = Path(__file__).parent / "cases"


def case(name):
    with (CASES / f"{name}.csv").open(newline="", encoding="utf-8") as stream:
        return list(csv.reader(stream))


def rows_with(written, word):
    return [number for number, row in enumerate(written) if word in row["review"]]


def test_rows_of_no_class_are_unlike_offered_as_a_class_and_left_blank_on_request(command):
    written, said = command(case("off_topic"), "--check")
    assert rows_with(written, "unlike") == list(range(60, 80)) and all(row["predicted_label"] for row in written)
    assert "may be a new class" in said and "'tulips'" in said
    written, said = command(case("off_topic"), "--blank-unlike")
    assert [row["source"] == "none" for row in written] == [False] * 60 + [True] * 20
    assert "20 rows were left blank" in said and {row["predicted_label"] for row in written[60:]} == {""}


def test_a_clean_file_has_nothing_to_review(command):
    written, said = command(case("base"))
    assert {row["review"] for row in written} == {""} and "Warning" not in said


def test_a_region_that_hangs_on_one_label(command):
    written, said = command(case("languages"), "--text-column", "text")
    assert rows_with(written, "hangs") == list(range(61, 120)) and "60 rows hangs on one label" in said


def test_copies_are_hidden_together_and_counted_once(command):
    _, said = command(case("repeated_texts"), "--check")
    right, tested = map(int, re.search(r"(\d+) of (\d+) given labels", said).groups())
    assert tested == 20 and right < 10 and "better than guessing" not in said.replace("no better", "")


def test_positive_examples_give_a_ranking_and_no_estimate(command):
    written, said = command(case("one_class"), "--check")
    ranked = np.argsort([-float(row["margin"]) for row in written])
    assert [not row["review"] for row in written] == [True, False, False] * 20
    assert sorted(ranked[:20]) == list(range(0, 60, 3)) and "give two classes" in said and "agree" not in said
    assert {row["predicted_label"] for row in command(case("one_class"), "--rule", "argmax")[0]} == {"billing"}


def test_a_rare_class_is_not_blown_up(command):
    written, said = command(case("rare"), "--check")
    assert "Always answering 'usual' gets" in said
    assert sum(row["predicted_label"] == "rare" for row in written) < 45


def test_new_texts_are_reviewed_and_keep_their_labels(command):
    command(case("base"), "--new", str(CASES / "new.csv"), "--new-output", "new.csv")
    assert ["unlike" in review for review in read_table("new.csv").column("review")] == [False, True, True]
    command(case("base"), "--new", str(CASES / "new_with_labels.csv"), "--new-output", "new.csv")
    new = read_table("new.csv")
    assert (new.column("predicted_label"), new.column("source")) == (["fraud", "delivery"], ["given", "inferred"])


def test_class_names_and_keywords_need_no_label(command):
    texts = [row[:1] for row in case("base")]
    written, said = command(texts, "--keywords", "billing=invoice", "--keywords", "parcel, password, zebra")
    assert [row["predicted_label"] for row in written] == ["billing", "parcel", "password"] * 20
    assert {row["source"] for row in written} == {"inferred"} and "a word of 'zebra'" in said
    assert command(texts, "--keywords", "billing = invoice; parcel; password, zebra;")[0] == written
    assert "names no class" in command(texts, "--keywords", " ; ", code=2)[1]
    assert "No text holds a word of 'zebra'" in command(texts, "--keywords", "zebra", code=2)[1]


def test_keywords_are_never_tested_as_if_they_were_labels(graph, seeds):
    few = {row: topic for row, topic in seeds.items() if topic != "cooking"}
    result = label(graph, few, keywords={"cooking": "oven garlic bake"})
    assert result.estimate().size == len(few) == result.answers.given.sum()
    assert 50 < result.answers.labels.count("cooking") < 100


def test_given_labels_give_no_accuracy_and_no_counts(command, rows):
    _, said = command(rows, "--check", "--report", "report.html")
    report = Path("report.html").read_text(encoding="utf-8")
    for text in (said, report):
        assert re.search(r"\b3\d of 40 given labels agree with the others", text)
        assert not re.search(r"[Aa]ccuracy \d|interval|\d rows \(\d", text)
    assert "<table" not in report


def test_a_column_of_truth_gives_the_accuracy_and_the_true_counts(command, rows, sample, seeds):
    written, said = command([(*row, true) for row, true in zip(rows, ["truth", *sample.labels], strict=True)])
    right = sum(row["predicted_label"] == row["truth"] for row in written) - len(seeds)
    assert f"{right} of 260 hidden true labels" in said and "'travel': 75 rows, 25.0%" in said


def test_the_truth_of_some_rows_gives_no_counts(sample, graph, seeds):
    result = label(graph, seeds)
    assert result.score(dict(enumerate(sample.labels[:200]))).counts == {} and result.score(seeds) is None


def test_labels_of_one_class_beside_names_give_no_estimate(graph, seeds):
    only = {row: topic for row, topic in seeds.items() if topic == "cooking"}
    assert label(graph, only, keywords={"travel": "train hotel"}).estimate() is None


def test_more_labels_help_until_the_task_is_learnt():
    rng = np.random.default_rng(0)

    def trend(words_a_class):
        texts = [" ".join(f"w{row % 2}x{word}" for word in rng.integers(words_a_class, size=2)) for row in range(400)]
        noisy = [f"{text} n{rng.integers(9)} n{rng.integers(9)}" for text in texts]
        return label(tl.text_graph(noisy, 10), {row: row % 2 for row in range(300)}).verdict().trend

    assert "still helping" in trend(120) and "not clear that more labels help" in trend(3)


def test_mincut_with_nothing_but_ties_advises_another_method(command, sample):
    firsts = {sample.labels.index(topic) for topic in sample.classes}
    table = [(text, sample.labels[row] if row in firsts else "") for row, text in enumerate(sample.texts)]
    assert "use another method" in command([("text", "label"), *table], "--method", "mincut")[1]


@pytest.mark.parametrize(("options", "message"), [("--method cotrain", "two views"), ("", "Merge classes")])
def test_what_cannot_run_is_refused_before_the_graph_is_built(command, monkeypatch, options, message):
    monkeypatch.setattr("taco_lib.cli.label.table_graph", None)
    monkeypatch.setattr("taco_lib.labelling.size.MAX_TRACE_BYTES", 1000)
    assert message in command(case("base"), *options.split(), code=2)[1]


def test_only_the_last_step_has_to_fit_and_a_slow_method_says_so_first(command, monkeypatch):
    monkeypatch.setattr(f"{tl.propagate.__module__}.MAX_TRACE_BYTES", 8 * 60 * 3 * 2 * 3)
    monkeypatch.setattr(tl.Taco, "slow", lambda *_: True)
    written, said = command(case("base"))
    assert len(written) == 60 and said.startswith("TACO may take minutes")


def test_one_known_word_does_not_make_a_foreign_text_a_match(graph, seeds):
    new = ["garlic zymurgy quokkas xylophones fjords nymphs sphinx jackdaws", "Bake the bread in a hot oven"]
    assert label(graph, seeds).label_new(new).unlike.tolist() == [True, False]


def test_a_class_that_the_names_leave_out_is_unlike_though_it_shares_words():
    rng = np.random.default_rng(0)
    words = [[f"{kind}{number}" for number in range(40)] for kind in "abc"]
    mixed = [*words[0], *words[1], *words[2]]
    texts = [" ".join([*rng.choice(words[row % 3], 6), *rng.choice(mixed, 8)]) for row in range(900)]
    unlike = label(tl.text_graph(texts), {}, keywords={"a": "a0 a1 a2 a3", "b": "b0 b1 b2 b3"}).answers.unlike
    assert unlike[2::3].mean() > 0.7 and max(unlike[::3].mean(), unlike[1::3].mean()) < 0.1
