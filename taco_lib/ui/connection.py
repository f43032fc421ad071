"""The server's end of the messages with one browser tab. The other end is player/js/session/connection.js.

A request or its answer can be lost. So each one repeats all the numbered edits that have not been acknowledged, and
each edit is applied once. The answer holds the picture on show, and the session as the browser is to keep it.
"""

import json
from collections.abc import Callable
from secrets import token_hex
from threading import Event, RLock
from typing import Any

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress
from taco_lib.player.controls import runs_ahead
from taco_lib.player.dial_stops import stops_ahead
from taco_lib.player.guide import guide
from taco_lib.player.payload import payload
from taco_lib.player.wire import encode
from taco_lib.project.find import find_vertex
from taco_lib.project.texts import search
from taco_lib.session.background import Task
from taco_lib.session.requests import MOVES, SETTINGS
from taco_lib.session.session import Session
from taco_lib.storage.project_file import view_from_json
from taco_lib.storage.stored import RECORD_BYTES
from taco_lib.ui.start import CONNECTIONS

_MAX_RESTORED_BYTES = 2_000_000_000


class Connection:
    """A new `id` tells the tab that the server has forgotten it. The tab then sends its copy before anything else."""

    def __init__(self) -> None:
        self.lock = RLock()
        self.session = Session()
        self.id = token_hex(16)
        CONNECTIONS[self.id] = self
        self.acknowledged = 0
        self.refusal = ("", "")  # an id, so that the player shows it once, and the message
        # What the page around the player depends on, and what that was when it was drawn.
        self.page_shows: tuple[Callable[[], Any], Any] = (lambda: None, None)
        self.met = Event()  # It is set once the session has whatever work the tab had.
        self.restoring: tuple[float, str] | None = None  # how far that has come
        self._copy = bytearray()
        self._restored = False
        self._views_to_restore: dict[str, Any] = {}

    def restore(self, part: bytes, start: int, total: int) -> bytes:
        """Take a slice of the tab's copy. With the last one, put the copy in this session's place."""
        try:
            if total > _MAX_RESTORED_BYTES:
                raise InputError(f"It has more than {_MAX_RESTORED_BYTES / 1e9:g} GB, which is the limit.")
            with self.lock:
                if not self._restored and start <= len(self._copy) and start < total:
                    self._copy[start : start + len(part)] = part
                    self.restoring = (0.0, "Receiving your work")
                    if len(self._copy) >= total:
                        copy, self._copy = self._copy, bytearray()
                        opening = Task(lambda progress: _open_copy(copy, progress))
                        self.session, self.acknowledged = opening.result(self._note_progress)
                        self._restored = True
        except InputError as error:
            return encode({"refusal": str(error)})
        return encode({"restored": self._restored})

    def reply(self, mail: dict[str, Any]) -> bytes:
        """The answer, with the picture for the player on show unless the tab has it. Or else a slider's runs."""
        if "ahead" in mail:
            return runs_ahead(self.session.workspace(mail["page"]), *mail["ahead"])
        if "dials" in mail:
            return stops_ahead(self.session.workspace(mail["page"]).shown)
        with self.lock:
            self.receive(mail)
            if "keys" not in mail:  # Only edits were sent, ahead of their turn.
                return b""
            picture = b""
            if mail["player"] and self.session.workspace(mail["player"]).is_open:
                drawn, picture = self.picture(mail["player"])
                picture = b"" if drawn == mail["drawn"] else picture + encode({"drawn": drawn})
            return picture + self._answer(set(mail["keys"]))

    def receive(self, mail: dict[str, Any]) -> None:
        """Take the tab's views, and those of its edits that are new."""
        with self.lock:
            if not self.met.is_set():
                self._views_to_restore = dict(mail["views"])
                self._restore_views()
                self.met.set()
            self._note_views(mail["views"])
            for edit in mail["edits"]:
                if edit["number"] > self.acknowledged:
                    self.acknowledged = edit["number"]
                    try:
                        _apply(self.session, edit)
                    except InputError as error:
                        self.refuse(error)
            self._note_views(mail["views"])  # It may name a vertex that the edits added.

    def refuse(self, error: InputError) -> None:
        self.refusal = (token_hex(4), str(error))

    def picture(self, page: str) -> tuple[str, bytes]:
        """A name by which to know it again, and a page's workspace with just the edits that it acknowledges."""
        workspace = self.session.workspace(page)
        with self.lock, workspace.lock:
            self._restore_views()
            history = workspace.history
            state = {
                "page": page,
                "connection": self.id,
                "acknowledged": self.acknowledged,
                "refusal": self.refusal,
                "opening": workspace.opening_id,
                "viewId": workspace.view_id,
                "autoplay": workspace.autoplay,
                "done": [step.id for step in history.done[1:]],
                "undone": [step.id for step in history.steps[: history.at : -1]],
            }
            picture = payload(workspace) + encode({"workspace": state, **guide(self.session, page)})
            return f"{hash(picture):x}", picture

    def _answer(self, held: set[str]) -> bytes:
        """The session to keep, with as many as fit of the records that the tab does not hold."""
        with self.session.texts.lock:
            (document, records), set_aside = self.session.save(), self.session.set_aside
        sending: dict[str, Any] = {}
        room = RECORD_BYTES
        for key in (key for key in records if key not in held):
            if (room := room - len(records[key])) < 0:
                break
            sending[key] = np.frombuffer(records[key], np.uint8)
        copy = {"document": document.decode(), "keys": list(records), "summary": self.session.summary()}
        return encode(
            {
                "copy": copy | {"acknowledged": self.acknowledged, "setAside": set_aside},
                "records": sending,
                "pageIsStale": self.page_shows[0]() != self.page_shows[1],
                "working": any(experiment.job.running for experiment in self.session.experiments),
            }
        )

    def _note_progress(self, share: float, doing: str) -> None:
        self.restoring = share, doing

    def _restore_views(self) -> None:
        """Look where the tab was looking, on each page that has the same project open again."""
        for page in list(self._views_to_restore):
            if (workspace := self.session.workspace(page)).is_open:
                was = self._views_to_restore.pop(page)
                if was["opening"] == workspace.opening_id:
                    workspace.note_view(view_from_json(was["view"]), was["offered"])

    def _note_views(self, views: dict[str, Any]) -> None:
        for page, seen in views.items():
            if (workspace := self.session.workspace(page)).is_open and seen["id"] == workspace.view_id:
                workspace.note_view(view_from_json(seen["view"]), seen["offered"])


def _open_copy(copy: bytearray, progress: Progress) -> tuple[Session, int]:
    """The session, and the number of its last edit. A copy is a line of JSON, and then the records."""
    start = copy.index(b"\n") + 1
    header, records = json.loads(copy[:start]), {}
    for key, size in header["sizes"]:
        records[key], start = memoryview(copy)[start : start + size], start + size
    return Session.restore(header["document"].encode(), records, progress), header["acknowledged"]


def _apply(session: Session, edit: dict[str, Any]) -> None:
    """One of the project's edits, or a request that only moves the view."""
    workspace, kind, values = session.workspace(edit["page"]), edit["kind"], edit["values"]
    if kind == "wait":
        return
    if kind in MOVES:
        MOVES[kind](session, *values)
    elif kind == "undo":
        workspace.undo(*values)
    elif kind == "redo":
        workspace.redo()
    elif not workspace.is_open or edit["opening"] != workspace.opening_id:
        raise InputError("A change was left out, because it was made to a graph that is no longer open.")
    elif kind == "explain":
        workspace.explain_more = (workspace.project, workspace.view.selected, edit["number"])
        workspace.exercising |= values == [True]
    elif kind == "find":
        workspace.set_view(selected=find_vertex(workspace.project, values[0], workspace.view.selected), region=())
    elif kind == "search":
        query, partial = values[0], values[1:] == [True]
        workspace.set_view(
            selected=None, region=search(workspace.project, query, partial), query=query, partial=partial
        )
        if not workspace.view.region:
            raise InputError(
                f"No text holds “{query}”. Try fewer words, or {'letters' if partial else 'parts of words'}."
            )
    else:
        workspace.edit(SETTINGS[kind](workspace, *values) if kind in SETTINGS else [kind, *values], edit["step"])
