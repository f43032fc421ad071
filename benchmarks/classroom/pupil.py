"""What one visitor does, and what they check as they go. Each act starts and ends on the Explore page."""

import asyncio
import re
from collections import Counter
from random import Random

from benchmarks.classroom import pages
from benchmarks.classroom.browser import Browser
from benchmarks.classroom.drawing import Drawing
from benchmarks.classroom.tab import Fault, Tab
from benchmarks.serving import Server

# How often each act comes, in sixty.
ACTS = {"step": 20, "inspect": 12, "edit": 20, "burst": 4, "upload": 2, "reconnect": 1, "reload": 1}
_MARKER = re.compile(rb"pupil\d+mark")
_BURST_GAP_SECONDS = 0.08
_ROWS = 120
_TOPICS = {
    "sport": "goal match team coach league score season striker keeper pitch",
    "food": "bread soup oven recipe butter garlic dinner flour spice salad",
    "space": "orbit rocket planet comet launch lunar galaxy probe crater star",
}


class Pupil:
    """The number seeds their choices, and is in the marker that all their vertices and texts carry."""

    def __init__(self, server: Server, number: int) -> None:
        self.marker = f"pupil{number}mark"
        self.random = Random(number)
        self.tab = Tab(server, self._screen)
        self.browser = Browser(self.tab)
        self.waits = self.browser.waits
        self.done: Counter[str] = Counter()

    async def arrive(self) -> None:
        await self.tab.connect()
        await self.browser.settle()
        self.drawing = Drawing(self.browser.payload["scene"], self.marker, self.random)

    async def do(self, act: str) -> None:
        """One of ACTS. After it, the server's graph must be the one that was drawn."""
        await getattr(self, f"_{act}")()
        await self.browser.settle()
        self.drawing.check(self.browser.payload["scene"])
        self.done[act] += 1

    async def _step(self) -> None:
        await self.browser.step(self.random.randrange(self.browser.payload["scene"]["lastStep"]))

    async def _inspect(self) -> None:
        name = self.drawing.any_vertex()
        await self.browser.select(name)
        await self.browser.settle()
        if not any(inspection["name"] == name for inspection in self.browser.payload["inspections"]):
            raise Fault("the inspector was not sent")

    async def _edit(self) -> None:
        await self.browser.edit(*self.drawing.change())

    async def _burst(self) -> None:
        for edit in [*(self.drawing.change() for _ in range(4)), *self.drawing.slip()]:
            await self.browser.edit(*edit)
            await asyncio.sleep(_BURST_GAP_SECONDS)

    async def _upload(self) -> None:
        tag = f"{self.marker} file{self.done['upload']}"
        rows = ["text,label"]
        for row in range(_ROWS):
            topic = list(_TOPICS)[row % len(_TOPICS)]
            words = " ".join(self.random.sample(_TOPICS[topic].split(), 5))
            rows.append(f"{words} {tag},{topic if row < 9 else ''}")

        def shown() -> int:
            texts = self.browser.payload["scene"]["graph"]["texts"]
            return sum(text.endswith(tag) for text in texts or ())

        await pages.build_texts(self.tab, f"{self.marker}.csv", "\n".join(rows).encode())
        await self.browser.settle()
        if shown() != _ROWS:
            raise Fault("the picture of the upload was not sent")
        await self.tab.go("Explore")

    async def _reconnect(self) -> None:
        await self._lose_connection()
        await self.tab.connect()

    async def _reload(self) -> None:
        await self._lose_connection()
        await self.tab.connect(reload=True)

    async def _lose_connection(self) -> None:
        """With one edit on its way and one made while the line is down. Neither is timed."""
        await self.browser.edit(*self.drawing.change(), timed=False)
        await asyncio.sleep(0)
        self.tab.drop()
        await self.browser.edit(*self.drawing.change(), timed=False)
        await asyncio.sleep(self.random.uniform(0.2, 1))
        await self.browser.requests_ended()  # A late answer must not be taken for the next connection's.

    def _screen(self, message: bytes) -> None:
        if others := set(_MARKER.findall(message)) - {self.marker.encode()}:
            raise Fault(f"was sent the data of {b', '.join(sorted(others)).decode()}")
