"""`tol`, `keep` and `trace.converged`."""

import pickle
import tracemalloc
from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import taco_lib as tl
from taco_lib.methods import METHODS, propagate
from taco_lib.methods.base import Method, Run
from taco_lib.methods.explanation import Explanation
from taco_lib.storage.examples import example
from tests.helpers import path_graph
from tests.methods.problems import text_like, topic_counts


@dataclass(frozen=True)
class Halving(Method):
    """Knows nothing of `tol` or `keep`, and keeps a state for every step."""

    name = title = summary = citation = equation = "halving"

    def run(self, problem, steps):
        gaps = 0.5 ** np.arange(steps + 1)
        return Run((2 - gaps)[:, None, None] * problem.given, state=gaps)

    def objective(self, trace, step):
        return {"gap": trace.run.state[step]}

    def explain(self, trace, vertex, step, column):
        return Explanation("It halves the gap.")


EVERY = [
    *(kind(c_star=1e-4) if name == "tsvm" else kind() for name, kind in METHODS.items()),
    tl.Taco(full=True),
    tl.Taco(solver="alternating"),
    tl.make_method("walk", estimate="margin"),
    Halving(),
]
ITERATING = [method for method in EVERY if method.follows_steps and getattr(method, "estimate", "em") == "em"]
GRAPH, SEEDS = text_like(topic_counts(0, n=15)[0]), {0: "a", 1: "b", 2: "c", 3: "a"}


def named(method):
    return method.name


@pytest.mark.parametrize("steps", [0, 7])
@pytest.mark.parametrize("method", EVERY, ids=named)
def test_the_last_step_alone_is_that_of_the_whole_run(method, steps):
    whole, last = (tl.propagate(GRAPH, SEEDS, method, steps, keep=keep) for keep in ("all", "last"))
    last = pickle.loads(pickle.dumps(last))
    assert (last.steps, last.converged) == (whole.steps, whole.converged)
    for name in ("scores", "sigma", "covariance", "dummy", "objective"):
        if getattr(whole, name) is None:
            assert getattr(last, name) is None
        else:
            assert_allclose(getattr(last, name), getattr(whole, name)[-1:], rtol=1e-12, strict=True)
    for balance in (False, True):
        assert last.labels(balance) == whole.labels(balance)
        assert last.labels(balance, step=last.steps) == whole.labels(balance, step=-1)
        assert last.reasons(balance) == whole.reasons(balance)


@pytest.mark.parametrize("method", ITERATING, ids=named)
def test_a_run_stops_at_the_first_step_within_the_tolerance(method):
    trace = tl.propagate(GRAPH, SEEDS, method, 1000, tol=1e-3)
    changes = np.abs(np.diff(trace.scores, axis=0)).max(axis=(1, 2))
    assert trace.converged and changes[-1] <= 1e-3 < changes[1:-1].min(initial=1)
    assert_array_equal(trace.scores, tl.propagate(GRAPH, SEEDS, method, trace.steps).scores)
    assert_array_equal(trace.scores[-1:], tl.propagate(GRAPH, SEEDS, method, 1000, 1e-3, "last").scores)
    assert trace.explain(5, "a").sentence
    assert not tl.propagate(GRAPH, SEEDS, method, trace.steps - 1, tol=1e-3).converged


@pytest.mark.parametrize("name", ["taco", "mad", "am", "lp"])
def test_a_tolerance_does_not_stop_labels_that_are_still_travelling(name):
    trace = tl.propagate(path_graph(30), {0: "a", 1: "b"}, tl.make_method(name), 1000, tol=0.1)
    assert trace.converged and "not reached yet" not in trace.reasons()


def test_converged_without_a_tolerance():
    verdicts = [
        tl.propagate(GRAPH, SEEDS, method, steps).converged for method in (tl.Mad(), Halving()) for steps in (0, 5, 500)
    ]
    assert verdicts == [False, False, True] * 2
    assert all(tl.propagate(GRAPH, SEEDS, method, 1).converged for method in EVERY if method not in ITERATING)
    assert not tl.propagate(GRAPH, SEEDS, tl.make_method("am"), 1).converged  # Its first step changes only q.
    figure = example("figure1")
    assert not tl.propagate(figure.graph, figure.seeds, tl.Taco(beta=1e-6), 500).converged  # It creeps.


@pytest.mark.parametrize("method", ITERATING[:-1], ids=named)
def test_keeping_the_last_step_holds_on_to_no_earlier_one(method):
    graph = text_like(topic_counts(0, n=60)[0])

    def held(steps):
        tracemalloc.start()
        tl.propagate(graph, SEEDS, method, steps, keep="last")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    held(2)
    assert held(63) - held(3) < 30 * 60 * 3 * 8  # half of what the scores of 60 more steps take


def test_the_limit_on_memory_counts_what_is_kept(monkeypatch):
    monkeypatch.setattr(propagate, "MAX_TRACE_BYTES", 25 * 15 * 3 * 8)
    for tol in (None, 0):
        with pytest.raises(tl.InputError, match='keep="last"'):
            tl.propagate(GRAPH, SEEDS, tl.make_method("spreading"), 10**6, tol)
    assert tl.propagate(GRAPH, SEEDS, tl.Mad(), 10**9, tol=1e-2).converged
    assert tl.propagate(GRAPH, SEEDS, tl.Mad(), 200, keep="last").steps == 200
    with pytest.raises(tl.InputError, match="every step"):
        tl.propagate(GRAPH, SEEDS, Halving(), 200, keep="last")


def test_what_was_not_kept_is_refused():
    trace = tl.propagate(GRAPH, SEEDS, keep="last")
    for ask in (lambda: trace.labels(step=0), lambda: trace.margins(step=-2), lambda: trace.explain(0, "a")):
        with pytest.raises(tl.InputError, match='keep="all"'):
            ask()


@pytest.mark.parametrize("bad", [{"tol": -1}, {"tol": np.nan}, {"tol": "1e-3"}, {"tol": True}, {"keep": "first"}])
def test_bad_arguments_are_named(bad):
    with pytest.raises(tl.InputError, match=f"{next(iter(bad))} must be"):
        tl.propagate(GRAPH, SEEDS, **bad)
