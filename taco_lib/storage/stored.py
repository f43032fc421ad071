"""Bytes that the browser keeps for the server. They travel in records, each known by its digest, and so only once."""

from collections.abc import Callable
from hashlib import sha256

from taco_lib.core.cached import cached_property

RECORD_BYTES = 4_000_000


class Stored:
    """Given a function, it calls that when the bytes are first needed."""

    def __init__(self, data: bytes | Callable[[], bytes]) -> None:
        self._source = data

    @property
    def data(self) -> bytes:
        if callable(source := self._source):
            source = self._source = source()
        return source

    @cached_property
    def records(self) -> list[tuple[str, memoryview]]:
        parts = [
            memoryview(self.data)[start : start + RECORD_BYTES] for start in range(0, len(self.data), RECORD_BYTES)
        ]
        return [(sha256(part).hexdigest()[:24], part) for part in parts]
