"""The finished runs of an experiment, kept so that it can resume.

The file is JSON Lines: a header with the format's version and a key for the data and settings, then a line a run.
"""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import numpy as np

from taco_lib.errors import InputError
from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.metrics import METRICS, Marks
from taco_lib.evaluation.protocol import Protocol, Task

_FORMAT = "taco-lab checkpoint"
_VERSION = 1


def checkpoint_key(data: Dataset, protocol: Protocol) -> str:
    """A digest of all that decides a run's result besides its `Task`. So experiments that differ only in their
    methods, grids, numbers of seeds and draws, or tuning metric share their runs."""
    settings = [protocol.features, protocol.steps, protocol.balance, protocol.random_seed]
    return hashlib.sha256(f"{data.fingerprint} {settings}".encode()).hexdigest()


class Checkpoint:
    """Marks by task: in memory, and in the file at `path` if there is one."""

    def __init__(self, path: str | Path | None = None) -> None:
        self._path = None if path is None else Path(path)
        self._key = ""
        self._marks: dict[str, Marks] = {}

    def open(self, key: str) -> None:
        """Take up the runs that were made under this key. A file that holds anything else is refused, untouched."""
        if key == self._key:
            return
        self._marks = {}
        if self._path is not None:
            try:
                self._load(self._path, key)
            except OSError as error:
                raise self._unusable(error) from None
        self._key = key

    def __contains__(self, task: Task) -> bool:
        return task.key in self._marks

    def __getitem__(self, task: Task) -> Marks:
        return self._marks[task.key]

    def __setitem__(self, task: Task, marks: Marks) -> None:
        self._marks[task.key] = marks
        self._append([task.key, marks.metrics, marks.class_prbep.tolist(), marks.confusion.tolist()])

    def _append(self, entry: object, before: str = "\n") -> None:
        # The line break comes first, so that a line cut short by a crash cannot swallow the next one.
        if self._path is not None:
            try:
                with self._path.open("a", encoding="utf-8") as file:
                    file.write(before + json.dumps(entry, separators=(",", ":")))
            except OSError as error:
                raise self._unusable(error) from None

    def _unusable(self, error: OSError) -> InputError:
        return InputError(f"The checkpoint {self._path} cannot be used: {error.strerror}. Name another file.")

    def _load(self, path: Path, key: str) -> None:
        if not path.exists() or not path.stat().st_size:
            self._append({"format": _FORMAT, "version": _VERSION, "key": key}, before="")
            return
        with path.open("rb") as file:
            if fault := _fault(file.readline(1000), key):
                raise InputError(f"{path} {fault}. Name another checkpoint file, or delete this one.")
            for line in file:
                with suppress(ValueError, TypeError, KeyError):  # A damaged run is made again.
                    task, metrics, prbep, confusion = json.loads(line)
                    shares = {name: float(metrics[name]) for name in METRICS}
                    self._marks[task] = Marks(shares, np.array(prbep, float), np.array(confusion, int))


def _fault(first_line: bytes, key: str) -> str:
    try:
        header = json.loads(first_line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != _FORMAT:
        return "is not a checkpoint"
    if header.get("version") != _VERSION:
        return "is a checkpoint of another version of TACO Lab"
    return "" if header.get("key") == key else "is a checkpoint of other data, features, steps, rule or random seed"
