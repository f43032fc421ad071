"""`taco-lab label`."""

import io
from pathlib import Path

import pytest

import taco_lib as tl
from taco_lib.cli import main
from taco_lib.cli.terminal import progress_line
from taco_lib.files import read_table
from taco_lib.labelling import label

PETS = [
    ("text", "label"),
    ("the cat purrs on the sofa", "cats"),
    ("a cat purrs and naps", ""),
    ("my cat naps on a sofa", ""),
    ("dogs bark at postmen", "dogs"),
    ("dogs fetch sticks, then bark", ""),
    ("young dogs fetch balls", ""),
]


def column(written, name="predicted_label"):
    return [row[name] for row in written]


def test_six_rows(command):
    written, said = command(PETS)
    assert column(written) == ["cats"] * 3 + ["dogs"] * 3
    assert list(written[0]) == [
        "text",
        "label",
        "predicted_label",
        "source",
        "margin",
        "sigma",
        "review",
        "label_as_written",
    ]
    assert "argmax, because balance needs many blank rows" in said and "2 given, 4 inferred" in said


def test_the_command_gives_the_librarys_answer(command, rows, sample, seeds):
    written, _ = command(
        rows, "--method", "mad", "--mu2", "1", "--no-cpn", "--k", "10", "--steps", "4", "--features", "paper"
    )
    answers = label(tl.text_graph(sample.texts, 10, features="paper"), seeds, tl.Mad(mu2=1, cpn=False), 4).answers
    assert column(written) == answers.labels and "sigma" not in written[0]
    assert list(map(float, column(written, "margin"))) == pytest.approx(answers.margins, rel=1e-5)


@pytest.mark.parametrize("size", [2, 7])
def test_a_file_with_no_blank_label_is_written_out_whole(command, size):
    table = [PETS[0], *((text, given or "other") for text, given in PETS[1:size])]
    written, _ = command(table)
    assert column(written) == [given for _, given in table[1:]] and set(column(written, "source")) == {"given"}


def test_a_graph_and_its_seeds(command):
    Path("seeds.csv").write_text("id,label\na,01\nd,NA\n")
    written, said = command([("source", "target"), "ab", "bc", "cd", "xy"], "--seeds", "seeds.csv", "--blank=empty")
    assert dict(zip(column(written, "id"), column(written), strict=True)) == {
        **{"a": "01", "b": "01", "c": "NA", "d": "NA"},
        **{"x": "", "y": ""},
    }
    assert "argmax, the default for a graph" in said


def test_numeric_columns(command):
    points = [(x + step / 10, x - step / 10, "" if step else f"near {x}") for x in (0, 9) for step in range(6)]
    written, _ = command([("x", "y", "label"), *points], "--numeric-column", "x", "--numeric-column", "y", "--k", "3")
    assert column(written) == ["near 0"] * 6 + ["near 9"] * 6


def test_two_text_columns_are_two_views(command, rows):
    halves = [("start", "end", "label"), *((text[:40], text[40:], given) for text, given in rows[1:])]
    written, _ = command(
        halves, "--text-column", "start", "--text-column", "end", "--method", "cotrain", "--rounds", "2"
    )
    assert column(written, "source").count("inferred") > 250


def test_several_labels_are_read_only_when_asked_for(command):
    table = [PETS[0], (PETS[1][0], "pets|cats"), *PETS[2:]]
    assert column(command(table)[0])[:3] == ["pets|cats"] * 3
    assert column(command(table, "--multilabel")[0]) == ["cats|pets"] * 3 + ["dogs"] * 3


def test_new_texts_and_a_workbook(command):
    Path("new.csv").write_text("note,text\n=1+1,those dogs bark\nb,one cat naps\nc,xylophone\n")
    _, said = command(PETS, "--new", "new.csv", "--new-output", "new.xlsx")
    new = read_table("new.xlsx")
    assert new.column("predicted_label") == ["dogs", "cats", ""] and new.column("note")[0] == "=1+1"
    assert "1 row has no label (no usable words)" in said


def test_next_needs_no_labels(command, capsys, rows):
    _, said = command([("text",), *((text,) for text, _ in rows[1:])], code=2)
    assert "no labels to spread" in said and "--next" in said
    assert main(["label", "in.csv", "--next", "3"]) == 0
    lines = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert len(lines) == 3 and all(rows[int(number)][0] == text for number, text in lines)


def test_conflicting_duplicates_are_reported(command):
    assert (
        "conflicting labels. Give all copies the same label, or leave them blank. See row 1, row 7."
        in command([*PETS, (PETS[1][0], "dogs")])[1]
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--mu2 1", "TACO has no parameter 'mu2'"),
        ("--alpha much", "alpha must be a number"),
        ("--method walk --length 2.5", "length must be a whole number"),
        ("--method best", "invalid choice"),
        ("--method cotrain", "needs two views"),
        ("--steps -1", "--steps must be 0 or more"),
        ("--k 0", "--k must be 1 or more"),
        ("--model here", "--features embeddings"),
        ("--new in.csv", "go together"),
        ("--new absent.csv --new-output new.csv", "absent.csv"),
        ("--new in.csv --new-output out.csv", "the same file"),
        ("-o absent/out.csv", "its folder does not exist"),
        ("-o .", "it is a folder"),
        ("--text-column words", "--text-column"),
    ],
)
def test_bad_input_gets_one_message_and_nothing_is_lost(command, options, message):
    Path("out.csv").write_text("earlier")
    _, said = command(PETS, *options.split(), code=2)
    assert message in said and said.count("\n") == 1
    assert Path("out.csv").read_text() == "earlier"


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_on_a_terminal_only_and_is_wiped(monkeypatch, terminal):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", screen)
    with progress_line() as progress:
        progress(0.5, "Working")
    assert (
        (" 50% Working" in screen.getvalue() and screen.getvalue().endswith("  \r")) if terminal else not screen.tell()
    )
