"""The options by which a command reads its file, and the reading itself."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.core.numbers import DECIMAL_MARKS
from taco_lib.core.progress import Progress
from taco_lib.core.wording import quoted
from taco_lib.files import LoadedGraph, LoadedTexts, Question, read_graph, read_table, texts_from
from taco_lib.files.graphs.formats import FORMATS, looks_like_graph
from taco_lib.files.messages import naming_options
from taco_lib.files.source import load

_TEXT_OPTIONS = ("text_column", "numeric_column", "skip_rows", "header_rows")
_GRAPH_OPTIONS = (
    "seeds",
    "nodes",
    "name_attribute",
    "weight_attribute",
    "format",
    "source_column",
    "target_column",
    "comments",
    "two_mode",
)
_YES_OR_NO = ("header", "comments", "two_mode")
_LABEL_OPTIONS = ("multilabel", "label_separator", "blank")
_COLUMNS = ("text_column", "label_column")


class Once(argparse.Action):
    """For what names the input. Of two values, argparse would drop the first without a word."""

    def __call__(self, parser: argparse.ArgumentParser, chosen: Any, value: Any, flag: str | None = None) -> None:
        if (first := getattr(chosen, self.dest)) not in (None, value):
            parser.error(f"{flag} takes one value, but was given {str(first)!r} and {str(value)!r}. Leave one out")
        setattr(chosen, self.dest, value)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the file, as the positional argument `file`, and every option for reading it."""

    def group(title: str, about: str) -> Callable[..., object]:
        return partial(parser.add_argument_group(title, about).add_argument, action=Once)

    parser.add_argument("file", metavar="FILE", help="a table of texts, a folder or ZIP of text files, or a graph")
    add = group("reading any file", "What is not given is guessed, and each guess is shown.")
    add("--sheet", help="a workbook's sheet, by name or number")
    add("--separator", help="comma, semicolon, tab, bar, space, one character, or none for a text a line")
    add("--quote", help="the quotation mark: double, single, backslash, one character, or none")
    add("--encoding", help="such as utf-8, utf-16 or cp1252")
    add("--header", choices=["yes", "no"], help="whether the columns have names")
    add("--decimal", choices=DECIMAL_MARKS, help="what stands before a number's decimals")
    add("--multilabel", action="store_true", help="read a|b as two labels")
    add("--label-separator", metavar="MARK", help="what stands between a row's labels, such as ; or #")
    add("--blank", action="append", metavar="LABEL", help="one that means none, such as -1")

    add = group("reading texts", "Give a column by its name, or by its number from 1.")
    add("--text-column", action="append", metavar="C", help="repeat it for several columns")
    add("--label-column", action="append", metavar="C", help="repeat it for several; none if no labels")
    add("--numeric-column", action="append", metavar="C", help="a feature; repeat it for several")
    add("--skip-rows", type=int, metavar="N", help="the number of lines above the table")
    add("--header-rows", type=int, metavar="N", help="the number of rows in the header, as in a survey")

    add = group("reading a graph", "An attribute may be none.")
    add("--seeds", metavar="FILE", help="a table with the columns id,label, or Pajek's .clu")
    add("--nodes", metavar="FILE", help="a table of ids and their attributes, such as Gephi's")
    add("--class-attribute", metavar="A", help="what holds the classes")
    add("--name-attribute", metavar="A", help="what holds the display names")
    add("--weight-attribute", metavar="A", help="what holds the edges' weights")
    add("--source-column", metavar="C", help="the column of an edge's one end")
    add("--target-column", metavar="C", help="the column of its other end")
    add("--comments", choices=["yes", "no"], help="whether a line such as #a,b is a comment, and not an edge")
    add("--two-mode", choices=["yes", "no"], help="whether the two ends are different kinds, as users and films are")
    add("--format", choices=FORMATS, help="the graph's format")


def read_input(arguments: argparse.Namespace, progress: Progress | None = None) -> LoadedTexts | LoadedGraph:
    """Both kinds have `labels` (one a row), `seeds`, `classes`, `table`, `multilabel`, and `notes` to print."""
    try:
        loaded = _read(arguments, progress)
    except InputError as error:
        message = error.naming(_flag(error.option)) if isinstance(error, Question) else str(error)
        raise InputError(naming_options(message, _flag)) from None
    return replace(loaded, notes=tuple(naming_options(note, _flag) for note in loaded.notes))


def read_more(path: str, known: LoadedTexts) -> LoadedTexts:
    """The file of `--new`. It has labels only in columns named as the first file's, and its texts too if it can."""
    try:
        table = read_table(path)
        texts, labels = ([name for name in known.choices[kind] if name in table.names] for kind in _COLUMNS)
        style: dict[str, Any] = {option: known.choices[option] for option in _LABEL_OPTIONS}
        style["blank"] = style["blank"] or None
        return texts_from(table, text_column=texts or None, label_column=labels, **style)
    except Question as question:
        remedy = f"Save it as CSV with a header, and name its text column {quoted(known.text_columns[0])}."
        raise InputError(f"--new: {question.prompt} {remedy}") from None
    except InputError as error:
        raise InputError(f"--new: {naming_options(str(error), _flag)}") from None


def _read(arguments: argparse.Namespace, progress: Progress | None) -> LoadedTexts | LoadedGraph:
    def given(*names: str) -> dict[str, Any]:
        values = {name: value for name in names if (value := getattr(arguments, name)) is not None}
        return {name: value == "yes" if name in _YES_OR_NO else value for name, value in values.items()}

    for_texts, for_graph = list(given(*_TEXT_OPTIONS)), list(given(*_GRAPH_OPTIONS, "class_attribute"))
    if for_texts and for_graph:
        raise InputError(f"{_flag(for_texts[0])} is for texts and {_flag(for_graph[0])} is for a graph. Leave one out.")
    common = given("sheet", "separator", "quote", "encoding", "header")
    file = load(arguments.file)
    if for_graph or (not for_texts and looks_like_graph(file)):
        classes = {*(arguments.label_column or ()), *given("class_attribute").values()}
        if len(classes) > 1:
            raise InputError("A graph's classes are in one attribute. Give --class-attribute or --label-column once.")
        chosen = given(*_GRAPH_OPTIONS, *_LABEL_OPTIONS, "decimal")
        return read_graph(file, class_attribute=next(iter(classes), None), progress=progress, **chosen, **common)
    table = read_table(file, **given("skip_rows", "header_rows"), **common)
    chosen = given(*_COLUMNS, *_LABEL_OPTIONS, "decimal")
    return texts_from(table, numeric_columns=arguments.numeric_column or (), **chosen)


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")
