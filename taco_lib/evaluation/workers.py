"""Worker processes that several callers can share, and that end when this process does."""

from __future__ import annotations

import ctypes
import errno
import json
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from importlib import import_module
from itertools import islice
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress
from taco_lib.methods.registry import handover
from taco_lib.numerics.compiled import one_blas_thread, one_thread

T = TypeVar("T")

_POLL_SECONDS = 0.2
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers:
    """At most `count` processes (default: one a core), started when needed and ended after `idle` seconds (or never).

    With `background`, they run at low priority. Each works on one thread, unless `threads` lets it use all cores.
    """

    def __init__(
        self, count: int | None = None, *, background: bool = False, threads: bool = False, idle: float | None = 60
    ) -> None:
        from joblib import cpu_count

        if count is not None and count < 1:
            raise InputError(f"The number of workers must be 1 or more, not {count}.")
        self.count = min(count or cpu_count(), cpu_count())
        self._background, self._threads, self._idle = background, threads, idle
        self._executor: Any = None
        self._unfinished: set[Future[Any]] = set()
        self._lock = threading.Lock()

    def call(self, work: Callable[..., T], /, *args: Any, progress: Progress | None = None, **kwargs: Any) -> T:
        """`work(*args, **kwargs)` in a worker. With `progress`, `work` gets one too, whose reports are passed on.

        The latest report is repeated while none comes. If `progress` raises, the work ends at its next report.
        """
        if progress is None:
            return self._result(self._submit(partial(work, *args, **kwargs)))
        with temporary_folder() as folder:
            path, told = folder / "reports", 0
            path.write_bytes(_line(0.0, "Starting"))
            future = self._submit(partial(_reporting, partial(work, *args, **kwargs), path))
            while True:
                finished = wait([future], _POLL_SECONDS).done
                lines = path.read_bytes().split(b"\n")[:-1]
                for line in lines[told:] or lines[-1:]:
                    progress(*json.loads(line))
                if finished:
                    return self._result(future)
                told = len(lines)

    def map(
        self, work: Callable[..., T], jobs: Iterable[tuple[Any, ...]], waiting: Callable[[], None]
    ) -> Iterator[tuple[tuple[Any, ...], T]]:
        """Each job with `work(*job)`, as they finish. `waiting` is called between results, and may raise to stop.

        A caller has only a few jobs in the queue at a time, so that callers take turns. One worker in the
        foreground is the calling process itself.
        """
        if self.count == 1 and not self._background:
            import_module("scipy.linalg")  # Only a library that is loaded can be limited.
            with nullcontext() if self._threads else one_blas_thread:  # BLAS rounds differently on more threads.
                for job in jobs:
                    waiting()
                    yield job, _work(partial(work, *job), self._threads)
            return
        rest = iter(jobs)
        running: dict[Future[T], tuple[Any, ...]] = {}
        while True:
            waiting()
            for job in islice(rest, 2 * self.count - len(running)):
                running[self._submit(partial(work, *job))] = job
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), self._result(future)

    def warm(self, *modules: str) -> None:
        """Start the processes and have them import these modules, without waiting for either."""
        for _ in range(self.count):
            self._submit(partial(_import, modules))

    def close(self) -> None:
        """End the processes, and whatever they are doing."""
        with self._lock:
            executor, self._executor = self._executor, None
        if executor is not None:
            executor.shutdown(kill_workers=bool(self._unfinished))

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        with self._lock:
            if self._executor is not None:
                with suppress(BrokenExecutor):
                    return self._send(job)
            # Unlike multiprocessing, loky does not run the main script again in each worker. That may be a page.
            from joblib.externals.loky import ProcessPoolExecutor

            self._lifeline = Pipe(duplex=False)
            self._executor = ProcessPoolExecutor(
                self.count,
                timeout=self._idle,
                initializer=_prepare,
                initargs=(self._background, self._lifeline[0], handover(by_name=self._background)),
                env={} if self._threads else _ONE_THREAD,
            )
            future = self._send(job)
            # At exit loky waits for every job, from a hook that runs before `atexit`'s. The later hook runs first.
            threading._register_atexit(self.close)  # type: ignore[attr-defined]
            return future

    def _send(self, job: Callable[[], T]) -> Future[T]:
        with _ctrl_c_held():
            future = self._executor.submit(_work, job, self._threads)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def _result(self, future: Future[T]) -> T:
        from joblib.externals.loky.process_executor import ShutdownExecutorError

        try:
            return future.result()
        except ShutdownExecutorError:
            raise InputError("The work was stopped before it had finished. Start it again.") from None
        except BrokenExecutor:
            raise InputError(
                "A worker was ended, most likely for lack of memory. What had finished is kept: "
                "try again, with less data, smaller values of K or fewer workers if it happens twice."
            ) from None


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A folder for what a caller and its workers pass to each other."""
    advice = "Free some space there, or name another folder in the environment variable TMPDIR."
    try:
        made = TemporaryDirectory(prefix="taco-lab-", ignore_cleanup_errors=True)
    except OSError as error:
        raise InputError(f"No temporary folder can be made: {error.strerror}. {advice}") from None
    with made as folder:
        try:
            yield Path(folder)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            raise InputError(f"The temporary folder {Path(folder).parent} is full. {advice}") from None
        finally:
            # Leaving the block cancels the removal at exit, and a server's thread may be cut off just after that.
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started in this block inherits the mask, and so prints no traceback if Ctrl-C comes as it starts.

    Another thread may still take the signal, and Python would then interrupt the main one with a process half started.
    """
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Starting it lifts the mask.
    handler = signal.getsignal(signal.SIGINT) if threading.current_thread() is threading.main_thread() else None
    held: list[int] = []
    if callable(handler):
        signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        if callable(handler):
            signal.signal(signal.SIGINT, handler)
        if held:
            signal.raise_signal(signal.SIGINT)


def _prepare(background: bool, lifeline: Connection, adopt_methods: Callable[[], None]) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()  # Nothing is sent. The pipe closes when the parent ends, however that happens.
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends the workers.
    if background and sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), 0x4000)  # this process, below normal
    elif background:
        os.nice(10)  # Pages come first by ten to one, yet a busy server does not starve an experiment.
    adopt_methods()


def _work(job: Callable[[], T], threads: bool) -> T:
    with nullcontext() if threads else one_thread():
        return job()


def _reporting(work: Callable[..., T], path: Path) -> T:
    """A caller that gives up deletes the file, and the work then fails to open it."""

    def report(share: float, doing: str) -> None:
        with path.open("r+b") as reports:
            reports.seek(0, os.SEEK_END)
            reports.write(_line(share, doing))

    path.stat()
    return work(progress=report)


def _line(share: float, doing: str) -> bytes:
    return json.dumps([float(share), doing]).encode() + b"\n"


def _import(modules: Iterable[str]) -> None:
    for name in modules:
        import_module(name)
