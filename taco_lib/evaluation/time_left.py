"""How far an experiment has come, and how long it still needs."""

import time
from collections import Counter
from collections.abc import Iterable

from taco_lib.evaluation.protocol import Task

# What a run costs besides its edges, in neighbours a vertex.
_OVERHEAD = 25


class TimeLeft:
    """A run is taken to cost in proportion to K, at a rate that is measured for each method."""

    def __init__(self, runs: int) -> None:
        self.runs = self._runs_left = runs
        self._share = 0.0
        self._left: Counter[str] = Counter()
        self._done: Counter[str] = Counter()
        self._seconds: dict[str, float] = {}
        self._first: float | None = None

    def plan(self, left: Iterable[Task]) -> None:
        """These runs are still to be made."""
        self._runs_left, self._left = 0, Counter()
        for task in left:
            self._runs_left += 1
            self._left[task.setting.method.name] += _cost(task)

    def finished(self, task: Task, seconds: float) -> None:
        name = task.setting.method.name
        self._runs_left -= 1
        self._left[name] -= _cost(task)
        if self._first is None:  # The first run pays for starting up, and so says nothing of the rest.
            self._first = time.monotonic()
        else:
            self._done[name] += _cost(task)
            self._seconds[name] = self._seconds.get(name, 0.0) + seconds

    def report(self, doing: str) -> tuple[float, str]:
        """The share done, which never falls, and a line such as "Tuning: 40 of 236 runs, about 2 min left"."""
        done = self.runs - self._runs_left
        self._share = max(self._share, done / self.runs)
        line = f"{doing}: {done:,} of {self.runs:,} runs"
        worked = sum(self._seconds.values())
        if self._first is None or not worked or (elapsed := time.monotonic() - self._first) < 1:
            return self._share, line
        usual = worked / self._done.total()
        rates = {name: seconds / self._done[name] for name, seconds in self._seconds.items()}
        work = sum(cost * rates.get(name, usual) for name, cost in self._left.items())
        return self._share, f"{line}, about {duration(work * elapsed / worked)} left"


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
