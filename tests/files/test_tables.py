"""Tables as people save them."""

import bz2
import codecs
import csv
import datetime
import gzip
import io
import json
import lzma
import pickle
import subprocess
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from taco_lib.core.errors import InputError
from taco_lib.files import File, Question, read_table, texts_from

ROWS = [
    ["The café was warm, and the crème brûlée superb", "food"],
    ['Our train left late; the guard said "sorry"', "travel"],
    ["A second line\nfollows the first one here", ""],
    ["Bread needs time more than it needs skill", "food"],
    ["We flew home on the very last plane", ""],
]


def saved(rows=(["text", "label"], *ROWS), **dialect):
    stream = io.StringIO(newline="")
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def as_parquet(columns):
    stream = io.BytesIO()
    parquet.write_table(pa.table(columns), stream)
    return stream.getvalue()


def rows_of(data, **options):
    return [list(row) for row in read_table(data.encode() if isinstance(data, str) else data, **options).rows()]


RECORDS = [{"text": text, "label": label or None} for text, label in ROWS]
FORMS = {
    "plain": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "bars": saved(delimiter="|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "old Mac": saved(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "sep line": "sep=;\r\n" + saved(delimiter=";"),
    "title": "Survey of guests,\r\n,\r\n" + saved(),
    "title with commas": "Reviews, second round\r\n\r\n" + saved(delimiter=";"),
    "comments": "# Exported: 2020-01-17\n# Source: the desk\n" + saved(),
    "groups above": "Details,Values\n" + saved(),
    "empty lines and padding": saved([["text", "label"], ROWS[0], [], *ROWS[1:], *[["", ""]] * 30]),
    "last separator": saved([["text", "label", ""], *([*row, ""] for row in ROWS)]),
    "no last separator": saved([["text", "label"], *([cell for cell in row if cell] for row in ROWS)]),
    "fence": f"```csv\n{saved()}```\n",
    "no header": saved(ROWS),
    "no header, comments": "# Exported: 2020-01-17\n" + saved(ROWS),
    "no header, many comments": "# Exported today\n" * 25 + saved(ROWS),
    "marked UTF-8": saved().encode("utf-8-sig"),
    "Excel's Unicode text": saved(delimiter="\t").encode("utf-16"),
    "unmarked UTF-16": saved().encode("utf-16-be"),
    "UTF-32": codecs.BOM_UTF32_LE + saved().encode("utf-32-le"),
    "cp1252": saved().encode("cp1252"),
    "gzip": gzip.compress(saved().encode()),
    "bzip2": bz2.compress(saved().encode()),
    "xz": lzma.compress(saved().encode()),
    "zip": zipped(a=saved()),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)),
    "JSON array": json.dumps(RECORDS, indent=2),
    "JSON under a key": json.dumps({"version": 1, "data": RECORDS}),
    "JSON columns": json.dumps({"text": [row[0] for row in ROWS], "label": [row[1] for row in ROWS]}),
    "Parquet": as_parquet({name: [record[name] for record in RECORDS] for name in ("text", "label")}),
    "XLSX": workbook(Data=[["text", "label"], *ROWS]),
    "XLSX after notes": workbook(Notes=[["Exported today"]], Data=[["Survey"], [], ["text", "label"], *ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(form):
    assert rows_of(FORMS[form]) == ROWS


def test_excels_csv_is_read_and_the_guess_is_shown():
    table = read_table(saved(delimiter=";").encode("cp1252"))
    assert [list(row) for row in table.rows()] == ROWS
    assert "cp1252" in table.notes[0]
    assert "semicolons" in table.notes[1]


@pytest.mark.parametrize("bad", ["Well, it was fine,food", "Well, it was fine,"])
@pytest.mark.parametrize("line", [2, 4])
def test_a_stray_comma_shifts_nothing_and_its_line_is_named(bad, line):
    lines = ["text,label", "The soup was cold,food", "The bus was late,", "The pie was hot,food"]
    lines.insert(line - 1, bad)
    with pytest.raises(InputError, match=f"Line {line} has 3 cells where the other rows have 2"):
        rows_of("\n".join(lines))


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("cp1252", "It’s “fine” – and costs €5"),
        ("cp1252", "Größe und Qualität überzeugen"),
        ("cp1252", "¿Dónde está mi pedido, señor?"),
        ("cp1252", "Très déçu, où est ma commande à la crème"),
        ("cp1252", "Søren og José spiste crème på café"),
        ("cp1250", "Zażółć gęślą jaźń, proszę pana"),
        ("cp1250", "Příliš žluťoučký kůň úpěl ďábelské ódy"),
        ("cp1254", "Pijamalı hasta yağız şoföre çabucak güvendi"),
        ("cp1251", "Доставка была очень быстрой, и товар мне понравился"),
        ("cp1253", "Η παράδοση ήταν πολύ γρήγορη και το προϊόν είναι καλό"),
        ("cp1255", "המשלוח היה מהיר מאוד והמוצר הגיע במצב טוב"),
        ("cp1256", "كان التوصيل سريعا جدا والمنتج في حالة جيدة"),
        ("cp874", "การจัดส่งรวดเร็วมากและสินค้าอยู่ในสภาพดี"),
        ("cp932", "配送がとても早くて、商品の状態も良かったです。"),
        ("gb18030", "这个商品的质量很好，我们都非常喜欢，发货也很快。"),
        ("cp950", "這個商品的品質很好，我們都非常喜歡，出貨也很快。"),
        ("cp949", "배송이 아주 빠르고 상품 상태도 좋았습니다 감사합니다"),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 20_000])
def test_code_pages_are_told_apart_however_late_they_show(page, text, plain_rows):
    data = "text;label\n" + "some plain words;b\n" * plain_rows + f"{text};a\nplain words;b\n"
    assert rows_of(data.encode(page))[-2] == [text, "a"]


def test_a_wrong_guess_is_named_and_the_encoding_mends_it():
    data = "text\nGröße und Qualität überzeugen für Jürgen\n".encode("mac-roman")
    assert "which is a guess" in read_table(data).notes[0]
    assert rows_of(data, encoding="mac-roman") == [["Größe und Qualität überzeugen für Jürgen"]]


def test_a_stray_byte_in_utf8_is_reported_and_can_be_found():
    data = "text\nnaïve café déjà\n".encode() + b"it\x92s\n"
    assert "which is a guess" in read_table(data).notes[0]
    with pytest.raises(Question, match="Line 3 cannot be read as 'utf-8'"):
        read_table(data, encoding="utf-8")


def test_one_control_character_does_not_change_the_encoding():
    assert rows_of("id,label\n" + "anna,red\n" * 50 + "Médici\0,blue\n")[-1] == ["Médici\0", "blue"]


@pytest.mark.parametrize("name", ["BMI", "MZ", "größe", "a +AGE-b", "~{<:Ky~}"])
def test_utf8_is_read_without_a_note_whatever_it_looks_like(name):
    table = read_table(f"{name},label\n21.5,a\n30,b\n".encode())
    assert (table.header, table.notes) == ([name, "label"], ())


@pytest.mark.parametrize(
    ("separator", "texts", "choices"),
    [
        ("\t", ['"Great film and so on', "A dull one it was"], None),
        ("\t", ['"Great" she said twice', 'A "dull" one it was'], None),
        ("\t", ['"Great film and so on', 'The screen is 15"'], ("double", "none")),
        (",", ['"Great film and so on', "A dull one it was"], ("none",)),
        (",", ['"Great" she said twice', 'A "dull" one it was'], ("none",)),
    ],
)
def test_stray_quotation_marks_are_text_or_a_question(separator, texts, choices):
    rows = [[text, label] for text, label in zip(texts, "ab", strict=True)]
    data = "\n".join(separator.join(row) for row in [["text", "label"], *rows])
    if choices:
        with pytest.raises(Question) as raised:
            rows_of(data)
        assert (raised.value.option, raised.value.choices) == ("quote", choices)
    assert rows_of(data, quote="none" if choices else None) == rows


def test_a_file_that_is_cut_off_within_quotes_names_the_line():
    with pytest.raises(Question, match="row on line 3, a quotation mark opens"):
        rows_of('"text"\t"label"\n"One text"\t"a"\n"Another"\t"b')


def test_tabs_and_line_breaks_within_properly_quoted_cells():
    rows = [["a", "One\nand two"], ["b", "Three\n\nand four"], ["a", "Five\nsix\tseven\neight\tnine"]]
    assert rows_of(saved([["label", "text"], *rows], delimiter="\t")) == rows


def test_quotes_escaped_with_backslashes():
    data = 'text,label\n"He said \\"no, thanks\\" twice",a\n'
    with pytest.raises(Question, match="'backslash' or 'none'"):
        rows_of(data)
    assert rows_of(data, quote="backslash") == [['He said "no, thanks" twice', "a"]]


@pytest.mark.parametrize(
    "header", [["Beschreibung", "Art"], ["What went wrong?", "Code"], ["customer_message", "team"], ["v2", "v1"]]
)
@pytest.mark.parametrize("title", ["", "# note\n", "Report\n", "My export\n\n"])
def test_a_header_of_unknown_names(header, title):
    assert rows_of(title + saved([header, *ROWS], delimiter=";")) == ROWS


@pytest.mark.parametrize(
    "lines",
    [
        ["Well, that was good", "No, it was not at all", "Yes, I think so too"],
        ["It cost 1,000 dollars", "We sold 2,500 of them", "Nothing more to say"],
        ["# a hashtag first", "one thing; then another", "[1] a footnote", '"Quoted whole"', "{braces} too"],
        ["good", "bad", "so so"],
        ["今日は天気がいい", "明日は雨が降る"],
    ],
)
def test_one_text_a_line(lines):
    assert read_table(File("\n".join(lines).encode(), "notes.txt")).columns == [lines]


def test_one_column_with_a_header_keeps_its_commas_and_loses_its_quotes():
    assert rows_of("text\nWell,fine\nNo,not at all\n") == [["Well,fine"], ["No,not at all"]]
    assert rows_of('text\r"One, two"\r"Three\nfour"\r') == [["One, two"], ["Three\nfour"]]


def test_unnamed_and_repeated_columns_keep_their_header():
    table = read_table(b",text,text,label\n0,a b c,d e f,x\n1,g h i,j k l,\n")
    assert table.header == ["", "text", "text", "label"]
    assert table.column("text (2)") == table.column("3") == ["d e f", "j k l"]


def test_row_numbers_without_a_name_as_r_writes_them():
    table = read_table(b'"text"\t"label"\n"1"\t"The soup was cold"\t"food"\n"2"\t"The bus was late"\t""\n')
    assert table.column("label") == ["food", ""]


def test_a_short_header_above_row_numbers_is_rs_unless_it_names_them():
    rows = "\n1,The soup was cold,food\n2,The bus was late,travel\n"
    assert read_table(f"text,label{rows}".encode()).header == ["", "text", "label"]
    with pytest.raises(InputError, match="Line 2 has 3 cells"):
        rows_of(f"id,text{rows}")


def test_whatever_is_left_out_is_reported():
    table = read_table(b"Guests\n\ntext,stars\nGood food,5\n\nBad food,1\nSo so\nTotal,6\n", separator=",")
    assert all(word in " ".join(table.notes) for word in ("'Guests'", "1 short row"))
    table = read_table(b"text,stars\nGood food,5\nBad food,1\nTotal,6\n")
    assert (len(table), table.notes) == (2, ("Left out the row of totals on line 4.",))
    assert len(read_table(b"text,stars\nGood food,5\nBad food,1\nTotal,1\n")) == 3


def test_a_label_that_is_also_a_usual_column_name_makes_no_header():
    rows = [["The first of several texts", ""], ["The second of several texts", "topic"], ["The third of them", "b"]]
    assert rows_of(saved(rows)) == rows


def test_a_surveys_questions_are_its_header():
    rows = [["Timestamp", "What did you think of the course?"], *(["2020-01-02", row[0]] for row in ROWS)]
    assert texts_from(read_table(saved(rows).encode())).text_columns == ("What did you think of the course?",)


@pytest.mark.parametrize(
    ("data", "option", "choices", "answer", "rows"),
    [
        (b"apple,red\npear,green\n", "header", ("yes", "no"), False, [["apple", "red"], ["pear", "green"]]),
        (b"1,2;3\n4,5;6\n", "separator", ("semicolon", "comma"), "semicolon", [["1,2", "3"], ["4,5", "6"]]),
        (workbook(A=[["text"], ["a"]], B=[["text"], ["b"]]), "sheet", ("A", "B"), "b", [["b"]]),
    ],
    ids=["header", "separator", "sheet"],
)
def test_a_true_ambiguity_is_a_question(data, option, choices, answer, rows):
    with pytest.raises(Question, match=f"Set {option} to") as raised:
        read_table(data)
    assert (raised.value.option, raised.value.choices) == (option, choices)
    assert rows_of(data, **{option: answer}) == rows


def test_a_question_can_cross_to_another_process():
    asked = Question("Which sheet?", "sheet", iter("AB"))
    copy = pickle.loads(pickle.dumps(asked))
    assert (type(copy), str(copy)) == (Question, str(asked))
    assert (copy.prompt, copy.option, copy.choices) == ("Which sheet?", "sheet", ("A", "B"))


def test_skip_rows_overrides_the_guess():
    assert rows_of('"Our" survey\n' + saved(), skip_rows=1) == ROWS
    assert rows_of("x,y\nfoo,bar\n1,2\n", skip_rows=1, header=True) == [["1", "2"]]


def test_a_workbooks_cells_are_what_a_person_sees():
    book = openpyxl.Workbook()
    book.active.append(["text", "label"])
    for value in (1, 1.0, 0.5, "01", 7, True, datetime.datetime(2020, 1, 2)):
        book.active.append(["some words", value])
    book.active["B6"].number_format = "000"
    book.save(stream := io.BytesIO())
    assert read_table(stream.getvalue()).column("label") == ["1", "1", "0.5", "01", "007", "TRUE", "2020-01-02"]


def test_typed_values_become_text():
    data = as_parquet({"n": [1.0, None, float("nan")], "tags": [["a", "b"], [], None]})
    assert read_table(data).columns == [["1", "", ""], ["a|b", "", ""]]
    assert rows_of('{"a": 1}\n{"b": "\\ud83d"}') == [["1", ""], ["", "?"]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\n \n,,\n", "no rows"),
        (b"text,label\n", "no rows below"),
        (b"\xd0\xcf\x11\xe0rest", "old Excel"),
        (bytes(range(256)) * 9, "binary"),
        (b"<!DOCTYPE html><html>", "web page"),
        (gzip.compress(b"text\n" * 99)[:-9], "gzip"),
        (FORMS["XLSX"][:500], "XLSX"),
        (FORMS["Parquet"][:200], "Parquet"),
        (zipped(a="1", b="2"), "archive of 'a' and 'b'"),
        (b'{"text": "a"}\n{"text": }\n', "Line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(data, message):
    with pytest.raises(InputError, match=message):
        read_table(data)


def test_paths(tmp_path):
    (tmp_path / "A.CSV").write_bytes(saved().encode())
    assert len(read_table(tmp_path / "A.CSV")) == len(read_table(str(tmp_path / "A.CSV"))) == len(ROWS)
    for path in (tmp_path, tmp_path / "missing.csv"):
        with pytest.raises(InputError, match="Cannot read"):
            read_table(path)


def test_csv_needs_no_heavy_import():
    heavy = {"pandas", "pyarrow", "openpyxl", "networkx", "sklearn", "streamlit"}
    code = (
        "import sys; from taco_lib.files import *; texts_from(read_table(b'text,label\\na b c,x'));"
        f"print({heavy} & sys.modules.keys())"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


CELLS = st.text(st.sampled_from('ab é語,;|"\n#='), max_size=12)


@settings(max_examples=200)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_wrote_comes_back(cells, separator):
    rows = [[str(number), *pair] for number, pair in enumerate(cells)]
    assert rows_of(saved([["id", "text", "label"], *rows], delimiter=separator)) == rows


def test_one_usual_name_shows_the_separator_where_few_rows_have_it():
    table = read_table(b"Review|Liked\nThe soup was cold\nThe bus was late\nThe pie was hot\n")
    assert table.header == ["Review", "Liked"]


def test_a_point_is_not_in_doubt_among_a_workbooks_numbers():
    table = read_table(workbook(A=[["price", "label"], [1.125, "a"], [750, "b"]]))
    assert texts_from(table, numeric_columns=["price"]).numbers.ravel().tolist() == [1.125, 750]
