"""Heavy work, kept off the process that serves everybody's pages, and out of reach of their reruns."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache
from threading import Thread
from typing import Any, Generic, TypeVar

from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress
from taco_lib.evaluation.workers import Workers

T = TypeVar("T")

SMALL_FILE_BYTES = 100_000  # Reading this takes less time than handing it over.


@cache
def _workers() -> Workers:
    workers = Workers(background=True, threads=True, idle=600)
    workers.warm("taco_lib.project.texts", "scipy.linalg", "scipy.sparse.csgraph", "scipy.spatial")
    return workers


def in_worker(work: Callable[..., T], *arguments: Any, **options: Any) -> T:
    return _workers().call(work, *arguments, **options)


def expect_work() -> None:
    """Start the workers while the user is still choosing a file."""
    _workers()


class Task(Generic[T]):
    """Work on a thread of its own. It goes on when the rerun that waits for it is cut short."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.cancelled = False  # The work then ends at its next report.
        self._latest = (0.0, "Starting")
        self._future: Future[T] = Future()
        Thread(target=self._run, args=(work,), daemon=True).start()

    def wait(self, seconds: float) -> None:
        """Until it has ended, or for so long."""
        wait([self._future], seconds)

    def result(self, progress: Progress) -> T:
        """Wait for it. `progress` hears only of work that takes a while."""
        while not wait([self._future], 0.2).done:
            progress(*self._latest)
        return self._future.result()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._future.set_result(work(self._report))
        except InputError as error:
            self._future.set_exception(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A task failed")
            cause = f"It failed with {type(error).__name__}, and the server's log says why. Try again."
            self._future.set_exception(InputError(cause))

    def _report(self, share: float, doing: str) -> None:
        if self.cancelled:
            raise InputError("It was cancelled.")
        self._latest = share, doing
