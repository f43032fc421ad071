"""The server's end of the messages with one browser tab. The other end is player/js/session/connection.js.

A message can be lost or overtaken. So each message from the tab repeats all the numbered
edits that have not been acknowledged, and each edit is applied once. The answer holds the session as it is to be kept.
"""

import base64
import json
from collections.abc import Callable
from secrets import token_hex
from threading import RLock
from typing import Any, ClassVar
from weakref import WeakValueDictionary

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress
from taco_lib.player.controls import runs_ahead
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

_MAX_RESTORED_BYTES = 2_000_000_000


class Connection:
    """`id` tells the tab when the server has forgotten it. The tab then sends its copy, a slice at a time."""

    by_id: ClassVar[WeakValueDictionary[str, "Connection"]] = WeakValueDictionary()

    def __init__(self) -> None:
        self.lock = RLock()
        self.session = Session()
        self.id = self._new_id()
        self.acknowledged = 0
        self.refusal = ("", "")  # an id, so that the player shows it once, and the message
        # What the page around the player depends on, and what that was when it was drawn.
        self.page_shows: tuple[Callable[[], Any], Any] = (lambda: None, None)
        self.restoring: Task[tuple[Session, dict[str, Any]]] | None = None
        self._restore: dict[str, Any] = {"token": "", "received": 0, "done": False, "refusal": ""}
        self._views_to_restore: dict[str, Any] = {}
        self._copy = bytearray()
        self._serial = self._answered = self._drawn = 0
        self._picture = b""
        self._sent: set[str] = set()

    def receive(self, mail: Any) -> None:
        """Take what is new in one of the tab's messages."""
        with self.lock:
            if not isinstance(mail, dict) or mail["to"] != self.id or mail["serial"] <= self._serial:
                return
            self._serial = mail["serial"]
            if mail.get("restore"):
                self._receive_slice(**mail["restore"])
                return
            self._sent -= set(mail["missing"])
            self._note_views(mail["views"])
            for edit in mail["edits"]:
                if edit["number"] > self.acknowledged:
                    self.acknowledged = edit["number"]
                    try:
                        _apply(self.session, edit)
                    except InputError as error:
                        self.refuse(error)
            self._note_views(mail["views"])  # It may name a vertex that the edits added.

    def reply(self, mail: dict[str, Any]) -> bytes:
        """The answer, with the picture for the player that the tab has on show. Or else a slider's runs."""
        if "ahead" in mail:
            return runs_ahead(self.session.workspace(mail["page"]), *mail["ahead"])
        with self.lock:
            self.receive(mail)
            shown = mail["player"] and self.session.workspace(mail["player"]).is_open
            return (self.picture(mail["player"]) if shown else b"") + self.answer()

    def refuse(self, error: InputError) -> None:
        self.refusal = (token_hex(4), str(error))

    def finish_restoring(self, progress: Progress) -> None:
        """If the tab has sent its copy, wait for that to open, and put it in this session's place."""
        if (task := self.restoring) is None:
            return
        try:
            session, header = task.result(progress)
        except InputError as error:
            self.restoring, self._restore["refusal"] = None, str(error)
            return
        with self.lock:
            if self.restoring is task:
                del self.by_id[self.id]
                self.session, self.id, self.acknowledged = session, self._new_id(), header["acknowledged"]
                self.restoring, self._restore["done"], self._sent = None, True, set(header["keys"])
                self._views_to_restore = header["views"]

    def restore_view(self, page: str) -> None:
        """Look where the tab was looking, once the page has the same project open again."""
        workspace, was = self.session.workspace(page), self._views_to_restore.pop(page, None)
        if was and workspace.is_open and was["opening"] == workspace.opening_id:
            workspace.note_view(view_from_json(was["view"]), was["offered"])

    def picture(self, page: str) -> bytes:
        """A page's workspace, with just the edits that it acknowledges. Its number rises when it is another one."""
        workspace = self.session.workspace(page)
        with self.lock, workspace.lock:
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
            self._drawn, self._picture = self._drawn + (picture != self._picture), picture
            return picture + encode({"drawn": self._drawn})

    def answer(self) -> bytes:
        """The session to keep, with as many as fit of the records that the tab has not been sent."""
        with self.lock:
            with self.session.texts.lock:
                (document, records), set_aside = self.session.save(), self.session.set_aside
            self._sent &= set(records)
            sending: dict[str, Any] = {}
            room = RECORD_BYTES
            for key in (key for key in records if key not in self._sent):
                if (room := room - len(records[key])) < 0:
                    break
                sending[key] = np.frombuffer(records[key], np.uint8)
            self._sent |= set(sending)
            self._answered += 1
            copy = {"document": document.decode(), "keys": list(records), "summary": self.session.summary()}
            return encode(
                {
                    "id": self.id,
                    "number": self._answered,
                    "restore": self._restore,
                    "copy": copy | {"acknowledged": self.acknowledged, "setAside": set_aside},
                    "records": sending,
                    "serial": self._serial,
                    "pageIsStale": self.page_shows[0]() != self.page_shows[1],
                    "working": any(experiment.job.running for experiment in self.session.experiments),
                }
            )

    def _new_id(self) -> str:
        self.by_id[id := token_hex(16)] = self
        return id

    def _note_views(self, views: dict[str, Any]) -> None:
        for page, seen in views.items():
            if (workspace := self.session.workspace(page)).is_open and seen["id"] == workspace.view_id:
                workspace.note_view(view_from_json(seen["view"]), seen["offered"])

    def _receive_slice(self, token: str, start: int, total: int, data: str) -> None:
        if token != self._restore["token"]:
            self._copy, self._restore = bytearray(), {"token": token, "received": 0, "done": False, "refusal": ""}
        if total > _MAX_RESTORED_BYTES:
            self._restore["refusal"] = f"It has more than {_MAX_RESTORED_BYTES / 1e9:g} GB, which is the limit."
        elif start == self._restore["received"] < total:
            self._copy += base64.b64decode(data)
            self._restore["received"] = len(self._copy)
            if len(self._copy) >= total:
                copy, self._copy = self._copy, bytearray()
                self.restoring = Task(lambda progress: _open_copy(copy, progress))


def _open_copy(copy: bytearray, progress: Progress) -> tuple[Session, dict[str, Any]]:
    """It is a line of JSON, and then the records in the order of that line's `sizes`."""
    start = copy.index(b"\n") + 1
    header, records = json.loads(copy[:start]), {}
    for key, size in header["sizes"]:
        records[key], start = memoryview(copy)[start : start + size], start + size
    return Session.restore(header["document"].encode(), records, progress), header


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
