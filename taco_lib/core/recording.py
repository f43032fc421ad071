"""Turning a method's steps into a `Run`: when to stop, and which steps to keep."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from taco_lib.core.convergence import change, settled
from taco_lib.core.method import Run
from taco_lib.core.problem import Problem
from taco_lib.numerics.arrays import Floats, Mask

_FIRST_ROOM = 16


class Step(NamedTuple):
    """One step's share of each field of a `Run`. `own` is whatever else the method needs of every kept step.

    Its arrays must not be changed afterwards.
    """

    scores: Floats
    sigma: Floats | None = None
    covariance: Floats | None = None
    dummy: Floats | None = None
    evidence: Mask | None = None
    caption: str | None = None
    own: tuple[Any, ...] = ()

    @property
    def reached(self) -> Mask:
        return np.asarray(self.scores.any(axis=1) if self.evidence is None else self.evidence)


def record(problem: Problem, steps: int | None, sequence: Iterator[Step]) -> Run[Any]:
    """Take step 0 and up to `steps` more, as `problem.tol` and `problem.keep_last` ask; with None, all there are.

    The run's `state` has an entry for each of `Step.own`, indexed by kept step.
    """
    last, done, converged = next(sequence), 0, steps is None
    changes: list[float] = []
    previous: Run[Any] | None = None
    room = steps + 1 if steps is not None and problem.tol is None else _FIRST_ROOM
    present = [] if problem.keep_last else [place for place, value in enumerate(_values(last)) if value is not None]
    columns = {place: _Column(_values(last)[place], room) for place in present}
    for step in sequence if steps is None else (next(sequence) for _ in problem.counted(range(steps))):
        done += 1
        if steps is not None and (problem.tol is not None or done >= steps - 1):
            changes = [*changes[-1:], change(last.scores, step.scores, last.reached, step.reached)]
            converged = settled(changes, step.scores, problem.tol)
        previous = Run(_alone(last.scores), _alone(last.sigma)) if problem.keep_last else None
        last, values = step, _values(step)
        for place, column in columns.items():
            column.append(values[place])
        if converged and steps is not None:
            break
    kept = [columns[place].taken() if place in columns else _alone(value) for place, value in enumerate(_values(last))]
    scores, sigma, covariance, dummy, evidence, captions, *own = kept
    first = done if problem.keep_last else 0
    ending: dict[str, Any] = {"first_step": first, "previous": previous, "converged": converged}
    return Run(scores, sigma, covariance, dummy, evidence, tuple(captions or ()), own, **ending)


def _values(step: Step) -> tuple[Any, ...]:
    return step[:-1] + step.own


def _alone(value: Any) -> Any:
    return value[None] if isinstance(value, np.ndarray) else None if value is None else [value]


class _Column:
    """One value of every step. Arrays go into one array, which grows in place, so that none is held twice."""

    def __init__(self, first: Any, room: int) -> None:
        self.count = 0
        self.values: Any = np.empty((room, *first.shape), first.dtype) if isinstance(first, np.ndarray) else []
        self.append(first)

    def append(self, value: Any) -> None:
        if isinstance(self.values, list):
            self.values.append(value)
        else:
            if self.count == len(self.values):
                self._resize(self.count + max(1, self.count // 4))
            self.values[self.count] = value
        self.count += 1

    def taken(self) -> Any:
        if isinstance(self.values, list):
            return self.values
        self._resize(self.count)
        return self.values

    def _resize(self, length: int) -> None:
        self.values.resize((length, *self.values.shape[1:]), refcheck=False)  # No view of it exists yet.
