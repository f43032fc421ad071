"""Columns are guessed, and labels are read as people write them."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import taco_lib as tl
from taco_lib.core.errors import InputError
from taco_lib.core.numbers import parse_numbers
from taco_lib.evaluation import Dataset
from taco_lib.files import Question, Table, clean_labels, read_graph, read_table, texts_from
from taco_lib.files.tables.columns import guess_numeric_columns
from taco_lib.labelling.table_graph import table_graph
from taco_lib.text import numeric_graph

PROSE = [f"This is sentence number {i} of the lot" for i in range(30)]
IDS = [str(i) for i in range(30)]
FEW = ["cats", "dogs", *[""] * 28]
ALL = ["red", "green", "blue"] * 10


def table(**columns):
    return Table(list(columns), list(columns.values()))


def test_minus_one_is_a_class_like_any_other():
    loaded = read_graph(b"a,b\nc,d\ne,f\n", seeds=b"id,label\na,-1\nc,+1\ne,cats\nf,\n")
    assert tl.propagate(loaded.graph, loaded.seeds, tl.Taco()).labels() == ["-1", "-1", "+1", "+1", "cats", "cats"]


def labels_of(cells, **chosen):
    return texts_from(table(text=PROSE[: len(cells)], label=cells), **chosen).labels


def test_the_user_may_say_that_only_an_empty_cell_is_blank():
    cells = ["NA", "None", "nan", "-1", "01", "1", "1.0", "", " "]
    assert labels_of(cells, blank="empty") == labels_of(cells, blank=()) == [*cells[:7], None, None]


@pytest.mark.parametrize("blank", ["NA", "nan", "NaN", "N/A", "#N/A", "<NA>", "NULL", "unlabeled"])
def test_the_usual_words_for_a_missing_value_are_blank(blank):
    assert labels_of(["cats", blank, "dogs", "cats"]) == ["cats", None, "dogs", "cats"]


@pytest.mark.parametrize("cells", [["-1", "1", "1"], ["-1", "0", "1", ""], ["spam", "none", "ham"], ["0", "0", "1"]])
def test_a_class_that_could_be_a_filler_elsewhere_is_kept(cells):
    assert labels_of(cells) == [cell or None for cell in cells]


@pytest.mark.parametrize(
    "cells",
    [
        ["-1", "0", "1"],
        ["-1.0", "0.0", "1.0"],
        ["-1", "cats", "dogs"],
        ["NA", "EU", "APAC"],
        ["NA", "Europe"],
        ["N/A", "good", "bad", ""],
        ["?", "?", "cats", "dogs"],
        ["0", "0", "cats", "dogs"],
    ],
)
def test_a_label_that_may_mean_blank_is_asked_about(cells):
    with pytest.raises(Question) as raised:
        labels_of(cells)
    assert (raised.value.option, raised.value.choices) == ("blank", (cells[0], "empty"))
    assert [labels_of(cells, blank=answer)[0] for answer in raised.value.choices] == [None, cells[0]]


def test_spellings_of_one_class_are_merged_and_reported():
    labels, notes = clean_labels(["Café", "cafe\u0301", " café\xa0", "CAFÉ.", "ｃａｆé", "C#", "C++", "U.S."])
    assert labels == [*["café"] * 5, "C#", "C++", "U.S."]
    assert len(notes) == 1
    assert "as 'café'" in notes[0]


@given(st.lists(st.text("aAb |", max_size=4)), st.booleans())
def test_cleaning_does_not_depend_on_the_order(cells, multilabel):
    forwards, backwards = (clean_labels(order, multilabel=multilabel)[0] for order in (cells, cells[::-1]))
    assert forwards == backwards[::-1]


def test_several_labels_only_when_asked_for():
    assert clean_labels(["a|b", "|"])[0] == ["a|b", "|"]
    assert clean_labels(["a| B|a", "b", "|"], multilabel=True)[0] == [("a", "b"), ("b",), None]


def test_half_a_text_in_the_label_column_is_pointed_out():
    loaded = texts_from(read_table(b"text,label\nThe soup was cold,food\nWell, fine\nThe bus was late,travel\n"))
    assert "Check ' fine'" in loaded.notes[-1]


@pytest.mark.parametrize(
    ("columns", "text", "label"),
    [
        ({"n": IDS, "Beitrag": PROSE, "Bereich": FEW}, "Beitrag", "Bereich"),
        ({"country": ALL, "x": PROSE, "mine": FEW}, "x", "mine"),
        ({"country": ALL, "reviewText": PROSE, "sentiment": ALL}, "reviewText", "sentiment"),
        ({"label": PROSE, "text": ALL}, "label", "text"),
        ({"id": IDS, "text": PROSE, "date": ["2020-01-02", "2020-01-03"] * 15}, "text", None),
        ({"text": PROSE, "label": [""] * 30, "country": ALL}, "text", "label"),
        ({"a": PROSE, "b": ALL, "c": ["checked"] * 30}, "a", "b"),
        ({"text": PROSE, "mine": ALL, "predicted_label": ALL, "source": ALL, "margin": IDS}, "text", "mine"),
        ({"url": [f"x.org/{i}" for i in IDS], "text": PROSE[:10] * 3, "label": FEW}, "text", "label"),
        ({"city": [f"New Town {i}" for i in IDS], "comment": PROSE[:10] + [""] * 20}, "comment", None),
        ({"text": PROSE, "status": ALL, "channel": ALL, "country": ALL, "priority": ALL, "why": FEW}, "text", "why"),
        ({"a": [f"今日は天気がいいですね{i}" for i in IDS], "b": ["天気", "食事"] * 15}, "a", "b"),
    ],
)
def test_columns_are_guessed_from_content_and_names(columns, text, label):
    loaded = texts_from(table(**columns))
    assert (loaded.text_columns, loaded.label_column) == ((text,), label)


@pytest.mark.parametrize(
    ("columns", "chosen", "option", "choices"),
    [
        ({"a": PROSE, "b": PROSE}, {}, "text_column", ("a", "b")),
        ({"a": PROSE, "b": ALL, "c": ALL}, {}, "label_column", ("b", "c", "none")),
        ({"a": PROSE, "asin": ALL, "overall": list("123") * 10}, {}, "label_column", ("asin", "overall", "none")),
        ({"a": PROSE, "b": ALL}, {"label_column": "z"}, "label_column", ("a", "b")),
        ({"a": PROSE, "b": ALL}, {"label_column": "a", "text_column": "a"}, "label_column", ("b", "none")),
    ],
)
def test_what_cannot_be_guessed_is_asked(columns, chosen, option, choices):
    with pytest.raises(Question) as raised:
        texts_from(table(**columns), **chosen)
    assert (raised.value.option, raised.value.choices) == (option, choices)


def test_two_text_columns_and_no_labels():
    loaded = texts_from(
        table(Page=["a", "b"], link=["c", "d"], label=["x", ""]), text_column=["page", "2"], label_column="none"
    )
    assert (loaded.views, loaded.texts, loaded.seeds) == ([["a", "b"], ["c", "d"]], ["a\nc", "b\nd"], {})


def test_numeric_columns():
    given = table(id=IDS, height=["1,5", "2,5", "NA", "9", ""] * 6, age=["1", "2", "3", "4", ""] * 6, species=ALL)
    assert guess_numeric_columns(given) == ["height", "age"]
    loaded = texts_from(given, numeric_columns=["height", "age"])
    assert (loaded.text_columns, loaded.label_column) == ((), "species")
    np.testing.assert_array_equal(loaded.numbers[:5], [[1.5, 1], [2.5, 2], [2.5, 3], [9, 4], [np.nan] * 2])
    assert all(words in " ".join(loaded.notes) for words in ("6 blank cells in 'height'", "no number in 6 rows"))


def test_a_file_and_the_library_build_one_graph_from_the_same_numbers():
    columns = {"x": ["1,250", "NA", "0,5", "", "7", "40"], "y": ["true", "false", "?", "", "2,000.5", "1,250"]}
    loaded = texts_from(table(**columns, label=ALL[:6]), numeric_columns=["x", "y"])
    direct = numeric_graph(list(zip(*columns.values(), strict=True)), 2)
    assert direct.adjacency.nnz and (table_graph(loaded, 2).adjacency != direct.adjacency).nnz == 0


@pytest.mark.parametrize("count", [1, 2, 3])
def test_labelling_and_experiments_build_one_graph_from_the_same_columns(count):
    sample = read_table(Path(__file__).parents[2] / "sample_data" / "texts.csv").column("text")
    given = table(a=sample[:30], b=sample[30:60], c=sample[60:90], label=ALL)
    loaded = texts_from(given, text_column=list("abc"[:count]))
    labelled, tried = table_graph(loaded, 5), Dataset.from_loaded(loaded, "").build(5, "tfidf")
    assert labelled.adjacency.nnz and (labelled.adjacency != tried.adjacency).nnz == 0
    assert len(labelled.features.views) == len(tried.features.views)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2"], [1234.5, 2]),
        (["1.234,5", "−2"], [1234.5, -2]),
        (["1 234,5"], [1234.5]),
        (["0,500"], [0.5]),
        (["1,250", "2.5"], [1250, 2.5]),
        (["1,250", "2.500", "0,5"], [1.25, 2500, 0.5]),
        (["1,250", "2.500", "0,5", "0.5"], [1.25, 2.5, 0.5, 0.5]),
    ],
)
def test_numbers_in_either_convention(cells, values):
    assert parse_numbers(cells, 0, str).tolist() == values


@pytest.mark.parametrize(("cell", "message"), [("1,234", "decimals or thousands"), ("many", "Row 2 .* not a usable")])
def test_a_doubtful_number_is_refused(cell, message):
    with pytest.raises(InputError, match=message):
        texts_from(table(text=PROSE[:2], x=["1", cell]), numeric_columns=["x"])


@pytest.mark.parametrize(("seeds", "truth"), [("label", "true_label"), ("seed", "Ground truth"), ("mine", "gold")])
def test_seeds_and_truth_are_used_together(seeds, truth):
    loaded = texts_from(table(text=PROSE, **{truth: ["", *ALL[1:]], seeds: ["Red", "Green", *[""] * 28]}))
    assert (loaded.label_column, loaded.truth_column, loaded.seeds) == (seeds, truth, {0: "Red", 1: "Green"})
    assert list(loaded.truth.items())[:3] == [(1, "Green"), (2, "blue"), (3, "Red")]
    assert texts_from(loaded.table, **loaded.choices).truth == loaded.truth


def test_the_truth_is_guessed_only_by_its_name_and_beside_seeds():
    both = table(text=PROSE, label=FEW, colour=ALL)
    assert (texts_from(both).truth, texts_from(both, truth_column="colour").truth) == ({}, dict(enumerate(ALL)))
    alone = texts_from(table(text=PROSE, truth=ALL))
    assert (alone.label_column, alone.truth_column) == ("truth", None)
    assert texts_from(table(text=PROSE, label=FEW, truth=ALL), truth_column="").truth == {}
    with pytest.raises(Question, match="cannot also hold the truth"):
        texts_from(both, label_column="label", truth_column="label")


def test_a_mark_that_may_be_for_thousands_is_asked_about():
    given = table(text=PROSE[:2], x=["750", "1.250"])
    with pytest.raises(Question, match="Set decimal to 'point' or 'comma'"):
        texts_from(given, numeric_columns=["x"])
    read = [texts_from(given, numeric_columns=["x"], decimal=mark).numbers[1, 0] for mark in ("point", "comma", "")]
    assert read == [1.25, 1250, 1.25]
