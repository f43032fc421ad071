"""`taco-lab label`: a table of texts or a graph in, the same rows with their labels out."""

import argparse
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from taco_lib.cli import label_messages as messages
from taco_lib.cli import reading
from taco_lib.cli.label_messages import Loaded
from taco_lib.cli.method_options import add_method_options, chosen_method
from taco_lib.cli.reading import Once
from taco_lib.cli.terminal import progress_line, say
from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.method import Method
from taco_lib.core.problem import Problem
from taco_lib.core.progress import Progress
from taco_lib.core.wording import counted
from taco_lib.files import LoadedGraph, LoadedTexts, Question, Table, read_table, write_atomically, write_table
from taco_lib.files.tables.relabelling import with_label_columns
from taco_lib.files.tables.writing import check_writable, is_written_whole, xlsx_obstacle
from taco_lib.labelling import Labelling, label, label_next
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.audit import DEFAULT_TARGET, Audit
from taco_lib.labelling.keywords import typed_keywords
from taco_lib.labelling.rule import RULES
from taco_lib.labelling.sample_table import read_sample, sample_table
from taco_lib.labelling.size import check_size, outline, slow_warning
from taco_lib.labelling.table_graph import DEFAULT_K, graph_in_words, in_spelling_of, label_new_rows, table_graph
from taco_lib.text import FEATURE_KINDS

_OUTPUTS = {"output": "-o", "new_output": "--new-output", "sample_output": "--sample-output", "report": "--report"}
_INPUTS = ("file", "new", "audit", "seeds", "nodes", "model")
# Each output may replace this input, whose rows and labels it holds.
_MAY_REPLACE = {"output": "file", "new_output": "new", "sample_output": "audit"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="the labelled table: CSV, or a workbook if it ends in .xlsx"
    )
    add = parser.add_argument_group("labelling").add_argument
    add("--steps", type=int, default=10, metavar="N", help="the number of updates (default: 10)")
    add("--rule", choices=RULES, default="auto", help="auto mixes the graph's scores with a linear classifier's")
    add("--keywords", action="append", metavar="CLASS[=WORDS]", help="start a class from its name, and any words")
    add("--blank-unlike", action="store_true", default=None, help="leave blank the rows unlike every labelled one")
    add(
        "--next", type=int, metavar="N", help="print the N rows whose labels would help most; needs no labels and no -o"
    )
    add("--new", action=Once, metavar="FILE", help="more texts, to label from the run without joining the graph")
    add("--new-output", metavar="OUT", help="where the texts of --new are written, with their labels")
    add = parser.add_argument_group("checking the result").add_argument
    add("--check", action="store_true", help="say which given labels agree with the others, and which do not")
    add("--sample", type=int, metavar="N", help="draw N blank rows at random, for you to label")
    add("--sample-output", metavar="OUT", help="where the rows of --sample are written")
    add(
        "--audit",
        action=Once,
        metavar="FILE",
        help="the sample with your labels: gives the accuracy and the class counts",
    )
    add("--target-accuracy", type=float, metavar="P", help="find the margin above which P%% are right (default: 90)")
    add("--report", metavar="OUT.html", help="one page with the method, the counts, the accuracy and the map")
    add = parser.add_argument_group("the graph of texts").add_argument
    add("--features", choices=FEATURE_KINDS, help="default: tfidf")
    add("--k", type=int, metavar="K", help=f"the number of neighbours (default: {DEFAULT_K})")
    add("--model", metavar="FOLDER", help="for embeddings: an ONNX model's folder, in place of the default model")
    add("--exact", action="store_true", default=None, help="find the exact neighbours in a large file too")
    reading.add_arguments(parser)
    add_method_options(parser)


def run(arguments: argparse.Namespace) -> None:
    method = chosen_method(arguments)
    _check_options(arguments)
    with progress_line() as progress:
        progress(0, "Reading the file")
        loaded = reading.read_input(arguments, progress)
    _check_input(arguments, loaded)
    new = (
        reading.read_more(arguments.new, loaded)
        if arguments.new is not None and isinstance(loaded, LoadedTexts)
        else None
    )
    if new:
        _check_output(arguments.new_output, arguments.new, new)
    audited, notes = (
        _read_audit(arguments.audit, arguments.sample_output, loaded) if arguments.audit is not None else ({}, [])
    )
    keywords = typed_keywords(arguments.keywords or (), loaded.classes)
    if arguments.keywords and not keywords:
        raise InputError("--keywords names no class. Write it as in sport=football,match.")
    if loaded.seeds or keywords:
        _foresee(loaded, keywords, method, arguments.steps)
    k, features = DEFAULT_K if arguments.k is None else arguments.k, arguments.features or "tfidf"
    lines: list[str] = []
    writers: list[Callable[[], list[str]]] = []
    labelling = None
    with progress_line() as progress:
        if isinstance(loaded, LoadedGraph):
            graph, made = loaded.graph, "The graph was read from the file."
        else:
            exact, made = bool(arguments.exact), graph_in_words(loaded, k, features)
            graph = table_graph(loaded, k, features, model=arguments.model, exact=exact, progress=progress)
        if loaded.seeds or keywords:
            options = {
                "rule": arguments.rule,
                "multilabel": loaded.multilabel,
                "blank_unlike": bool(arguments.blank_unlike),
            }
            labelling = label(
                graph,
                loaded.seeds,
                method,
                arguments.steps,
                **options,
                keywords=keywords,
                keep="last",
                progress=progress,
            )
            audited = in_spelling_of(labelling.trace.classes, audited, loaded.multilabel)
            audit = _audit(labelling, audited, arguments.target_accuracy) if audited else None
            lines += messages.warnings(labelling, loaded)
            lines += messages.checks(labelling, loaded, progress, bool(audit)) if arguments.check else []
            lines += messages.audited(audit, loaded, graph) if audit else []
            if arguments.output is not None:
                writers.append(partial(_write, arguments.output, loaded, (audit or labelling).answers))
            if new:
                answers = label_new_rows(labelling, new, k, progress)
                writers.append(partial(_write, arguments.new_output, new, answers))
            if arguments.sample:
                rows = dict.fromkeys([*audited, *(graph.index[name] for name in labelling.sample(arguments.sample))])
                writers.append(partial(_write_sample, arguments.sample_output, sample_table(loaded, [*rows], audited)))
            if arguments.report is not None:
                truth = loaded.truth if isinstance(loaded, LoadedTexts) else {}
                page = _report(Path(arguments.file).name, labelling, audit, made, truth, progress)
                writers.append(partial(_write_report, arguments.report, page))
    # Nothing is said until nothing more can fail, so that bad input gets one message.
    lines += [line for write in writers for line in write()]
    say(*loaded.notes, *notes, *lines)
    if arguments.next:
        for name in label_next(graph, loaded.seeds, arguments.next, answers=labelling.answers if labelling else None):
            print(messages.described(loaded, graph, name))


def _check_options(arguments: argparse.Namespace) -> None:
    """Refuse, before any long work, what could only fail after it."""
    if (arguments.sample is None) != (arguments.sample_output is None):
        raise InputError("--sample and --sample-output go together: give the number of rows, and the file for them.")
    if not (arguments.next is not None or _needs_a_result(arguments)):
        raise InputError("Say where the labelled table goes, with -o OUT.csv.")
    if (arguments.new is None) != (arguments.new_output is None):
        raise InputError("--new and --new-output go together: give the new texts, and the file to write them to.")
    for option, least in (("steps", 0), ("k", 1), ("next", 1), ("sample", 1)):
        if (value := getattr(arguments, option)) is not None and value < least:
            raise InputError(f"--{option} must be {least} or more, not {value}.")
    if (target := arguments.target_accuracy) is not None:
        if arguments.audit is None:
            raise InputError("--target-accuracy is for an audit. Add --audit FILE, or leave it out.")
        if not 0 < target < 100 or target == 1:
            raise InputError(f"--target-accuracy must be a percentage below 100, such as 95, not {target:g}.")
    if arguments.model is not None and arguments.features != "embeddings":
        raise InputError("--model is for embeddings. Add --features embeddings, or leave it out.")
    flags: dict[str, str] = {}
    for option, flag in _OUTPUTS.items():
        if (name := getattr(arguments, option)) is None:
            continue
        if (other := flags.setdefault(os.path.realpath(name), flag)) != flag:
            raise InputError(f"{other} and {flag} name the same file. Give each its own.")
        check_writable(name)
        _check_overwriting(arguments, option, name)


def _needs_a_result(arguments: argparse.Namespace) -> bool:
    return arguments.check or any(getattr(arguments, option) is not None for option in (*_OUTPUTS, "new", "audit"))


def _check_overwriting(arguments: argparse.Namespace, option: str, output: str) -> None:
    """Only a CSV file may be replaced by its own result. A sample, which may hold labels, never is otherwise."""
    replaced = [role for role in _INPUTS if _is_read(output, getattr(arguments, role))]
    if replaced and (replaced != [_MAY_REPLACE.get(option)] or not output.lower().endswith(".csv")):
        raise _overwriting(output)
    if option == "sample_output" and not replaced and Path(output).is_file():
        raise InputError(
            f"{output} exists, and may hold labels. Name another file, or add to it with --audit {output}."
        )


def _is_read(output: str | None, source: str | None) -> bool:
    """Whether the output is that input, or a file in that folder of input that is no table."""
    if source is None or output is None or not (os.path.exists(source) and Path(output).is_file()):  # noqa: PTH110
        return False
    is_inside = Path(output).resolve().is_relative_to(Path(source).resolve())
    return Path(source).samefile(output) or (is_inside and not output.lower().endswith((".csv", ".xlsx", ".html")))


def _check_output(output: str | None, source: str, loaded: Loaded) -> None:
    """Refuse a table that the output could not hold, or a source of which writing over it would lose something."""
    if output and output.lower().endswith(".xlsx") and (obstacle := xlsx_obstacle(loaded.table)):
        raise InputError(obstacle)
    if _is_read(output, source) and (
        isinstance(loaded, LoadedGraph) or not is_written_whole(loaded.table, Path(source).read_bytes())
    ):
        raise _overwriting(source)


def _overwriting(output: str) -> InputError:
    return InputError(f"{output} is an input, and writing over it would lose some of it. Name another output file.")


def _check_input(arguments: argparse.Namespace, loaded: Loaded) -> None:
    is_graph = isinstance(loaded, LoadedGraph)
    _check_output(arguments.output, arguments.file, loaded)
    if isinstance(loaded, LoadedGraph) or loaded.numbers is not None:
        for option in ("features", "exact", "new", "keywords", *["k", "blank_unlike"] * is_graph):
            if getattr(arguments, option) is not None:
                held = "a graph" if is_graph else "numeric columns"
                raise InputError(f"--{option.replace('_', '-')} is for texts, and the input is {held}. Leave it out.")
    if not loaded.seeds and not arguments.keywords and _needs_a_result(arguments):
        for_texts = "Label a few rows, name their --label-column, or name each class with --keywords"
        raise InputError(
            f"There are no labels to spread. {'Give some with --seeds SEEDS.csv' if is_graph else for_texts}. "
            "To see which would help most, use --next 20 without -o."
        )


def _foresee(loaded: Loaded, keywords: dict[str, str], method: Method, steps: int) -> None:
    """Refuse a run that cannot be done, and announce a slow one, before the graph is built."""
    if isinstance(loaded, LoadedGraph):
        problem = Problem.from_seeds(loaded.graph, loaded.seeds, loaded.multilabel)
    else:
        problem = outline(loaded, keywords)
    check_size(problem, method, steps)
    if warning := slow_warning(problem, method):
        say(warning)


def _read_audit(path: str, output: str | None, loaded: Loaded) -> tuple[dict[int, Any], list[str]]:
    try:
        table = read_table(path, header=True)
    except Question as question:
        raise InputError(f"--audit: {question.prompt} Save it as CSV, with the columns that --sample wrote.") from None
    if _is_read(output, path):
        is_plain = any(is_written_whole(table, Path(path).read_bytes(), separator) for separator in ",;")
        if not is_plain or len(table.header) > len(sample_table(loaded, [], {}).header):
            raise _overwriting(path)
    return read_sample(loaded, table)


def _audit(labelling: Labelling, labels: dict[int, Any], target: float | None) -> Audit:
    """The target may be a percentage or a share."""
    graph: Graph = labelling.trace.graph
    share = DEFAULT_TARGET if target is None else target / 100 if target > 1 else target
    return labelling.audit({graph.names[row]: label for row, label in labels.items()}, share)


def _report(
    title: str, labelling: Labelling, audit: Audit | None, made: str, truth: dict[int, Any], progress: Progress
) -> str:
    from taco_lib.layout import layout
    from taco_lib.player.report import report_html

    return report_html(title, labelling, audit, layout(labelling.trace.graph, progress=progress), made, truth)


def _write(path: str, loaded: Loaded, answers: Answers) -> list[str]:
    table = with_label_columns(loaded) if isinstance(loaded, LoadedTexts) else loaded.table
    labelled = table.with_columns(answers.columns())
    write_table(labelled, path)
    return [*labelled.notes[len(table.notes) :], *messages.written(path, answers)]


def _write_sample(path: str, table: Table) -> list[str]:
    write_table(table, path, excel=True)
    drawn = counted(len(table), "random row")
    return [f"Wrote {path}: {drawn}. Fill in its labels from the top, and run again with --audit {path}."]


def _write_report(path: str, page: str) -> list[str]:
    write_atomically(path, page.encode("utf-8", "replace"))
    return [f"Wrote {path}."]
