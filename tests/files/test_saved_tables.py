"""A table gives the same labels and the same download after its project is saved, reloaded or built again."""

import datetime
import io
import json

import openpyxl
import pytest

from taco_lib.core.errors import InputError
from taco_lib.files import File, Table, read_table, texts_from, to_csv, to_xlsx
from taco_lib.project.edits import apply
from taco_lib.project.model import LabellingJob, job_of
from taco_lib.project.texts import labelled_table, table_project
from taco_lib.session.session import Session
from taco_lib.storage.project_file import read_project, write_project
from tests.files.test_cases import BOTH, CASES
from tests.files.test_exports import TEXTS
from tests.files.test_loaders import paste, press, start
from tests.files.test_own_output import results
from tests.files.test_tables import workbook

VALUES = [12.5, 7, datetime.datetime(2024, 2, 29, 13, 5), True, "007", "#N/A"]
ROWS = zip(TEXTS, [1, 2, -1, -1, -1, -1], VALUES, (f"=ROW(A{row})" for row in range(2, 8)), strict=True)
TYPED = workbook(A=[["text", "label", None, "text"], *ROWS])
ONLY_RESULTS = to_csv(Table(["text"], [TEXTS]).with_columns(results(["a", "b", *[None] * 4])))
SOURCES = {
    "typed cells": (TYPED, {"blank": ["-1"]}),
    "overwritten": (TYPED, {"overwrite_labels": True, "blank": ()}),
    "two columns": (CASES / "tables" / "code_columns.csv", BOTH),
    "a separator": (CASES / "tables" / "hash_labels.csv", {"label_separator": "#"}),
    "labels among results": (ONLY_RESULTS, {}),
    "labels declined": (ONLY_RESULTS, {"label_column": ""}),
}


def opened(loaded):
    return table_project(LabellingJob(loaded, 2, "tfidf"), "mine")


def download(project):
    data = to_xlsx(labelled_table(apply(project, ["label_rows", ["6"], ["3"]]), None))
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    return [[(cell.value, cell.data_type, cell.number_format) for cell in row] for row in sheet]


@pytest.mark.parametrize("name", SOURCES)
def test_saving_reloading_and_building_again_change_nothing(name):
    source, choices = SOURCES[name]
    first = opened(texts_from(read_table(source), **choices))
    (session := Session()).open(saved := read_project(write_project(first)))
    reloaded = Session.restore(*session.save())
    for project in (saved, reloaded.texts.project, opened(reloaded.upload("texts").texts())):
        assert job_of(project).loaded.labels == first.job.loaded.labels
        assert download(project) == download(first)


def test_a_saved_table_is_not_cut_again_and_the_next_file_has_its_own_header():
    (session := Session()).open(opened(texts_from(table := read_table(TYPED), blank=())))
    (upload := session.upload("texts")).choose("separator", "comma")
    assert upload.table() == Table(table.header, table.columns)
    assert upload.with_file("table", File(b"text,label\nThe soup was cold,a\n")).table().header == ["text", "label"]


@pytest.mark.parametrize(
    "kinds", [[[["n", 5]]], [[["n", 10**15]]], [[]] * 4 + [[["n", 6]]], [[["x", 6]]], [[["n\0", 6]]]]
)
def test_kinds_that_do_not_fit_are_refused(kinds):
    document = json.loads(write_project(opened(texts_from(read_table(TYPED), blank=()))))
    document["table"]["kinds"] = kinds
    with pytest.raises(InputError, match="kinds"):
        read_project(json.dumps(document).encode())


@pytest.mark.parametrize("cells", [["a", "b", "NA", "NA", "", "nan"], ["0", "1", "-1", "-1", "-1", "2"]])
def test_a_saved_class_that_looks_like_a_blank_stays_one(cells):
    first = opened(texts_from(Table(["text", "label"], [TEXTS, cells]), blank=()))
    assert job_of(read_project(write_project(first))).loaded.labels == [cell or None for cell in cells]


@pytest.mark.parametrize(("answer", "given"), [("-1", 3), ("empty", 6)])
def test_one_click_says_what_minus_one_means_and_the_project_remembers_it(answer, given):
    app = start("table")
    paste(app, to_csv(Table(["text", "label"], [TEXTS, ["0", "1", "2", "-1", "-1", "-1"]]), excel=False).decode())
    press(app, next(button.label for button in app.button if button.label.replace("\\", "") == answer))
    saved = job_of(read_project(write_project(opened(app.session_state["open"])))).loaded
    assert len(saved.seeds) == len(app.session_state["open"].seeds) == given
