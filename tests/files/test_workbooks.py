"""Merged cells, and workbooks that cannot be read."""

import io
import zipfile

import openpyxl
import pytest

from taco_lib.core.errors import InputError
from taco_lib.files import read_graph, read_table, texts_from, to_xlsx
from tests.files.test_cases import CASES
from tests.files.test_tables import workbook

ROWS = [["The soup was cold", 1], ["The bread was stale", None], ["The train was late", None]]


def merged(rows, *ranges):
    book = openpyxl.load_workbook(io.BytesIO(workbook(A=rows)))
    for cells in ranges:
        book.active.merged_cells.add(cells)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_a_merged_label_covers_its_rows():
    assert len(texts_from(read_table(CASES / "tables" / "merged_labels.xlsx")).seeds) == 12
    table = read_table(merged([["text", "label"], *ROWS], "B2:B3"))
    assert table.column("label") == ["1", "1", ""]
    assert [cell.value for cell in openpyxl.load_workbook(io.BytesIO(to_xlsx(table))).active["B"]][1:3] == [1, 1]


def test_a_merged_vertex_has_all_its_edges():
    assert read_graph(CASES / "tables" / "merged_edges.xlsx").graph.adjacency.nnz == 2 * 6


def test_a_merged_title_or_header_is_not_repeated():
    table = read_table(merged([["Our survey"], [], ["text", "label"], [], *ROWS], "A1:B2", "A3:A4", "B3:B4"))
    assert table.header == ["text", "label"]
    assert list(filter(None, table.column("text"))) == [text for text, _ in ROWS]


def test_a_label_may_be_merged_over_columns_too():
    assert read_table(merged([["text", "label"], *ROWS], "B2:C3")).column("label") == ["1", "1", ""]


def test_a_merge_to_the_sheets_end_adds_no_row():
    assert read_table(merged([["text", "label"], *ROWS], "B2:B1048576")).column("label") == ["1"] * 3


def test_a_strict_workbook_is_named_as_the_cause():
    usual = b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(A=ROWS))) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(usual, b"http://purl.oclc.org/ooxml/officeDocument/relationships")
            )
    with pytest.raises(InputError, match=r"Strict Open XML.*Save it as an ordinary"):
        read_table(stream.getvalue())
