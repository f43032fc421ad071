"""What a real spreadsheet makes of our output. It needs LibreOffice, so `make outside` runs this."""

import datetime
import subprocess

import openpyxl
import pytest

from taco_lib.cli import main
from taco_lib.files import Table, read_table, texts_from, to_csv, to_xlsx, write_table
from tests.files.test_cases import CASES
from tests.files.test_tables import workbook

TEXTS = ["=1+1 is what I typed", "@mybank thanks", "two\r\nlines " * 2900, "_x0041_ and \x1b stay", "  spaces  "]
TYPED = [12.5, 7, datetime.datetime(2024, 2, 29, 13, 5), True, "007"]
RESULTS = {
    "predicted_label": ["+ve", *"abab"],
    "source": ["given", *["inferred"] * 4],
    "margin": [1.0, 0.9, 0.5, 0.2, 0.03],
}

# Type three corrections, round the margins, sort by the text, and save in the same format. Places count from 0.
MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
script:language="StarBasic">
Sub Edit(url, kind, options)
  Dim how(2) As New com.sun.star.beans.PropertyValue, order(1) As New com.sun.star.beans.PropertyValue
  Dim keys(0) As New com.sun.star.table.TableSortField
  how(0).Name = "FilterName" : how(0).Value = kind
  how(1).Name = "FilterOptions" : how(1).Value = Replace(options, ";", ",")
  how(2).Name = "Hidden" : how(2).Value = True
  book = StarDesktop.loadComponentFromURL(url, "_blank", 0, how())
  sheet = book.Sheets(0)
  sheet.getCellByPosition(2, 1).Formula = "03"
  sheet.getCellByPosition(1, 2).Formula = "01"
  sheet.getCellByPosition(2, 12).Formula = "02"
  For row = 1 To 18
    margin = sheet.getCellByPosition(4, row)
    margin.Value = Int(10 * margin.Value + 0.5) / 10
  Next
  keys(0).Field = 0 : keys(0).IsAscending = True
  order(0).Name = "SortFields" : order(0).Value = keys()
  order(1).Name = "ContainsHeader" : order(1).Value = True
  sheet.getCellRangeByName("A1:H19").sort(order())
  book.storeToURL(Replace(url, "ours.", "edited."), how())
  book.close(True)
End Sub
</script:module>"""
FILTERS = {"csv": '"Text - txt - csv (StarCalc)","44;34;76"', "xlsx": '"Calc MS Excel 2007 XML",""'}


@pytest.fixture(scope="module")
def resaved(tmp_path_factory):
    """Our two downloads, as LibreOffice saves them again as workbooks."""
    folder = tmp_path_factory.mktemp("office")
    rows = [
        ["-", label, value, f"=ROW(A{row})*2"]
        for row, (label, value) in enumerate(zip(["+ve", *[None] * 4], TYPED, strict=True), 2)
    ]
    table = read_table(workbook(A=[["text", "label", "value", "double"], *rows]))
    table = table.with_cells("text", dict(enumerate(TEXTS))).with_columns(RESULTS)
    (folder / "book.xlsx").write_bytes(to_xlsx(table))
    (folder / "plain.csv").write_bytes(to_csv(table))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for file in (["book.xlsx"], ["--infilter=CSV:44,34,76", "plain.csv"]):  # commas, quotation marks, UTF-8
        command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", *file]
        subprocess.run(command, cwd=folder, check=True, timeout=300)
    return folder / "out"


def test_a_workbooks_cells_keep_their_values_and_types(resaved):
    sheet = openpyxl.load_workbook(resaved / "book.xlsx", data_only=True).active
    assert [cell.value for cell in sheet["C"]] == ["value", *TYPED]
    assert [cell.value for cell in sheet["D"]] == ["double", 4, 6, 8, 10, 12]
    assert [cell.value for cell in sheet["G"][1:]] == pytest.approx(RESULTS["margin"], rel=1e-5)


@pytest.mark.parametrize("name", ["book.xlsx", "plain.xlsx"])
def test_no_text_is_computed_or_cut_and_a_correction_is_found(resaved, name):
    table = read_table(resaved / name)
    assert table.column("text") == [text.replace("\r\n", "\n") for text in TEXTS]  # LibreOffice has one line end
    assert texts_from(table).seeds == {0: "+ve"}
    assert texts_from(table.with_cells("predicted_label", {4: "+ve"})).seeds == {0: "+ve", 4: "+ve"}


@pytest.mark.parametrize("suffix", FILTERS)
@pytest.mark.parametrize(("method", "given"), [("taco", 6), ("mad", 6), ("taco", 18)])
def test_corrections_outlive_sorting_and_rounding(resaved, suffix, method, given, tmp_path):
    texts = [f"{text} à" for text in read_table(CASES / "first_release" / "full.csv").column("text")]
    labels = (["01", "02", "03"] * 6)[:given]
    write_table(Table(["text", "label"], [texts, labels + [""] * (18 - given)]), tmp_path / "in.csv")
    ours = tmp_path / f"ours.{suffix}"
    assert main(["label", str(tmp_path / "in.csv"), "-o", str(ours), "--method", method]) == 0
    profile = resaved.parent / "profile"
    (profile / "user" / "basic" / "Standard" / "Module1.xba").write_text(MACRO)
    macro = f'macro:///Standard.Module1.Edit("{ours.as_uri()}",{FILTERS[suffix]})'
    subprocess.run(
        ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", macro], check=True, timeout=90
    )
    loaded = texts_from(read_table(tmp_path / f"edited.{suffix}"))
    assert loaded.texts == sorted(texts) and all(len(cell) <= 3 for cell in loaded.table.column("margin"))
    expected = dict(zip(texts, map(int, labels), strict=False)) | {texts[0]: 3, texts[1]: 1, texts[11]: 2}
    assert {loaded.texts[row]: int(label) for row, label in loaded.seeds.items()} == expected
    assert len(loaded.classes) == 3
