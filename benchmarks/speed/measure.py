"""What every row is given, what it reports, and how it takes time and memory."""

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Literal

HEADING = "| work | through | ours | peer | result | target | peak memory |\n|---|---|---|---|---|---|---|"

Interface = Literal["app", "command", "library", "estimator"]

ABOUT_LINEAR = 15  # the most that ten times the input may cost, as a multiple

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024

# A process inherits its parent's peak memory, so a small go-between starts the one that is measured, on a terminal.
_GO_BETWEEN = """
import contextlib, os, resource, subprocess, sys, termios, time
start = time.perf_counter()
screen, terminal = os.openpty()
termios.tcsetwinsize(terminal, (24, 80))  # Without a size, it is shown no progress.
process = subprocess.Popen(sys.argv[1:], stdout=terminal, stderr=terminal)
os.close(terminal)
times = [start]
with contextlib.suppress(OSError):
    while written := os.read(screen, 65536):
        times.append(time.perf_counter())
        sys.stderr.buffer.write(written)
code = process.wait()
times.append(time.perf_counter())
silence = max(after - before for before, after in zip(times, times[1:]))
print(times[-1] - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, silence)
sys.exit(code)
"""


@dataclass(frozen=True)
class Setting:
    data: Path
    scratch: Path  # deleted after the row
    scale: float

    def scaled(self, size: int) -> int:
        return round(size * self.scale)


@dataclass(frozen=True)
class Line:
    """One line of the table. `result` is held to `at_most` or `at_least`, if either is given. `peak` is in bytes."""

    work: str
    through: Interface
    ours: str
    peer: str
    result: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    peak: int | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and not self.result <= self.at_most
        return too_high or (self.at_least is not None and not self.result >= self.at_least)

    def __str__(self) -> str:
        bounds = [
            f"{sign} {bound:g}" for sign, bound in (("≤", self.at_most), ("≥", self.at_least)) if bound is not None
        ]
        target = f"{', '.join(bounds)}: {'MISSED' if self.missed else 'met'}" if bounds else ""
        peak = "" if self.peak is None else megabytes(self.peak)
        cells = self.work, self.through, self.ours, self.peer, f"{self.result:.2f}{self.unit}", target, peak
        return f"| {' | '.join(cells)} |"


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak: int  # bytes
    silence: float  # the longest wait, in seconds, with nothing new on the terminal


def beside(work: str, through: Interface, peer: str, ours: float, theirs: float, **more: Any) -> Line:
    """The line for our seconds beside the named peer's."""
    return Line(work, through, duration(ours), f"{peer}, {duration(theirs)}", ours / theirs, "× the time", **more)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def median_times(*works: Callable[[], object], repeats: int) -> list[float]:
    """Each one's median time. They take turns, so that a busy spell of the machine falls on all alike."""

    def timed(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    rounds = [[timed(work) for work in works] for _ in range(repeats)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def median_costs(*works: Callable[[], Cost], repeats: int) -> list[Cost]:
    """`median_times`, for work that runs in a process of its own."""
    rounds = [[work() for work in works] for _ in range(repeats)]
    return [
        Cost(*map(statistics.median, zip(*map(astuple, costs), strict=True))) for costs in zip(*rounds, strict=True)
    ]


def peak_so_far() -> int:
    """The most memory that this process has held, in bytes. Take it before the peer runs."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RSS_UNIT


def run_python(*arguments: object) -> Cost:
    """Run Python with these arguments in a new process, start-up included."""
    command = [sys.executable, "-c", _GO_BETWEEN, sys.executable, *map(str, arguments)]
    finished = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if finished.returncode:
        raise SystemExit(f"python {' '.join(command[4:])} failed:\n{finished.stderr}")
    seconds, peak, silence = finished.stdout.split()
    return Cost(float(seconds), int(peak) * _RSS_UNIT, float(silence))
