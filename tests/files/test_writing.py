"""What is written keeps every cell, runs nothing in a spreadsheet, and never damages an older file."""

import csv
import io
import os
import random
import sys

import openpyxl
import pytest

from taco_lib.core.errors import InputError
from taco_lib.files import Table, csv_bytes, read_table, to_csv, to_xlsx, write_atomically, write_table

FORMULAS = ["=1+1", " =A1", "+1+1", "-2+3", "@SUM(A1)", "-A1", "+cmd|' /C calc'!A0", '-1+HYPERLINK("x")', "\t=1"]
ORDINARY = ["-1", "+", "-", "=", "+44 20", "-0.5", "-1e-05", "+1 (555) 010-0000", "a=b", "1+1", "", "--"]
WORDS = ["- good value", "@anna thanks", "+ve"]


def written(cells, excel):
    text = csv_bytes(["x", "y"], [[cell, 1] for cell in cells], excel=excel).decode("utf-8-sig")
    return [row[0] for row in csv.reader(io.StringIO(text, newline=""))][1:]


@pytest.mark.parametrize("excel", [False, True])
def test_formulas_are_guarded_and_ordinary_values_are_not(excel):
    assert written(FORMULAS, excel) == ["'" + cell for cell in FORMULAS]
    assert written(ORDINARY, excel) == ORDINARY
    assert written(WORDS, excel) == ["'" * excel + cell for cell in WORDS]


@pytest.mark.parametrize("width", [1, 2, 3])
def test_cells_are_quoted_as_pythons_csv_quotes_them(width):
    rng = random.Random(width)
    for _ in range(200):
        rows = [["".join(rng.choices('aé1,;"\r\n\t\\ ', k=rng.randrange(4))) for _ in range(width)] for _ in range(3)]
        csv.writer(expected := io.StringIO(newline="")).writerows(rows)
        table = Table(rows[0], [list(cells) for cells in zip(*rows[1:], strict=True)])
        assert to_csv(table, excel=False) == csv_bytes(rows[0], rows[1:], excel=False) == expected.getvalue().encode()


def test_rows_may_be_empty_and_cells_may_be_numbers():
    assert csv_bytes(["a"], [[], [None], [-0.5, 2]], excel=False) == b'a\r\n\r\n""\r\n-0.5,2\r\n'


def test_a_download_has_the_mark_that_excel_needs():
    table = Table(["é"], [["語"]])
    assert (to_csv(table), to_csv(table, excel=False)) == ("\ufeffé\r\n語\r\n".encode(), "é\r\n語\r\n".encode())


@pytest.mark.parametrize(("word", "mark"), [("café", "\ufeff"), ("tea", "")])
def test_a_file_has_the_mark_if_excel_would_garble_it(word, mark, tmp_path):
    table = Table(["id", "text"], [["1", "2", "3"], [word, "=1+1", "@anna"]])
    write_table(table, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().decode().startswith(f"{mark}id,text")
    assert read_table(tmp_path / "out.csv").columns == table.columns


@pytest.mark.parametrize("name", ["out.csv", "out.csv.gz", "out.XLSX"])
def test_the_output_keeps_every_row_and_column_in_order(name, tmp_path):
    given = read_table('id;;text;text;label\n01;NA;"a;b\r\nc";é\x1b;x\n2;;d, e;"f ""g""";\n'.encode())
    table = given.with_columns({"predicted_label": ["x", None], "source": ["given", "none"], "margin": [0.25, None]})
    write_table(table, tmp_path / name)
    back = read_table(tmp_path / name)
    assert back.header == ["id", "", "text", "text", "label", "predicted_label", "source", "margin", "label_as_written"]
    assert list(back.rows()) == [
        ("01", "NA", "a;b\r\nc", "é\x1b", "x", "x", "given", "0.25", "(given) x"),
        ("2", "", "d, e", 'f "g"', "", "", "none", "", ""),
    ]


def test_a_result_never_overwrites_a_column():
    table = Table(["Source", "source_2"], [["web"], ["mail"]]).with_columns({"source": ["given"], "margin": [1.0]})
    assert table.header == ["Source", "source_2", "source_3", "margin"]
    assert list(table.rows()) == [("web", "mail", "given", "1")]
    assert "'source_3'" in table.notes[0]


def test_a_workbook_holds_strings_and_sortable_results():
    cells = ["=1+1", "01", "#N/A"]
    table = Table(["=A1"], [cells]).with_columns({"margin": [0.5, float("nan"), 1.0]})
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(table))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [(cell, "s") for cell in ["=A1", *cells]]
    assert [cell.value for cell in sheet["B"]] == ["margin", 0.5, None, 1]


def test_a_text_too_long_for_excel_is_not_cut():
    with pytest.raises(InputError, match=r"Row 2 .* Save as CSV"):
        to_xlsx(Table(["text"], [["a", "b" * 40_000]]))


@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError(28, "No space"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failed_write_leaves_the_old_file_whole(failure, raised, tmp_path, monkeypatch):
    def fail(_):
        raise failure

    (tmp_path / "out.csv").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(tmp_path / "out.csv", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out.csv", b"old")]


@pytest.mark.skipif(sys.platform == "win32", reason="only an administrator can make a link")
def test_a_write_keeps_a_link_and_the_files_permissions(tmp_path):
    (real := tmp_path / "real.csv").touch(mode=0o600)
    (link := tmp_path / "link.csv").symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "out.csv"):
        with pytest.raises(InputError, match="Cannot write"):
            write_atomically(path, b"")
