"""Tables as survey and labelling tools export them, folders of texts, and labels in other styles."""

import json

import pytest

from taco_lib.core.errors import InputError
from taco_lib.files import File, Question, Table, read_table, texts_from
from taco_lib.session.uploads import Upload
from tests.files.test_cases import CASES, THREE
from tests.files.test_tables import saved, workbook, zipped

TEXTS = [f"The {thing} was {state} again today" for thing in ("soup", "train", "bread") for state in ("cold", "late")]
LABELS = ["food", "food", "travel", "travel", None, None]
PAIRS = list(zip(TEXTS, LABELS, strict=True))


def lines(records):
    return "\n".join(map(json.dumps, records))


def task(text, *choices, **more):
    def annotation(choice):
        result = {"from_name": "what", "to_name": "text", "type": "choices", "value": {"choices": [choice]}}
        return {"id": 1, "completed_by": 1, "result": [result], "was_cancelled": choice == "skipped"}

    guess = [{"result": annotation("guessed")["result"]}]
    about = {"id": 5, "inner_id": 1, "project": 3, "total_annotations": len(choices), "predictions": guess}
    return {"annotations": list(map(annotation, choices)), "data": {"review": text, "category": "shop"}} | about | more


QUALTRICS = [
    [
        "StartDate",
        "Status",
        "Progress",
        "Finished",
        "ResponseId",
        "DistributionChannel",
        "UserLanguage",
        "Q2",
        "Q2 - Topics",
    ],
    [
        "Start Date",
        "Response Type",
        "Progress",
        "Finished",
        "Response ID",
        "Distribution Channel",
        "User Language",
        "Why?\nSay more.",
        "Q2 - Topics",
    ],
    [json.dumps({"ImportId": name, "timeZone": "UTC"}) for name in "abcdefghi"],
    *(
        ["2024-01-02 10:00:00", "IP Address", "100", str(row > 0), f"R_{row}", "email", "EN", *pair]
        for row, pair in enumerate(PAIRS)
    ),
]
SURVEYMONKEY = [
    ["Respondent ID", "Collector ID", "Start Date", "Email Address", "What went wrong?", "Which theme?", ""],
    ["", "", "", "", "Open-Ended Response", "Response", "Other (please specify)"],
    *([str(1000 + row), "77", "01/02/2024 10:00:00 AM", "", *pair, ""] for row, pair in enumerate(PAIRS)),
]
EXPORTS = {
    "Qualtrics": saved(QUALTRICS),
    "Qualtrics, tabs": saved(QUALTRICS, delimiter="\t").encode("utf-16"),
    "Qualtrics, zipped": zipped(**{"Survey.csv": saved(QUALTRICS)}),
    "Qualtrics, workbook": workbook(A=[*QUALTRICS[:2], *QUALTRICS[3:]]),
    "Qualtrics, older": saved(
        [["V1", "Q1", "Q2"], ["ResponseID", "Why?", "Theme"], *([f"R_{i}", *pair] for i, pair in enumerate(PAIRS))]
    ),
    "Qualtrics, below a title": saved([["Our survey"], [], *QUALTRICS]),
    "Qualtrics, cut down": saved([["Q1", "Q2"], ["What went wrong?", "Theme"], *PAIRS]),
    "Qualtrics, with the user's column": saved([["Q1", "label"], ["Why", ""], [QUALTRICS[2][0], ""], *PAIRS]),
    "Qualtrics, JSON": json.dumps(
        {
            "responses": [
                {"responseId": "R", "values": {"Q1": text, "Q2": label and len(label)}, "labels": {"Q2": label}}
                for text, label in PAIRS
            ]
        }
    ),
    "zipped with a README": zipped(**{"a.csv": saved([["text", "label"], *PAIRS]), "README.txt": "a", "LICENSE": "b"}),
    "SurveyMonkey": saved(SURVEYMONKEY),
    "SurveyMonkey, workbook": workbook(A=SURVEYMONKEY),
    "Label Studio": json.dumps([task(text, *filter(None, [label])) for text, label in PAIRS]),
    "Label Studio, several people": json.dumps(
        [task(text, "skipped", "odd", *([label] * 2 if label else ["other"])) for text, label in PAIRS]
    ),
    "Label Studio, JSON-MIN": json.dumps(
        [
            {"text": text, "id": i, "what": label, "annotator": label and 1, "lead_time": 2}
            for i, (text, label) in enumerate(PAIRS)
        ]
    ),
    "Label Studio, CSV": saved(
        [
            ["annotator", "sentiment", "text"],
            *([1, label and json.dumps({"choices": [label]}), text] for text, label in PAIRS),
        ]
    ),
    "doccano": lines({"id": 1, "data": text, "label": [label] * bool(label)} for text, label in PAIRS),
    "doccano, a file a person": zipped(
        **{
            f"{name}.jsonl": lines({"text": text, "label": [label] * bool(label)} for text, label in part)
            for name, part in (("admin", PAIRS[:4]), ("unknown", PAIRS[4:]))
        }
    ),
    "doccano, older": lines(
        {"text": text, "annotations": [{"label": label, "user": 1}] * bool(label)} for text, label in PAIRS
    ),
    "fastText": "\n".join(f"__label__{label} {text}" if label else text for text, label in PAIRS),
    "Prodigy, choices": lines(
        {
            "text": text,
            "_input_hash": 1,
            "options": [{"id": "food"}],
            "_view_id": "choice",
            "accept": [label or "food"],
            "answer": "accept" if label else "ignore",
        }
        for text, label in PAIRS
    ),
    "Prodigy, as CSV": saved(
        [
            ["text", "label", "answer"],
            *([text, label or "food", "accept" if label else "Reject "] for text, label in PAIRS),
        ]
    ),
    "spaCy": lines(
        {"text": text, "cats": {name: float(name == label) for name in ("food", "travel")}} for text, label in PAIRS
    ),
    "lists in a CSV": saved([["text", "labels"], *([text, [label] * bool(label)] for text, label in PAIRS)]),
    "nested": lines({"id": 1, "data": {"text": text, "label": label}} for text, label in PAIRS),
    "rows of cells": json.dumps({"range": "A1:B7", "values": [["text", "label"], *PAIRS]}),
    "Markdown": "| text | label |\n|:--|--:|\n" + "".join(f"| {text} | {label or ''} |\n" for text, label in PAIRS),
}


def load(data, **chosen):
    return texts_from(read_table(data.encode() if isinstance(data, str) else data), **chosen)


@pytest.mark.parametrize("form", EXPORTS)
def test_every_export_gives_the_same_texts_and_labels(form):
    loaded = load(EXPORTS[form])
    assert (loaded.texts, loaded.labels) == (TEXTS, LABELS)


def test_a_surveys_parts_are_named_and_the_user_may_count_its_header():
    data = saved(SURVEYMONKEY).encode()
    assert read_table(data).header[4:] == ["What went wrong?", "Which theme?", "Which theme? - Other (please specify)"]
    assert [len(read_table(data, header_rows=rows)) for rows in (1, 2, 3)] == [7, 6, 5]


def test_a_folder_or_an_archive_of_texts(tmp_path):
    files = {
        "food/a.txt": "Crème brûlée, très bon et pas cher\n".encode("cp1252"),
        "travel/2024/7": b"Late,\nagain",
        "z.txt": b"",
    }
    files |= {".DS_Store": b"\0", "food/menu.pdf": b"%PDF-"}
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    for source in (tmp_path, zipped(**files), zipped(**{f"mine/{name}": data for name, data in files.items()})):
        table = read_table(source)
        assert table.columns == [
            ["food/a.txt", "travel/2024/7", "z.txt"],
            ["Crème brûlée, très bon et pas cher", "Late,\nagain", ""],
            ["food", "travel", ""],
        ]
        assert texts_from(table).seeds == {0: "food", 1: "travel"} and "food/menu.pdf" in table.notes[-1]
    (tmp_path / "travel" / "2024" / "8").write_text("On time")
    assert read_table(tmp_path / "food" / ".." / "travel").column("label") == ["2024"] * 2
    assert read_table(zipped(**{"train/x/1.txt": "a", "test/y/2.txt": "b"})).column("label") == ["y", "x"]


@pytest.mark.parametrize(
    ("header", "chosen"),
    [
        (["Subject", "Description"], 2),
        (["headline", "text"], 2),
        (["review_title", "review_body"], 2),
        (["author", "text"], 1),
    ],
)
def test_a_title_is_used_beside_its_body(header, chosen):
    loaded = texts_from(Table(header, [[text[:14] for text in TEXTS], TEXTS]))
    assert loaded.text_columns == tuple(header[-chosen:])


def test_labels_in_several_columns():
    ticks = Table(["text", "food", "travel"], [TEXTS[:3], ["1", "1", "0"], ["", "x", ""]])
    for chosen in ({"label_column": ["food", "travel"]}, {}):
        assert texts_from(ticks, multilabel=True, **chosen).labels == [("food",), ("food", "travel"), None]
    with pytest.raises(InputError, match=r"Row 2 has the labels 'food' and 'travel'.*multilabel"):
        texts_from(ticks, label_column=["food", "travel"])
    rounds = Table(["text", "first", "second"], [TEXTS[:3], ["a", "", "b"], ["", "b", "B"]])
    assert texts_from(rounds, label_column=["first", "second"]).labels == ["a", "b", "b"]


@pytest.mark.parametrize(
    ("columns", "note"),
    [
        ({"label": [*"aabbb", "unknown"]}, "Took 'unknown' for a class"),
        ({"label": [*"aabb", "", ""], "label_2": ["c", *[""] * 5]}, "labels in 'label_2' as well"),
        ({"title": ["Soup", "Salt", "Train", "Bus", "Bread", "Cake"]}, "To use 'title' as well"),
    ],
)
def test_what_may_have_been_meant_otherwise_gets_a_note(columns, note):
    assert note in " ".join(texts_from(Table(["text", *columns], [TEXTS, *columns.values()])).notes)


@pytest.mark.parametrize(
    ("text", "name"), [("- text: a\n  label: b\n- text: c\n", "YAML"), ("% a\n@relation b\n@data\n", "ARFF")]
)
def test_a_table_that_would_pass_for_one_text_a_line_is_refused(text, name):
    with pytest.raises(InputError, match=name):
        load(text)


def test_a_column_that_someone_has_begun_rivals_one_with_a_telling_name():
    table = Table(
        ["text", "category", "mine"],
        [[f"{text} {i}" for i in "1234" for text in TEXTS], list("pq" * 12), [*"abab", *[""] * 20]],
    )
    with pytest.raises(Question) as raised:
        texts_from(table, text_column="text")
    assert raised.value.choices == ("category", "mine", "none")


@pytest.mark.parametrize(
    ("cells", "chosen", "labels"),
    [
        (["a; b", "a", "c;b"], {"label_separator": "semicolon"}, [("a", "b"), ("a",), ("c", "b")]),
        (["a,b", "a", "b"], {"multilabel": True}, [("a", "b"), ("a",), ("b",)]),
        (["a/b", "a", "b"], {"multilabel": True}, [("a", "b"), ("a",), ("b",)]),
        (["hotel/spa", "hotel", "N/A"], {"multilabel": True, "blank": ()}, [("hotel/spa",), ("hotel",), ("N/A",)]),
        (["C#", "C", "Fish, chips"], {"multilabel": True}, [("C#",), ("C",), ("Fish, chips",)]),
        (["['a' 'b']", '["a"]', "[x]"], {"multilabel": True}, [("a", "b"), ("a",), ("[x]",)]),
        (["A (x, y), B", "B", "C, B"], {"multilabel": True}, [("A (x, y)", "B"), ("B",), ("C", "B")]),
        (["Fees, tax, B", "B", "C, B"], {"multilabel": True}, [("Fees, tax", "B"), ("B",), ("C", "B")]),
        (["Fees, tax", "Fees", "Tax"], {"multilabel": True}, [("Fees", "tax"), ("Fees",), ("tax",)]),
        (["-1.0", "n/a", "1"], {"blank": ["-1", "N/A"]}, [None, None, "1"]),
    ],
)
def test_labels_in_other_styles(cells, chosen, labels):
    assert texts_from(Table(["text", "label"], [TEXTS[:3], cells]), **chosen).labels == labels


@pytest.mark.parametrize(
    ("data", "quote", "texts"),
    [
        ("text,label\n'Well, it\\'s \"fine\"',a\n'So so',b\n", None, ['Well, it\'s "fine"', "So so"]),
        ("text,label\n'Tis fine,a\n'So' so,b\nthe dogs',c\n", None, ["'Tis fine", "'So' so", "the dogs'"]),
        ("text,label\n'Well, fine',a\n  \nSo so,b\n", None, ["Well, fine", "So so"]),
        ("text,label\n~Well, fine~,a\n", "~", ["Well, fine"]),
        ('text\tlabel\n"Quoted"\ta\n', "none", ['"Quoted"']),
    ],
)
def test_quotation_marks(data, quote, texts):
    assert read_table(data.encode(), quote=quote).column("text") == texts


def test_chosen_columns_outlive_a_reading_option_unless_their_names_go():
    upload = Upload().with_file(
        "table", File(saved([["text", "a", "b"], *([text, "x", "y"] for text in TEXTS)]).encode())
    )
    upload.choose("label_column", "b")
    for encoding in ("utf-32", "cp1252"):  # The first cannot be read.
        upload.choose("encoding", encoding)
    assert upload.texts().classes == ["y"]
    upload.choose("header", False)
    assert "label_column" not in upload.choices


def case(name, **chosen):
    return texts_from(read_table(CASES / "tables" / name), **chosen)


def test_the_blanks_of_r_and_the_outliers_of_bertopic():
    assert "NA" not in case("na.csv").classes and None in case("na.csv").labels
    with pytest.raises(Question, match="Does '-1' mean"):
        case("bertopic_info.csv")
    loaded = case("bertopic_info.csv", blank="-1")
    assert (loaded.text_columns, loaded.classes) == (("Document",), ["0", "1", "2"])


@pytest.mark.parametrize(("name", "answer"), [("zotero_included.csv", "included"), ("zotero_unlabelled.csv", "none")])
def test_no_field_of_a_bibliography_passes_for_its_labels(name, answer):
    with pytest.raises(Question) as raised:
        case(name)
    assert raised.value.option == "label_column" and answer in raised.value.choices
    loaded = case(name, label_column=answer)
    assert loaded.text_columns == ("Title", "Abstract Note") and set(loaded.classes) <= {"0", "1"}


def test_an_answer_of_a_form_keeps_its_commas():
    assert case("forms_commas.csv", multilabel=True).classes == ["Delivery", "Login", "Money (fees, refunds)"]


def test_nested_json_is_refused_with_what_to_export():
    with pytest.raises(InputError, match=r"Argilla.*flatten=True"):
        case("argilla_nested.json")
    with pytest.raises(InputError, match=r"'messages' holds nested JSON.*Export a flat table"):
        load(lines({"id": 1, "messages": [{"role": "user", "content": text}]} for text in TEXTS))


def test_argillas_flat_export_gives_the_responses_and_not_the_suggestions():
    rows = zip(TEXTS, [[name] for name in THREE] + [None] * 3, strict=True)
    flat = lines({"text": text, "topic.suggestion": "login", "topic.responses": given} for text, given in rows)
    assert load(flat).labels == [*THREE, None, None, None]


def test_names_in_an_archive_from_finder():
    assert read_table(CASES / "tables" / "finder.zip").column("label") == ["", "Santé", "Économie"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp850", ["Économie", "Größe"]),
        ("cp866", ["Здоровье и спорт", "Экономика"]),
        ("cp932", ["スポーツの記事", "経済ニュース"]),
        ("utf-8", ["経済", "Спорт"]),
    ],
)
def test_names_in_an_archive_that_does_not_state_their_encoding(encoding, names):
    stand_ins = {letter * len(name.encode(encoding)): name for letter, name in zip("QZ", names, strict=True)}
    data = zipped(**{f"{stand_in}/1.txt": "a text" for stand_in in stand_ins})
    for stand_in, name in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    assert read_table(data).column("label") == sorted(names)
