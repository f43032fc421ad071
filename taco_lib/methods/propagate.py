"""Running a method on a graph with seeds."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Literal

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.limits import MAX_TRACE_BYTES
from taco_lib.core.method import Method, Trace
from taco_lib.core.problem import Problem
from taco_lib.core.progress import Progress
from taco_lib.methods.own_runs import checked_run
from taco_lib.methods.registry import is_own
from taco_lib.methods.taco import Taco


def propagate(
    graph: Graph,
    seeds: Mapping[Any, Any],
    method: Method | None = None,
    steps: int = 10,
    tol: float | None = None,
    keep: Literal["all", "last"] = "all",
    *,
    multilabel: bool = False,
    progress: Progress | None = None,
) -> Trace:
    """Spread the seeds' labels over the graph with `steps` updates of `method` (default `Taco()`).

    `seeds` maps vertex names to labels; with `multilabel`, to collections of labels. A method that has steps of its
    own, or a closed form, takes those instead. `progress` is told the share of the steps done, and what is being done.

    With `tol`, `steps` is the most: the run stops at the first step that reaches no new vertex and changes no score
    by more than `tol`, and `trace.converged` says whether it did. `keep="last"` keeps only the last step.

    >>> path = Graph.from_edges([("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")])
    >>> trace = propagate(path, {"a": "cats", "e": "dogs"})
    >>> trace.labels(), trace.reasons()[2]
    (['cats', 'cats', None, 'dogs', 'dogs'], 'tie')
    >>> limit = propagate(path, {"a": "cats", "e": "dogs"}, Taco(beta=1), steps=10_000, tol=1e-9, keep="last")
    >>> limit.converged, limit.steps < 10_000, limit.scores.shape
    (True, True, (1, 5, 2))
    """
    method = Taco() if method is None else method
    if not isinstance(graph, Graph):
        raise InputError(
            "The graph must be a Graph. Build one with Graph.from_adjacency, from_edges, from_features or "
            "from_networkx."
        )
    if not isinstance(method, Method):
        raise InputError(f"The method must be one such as Taco() or Mad(), not {method!r}.")
    if isinstance(steps, bool) or not isinstance(steps, Integral) or steps < 0:
        raise InputError(f"steps must be a whole number, 0 or more, not {steps!r}.")
    if tol is not None and (isinstance(tol, bool) or not isinstance(tol, Real) or not 0 <= tol < float("inf")):
        raise InputError(f"tol must be a number, 0 or more, such as 1e-6, or None for all the steps, not {tol!r}.")
    if not isinstance(keep, str) or keep not in ("all", "last"):
        raise InputError(f'keep must be "all" or "last", not {keep!r}.')
    problem = Problem.from_seeds(graph, seeds, multilabel)
    method.check(problem)
    return run_problem(problem, method, int(steps), tol, keep, progress)


def run_problem(
    problem: Problem,
    method: Method,
    steps: int,
    tol: float | None = None,
    keep: Literal["all", "last"] = "all",
    progress: Progress | None = None,
) -> Trace:
    """`propagate`, for arguments that have been checked."""
    method = method.for_graph(problem.graph)
    options: dict[str, Any] = {"progress": progress, "tol": tol, "keep_last": keep == "last" and method._recorded}
    asked = replace(problem, **options) if progress or tol is not None or keep == "last" else problem

    def size(steps: int) -> int:
        return 8 * method.trace_size(asked, min(steps, 1) if asked.keep_last else steps)

    def traced(steps: int) -> Trace:
        return Trace(problem, method, (checked_run if is_own(method) else type(method).run)(method, asked, steps))

    if size(steps) <= MAX_TRACE_BYTES:
        trace = traced(steps)
    else:
        # A run that may stop early is refused only once the steps that fit have not been enough.
        fitting = steps * MAX_TRACE_BYTES // size(steps) - 1
        may_stop = tol is not None and method._recorded and fitting > 1 and size(fitting) <= MAX_TRACE_BYTES
        if not may_stop or not (trace := traced(fitting)).converged:
            raise _too_large(asked, method, size(steps))
    if tol is not None and method.follows_steps and trace.run.converged is None:
        # The method knows nothing of `tol`, and only it can make a state for fewer steps.
        enough = next((step for step in range(trace.steps + 1) if trace._settled(step, tol)), None)
        trace = trace if enough in (None, trace.steps) else traced(enough or 0)
        trace = replace(trace, run=replace(trace.run, converged=enough is not None))
    return trace._last_only() if keep == "last" and len(trace.scores) > 1 else trace


def _too_large(problem: Problem, method: Method, size: int) -> InputError:
    kept, fewer = ("the last step", "") if problem.keep_last else ("every step", "steps, ")
    return InputError(
        f"Keeping {kept} of {method.title} for {len(problem.graph):,} vertices and {len(problem.classes)} classes "
        f"would take {size / 1e9:,.1f} GB, and the limit is {MAX_TRACE_BYTES / 1e9:g} GB. "
        f"Use fewer {fewer}classes or vertices."
        + (' In Python, keep="last" needs the memory of two steps.' if fewer and method._recorded else "")
    )
