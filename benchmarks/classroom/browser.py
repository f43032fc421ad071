"""The tab's end of the app's own messages, as taco_lib/player/js/session/connection.js keeps it."""

import asyncio
import json
import struct
import time
from secrets import token_hex
from typing import Any

import numpy as np

from benchmarks.classroom.tab import Fault, Tab

_REST_SECONDS = 0.2


class Browser:
    """`waits` gets, for each edit, when it was made and the seconds until its picture."""

    def __init__(self, tab: Tab) -> None:
        self.payload: dict[str, Any] = {}
        self.view: dict[str, Any] = {}
        self.waits: list[tuple[float, float]] = []
        self._tab = tab
        self._answer: dict[str, Any] = {}
        self._copy: dict[str, Any] = {}
        self._records: dict[str, bytes] = {}
        self._edits: list[dict[str, Any]] = []
        self._timed: dict[int, float] = {}
        self._asking, self._again = asyncio.Future[None](), False
        self._asking.set_result(None)
        self._channel = self._page = self._id = self._met = ""
        self._numbered = 0
        tab.on_component = self._called

    async def step(self, step: int) -> None:
        """Only the inspector needs the server for it."""
        self.view["step"] = step
        inspected = [each for each in self.payload["inspections"] if each["name"] == self.view["selected"]]
        near = [min(max(step + by, 0), self.payload["scene"]["lastStep"]) for by in (-4, 0, 4)]
        panels = [panel for each in inspected for panel in each["panels"] if panel["watch"]]
        if not all(_page(panel, at) for panel in panels for at in near):
            await self.edit("explain", False, timed=False)

    async def select(self, name: str) -> None:
        self.view["selected"] = name
        self._ask()

    async def edit(self, kind: str, *values: Any, timed: bool = True) -> None:
        self._numbered += 1
        place = {key: self.payload["workspace"][key] for key in ("page", "opening")}
        self._edits.append(place | {"number": self._numbered, "step": token_hex(6), "kind": kind, "values": values})
        if timed:
            self._timed[self._numbered] = time.monotonic()
        self._ask()

    async def requests_ended(self) -> None:
        await self._asking

    async def settle(self) -> None:
        """Wait until every message is answered and the copy is whole, and the page has followed the edits."""
        while True:
            await self._asking
            if not self._asking.done():
                continue
            if not self._answer["pageIsStale"]:
                return
            await asyncio.sleep(_REST_SECONDS)
            self._tab.hold(self._channel, json_value=json.dumps({"rerun": token_hex(4)}))
            await self._tab.run_page()

    def _called(self, component: Any) -> None:
        data = json.loads(component.json)
        if "page" in data:
            self._page = data["page"]
        if "id" in data:
            self._channel, self._id = component.id, data["id"]
        self._ask()

    def _ask(self) -> None:
        """In a request of its own, after the one that is on its way."""

        async def ask() -> None:
            try:
                while self._again:
                    self._again = False
                    if self._met != self._id:
                        await self._restore()
                    await self._exchange()
            except Fault as fault:
                self._tab.fail(fault)
                raise

        self._again = True
        if self._asking.done():
            self._asking.result()
            self._asking = asyncio.create_task(ask())

    async def _request(self, body: bytes, query: str = "") -> dict[str, Any]:
        """Its answer, which is empty while the connection is lost."""
        return decode(await self._tab.request(f"taco-lab-mail{query}", body, {"x-connection": self._id}) or b"")

    async def _restore(self) -> None:
        """Send the copy that the browser kept over a reload."""
        self._met = self._id
        if self._copy:
            records = {key: self._records[key] for key in self._copy["keys"]}
            header = self._copy | {"sizes": [[key, len(record)] for key, record in records.items()]}
            copy = b"".join([json.dumps(header).encode(), b"\n", *records.values()])
            answer = await self._request(copy, f"?start=0&total={len(copy)}")
            if not answer.get("restored"):
                raise Fault(f"the work was not restored: {answer.get('refusal')}")

    async def _exchange(self) -> None:
        views = {}
        if workspace := self.payload.get("workspace"):
            seen = {"id": workspace["viewId"], "opening": workspace["opening"], "view": self.view, "offered": None}
            views[workspace["page"]] = seen
        news = {"edits": self._edits, "views": views, "keys": list(self._records)}
        mail = news | {"player": self._page, "drawn": self.payload.get("drawn", "")}
        if not (answer := await self._request(json.dumps(mail).encode())):
            return
        self._answer = answer
        self._records |= {key: record.tobytes() for key, record in answer["records"].items()}
        if self._records.keys() >= set(answer["copy"]["keys"]):
            self._copy = answer["copy"]
            self._records = {key: self._records[key] for key in self._copy["keys"]}
            self._edits = [edit for edit in self._edits if edit["number"] > self._copy["acknowledged"]]
        else:
            self._again = True
        if "scene" in answer:
            self._take_picture(answer)

    def _take_picture(self, payload: dict[str, Any]) -> None:
        workspace = payload["workspace"]
        if refusal := workspace["refusal"][1]:  # An edit that is applied twice, or after a lost one, ends here.
            raise Fault(f"an edit was refused: {refusal}")
        if not self.payload or workspace["viewId"] != self.payload["workspace"]["viewId"]:
            self.view = payload["view"]
        self.payload = payload
        for number in [number for number in self._timed if number <= workspace["acknowledged"]]:
            made = self._timed.pop(number)
            self.waits.append((made, time.monotonic() - made))


def _page(panel: dict[str, Any], step: int) -> Any:
    """The inspector's page for the class that leads at this step."""
    return panel["classes"][str(panel["watch"]["leaders"][step])]["pages"][step]


def decode(data: bytes) -> dict[str, Any]:
    """What `taco_lib.player.wire.encode` encoded."""
    merged: dict[str, Any] = {}
    start = body = 0

    def with_arrays(value: dict[str, Any]) -> Any:
        if "$array" not in value:
            return value
        return np.frombuffer(data, "<" + value["$array"], value["length"], body + value["offset"])

    while start < len(data):
        header_length, body_length = struct.unpack_from("<II", data, start)
        body = start + 8 + header_length
        merged |= json.loads(data[start + 8 : body], object_hook=with_arrays)
        start = body + body_length
    return merged
