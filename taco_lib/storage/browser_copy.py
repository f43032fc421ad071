"""The schema of the document in which a browser keeps a session. docs/projects.md describes it.

Only what is listed here is kept. To change what a key means, raise VERSION and add a migration.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, field

from taco_lib.core.errors import InputError
from taco_lib.evaluation import Protocol
from taco_lib.storage.migrations import browser_copy_2
from taco_lib.storage.stored import Stored

VERSION = 2
_INLINE_BYTES = 400

Records = dict[str, memoryview]


class _Opening(Struct):
    file: Stored  # a project file
    settings: dict[str, Any]
    example: str


class _Step(Struct, omit_defaults=True):
    id: str
    lines: Stored  # an edit on each
    opening: _Opening | None = None


class _History(Struct):
    steps: list[_Step]
    at: int


class _Place(Struct):
    at: int = 0
    guesses: dict[int, str | None] = {}


class _Course(Struct):
    chosen: str
    places: dict[str, _Place]
    own: Stored | None  # a lesson file


class _Staging(Struct):
    cues: tuple[str, ...]
    opens: str | None
    plays: bool


class _Picture(Struct):
    file: Stored  # a project file
    settings: dict[str, Any]  # keys that replace its own
    staging: _Staging


class _DraftStage(Struct):
    id: str
    picture: _Picture
    asked: _Picture | None
    text: str
    note: str
    kind: str
    ask: str
    choices: str
    answer: str
    number: str
    within: str
    explanation: str
    ask_at: str


class _Draft(Struct):
    title: str = "My lesson"
    markup: bool = False
    stages: list[_DraftStage] = []
    at: int = 0
    deleted: tuple[int, _DraftStage] | None = None


class _Upload(Struct):
    id: str
    files: dict[str, tuple[str, Stored]]
    choices: dict[str, Any]


class _Experiment(Struct):
    id: str
    sample: str
    upload: _Upload | None
    protocol: Protocol  # Its fields are the library's documented arguments, and all are written out.
    key: str
    runs: list[Stored]  # the lines of a checkpoint
    stopped: bool


class BrowserCopy(Struct):
    explore: _History
    texts: _History
    course: _Course
    uploads: dict[str, _Upload]
    loaders: dict[str, str]
    settings: dict[str, Any]
    experiments: list[_Experiment]
    set_aside: int = 0
    draft: _Draft = field(default_factory=_Draft)
    other_drafts: list[_Draft] = []
    version: int = VERSION


def write_copy(copy: BrowserCopy) -> tuple[bytes, Records]:
    """A small JSON document, and the records that it names. Most of those were in the last one too."""
    records: Records = {}

    def text_or_keys(value: Stored) -> str | list[str]:
        if len(value.data) <= _INLINE_BYTES and value.data.isascii():
            return value.data.decode()
        records.update(value.records)
        return [key for key, _ in value.records]

    return msgspec.json.encode(copy, enc_hook=text_or_keys), records


def read_copy(data: bytes, records: Mapping[str, memoryview]) -> BrowserCopy:
    @cache
    def joined(*keys: str) -> Stored:
        return Stored(b"".join(records[key] for key in keys))

    def stored(value: str | list[str]) -> Stored:
        return Stored(value.encode()) if isinstance(value, str) else joined(*value)

    document = msgspec.json.decode(data)
    if document["version"] > VERSION:
        raise InputError("It was kept by a newer TACO Lab. Upgrade this one to open it.")
    if document["version"] == 1:
        document = browser_copy_2(document, lambda value: stored(value).data)
    return msgspec.convert(document, BrowserCopy, dec_hook=lambda _, value: stored(value), str_keys=True)
