"""Whether a run can be done, and whether it will be slow, known before the graph is built."""

from collections.abc import Iterable
from dataclasses import replace

from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Features, Graph
from taco_lib.core.limits import MAX_TRACE_BYTES
from taco_lib.core.method import Method
from taco_lib.core.problem import Problem
from taco_lib.files import LoadedTexts


def outline(loaded: LoadedTexts, named: Iterable[str] = ()) -> Problem:
    """The table's problem without its edges and words. Each class that is only `named` has a seed somewhere."""
    size = len(loaded.table)
    empty = sparse.csr_array((size, 1))
    views = (empty, empty) * (len(loaded.text_columns) > 1)
    features = Features(empty, empty, views) if loaded.numbers is None else Features(loaded.numbers)
    graph = Graph(list(range(size)), sparse.csr_array((size, size)), features=features)
    stand_ins = dict(zip((row for row in range(size) if row not in loaded.seeds), named, strict=False))
    return Problem.from_seeds(graph, loaded.seeds | stand_ins, loaded.multilabel)


def check_size(problem: Problem, method: Method, steps: int) -> None:
    """Refuse what the method cannot run, even if only the last step is kept."""
    (method.check if problem.graph.adjacency.nnz else method.check_ahead)(problem)
    size = 8 * method.trace_size(replace(problem, keep_last=True), min(steps, 1))
    if size > MAX_TRACE_BYTES:
        raise InputError(
            f"{method.title} would need {size / 1e9:,.1f} GB for {len(problem.graph):,} rows in "
            f"{len(problem.classes)} classes, and the limit is {MAX_TRACE_BYTES / 1e9:g} GB. "
            "Merge classes, or label the rows in parts."
        )


def every_step_warning(loaded: LoadedTexts) -> str | None:
    """For the page, which keeps the default ten steps of TACO and its start: a μ and a σ for each row and class."""
    rows, classes = len(loaded.table), len(loaded.classes)
    if (size := 8 * 11 * 2 * rows * classes) <= MAX_TRACE_BYTES:
        return None
    return (
        f"This page keeps every step, which for {rows:,} rows in {classes} classes would take {size / 1e9:,.1f} GB, "
        f"and the limit is {MAX_TRACE_BYTES / 1e9:g} GB. Use the command taco-lab label, which keeps only the last."
    )


def slow_warning(problem: Problem, method: Method) -> str | None:
    if not method.slow(problem):
        return None
    return f"{method.title} may take minutes on {len(problem.graph):,} rows. TACO takes seconds."
