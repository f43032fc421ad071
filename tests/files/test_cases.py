"""The files in `cases/` give their right results, in the command and in the app."""

import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from taco_lib.cli import main
from taco_lib.files import File, read_table
from taco_lib.session.uploads import Upload
from tests.files.test_graphs import edges_of

CASES = Path(__file__).parent / "cases"
THREE = ["billing", "delivery", "login"]
BOTH = {"multilabel": True, "label_column": ["Code 1", "Code 2"]}

# The file, what the user chooses, the rows, the given labels, their classes, and words of a note.
TABLES = [
    ("survey.csv", {}, 60, 9, THREE, "header has 3 rows"),
    ("title_body.csv", {}, 60, 9, THREE, "'title' and 'body'"),
    ("two_label_columns.csv", {}, 60, 9, THREE, "column 'reason'"),
    ("code_columns.csv", BOTH, 60, 9, [*THREE, "polite", "urgent"], ""),
    ("label_studio.json", {}, 60, 9, THREE, "Label Studio"),
    ("rejected.jsonl", {}, 60, 6, THREE, "18 rows whose answer is 'reject'"),
    ("label_lists.jsonl", {}, 60, 9, ["billing", "billing|login", "delivery", "login"], "set --multilabel"),
    ("hash_labels.csv", {"multilabel": True}, 60, 9, THREE, "--label-separator"),
    ("hash_labels.csv", {"label_separator": "#"}, 60, 9, THREE, ""),
    ("minus_one.csv", {"blank": ["-1"]}, 60, 9, ["0", "1", "2"], ""),
    ("signed_letter.csv", {}, 4, 2, ["cards", "post"], "1 row with line breaks"),
    ("r_table.txt", {}, 60, 9, THREE, "one name short"),
    ("single_quotes.csv", {}, 60, 9, THREE, "quotation mark"),
    ("corrected.csv", {}, 60, 18, ["billing", "delivery", "fraud", "login"], "Took 9 labels of yours"),
    ("formula_uncached.xlsx", {}, 4, 2, ["money", "pets"], "no stored value for 5 formulas"),
    ("list_rowgroups.parquet", {"multilabel": True}, 6, 4, ["a", "b", "c"], ""),
    ("pandas_split.json", {}, 4, 2, ["a", "b"], ""),
]
CHAIN = {("1", "2"): 1, ("2", "3"): 1}
# The file, its seeds, the vertices, the edges, and the seeds by display name.
GRAPHS = [
    ("nx_numbers.gml", "nx_numbers_seeds.csv", 4, CHAIN | {("3", "4"): 1}, {"1": "left", "4": "right"}),
    ("gephi.json", None, 3, {("Ann", "Ben"): 5, ("Ben", "Cy"): 1}, {"Ann": "red", "Cy": "blue"}),
    ("gephi_spaces.gml", None, 3, {("Arya Stark", "Jon Snow"): 1, ("Arya Stark", "Bran"): 1}, {}),
    ("cytoscape_selected.cyjs", None, 6, {(f"g{i}", f"g{i + 1}"): 1 for i in range(5)}, {}),
    ("cytoscape_flat.json", None, 2, {("a", "b"): 1}, {}),
    ("cytoscape.sif", None, 5, dict.fromkeys(map(tuple, ["AB", "BC", "CD", "AD", "AE"]), 1), {}),
    ("nx.adjlist", None, 7, dict.fromkeys(map(tuple, ["01", "02", "13", "14", "25", "26"]), 1), {}),
    ("dense.mtx", None, 3, {("1", "2"): 1, ("2", "3"): 2}, {}),
    ("isolated.mtx", None, 4, CHAIN, {}),
    (
        "net.net",
        "part.clu",
        4,
        dict.fromkeys(map(tuple, ["ab", "bc", "cd"]), 1),
        dict(zip("abcd", "1122", strict=True)),
    ),
    ("pajek_time.net", None, 4, {("a", "b"): 1}, {}),
    ("padded_quotes.csv", None, 6, dict.fromkeys(map(tuple, ["ab", "bc", "xy", "yz"]), 1), {}),
]


def uploaded(choices=(), **files):
    upload = Upload()
    for role, path in files.items():
        upload = upload.with_file(role, File(path.read_bytes(), path.name))
    for option, value in dict(choices).items():
        upload.choose(option, value)
    return upload


def flags(choices):
    for option, value in choices.items():
        for each in value if isinstance(value, list) else [value]:
            yield "--" + option.replace("_", "-") + ("" if each is True else f"={each}")


@pytest.mark.parametrize(
    ("name", "choices", "rows", "given", "classes", "note"), TABLES, ids=[case[0] for case in TABLES]
)
def test_a_table(name, choices, rows, given, classes, note, tmp_path, capsys):
    path = CASES / "tables" / name
    loaded = uploaded(choices, table=path).texts()
    assert (len(loaded.table), len(loaded.seeds), loaded.classes) == (rows, given, classes)
    assert main(["label", str(path), "-o", str(tmp_path / "out.csv"), *flags(choices)]) == 0
    assert note in capsys.readouterr().err
    written = read_table(tmp_path / "out.csv")
    own = len(written.header) - len(written.results)
    assert written.columns[:own] == loaded.table.columns[:own] and own < len(written.header)
    assert [row for row, source in enumerate(written.column("source")) if source == "given"] == list(loaded.seeds)
    if classes == THREE and not loaded.multilabel:
        assert written.column("predicted_label") == THREE * 20


@pytest.mark.parametrize(("name", "seeds", "size", "edges", "labels"), GRAPHS, ids=[case[0] for case in GRAPHS])
def test_a_graph(name, seeds, size, edges, labels, capsys):
    files = {role: CASES / "graphs" / file for role, file in {"source": name, "seeds": seeds}.items() if file}
    loaded = uploaded(**files).graph()
    assert (len(loaded.graph), edges_of(loaded)) == (size, edges)
    assert {name: label for name, label in zip(loaded.display_names, loaded.labels, strict=True) if label} == labels
    assert main(["label", str(files.pop("source")), "--next=1", *flags(files)]) == 0
    assert capsys.readouterr().err.startswith("\n".join(loaded.notes))


def test_positions_are_kept_and_colours_are_values():
    assert uploaded(source=CASES / "graphs" / "cytoscape_selected.cyjs").graph().positions[2].tolist() == [20, 4]
    table = uploaded(source=CASES / "graphs" / "pajek_time.net").graph().table
    assert (table.header[-2:], table.column("ic")) == (["ic", "bc"], ["Red", "Red", "Blue", "Blue"])


def test_names_with_spaces_in_a_spaced_list_are_refused(capsys):
    path = CASES / "graphs" / "nx_spaces.edgelist"
    assert main(["label", str(path), "--next=1"]) == 2
    for message in (capsys.readouterr().err, str(uploaded(source=path).graph())):
        assert "Line 1 is ambiguous" in message and "names hold spaces" in message


def test_a_workbook_has_the_whole_texts_and_the_formulas(tmp_path):
    def sheet(name):
        assert main(["label", str(CASES / "tables" / name), "-o", str(tmp_path / "out.xlsx")]) == 0
        return openpyxl.load_workbook(tmp_path / "out.xlsx").active

    assert sheet("long_crlf.csv")["A2"].value == "line of text\r\n" * 2300
    text, _, formula, *_ = sheet("formula_uncached.xlsx")[3]
    assert [(cell.value, cell.data_type) for cell in (text, formula)] == [
        ("=) loved the cat today", "s"),
        ("=1+1", "f"),
    ]


@pytest.mark.parametrize(
    ("words", "shown"), [(["--next", "2"], b"\\u043a\\u043e\\u0442"), (["--help"], b"--label-column")]
)
def test_a_terminal_that_lacks_some_letters_gets_their_codes(words, shown):
    command = [sys.executable, "-m", "taco_lib", "label", CASES / "tables" / "cyrillic.csv", *words]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert shown in done.stdout
