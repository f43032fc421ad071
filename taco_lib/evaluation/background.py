"""Experiments that run behind a server, for any number of visitors, on one bounded set of low-priority workers."""

from __future__ import annotations

import logging
import threading
import time
from functools import cache

from taco_lib.core.errors import InputError
from taco_lib.evaluation.checkpoint import Checkpoint
from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.experiment import run_experiment
from taco_lib.evaluation.protocol import Protocol
from taco_lib.evaluation.results import Results
from taco_lib.evaluation.workers import Workers

# Each experiment under way keeps its graphs in a temporary folder, so their number is bounded too.
MAX_UNDER_WAY = 8
UNWATCHED_SECONDS = 120.0
_free_slots = threading.BoundedSemaphore(MAX_UNDER_WAY)


@cache
def _workers() -> Workers:
    return Workers(background=True)


class _Stopped(Exception):
    pass


class Job:
    """One experiment. It has ended with `results`, or with an `error`, or with neither if it was stopped.

    Runs in its `checkpoint` are not made again. It is `abandoned`, and stops, once nobody has called `watch` for
    UNWATCHED_SECONDS.
    """

    def __init__(self, data: Dataset, protocol: Protocol, checkpoint: Checkpoint | None = None) -> None:
        self.data, self.protocol = data, protocol.fitted(data)
        self.checkpoint = Checkpoint() if checkpoint is None else checkpoint
        self.checkpoint.open(data, self.protocol)
        self.progress = (0.0, "Starting")
        self.results: Results | None = None
        self.error = ""
        self.abandoned = False
        self._stop = threading.Event()
        self._thread = threading.Thread()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> Job:
        self.stop()
        self._stop.clear()
        self.abandoned = False
        self.watch()
        self._thread = threading.Thread(target=self._work, name="taco-experiment", daemon=True)
        self._thread.start()
        return self

    def watch(self) -> None:
        self._last_watched = time.monotonic()

    def wait(self) -> None:
        if self.running:
            self._thread.join()

    def stop(self) -> None:
        """It returns once no further run will be added to the checkpoint."""
        self._stop.set()
        self.wait()

    def _report(self, share: float, doing: str) -> None:
        self.abandoned = time.monotonic() - self._last_watched > UNWATCHED_SECONDS
        if self.abandoned or self._stop.is_set() or not threading.main_thread().is_alive():
            raise _Stopped
        self.progress = (share, doing)

    def _work(self) -> None:
        try:
            while not _free_slots.acquire(timeout=0.25):
                self._report(0.0, f"Waiting: {MAX_UNDER_WAY} other experiments are under way on this server")
            try:
                self.results = run_experiment(
                    self.data, self.protocol, workers=_workers(), checkpoint=self.checkpoint, progress=self._report
                )
            finally:
                _free_slots.release()
        except _Stopped:
            pass
        except InputError as error:
            self.error = str(error)
        except Exception:
            if not threading.main_thread().is_alive():
                return  # The server is stopping, and has taken the workers with it.
            logging.getLogger(__name__).exception("An experiment failed")
            self.error = "The experiment failed, and the server's log says why. The finished runs are kept."
