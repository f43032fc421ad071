"""Our own output can be read again: nothing changes, our columns are refreshed, and corrections count."""

import datetime
import io
import json
import random

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taco_lib.cli import main
from taco_lib.files import Table, read_graph, read_table, texts_from, to_csv, to_xlsx
from taco_lib.files.tables.relabelling import with_labels
from taco_lib.files.tables.results import RESULTS
from taco_lib.storage.paths import SAMPLE_FOLDER
from tests.files.test_cases import CASES
from tests.files.test_tables import as_parquet, workbook

WRITERS = {"download": to_csv, "command": lambda table: to_csv(table, excel=False), "workbook": to_xlsx}
PIECES = ["'", "=", "+", "-", "@", "ve", "A1", "1+1", " ", ",", ";", "\t", '"', "\n", "\r\n", "é", "#", "01", "_x0041_"]
TEXTS = [f"This is text number {row} of ours" for row in range(8)]


def results(labels, guessed="ab", review=True):
    """As a run gives them, with the blank rows guessed in turn."""
    rows = range(len(labels))
    return {
        "predicted_label": [label or guessed[row % len(guessed)] for row, label in enumerate(labels)],
        "source": ["given" if label else "inferred" for label in labels],
        "margin": [1.0 if label else 0.9 / (1 + row**2) for row, label in enumerate(labels)],
        "sigma": [0.2 + row / 77 for row in rows],
    } | ({"review": [None if row % 3 else "small margin" for row in rows]} if review else {})


def labelled(**more):
    table = Table(["text", "label", *more], [TEXTS, ["a", "b", *[""] * 6], *more.values()])
    return table.with_columns(results(texts_from(table).labels))


@pytest.mark.parametrize("form", WRITERS)
def test_reading_our_own_output_changes_nothing(form):
    rng, write = random.Random(0), WRITERS[form]
    for _ in range(15 if form == "workbook" else 150):
        rows = rng.randint(2, 7)
        header = ["text", "label", *rng.sample(["source", "review", "margin", "predicted_label", "", "=x", "text"], 2)]
        columns = [["".join(rng.choices(PIECES, k=rng.randint(0, 4))) for _ in range(rows)] for _ in header]
        columns[1] = ["+ve", *rng.choices(["'+ve", "-ve", "01", ""], k=rows - 1)]
        chosen = {"text_column": "text", "label_column": "label"}
        labels = texts_from(table := Table(header, columns), **chosen).labels
        added = results(labels, ["+ve", "01"], review=rng.random() < 0.5)
        first = table.with_columns(added)
        back = read_table(write(first))
        assert (back.header, back.columns) == (first.header, first.columns)
        assert texts_from(back, text_column="text").labels == labels
        again = back.with_columns(added)
        assert (again.header, again.columns) == (first.header, first.columns)


@given(st.lists(st.lists(st.sampled_from(PIECES[:8]), max_size=4).map("".join), min_size=1), st.booleans())
def test_the_guard_comes_off_a_file_without_results_too(cells, excel):
    table = Table(["id", "text"], [list(map(str, range(len(cells)))), cells])
    assert read_table(to_csv(table, excel=excel)).columns == table.columns


def test_an_apostrophe_in_another_programs_file_stays():
    assert read_table(b"text,label\r\n'=1+1,a\r\n=2+2,b\r\n").column("text") == ["'=1+1", "=2+2"]
    assert read_table(b"text,label\n'@anna said,a\n").column("text") == ["'@anna said"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_command_gives_its_own_output_back_and_keeps_a_correction(suffix, tmp_path):
    def run(table, name):
        (tmp_path / f"in.{suffix}").write_bytes(WRITERS["workbook" if suffix == "xlsx" else "download"](table))
        assert main(["label", str(tmp_path / f"in.{suffix}"), "-o", str(tmp_path / f"{name}.{suffix}")]) == 0
        return read_table(tmp_path / f"{name}.{suffix}")

    first = run(read_table(CASES / "tables" / "title_body.csv"), "first")
    assert run(first, "second").columns == first.columns
    third = run(first.with_cells("predicted_label", {0: "login", 30: "delivery"}), "third")
    assert third.header == first.header and third.column("label") == first.column("label")
    assert [(third.column("predicted_label")[row], third.column("source")[row]) for row in (0, 30, 33)] == [
        ("login", "given"),
        ("delivery", "given"),
        ("billing", "inferred"),
    ]
    assert run(third, "fourth").columns == third.columns


def through_pandas(table):
    return pd.read_csv(io.BytesIO(to_csv(table))).to_csv(sep=";", decimal=",").encode()


def through_excel(table):
    """It saves nine decimals."""
    return to_csv(
        table.with_cells("margin", {row: f"{float(cell):.9f}" for row, cell in enumerate(table.column("margin"))})
    )


@pytest.mark.parametrize("save", [to_csv, to_xlsx, through_pandas, through_excel])
@pytest.mark.parametrize(
    ("column", "changed", "seeds"),
    [
        ("text", {}, {0: "a", 1: "b"}),
        ("predicted_label", {6: "b", 3: "new", 2: "A"}, {0: "a", 1: "b", 3: "new", 6: "b"}),
        ("predicted_label", {0: "b"}, {0: "b", 1: "b"}),
        ("label", {0: "b", 1: "", 2: "c"}, {0: "b", 2: "c"}),
        ("source", {2: "given", 3: "checked"}, {0: "a", 1: "b", 2: "a", 3: "b"}),
    ],
)
def test_whichever_column_the_user_changed_counts(save, column, changed, seeds):
    assert texts_from(read_table(save(labelled().with_cells(column, changed)))).seeds == seeds


@pytest.mark.parametrize("blank", [["-1"] * 6, ["not yet"] * 6, ["?", "", "N/A"] * 2])
def test_what_meant_no_label_still_does(blank):
    table = labelled().with_cells("label", dict(enumerate(blank, 2))).with_cells("predicted_label", {6: "b"})
    assert texts_from(read_table(to_csv(table))).seeds == {0: "a", 1: "b", 6: "b"}


def test_a_graphs_output_serves_as_its_seeds(tmp_path):
    graph, seeds = CASES / "graphs" / "nx_numbers.gml", CASES / "graphs" / "nx_numbers_seeds.csv"
    for given_seeds, out in ((seeds, "first.csv"), (tmp_path / "first.csv", "second.csv")):
        assert main(["label", str(graph), "--seeds", str(given_seeds), "-o", str(tmp_path / out)]) == 0
    assert (tmp_path / "first.csv").read_bytes() == (tmp_path / "second.csv").read_bytes()


def test_a_graphs_output_serves_as_its_seeds_whatever_attributes_it_has():
    own = {"id": list("pqrstuvw"), "x": list("12341234"), "y": list("11112222"), "floor": ["up", "down"] * 4}
    output = Table(list(own), list(own.values())).with_columns(results(["a", "b", *[None] * 6]))
    assert read_graph(b"p,q\nq,r\ns,t\nu,v\nv,w\n", seeds=to_csv(output)).seeds == {"p": "a", "q": "b"}


@pytest.mark.parametrize(
    "kept",
    [
        "text label predicted_label margin sigma review",
        "text label predicted_label margin",
        "review sigma margin source predicted_label label text",
        "margin sigma text label predicted_label source",
        "text label predicted_label source margin sigma desk review",
        "text predicted_label source margin sigma review",
        "text desk predicted_label source margin sigma review",
    ],
)
def test_columns_may_be_deleted_or_moved(kept):
    whole = labelled(desk=["north", "south"] * 4).with_cells("predicted_label", {6: "b"})
    table = read_table(to_csv(Table(kept.split(), [whole.column(name) for name in kept.split()])))
    loaded = texts_from(table)
    assert loaded.seeds == {0: "a", 1: "b", 6: "b"}
    again = table.with_columns(results(loaded.labels))
    assert set(again.header) == {*kept.split(), *RESULTS} and again.column("source").count("given") == 3


def test_every_inferred_row_may_be_corrected():
    changed = dict(enumerate("bababa", 2))
    assert texts_from(labelled().with_cells("predicted_label", changed)).seeds == {0: "a", 1: "b"} | changed


def test_results_whose_labels_were_deleted_are_refreshed():
    whole = labelled()
    names = [name for name in whole.names if name != "predicted_label"]
    table = Table(names, [whole.column(name) for name in names])
    for _ in range(2):
        table = table.with_columns(results(texts_from(table).labels))
        assert dict(zip(table.names, table.columns, strict=True)) == {name: whole.column(name) for name in whole.names}


def test_another_models_predictions_are_not_ours():
    margins = [f"{1 / (row + 5.3):.9f}" for row in range(8)]
    own = Table(["text", "source", "predicted_label", "margin"], [TEXTS, ["given", "web"] * 4, ["a"] * 8, margins])
    assert not texts_from(own, label_column=[]).seeds
    assert own.with_columns(results(["b"] * 8)).columns[:4] == own.columns


def test_a_corrected_number_joins_its_class_as_pandas_spells_it():
    labels = ["1", "2", *[""] * 6]
    table = Table(["text", "label"], [TEXTS, labels]).with_columns(results(labels, "12"))
    loaded = texts_from(read_table(through_pandas(table.with_cells("predicted_label", {6: "2"}))))
    assert len(loaded.classes) == 2 and loaded.labels[6] == loaded.labels[1]


def test_several_labels_among_the_results_are_pointed_out():
    assert "set `multilabel`" in texts_from(labelled().with_cells("predicted_label", {4: "a|b"})).notes[-1]


def test_our_columns_are_known_in_another_case():
    table = labelled().with_cells("predicted_label", {6: "b"}).with_cells("source", {2: "Given", 3: "Inferred"})
    table = Table([name.replace("_", " ").title() for name in table.header], table.columns)
    assert texts_from(table).seeds == {0: "a", 1: "b", 2: "a", 6: "b"}
    assert table.with_columns(results(["a"] * 8)).header == table.header


def test_numbers_without_check_digits_make_no_corrections():
    for decimals in (3, 6, 8, 15):
        table = labelled().with_cells("margin", {row: f"{1 / (row + 5.3):.{decimals}f}" for row in range(2, 8)})
        loaded = texts_from(table)
        assert loaded.seeds == {0: "a", 1: "b"} and "no check digits" in loaded.notes[-1]


def test_the_users_own_columns_are_never_refreshed():
    own = {"source": ["given", "web"] * 4, "review": TEXTS[::-1], "margin": ["0.5"] * 8}
    first = labelled(**own)
    checked = Table([*first.header[:-1], "review_2"], [*first.columns[:-1], ["looks fine"] * 8])
    again = checked.with_columns(results(["b"] * 8))
    assert again.header[5:] == ["predicted_label", "source_2", "margin_2", "sigma", "review_2", "review_3"]
    assert again.columns[:5] == first.columns[:5] and again.column("review_2") == ["looks fine"] * 8
    assert again.column("source_2") == ["given"] * 8


def test_a_column_that_the_new_run_lacks_does_not_stay_stale():
    added = {name: values for name, values in results(["a"] * 8).items() if name != "sigma"}
    assert labelled().with_columns(added).header[2:] == ["predicted_label", "source", "margin", "review"]


FULL = ["email", "chat", "phone", "chat"] * 2


def test_a_channel_is_not_guessed_as_the_labels():
    loaded = texts_from(Table(["text", "channel"], [TEXTS, FULL]))
    assert loaded.label_column is None and "If the labels are in 'channel'" in loaded.notes[-1]


@pytest.mark.parametrize(
    ("name", "cells"), [("channel", FULL), ("label", FULL), ("desk", ["", *FULL[1:]]), ("desk", FULL[:2] + [""] * 6)]
)
def test_a_column_of_data_is_written_to_only_if_the_user_says_so(name, cells):
    table = Table(["text", name], [TEXTS, cells])
    labels = [cell or None for cell in (cells[0], "refund", *cells[2:])]
    kept = with_labels(texts_from(table, label_column=name), labels)
    assert kept.columns[:2] == table.columns
    assert texts_from(read_table(to_csv(kept.with_columns(results(labels))))).labels == labels
    written = with_labels(texts_from(table, label_column=name, overwrite_labels=True), labels)
    assert written.columns == [TEXTS, [label or "" for label in labels]]


def test_labels_go_into_a_column_that_has_room_in_its_own_style():
    table = Table(["text", "label"], [TEXTS[:4], ["a#b", "a", "b", "-1"]])
    loaded = texts_from(table, multilabel=True, blank="-1")
    assert with_labels(loaded, [*loaded.labels[:3], ("b", "c")]).column("label") == ["a#b", "a", "b", "b#c"]


def cells_of(data, column):
    return [
        (cell.value, cell.data_type, cell.number_format)
        for cell in openpyxl.load_workbook(io.BytesIO(data)).active[column]
    ]


def test_a_workbooks_cells_keep_their_value_type_and_format():
    moments = [
        datetime.datetime(2024, 2, 29, 13, 5),
        datetime.date(1999, 1, 2),
        datetime.time(7, 30),
        datetime.timedelta(hours=30),
    ]
    values = [0.25, 7, 1e-09, -3, True, "12", "#N/A", *moments]
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(A=[["text", "value", "label"], *(["a b c", value, 1] for value in values)]))
    )
    book.active["B2"].number_format, book.active["B3"].number_format = "0%", "000"
    book.save(stream := io.BytesIO())
    written = to_xlsx(read_table(stream.getvalue()).with_cells("label", {0: "2", 1: "new"}))
    assert cells_of(written, "B") == cells_of(stream.getvalue(), "B")
    assert [value for value, *_ in cells_of(written, "C")][1:4] == [2, "new", 1]


def test_typed_files_give_typed_cells_unless_excel_would_change_them():
    columns = {"n": [0.1 + 0.2, 5.0], "id": [1234567890123456789, 12], "ok": [True, False], "code": ["01", "2"]}
    for data in (json.dumps(columns).encode(), as_parquet(columns)):
        rows = list(openpyxl.load_workbook(io.BytesIO(to_xlsx(read_table(data)))).active.values)
        assert rows[1:] == [(0.1 + 0.2, "1234567890123456789", True, "01"), (5, 12, False, "2")]


@pytest.mark.parametrize(
    ("above", "formula", "kind"),
    [([], "=SUM(A2:A3)*2", "f"), ([["Title"], []], "=A4", "s"), ([], "=Other!A1", "s"), ([], "=great stuff", "s")],
)
def test_a_formula_without_a_value_stays_one_only_where_it_still_works(above, formula, kind):
    table = read_table(workbook(A=[*above, ["text", "value"], ["a b c", formula], ["d e f", 1]]))
    assert cells_of(to_xlsx(table), "B")[1][:2] == (formula, kind)


def test_a_ranking_from_one_class_is_known_for_ours(tmp_path):
    sample, path = texts_from(read_table(SAMPLE_FOLDER / "texts.csv")), tmp_path / "one.csv"
    labels = [label if label == "cooking" and row < 30 else "" for row, label in enumerate(sample.labels)]
    path.write_bytes(to_csv(Table(["text", "label"], [list(sample.texts), labels])))
    for _ in range(2):
        assert main(["label", str(path), "-o", str(path)]) == 0
    table = read_table(path)
    assert table.header == ["text", "label", *RESULTS]
    assert "hardly more like the examples than most rows" in table.column("review")
