"""The finished runs of an experiment, kept so that it can resume.

The file is JSON Lines: a header with the format's version and a key for the data and settings, then a line a run.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.evaluation import checkpoint_v1
from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.metrics import METRICS, RunMetrics
from taco_lib.evaluation.protocol import Protocol, Task
from taco_lib.files import write_atomically
from taco_lib.methods import make_method

_FORMAT = "taco-lab checkpoint"
_VERSION = 2
_KEPT = 20


def checkpoint_key(data: Dataset, protocol: Protocol) -> str:
    """A digest of all that decides a run's result besides its `Task`. So experiments that differ only in their
    methods, grids, numbers of seeds and draws, stopping rule or tuning metric share their runs."""
    settings = [protocol.features, protocol.balance, protocol.random_seed]
    return hashlib.sha256(f"{data.fingerprint} {settings}".encode()).hexdigest()


@contextmanager
def temporary_checkpoint(data: Dataset, protocol: Protocol) -> Iterator[Path | None]:
    """A file in the user's cache that is kept only if the block fails, for the same experiment to find again.

    It is None where there is no cache to write to. Only the latest few such files are kept.
    """
    name = hashlib.sha256(f"{data.fingerprint} {protocol} {_VERSION}".encode()).hexdigest()[:24]
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "taco-lab" / "experiments"
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{name}.jsonl"
        path.touch()
        for old in sorted(folder.glob("*.jsonl"), key=lambda file: file.stat().st_mtime)[:-_KEPT]:
            old.unlink()
    except (OSError, RuntimeError):
        path = None
    yield path
    if path is not None:
        path.unlink(missing_ok=True)


class Checkpoint:
    """Metrics by task: in memory, and in the file at `path` if there is one."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.key = ""
        self._path = None if path is None else Path(path)
        self._runs: dict[str, RunMetrics] = {}
        self._outdated = False  # The file is of version 1, and is written anew with the first new run.

    @classmethod
    def of_lines(cls, key: str, lines: bytes) -> Checkpoint:
        """One in memory, from its `key` and what `lines` gave. `open` upgrades one of version 1."""
        checkpoint = cls()
        checkpoint.key, checkpoint._runs = key, _read_runs(lines.splitlines())
        return checkpoint

    def lines(self, start: int) -> bytes:
        """The runs from this one on, in the order in which they finished."""
        return "".join(_line(*run) + "\n" for run in list(self._runs.items())[start:]).encode()

    def open(self, data: Dataset, protocol: Protocol) -> None:
        """Take up the runs on these data and settings. A file that holds any others is refused, untouched."""
        key = checkpoint_key(data, protocol)
        if key == self.key:
            return
        found, runs = (self.key, self._runs) if self._path is None else self._load(self._path)
        if found and found != key:
            if rule := checkpoint_v1.stopping_rule(found, data, protocol):
                runs = {checkpoint_v1.upgraded_key(task, rule): run for task, run in runs.items()}
            elif self._path is None:
                runs = {}
            else:
                raise self._refusal("is a checkpoint of other data, features, balancing or random seed")
        self.key, self._runs, self._outdated = key, runs, found not in ("", key)

    def count(self, protocol: Protocol) -> int:
        """How many of the runs are of this protocol's methods and stopping rule."""
        rules = {name: protocol.stopping_rule(make_method(name)) for name in protocol.methods}
        return sum(rules.get(task.partition(" ")[0]) == task.rpartition(" | ")[2] for task in list(self._runs))

    def __len__(self) -> int:
        return len(self._runs)

    def __contains__(self, task: Task) -> bool:
        return task.key in self._runs

    def __getitem__(self, task: Task) -> RunMetrics:
        return self._runs[task.key]

    def __setitem__(self, task: Task, run: RunMetrics) -> None:
        self._runs[task.key] = run
        if self._path is None:
            return
        header = json.dumps({"format": _FORMAT, "version": _VERSION, "key": self.key}).encode()
        if self._outdated:
            write_atomically(self._path, header + b"\n" + self.lines(0).rstrip())
            self._outdated = False
            return
        with self._opened(self._path) as file:
            if not file.tell():
                file.write(header)
            # The line break comes first, so that a line cut short by a crash cannot swallow the next one.
            file.write(f"\n{_line(task.key, run)}".encode())

    def _load(self, path: Path) -> tuple[str, dict[str, RunMetrics]]:
        """The file's key and runs."""
        with self._opened(path) as file:
            file.seek(0)
            if not (first_line := file.readline(1000)):
                return "", {}
            try:
                header = json.loads(first_line)
            except (ValueError, RecursionError):
                header = None
            if not isinstance(header, dict) or header.get("format") != _FORMAT:
                raise self._refusal("is not a checkpoint")
            if header.get("version") not in (1, _VERSION):
                raise self._refusal("is a checkpoint of another version of TACO Lab")
            return str(header.get("key")), _read_runs(file)

    @contextmanager
    def _opened(self, path: Path) -> Iterator[BinaryIO]:
        """Always for writing too, so that a file that cannot be written is refused before the first run."""
        try:
            with path.open("a+b") as file:
                yield file
        except OSError as error:
            raise InputError(f"The checkpoint {path} cannot be used: {error.strerror}. Name another file.") from None

    def _refusal(self, fault: str) -> InputError:
        return InputError(f"{self._path} {fault}. Name another checkpoint file, or delete this one.")


def _read_runs(lines: Iterable[bytes]) -> dict[str, RunMetrics]:
    runs = {}
    for line in lines:
        with suppress(ValueError, TypeError, KeyError):  # A damaged run is made again.
            task, metrics, prbep, confusion = json.loads(line)
            shares = {name: float(metrics[name]) for name in METRICS}
            runs[str(task)] = RunMetrics(shares, np.array(prbep, float), np.array(confusion, int))
    return runs


def _line(task: str, run: RunMetrics) -> str:
    return json.dumps([task, run.metrics, run.class_prbep.tolist(), run.confusion.tolist()], separators=(",", ":"))
