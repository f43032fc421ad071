"""Files that a user has brought, with their choices of how to read them. Each is read once, whatever page asks."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from secrets import token_hex
from typing import Any, TypeVar

from msgspec import Struct, field

from taco_lib.core.cached import cached_property
from taco_lib.core.errors import InputError
from taco_lib.files import File, LoadedGraph, LoadedTexts, Table, read_graph, read_table, texts_from
from taco_lib.session.background import SMALL_FILE_BYTES, in_worker
from taco_lib.session.cache import Cache
from taco_lib.storage.stored import Stored

T = TypeVar("T")

_READING = ("sheet", "separator", "encoding", "header", "skip_rows", "quote", "header_rows")
_COLUMNS = ("text_column", "label_column", "numeric_columns", "truth_column")
_LABELS = ("multilabel", "label_separator", "blank", "overwrite_labels", "decimal")


class Upload(Struct, dict=True, eq=False):
    """`files` has a name and bytes for each role: "table", or a graph's "source", "seeds" and "nodes". A
    saved project's table also has a "form": its header as it was, and the kinds of its cells.

    `choices` holds the readers' keyword arguments that the user has set. A refusal is returned, and not raised.
    """

    files: dict[str, tuple[str, Stored]] = {}
    choices: dict[str, Any] = {}
    id: str = field(default_factory=lambda: token_hex(4))

    @classmethod
    def of_texts(cls, loaded: LoadedTexts, title: str) -> Upload:
        """The table of a saved project, as if it had been uploaded."""
        table = loaded.table
        rows = Stored(lambda: json.dumps([dict(zip(table.names, row, strict=True)) for row in table.rows()]).encode())
        form = Stored(lambda: json.dumps([table.header, table.kinds]).encode())
        return cls({"table": (f"{title}.json", rows), "form": ("", form)}, dict(loaded.choices))

    @cached_property
    def cache(self) -> Cache:
        return Cache()

    @property
    def title(self) -> str:
        return (self.files.get("table") or self.files["source"])[0] or "Pasted text"

    def file(self, role: str) -> File:
        name, stored = self.files[role]
        return File(stored.data, name)

    def copy(self) -> Upload:
        """For another loader, whose choices are its own. What has been read already is not read again."""
        copy = Upload(self.files, self.choices)
        copy.cache = self.cache
        return copy

    def with_file(self, role: str, file: File | None, forget: Sequence[str] | None = None) -> Upload:
        """With a file set or removed, and without the choices that were made for the one before: by default, all."""
        files = {other: kept for other, kept in self.files.items() if other not in (role, "form")}
        choices = {name: value for name, value in self.choices.items() if forget is not None and name not in forget}
        return Upload(files | ({role: (file.name, Stored(file.data))} if file else {}), choices)

    def choose(self, option: str, value: Any) -> None:
        """If the table is now read with other columns, a choice among the old ones is forgotten."""
        self.choices = self.choices | {option: value}
        if option in _READING and self._chosen(_COLUMNS) and isinstance(table := self.table(), Table):
            for kind, chosen in self._chosen(_COLUMNS).items():
                if not set([chosen] if isinstance(chosen, str) else chosen) <= {*table.names, "", "none"}:
                    del self.choices[kind]

    def table(self) -> Table | InputError:
        def read() -> Table:
            table = self._read(read_table, self.file("table"), **how)
            if "form" not in self.files:
                return table
            header, kinds = json.loads(self.file("form").data)
            return replace(table, header=header, kinds={int(at): each for at, each in kinds.items()})

        how = {} if "form" in self.files else self._chosen(_READING)  # Its cells have been cut already.
        return self._attempt("table", read, how)

    def texts(self) -> LoadedTexts | InputError:
        table, which = self.table(), self._chosen((*_COLUMNS, *_LABELS))
        if isinstance(table, InputError):
            return table
        return self._attempt("texts", lambda: texts_from(table, **which), self._chosen(_READING), which)

    def graph(self, **instead: Any) -> LoadedGraph | InputError:
        arguments = {role: self.file(role) for role in self.files} | self.choices | instead
        return self._attempt(f"graph {instead}", lambda: self._read(read_graph, **arguments), self.choices | instead)

    def _chosen(self, options: Sequence[str]) -> dict[str, Any]:
        return {name: self.choices[name] for name in options if name in self.choices}

    def _read(self, read: Callable[..., T], *arguments: Any, **options: Any) -> T:
        small = sum(len(stored.data) for _, stored in self.files.values()) < SMALL_FILE_BYTES
        return read(*arguments, **options) if small else in_worker(read, *arguments, **options)

    def _attempt(self, name: str, read: Callable[[], T], *depends_on: Any) -> T | InputError:
        def attempt() -> T | InputError:
            try:
                return read()
            except InputError as error:
                error.__cause__ = error.__context__ = None  # Their frames hold copies of the file.
                return error.with_traceback(None)

        return self.cache.get(name, attempt, *depends_on)
