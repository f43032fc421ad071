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
from taco_lib.files import Question, Table, read_graph, read_table, texts_from, to_csv, to_xlsx, write_table
from taco_lib.files.tables.relabelling import with_label_columns, with_labels
from taco_lib.project.model import LabellingJob
from taco_lib.project.texts import labelled_table, table_project
from taco_lib.storage.paths import SAMPLE_FOLDER
from tests.files.test_cases import CASES, THREE
from tests.files.test_tables import as_parquet, workbook

WRITERS = {"download": to_csv, "command": lambda table: to_csv(table, excel=False), "workbook": to_xlsx}
PIECES = ["'", "=", "+", "-", "@", "ve", "A1", "1+1", " ", ",", ";", "\t", '"', "\n", "\r\n", "é", "#", "01", "_x0041_"]
ADDED = ["predicted_label", "source", "margin", "sigma", "review", "label_as_written"]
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


def sorted_and_rounded(table):
    """As a spreadsheet leaves it: by margin, with one decimal."""
    for name in {"margin", "sigma"} & set(table.names):
        table = table.with_cells(name, {row: f"{float(cell):.1f}" for row, cell in enumerate(table.column(name))})
    rows = sorted(table.rows(), key=lambda row: (row[table.names.index("margin")], row[0]))
    return Table(table.header, [list(cells) for cells in zip(*rows, strict=True)])


def given_texts(loaded):
    return {loaded.texts[row]: label for row, label in loaded.seeds.items()}


@pytest.mark.parametrize("start", ["taco.csv", "full.csv"])
@pytest.mark.parametrize(("suffix", "method"), [("csv", "taco"), ("xlsx", "taco"), ("csv", "mad")])
def test_the_command_keeps_corrections_run_after_run(start, suffix, method, tmp_path):
    def run(table):
        write_table(table, tmp_path / f"in.{suffix}")
        assert main(["label", f"{tmp_path}/in.{suffix}", "-o", f"{tmp_path}/out.{suffix}", "--method", method]) == 0
        return read_table(tmp_path / f"out.{suffix}")

    source = read_table(CASES / "first_release" / start)
    first, texts = run(Table(source.header[:2], source.columns[:2])), source.column("text")
    assert run(first).columns == first.columns
    edited = first.with_cells("predicted_label", {0: "login", 9: "delivery"}).with_cells("label", {1: "login", 11: "x"})
    second = run(sorted_and_rounded(edited))
    assert second.header == first.header and second.column("label") == sorted_and_rounded(edited).column("label")
    corrected = {texts[0]: "login", texts[9]: "delivery", texts[1]: "login", texts[11]: "x"}
    rows = zip(*map(second.column, ["text", "predicted_label", "source"]), strict=True)
    assert {text: label for text, label, how in rows if how == "given"} == given_texts(texts_from(first)) | corrected
    assert run(second).columns == second.columns


@pytest.mark.parametrize("classes", [["a", "b", "c"], ["1", "2", "3"], ["1.1", "1.10", "+ve"], ["a|b", "a", "b|c"]])
@pytest.mark.parametrize("way", ["page", "command", "library"])
def test_any_series_of_corrections_is_kept(way, classes):
    rng, multilabel = random.Random(0), "|" in classes[0]
    for _ in range(40):
        cells = [*classes, *rng.choices(classes + [""] * rng.choice([0, 9]), k=5)]
        name, own = rng.choice(["label", "topic", "mine"]), rng.choices(classes, k=8)
        table, expected = Table(["text", name, "truth"], [TEXTS, cells, own]), dict(zip(TEXTS, cells, strict=True))
        loaded = texts_from(table, label_column=name, multilabel=multilabel)
        for _ in range(4):
            written = {"page": with_labels(loaded, loaded.labels), "command": with_label_columns(loaded)}
            labels = [expected[text] for text in loaded.texts]
            table = written.get(way, loaded.table).with_columns(results(labels, classes))
            for row in rng.sample([row for row, text in enumerate(loaded.texts) if text not in TEXTS[:3]], 2):
                column, label = rng.choice([name, "predicted_label"]), rng.choice(classes)
                if label != table.column(column)[row]:
                    table, expected[loaded.texts[row]] = table.with_cells(column, {row: label}), label
            loaded = texts_from(read_table(to_csv(sorted_and_rounded(table))), multilabel=multilabel)
            found = {text: "|".join(each) if multilabel else each for text, each in given_texts(loaded).items()}
            assert found == {text: label for text, label in expected.items() if label}


@pytest.mark.parametrize("cells", [["a", "b", *[""] * 6], ["a", "b"] * 4])
def test_a_download_has_the_corrections_in_its_label_column(cells):
    table = Table(["text", "label"], [TEXTS, cells]).with_columns(results(cells))
    loaded = texts_from(read_table(to_csv(table.with_cells("predicted_label", {0: "b", 6: "b"}))))
    download = labelled_table(table_project(LabellingJob(loaded, 2, "tfidf"), "mine"), None)
    assert download.header == table.header and download.column("label") == ["b", *cells[1:6], "b", cells[7]]


def test_an_audited_label_stays_given_until_it_is_corrected():
    table = Table(["text", "label"], [TEXTS, ["a", "b", *[""] * 6]]).with_columns(results([*"aba", *[None] * 5]))
    assert texts_from(table).seeds == {0: "a", 1: "b", 2: "a"}
    assert [texts_from(table.with_cells(name, {2: "b"})).seeds[2] for name in ("label", ADDED[0])] == ["b", "b"]


def test_of_two_corrections_in_one_row_the_label_column_counts():
    loaded = texts_from(labelled().with_cells("label", {2: "b"}).with_cells("predicted_label", {2: "c"}))
    assert loaded.seeds[2] == "b" and "in both columns" in loaded.notes[-1]


FEW = dict(enumerate(THREE * 2))


@pytest.mark.parametrize(
    ("name", "seeds"),
    [
        *((name, FEW) for name in ("taco.csv", "taco.xlsx", "mad.csv", "mad.xlsx", "minus_one.csv")),
        ("full.csv", dict(enumerate(THREE * 6))),
        ("one_class.csv", {0: "billing", 3: "billing"}),
        ("corrected.csv", FEW | {0: "login", 9: "delivery"}),
    ],
)
def test_what_the_first_release_wrote_opens_with_its_given_labels(name, seeds, tmp_path):
    old = read_table(CASES / "first_release" / name)
    assert texts_from(old).seeds == seeds
    assert main(["label", str(CASES / "first_release" / name), "-o", str(tmp_path / "out.csv")]) == 0
    new = read_table(tmp_path / "out.csv")
    assert texts_from(new, blank="-1").seeds == seeds and len(new.header) == 2 + len(ADDED)


def through_pandas(table):
    return pd.read_csv(io.BytesIO(to_csv(table))).to_csv(sep=";", decimal=",").encode()


@pytest.mark.parametrize("save", [to_csv, to_xlsx, through_pandas])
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


def test_what_meant_no_label_still_does():
    table = labelled().with_cells("label", {2: "NA", 6: "N/A"}).with_cells("predicted_label", {6: "b"})
    assert texts_from(read_table(to_csv(table))).seeds == {0: "a", 1: "b", 6: "b"}


@pytest.mark.parametrize("cells", [["-1"] * 6, ["other"] * 6, ["none"]])
def test_what_may_be_a_new_class_or_have_meant_no_label_is_asked_about(cells):
    table = labelled().with_cells("label", dict(enumerate(cells, 2)))
    with pytest.raises(Question) as raised:
        texts_from(table)
    assert [len(texts_from(table, blank=answer).seeds) for answer in raised.value.choices] == [2, 2 + len(cells)]


def test_a_tick_that_was_added_counts():
    ticks = Table(["text", "food", "travel"], [TEXTS, list("11000000"), list("01100000")])
    table = with_label_columns(texts_from(ticks, multilabel=True))
    table = table.with_columns(results(["food", "food|travel", "travel", *[""] * 5], ["food"]))
    loaded = texts_from(
        table.with_cells("travel", {4: "1"}).with_cells("predicted_label", {0: "travel"}), multilabel=True
    )
    assert loaded.seeds == {0: ("travel",), 1: ("food", "travel"), 2: ("travel",), 4: ("travel",)}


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
        "text label predicted_label margin sigma review label_as_written",
        "text label predicted_label label_as_written",
        "label_as_written predicted_label label text source review sigma margin",
        "text label predicted_label source margin sigma desk review label_as_written",
        "text predicted_label source margin sigma review label_as_written",
        "text desk predicted_label source margin sigma review label_as_written",
    ],
)
def test_columns_may_be_deleted_or_moved(kept):
    whole = labelled(desk=["north", "south"] * 4).with_cells("predicted_label", {6: "b"})
    table = read_table(to_csv(Table(kept.split(), [whole.column(name) for name in kept.split()])))
    loaded = texts_from(table)
    assert loaded.seeds == {0: "a", 1: "b", 6: "b"}
    again = table.with_columns(results(loaded.labels))
    assert len(again.header) == len({*kept.split(), *ADDED}) and again.column("source").count("given") == 3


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


def test_a_code_that_a_spreadsheet_took_for_a_number_stays_in_its_class():
    labels = ["01", "02", *[""] * 6]
    table = Table(["text", "label"], [TEXTS, labels]).with_columns(results(labels, ["01", "02"]))
    table = table.with_cells("label", {3: "1"}).with_cells("predicted_label", {0: "1", 2: "1", 6: "2"})
    for _ in range(2):
        assert texts_from(table).seeds == {0: "01", 1: "02", 3: "01", 6: "02"}
        table = table.with_columns(results(texts_from(table).labels, ["01", "02"]))


def test_several_labels_among_the_results_are_pointed_out():
    assert "set `multilabel`" in texts_from(labelled().with_cells("predicted_label", {4: "a|b"})).notes[-1]


def test_our_columns_are_known_in_another_case():
    table = labelled().with_cells("predicted_label", {6: "b"}).with_cells("source", {2: "Given", 3: "Inferred"})
    table = Table([name.replace("_", " ").title() for name in table.header], table.columns)
    assert texts_from(table).seeds == {0: "a", 1: "b", 2: "a", 6: "b"}
    assert table.with_columns(results(["a"] * 8)).header[:-1] == table.header[:-1]


def test_without_the_copy_a_new_class_or_source_still_counts():
    table = labelled().with_cells("predicted_label", {3: "new", 6: "b"}).with_cells("source", {6: "given"})
    loaded = texts_from(Table(table.header[:-1], table.columns[:-1]))
    assert loaded.seeds == {0: "a", 1: "b", 3: "new", 6: "b"} and "no copy of the labels" in " ".join(loaded.notes)


def test_the_users_own_columns_are_never_refreshed():
    own = {"source": ["given", "web"] * 4, "review": TEXTS[::-1], "name_as_written": TEXTS}
    first = labelled(**own)
    again = first.with_cells("review_2", dict.fromkeys(range(8), "looks fine")).with_columns(results(["b"] * 8))
    assert again.header[5:] == ["predicted_label", "source_2", "margin", "sigma", "review_2", ADDED[-1], "review_3"]
    assert again.columns[:5] == first.columns[:5] and again.column("review_2") == ["looks fine"] * 8
    assert again.column("source_2") == ["given"] * 8


def test_the_users_own_sigma_is_not_taken_for_one_that_the_method_lacks():
    added = {name: values for name, values in results(["a"] * 8).items() if name != "sigma"}
    table = Table(["text", "sigma"], [TEXTS, ["0.5"] * 8])
    assert table.with_columns(added).with_columns(added).columns[:2] == table.columns


def test_a_column_that_the_new_run_lacks_does_not_stay_stale():
    added = {name: values for name, values in results(["a"] * 8).items() if name != "sigma"}
    assert labelled().with_columns(added).header[2:] == ["predicted_label", "source", "margin", "review", ADDED[-1]]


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
    labels = [label if label == "cooking" and row < 2 else "" for row, label in enumerate(sample.labels)]
    path.write_bytes(to_csv(Table(["text", "label"], [list(sample.texts), labels])))
    for _ in range(2):
        assert main(["label", str(path), "-o", str(path)]) == 0
    table = read_table(path)
    assert table.header == ["text", "label", *ADDED]
    assert "the examples do not show where the class ends" in table.column("review")
