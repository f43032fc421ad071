"""Files from an analyst's day, through `taco-lab label`."""

import os
import subprocess
import sys
from errno import EACCES
from pathlib import Path
from unittest.mock import Mock

import networkx as nx
import openpyxl
import pytest

import taco_lib as tl
from taco_lib.cli import main
from taco_lib.files import read_graph, read_table, texts_from
from taco_lib.project.model import LabellingJob
from taco_lib.project.texts import table_project

TEXTS = "text,label\ncats purr,cat\ncats purr loudly,\ndogs bark,dog\ndogs bark loudly,\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts.csv").write_text(TEXTS)
    Path("edges.csv").write_text("source,target\na,b\nb,c\n")
    Path("seeds.csv").write_text("id,label\na,x\n,\nc,y\n")


def workbook(name, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)
    return name


def labelled(*words):
    assert main(["label", *words, "-o", "out.csv"]) == 0
    return read_table("out.csv")


def test_rows_of_blank_cells_keep_their_places():
    Path("gaps.csv").write_text(TEXTS.replace("\n", "\n,\n", 2) + "  ,\n")
    assert labelled("gaps.csv").column("predicted_label") == ["", "cat", "", "cat", "dog", "dog", ""]
    rows = [line.split(",") for line in TEXTS.splitlines()]
    sources = labelled(workbook("gaps.xlsx", [*rows[:3], [], *rows[3:]])).column("source")
    assert sources == ["given", "inferred", "none", "given", "inferred"]


def test_a_blank_row_is_no_vertex_no_point_and_no_missing_label():
    book = workbook("edges.xlsx", [["source", "target"], ["a", "b"], [], ["b", "c"]])
    assert read_graph(book, nodes=b"id,age\na,1\n,\nb,2\nc,3\n").graph.names == ["a", "b", "c"]
    points = texts_from(read_table(b"x,label\n1,a\n,\n3,b\n"), numeric_columns=["x"])
    assert points.numbers.tolist() == [[1], [3]] and "1 blank row" in " ".join(points.notes)
    whole = texts_from(read_table(b"text,label\ncats purr,cat\n,\ndogs bark,dog\n"))
    assert table_project(LabellingJob(whole, 1, "tfidf"), "").truth == {"1": "cat", "3": "dog"}


@pytest.mark.parametrize(
    "lines",
    [
        "ข้อความ,กลุ่ม อาหารร้านนี้อร่อยมาก,อาหาร อาหารอร่อยราคาถูก, รถไฟมาสายอีกแล้ว,รถ วันนี้รถไฟมาสาย,",
        "客户意见,部门 这家餐厅的菜很好吃,餐饮 餐厅服务好菜也好吃, 火车晚点了两个小时,交通 今天火车又晚点,",
        "メッセージ,担当 この寿司は本当に美味しい,食事 寿司が美味しかった, 電車が遅れています,交通 今朝も電車が遅れた,",
    ],
)
def test_a_header_is_found_in_a_script_without_spaces(lines):
    header, *rows = lines.split()
    table = read_table("\n".join([header, *rows]).encode())
    assert (table.header, len(table)) == (header.split(","), 4)
    assert len(read_table("\n".join(rows).encode())) == 4


def test_an_edge_lists_header_may_name_what_the_ends_are():
    assert read_graph(b"person,friend\na,b\nb,c\n").graph.names == ["a", "b", "c"]
    assert read_graph(b"person,friend\nfriend,enemy\n").graph.names == ["person", "friend", "enemy"]


@pytest.mark.parametrize(
    "words",
    [
        "book.xlsx -o book.xlsx",
        "edges.csv --seeds seeds.csv -o edges.csv",
        "edges.csv --seeds seeds.csv -o ./seeds.csv",
        "texts.csv --new book.xlsx --new-output texts.csv",
        "texts.csv --report texts.csv",
        "titled.csv -o titled.csv",
        "totals.csv -o link.csv",
        "texts.csv --new titled.csv --new-output titled.csv",
        "texts.csv --audit audit.csv --sample 2 --sample-output audit.csv",
        "folder -o folder/cat/1.txt",
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="only an administrator can make a link")
def test_an_input_that_the_output_would_not_hold_is_not_overwritten(words, capsys):
    workbook("book.xlsx", [line.split(",") for line in TEXTS.splitlines()])
    Path("titled.csv").write_text("Our survey\n\n" + TEXTS.replace(",", ";"))
    Path("totals.csv").write_text("text,label,n\ncats purr,cat,1\ndogs bark,dog,2\ncats nap,,3\nTotal,,6\n")
    Path("link.csv").symlink_to("totals.csv")
    Path("audit.csv").write_text("row,text,label,remark\n2,cats purr loudly,cat,not sure\n")
    for name in ("cat", "dog"):
        Path("folder", name).mkdir(parents=True)
        Path("folder", name, "1.txt").write_text(f"a {name} naps")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    assert main(["label", *words.split()]) == 2
    assert "is an input" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_a_sample_to_fill_in_is_written_for_excel():
    Path("texts.csv").write_text(TEXTS.replace("cats purr loudly", "@anna cats purr"))
    assert main(["label", "texts.csv", "--sample", "2", "--sample-output", "audit.csv"]) == 0
    written = Path("audit.csv").read_text(encoding="utf-8")
    assert written.startswith("\ufeffrow,") and ",'@anna" in written


@pytest.mark.parametrize("words", ["-o out.csv", "--report out.html", "--sample 1 --sample-output out.csv"])
def test_a_folder_that_cannot_be_written_is_refused_before_the_file_is_read(words, monkeypatch, capsys):
    monkeypatch.setattr("taco_lib.files.tables.writing.TemporaryFile", Mock(side_effect=OSError(EACCES, "Denied")))
    assert main(["label", "absent.csv", *words.split()]) == 2
    assert "Cannot write out." in capsys.readouterr().err


@pytest.mark.parametrize("words", ["-o a.csv", "--report a.html", "-o a.xlsx"])
def test_a_write_that_fails_half_way_gives_one_message(words):
    resource = pytest.importorskip("resource")
    Path("texts.csv").write_text(TEXTS + "cats purr and dogs bark,\n" * 60)
    done = subprocess.run(
        [sys.executable, "-m", "taco_lib", "label", "texts.csv", *words.split()],
        env=os.environ | {"PYTHONPATH": str(Path(tl.__file__).parents[1])},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
        check=False,
    )
    (message,) = done.stderr.splitlines()
    assert done.returncode == 2 and "Cannot write a." in message and not list(Path().glob("a.*"))


def test_a_csv_of_texts_may_be_its_own_output():
    assert main(["label", "texts.csv", "-o", "texts.csv"]) == 0
    assert read_table("texts.csv").column("predicted_label") == ["cat", "cat", "dog", "dog"]


@pytest.mark.parametrize("twin", ["ANNA", "anna.", "ａｎｎａ"])
def test_ids_that_look_alike_are_pointed_out(twin):
    assert "look alike" in " ".join(read_graph(f"source,target\nanna,ben\n{twin},cleo\n".encode()).notes)


def test_one_class_gets_a_warning(capsys):
    Path("one.csv").write_text(TEXTS.replace(",dog", ","))
    labelled("one.csv")
    assert "The only class is 'cat'" in capsys.readouterr().err


def test_a_warning_calls_a_vertex_by_its_name(capsys):
    graph = nx.Graph([("a", "b")])
    graph.add_node("c")
    nx.write_gml(graph, "graph.gml")
    assert labelled("graph.gml", "--seeds", "seeds.csv").column("predicted_label") == ["x", "x", "y"]
    assert "See 'c' (id '2')" in capsys.readouterr().err


def test_ones_own_adjacency_matrix_runs_in_the_library_and_the_shell():
    matrix = [[0, 9, 0, 0], [9, 0, 1, 0], [0, 1, 0, 9], [0, 0, 9, 0]]
    assert tl.propagate(tl.Graph.from_adjacency(matrix), {0: "x", 3: "y"}, tl.Taco()).labels() == list("xxyy")
    Path("matrix.csv").write_text("\n".join(",".join(map(str, row)) for row in matrix))
    Path("seeds.csv").write_text("id,label\n0,x\n3,y\n")
    assert labelled("matrix.csv", "--seeds", "seeds.csv").column("predicted_label") == list("xxyy")
