"""Derived values, each kept for as long as what it was derived from stays the same."""

from collections.abc import Callable
from threading import RLock
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """Streamlit may start a rerun while the last one is still computing. The new one waits, and takes its result."""

    def __init__(self) -> None:
        self.lock = RLock()
        self._latest: dict[str, tuple[tuple[Any, ...], Any]] = {}

    def get(self, name: str, compute: Callable[[], T], *depends_on: Any) -> T:
        """Only the latest value of each name is kept."""
        with self.lock:
            if name not in self._latest or self._latest[name][0] != depends_on:
                self._latest[name] = depends_on, compute()
            return self._latest[name][1]

    def clear(self) -> None:
        self._latest = {}
