"""How far an experiment has come, and how long it still needs."""

import time
from collections.abc import Sequence

from taco_lib.evaluation.protocol import Task

# What a run costs besides its edges, in neighbours a vertex.
_OVERHEAD = 25


class TimeLeft:
    """A run is taken to cost in proportion to K, at the pace of the runs so far."""

    def __init__(self, runs: int) -> None:
        self.runs = self._runs_left = runs
        self._share = 0.0
        self._cost_done = self._cost_left = 0
        self._started: float | None = None

    def plan(self, left: Sequence[Task]) -> None:
        """These runs are still to be made."""
        self._runs_left, self._cost_left = len(left), sum(map(_cost, left))

    def finished(self, task: Task) -> None:
        self._runs_left -= 1
        self._cost_left -= _cost(task)
        if self._started is None:  # The first run pays for starting up, and so says nothing of the rest.
            self._started = time.monotonic()
        else:
            self._cost_done += _cost(task)

    def report(self, doing: str) -> tuple[float, str]:
        """The share done, which never falls, and a line such as "Tuning: 40 of 236 runs, about 2 min left"."""
        done = self.runs - self._runs_left
        self._share = max(self._share, done / self.runs)
        line = f"{doing}: {done:,} of {self.runs:,} runs"
        if self._started is None or not self._cost_done or (elapsed := time.monotonic() - self._started) < 1:
            return self._share, line
        return self._share, f"{line}, about {duration(elapsed * self._cost_left / self._cost_done)} left"


def duration(seconds: float) -> str:
    """
    >>> duration(0.2), duration(200), duration(9000)
    ('1 s', '3 min', '2.5 h')
    """
    if seconds < 90:
        return f"{max(round(seconds), 1)} s"
    return f"{round(seconds / 60)} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def _cost(task: Task) -> int:
    return _OVERHEAD + (task.setting.k or 0)
