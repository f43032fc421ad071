"""The one way in which loops are compiled, and shared among threads.

Numba is imported at a kernel's first call, not before. Its own parallel loops are not used: their fallback threading
layer aborts the process when two threads enter it, and Streamlit gives each browser tab a thread.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from itertools import pairwise
from pickle import UnpicklingError
from typing import Any, TypeVar

import numpy as np

from taco_lib.numerics.arrays import Ints

T = TypeVar("T")

_MAX_THREADS = 8
_alone = ContextVar("alone", default=False)
_preparing = threading.Lock()


class Kernel:
    """A function that is compiled at its first call, and runs without the GIL. `python` is the function as written."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self.python = function
        self._options: dict[str, Any] = {"nogil": True, "error_model": "numpy"} | options

    def __call__(self, *arguments: Any) -> Any:
        with _preparing:
            compiled = self._compiled
        try:
            return compiled(*arguments)
        except (EOFError, UnpicklingError):  # The cache is damaged. This empties it.
            compiled.recompile()
        except OSError:  # The cache cannot be read or written after all, as on a full disk.
            self._compiled = self._njit(cache=False)
        return self._compiled(*arguments)

    @cached_property
    def _compiled(self) -> Any:
        try:
            return self._njit(cache=True)
        except RuntimeError:  # No folder is writable, so each process compiles for itself.
            return self._njit(cache=False)

    def _njit(self, cache: bool) -> Any:
        import numba

        return numba.njit(self.python, cache=cache, **self._options)


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Kernel]:
    """`@kernel()` marks a function for compiling. Options, such as `fastmath`, go to `numba.njit`."""
    return lambda function: Kernel(function, options)


@contextmanager
def one_thread() -> Iterator[None]:
    """Within this block the calling thread works alone, as it should where every core already has a worker."""
    token = _alone.set(True)
    try:
        yield
    finally:
        _alone.reset(token)


class _OneBlasThread:
    """BLAS's own threads spin while they wait, and make small products many times slower on a busy machine.

    The limit holds for the whole process, so it is set by the first caller to enter and lifted by the last to leave.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._limit: Any = None

    def __enter__(self) -> None:
        from threadpoolctl import threadpool_limits

        with self._lock:
            if not self._users:
                self._limit = threadpool_limits(1, "blas")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


one_blas_thread = _OneBlasThread()


def thread_count() -> int:
    """How many threads `run_blocks` would use now, the caller's included."""
    return 1 if _alone.get() else _cores()


def row_blocks(indptr: Ints, count: int) -> list[int]:
    """The bounds of at most `count` blocks of a CSR matrix's rows, with about as many entries in each."""
    inner = np.searchsorted(indptr, np.arange(1, count) * (int(indptr[-1]) / count))
    return sorted({0, *inner.tolist(), len(indptr) - 1})


def run_blocks(
    work: Callable[..., Any], bounds: list[int], *arguments: Any, done: Callable[[float], None] | None = None
) -> None:
    """Call `work(start, stop, *arguments)` for each two consecutive `bounds`, on up to `thread_count()` threads.

    A block must write nothing that another block reads or writes, so that the result is the same on any number of
    threads. The caller takes blocks too, and so never waits in a queue behind another user. `done` is told the share
    of the blocks that are under way or finished, always in the calling thread.
    """
    waiting = deque(pairwise(bounds))
    count = len(waiting)

    def take(report: Callable[[float], None] | None) -> None:
        try:
            while block := _next(waiting):
                work(*block, *arguments)
                if report:
                    report(1 - len(waiting) / count)
        finally:
            waiting.clear()  # After a failure, the other threads stop too.

    others = [_pool().submit(take, None) for _ in range(min(thread_count(), count) - 1)]
    try:
        take(done)
    finally:
        for other in others:
            if not other.cancel():
                other.result()


def meanwhile(work: Callable[[], T]) -> Callable[[], T]:
    """Start the work on a spare thread. Call what is returned for its result, or to do it, if no thread has begun."""
    if thread_count() == 1:
        return work
    started = _pool().submit(work)
    return lambda: work() if started.cancel() else started.result()


def _next(waiting: deque[tuple[int, int]]) -> tuple[int, int] | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


@cache
def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MAX_THREADS)


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_cores() - 1, thread_name_prefix="taco-kernel")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # A forked process inherits the pool but not its threads.
