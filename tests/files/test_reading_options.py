"""The command line's options for reading a file."""

import argparse

import pytest

from taco_lib.cli import main, reading
from taco_lib.core.errors import InputError
from taco_lib.files import LoadedGraph, LoadedTexts

FILES = {
    "texts.csv": "a,b,c\nThe soup was cold,x,p\nThe bus was late,x,p\nThe pie was hot,y,q\nWe flew home late,x,q\n",
    "pairs.csv": "source,target\nThe soup was cold,food\nThe bus was late,\n",
    "edges.csv": "source,target\nanna,ben\n",
    "snap.txt": "# a graph\n1\t2\n2\t3\n",
    "bare.txt": "anna ben\nben cleo\n",
    "seeds.csv": "id,label\nanna,x\n",
    "graph.txt": 'graph [ node [ id 1 class "x" side "p" ] ]',
    "long.csv": "source,target\n" + "語語語,本本\n" * 9000,
    "prices.csv": "price;label\n1.250;a\n750;\n",
    "links.jsonl": '{"text": "a b c", "nodes": [1]}\n{"text": "d e f", "nodes": [2]}\n',
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    parser = argparse.ArgumentParser()
    reading.add_arguments(parser)
    return lambda line: reading.read_input(parser.parse_args(line.split()))


@pytest.mark.parametrize(
    ("line", "kind", "labels"),
    [
        ("texts.csv --header yes --label-column c", LoadedTexts, ["p", "p", "q", "q"]),
        ("pairs.csv", LoadedTexts, ["food", None]),
        ("links.jsonl --label-column none", LoadedTexts, [None, None]),
        ("prices.csv --numeric-column price --decimal comma", LoadedTexts, ["a", None]),
        ("edges.csv", LoadedGraph, [None, None]),
        ("long.csv", LoadedGraph, [None, None]),
        ("snap.txt", LoadedGraph, [None, None, None]),
        ("bare.txt --seeds seeds.csv", LoadedGraph, ["x", None, None]),
        ("graph.txt", LoadedGraph, ["x"]),
        ("graph.txt --class-attribute side", LoadedGraph, ["p"]),
        ("graph.txt --label-column side", LoadedGraph, ["p"]),
    ],
)
def test_texts_and_graphs_are_told_apart(read, line, kind, labels):
    loaded = read(line)
    assert (type(loaded), loaded.labels) == (kind, labels)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("texts.csv --header yes", "Set --label-column to 'b', 'c' or 'none'"),
        ("pairs.csv --text-column body", "no column 'body'. Set --text-column to 'source' or 'target'"),
        ("prices.csv --numeric-column price", "Set --decimal to"),
        ("pairs.csv --encoding rot13", "Set --encoding to"),
        ("graph.txt --class-attribute x", "Set --class-attribute to 'class' or 'side'"),
        ("edges.csv --seeds seeds.csv --text-column a", "--text-column is for texts and --seeds is for a graph"),
        ("edges.csv --seeds missing.csv", "Cannot read missing.csv"),
        ("graph.txt --label-column side --class-attribute class", "in one attribute"),
        ("texts.csv --header yes --label-column b --label-column c", "set --multilabel"),
    ],
)
def test_a_message_names_the_option(read, line, message):
    with pytest.raises(InputError, match=message):
        read(line)


def test_an_option_with_one_value_refuses_a_second(read, capsys):
    assert read("bare.txt --seeds seeds.csv --seeds seeds.csv").seeds == {"anna": "x"}
    with pytest.raises(SystemExit):
        read("bare.txt --seeds seeds.csv --seeds edges.csv")
    assert "--seeds takes one value, but was given 'seeds.csv' and 'edges.csv'" in capsys.readouterr().err


def test_a_second_input_is_refused(read, capsys):
    assert main(["label", "texts.csv", "--new=pairs.csv", "--new=edges.csv"]) == 2
    assert "--new takes one value" in capsys.readouterr().err
