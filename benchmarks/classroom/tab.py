"""What a browser tab says to a Streamlit server and hears from it, without the browser."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from benchmarks.serving import Server

PATIENCE_SECONDS = 120
# A browser offers the server the large messages of its last few runs. One may be referred to a little later.
_OFFERED_RUNS, _KEPT_RUNS = 2, 20


class Fault(Exception):
    """Something that a visitor should never meet."""


class Tab:
    """`screen` sees each message's bytes and may raise `Fault`. `on_component` gets each component."""

    def __init__(self, server: Server, screen: Callable[[bytes], None]) -> None:
        self.on_component: Callable[[Any], None] = lambda component: None
        self._server, self._screen = server, screen
        self._http = requests.Session()
        self._http.trust_env = False  # No proxy: the server is on this machine.
        self._http.headers["Connection"] = "close"  # A browser retries on a line that has gone idle; this does not.
        self._sender = ThreadPoolExecutor(1)
        self._changed = asyncio.Event()
        self._fault: Exception | None = None
        self._forget()

    def _forget(self) -> None:
        self._session = self._page = ""
        self._pages: dict[str, str] = {}
        self._elements: dict[tuple[int, ...], Any] = {}
        self._drawn: set[tuple[int, ...]] = set()
        self._states: dict[str, WidgetState] = {}
        self._cache: dict[str, tuple[int, Any]] = {}
        self._timers: dict[str, asyncio.Task[None]] = {}
        self._upload_urls: Any = None
        self._runs = 0
        self._running = False

    async def connect(self, *, reload: bool = False) -> None:
        """Take up the session that the tab had, or with `reload`, start another on the first page."""
        if reload:
            self._forget()
        await asyncio.to_thread(self._http.get, f"{self._server.address}/_stcore/health", timeout=PATIENCE_SECONDS)
        self._token = str(self._http.cookies["_streamlit_xsrf"])
        protocols: Any = ["streamlit", self._token, *filter(None, [self._session])]
        self._socket = await connect(
            f"ws://127.0.0.1:{self._server.port}/_stcore/stream",
            subprotocols=protocols,
            additional_headers={"Origin": self._server.address, "Cookie": f"_streamlit_xsrf={self._token}"},
            proxy=None,
            max_size=None,
            ping_interval=None,
            open_timeout=PATIENCE_SECONDS,
        )
        self._listener = asyncio.create_task(self._listen())
        await self.run_page()

    def drop(self) -> None:
        """Lose the connection without a word. Whatever is sent until `connect` is lost too."""
        if hasattr(self, "_listener"):
            self._listener.cancel()
            self._socket.transport.abort()
        self._stop_timers()

    async def until(self, happened: Callable[[], Any], what: str) -> None:
        """Wait for the server, unless it sends something faulty."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (self._fault or happened()):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise Fault(f"waited {PATIENCE_SECONDS} s in vain for {what}") from None
        self.raise_fault()

    def fail(self, fault: Exception) -> None:
        self._fault = fault
        self._changed.set()

    def raise_fault(self) -> None:
        """Raise what was wrong with any message so far."""
        if self._fault:
            raise self._fault

    def find(self, kind: str, name: str) -> Any:
        """The widget on the page that has this label, or this in its key; or None."""
        widgets = (getattr(element, kind) for element in self._elements.values() if element.HasField(kind))
        return next((widget for widget in widgets if widget.label == name or name in widget.id), None)

    async def widget(self, kind: str, name: str) -> Any:
        """As `find`, once it is there and the page is at rest."""
        await self.until(lambda: not self._running and self.find(kind, name), f"the {kind} {name!r}")
        return self.find(kind, name)

    async def go(self, title: str) -> None:
        await self.until(lambda: not self._running, "the page to be at rest")
        self._page = self._pages[title]
        await self.run_page()

    async def click(self, name: str) -> None:
        button = await self.widget("button", name)
        await self.run_page(WidgetState(id=button.id, trigger_value=True))

    async def choose(self, kind: str, name: str, **value: Any) -> None:
        """`value` is one field of a WidgetState."""
        self.hold((await self.widget(kind, name)).id, **value)
        await self.run_page()

    async def upload(self, name: str, file_name: str, data: bytes) -> None:
        await self.widget("file_uploader", name)
        self._upload_urls = None
        request: Any = {"request_id": file_name, "file_names": [file_name], "session_id": self._session}
        await self._send(BackMsg(file_urls_request=request))
        await self.until(lambda: self._upload_urls, "an address to upload to")
        urls = self._upload_urls
        response = await asyncio.to_thread(
            self._http.put,
            self._server.address + urls.upload_url,
            files={file_name: (file_name, data, "text/csv")},
            headers={"X-Xsrftoken": self._token},
            timeout=PATIENCE_SECONDS,
        )
        if not response.ok:
            raise Fault(f"an upload was refused: {response.status_code} {response.text}")
        file = {"name": file_name, "size": len(data), "file_id": urls.file_id, "file_urls": urls}
        await self.choose("file_uploader", name, file_uploader_state_value={"uploaded_file_info": [file]})

    async def request(self, name: str, body: bytes, headers: dict[str, str]) -> bytes | None:
        """The answer to a POST, or None while the connection is lost."""
        if self._listener.done() or self._listener.cancelling():
            return None
        post = partial(
            self._http.post, f"{self._server.address}/{name}", data=body, headers=headers, timeout=PATIENCE_SECONDS
        )
        response = await asyncio.get_running_loop().run_in_executor(self._sender, post)
        if not response.ok:
            raise Fault(f"a request was refused: {response.status_code}")
        self._screen(response.content)
        return bytes(response.content)

    def hold(self, widget_id: str, **value: Any) -> None:
        """Give a widget a value, which goes with every rerun for as long as the widget is on the page."""
        self._states[widget_id] = WidgetState(id=widget_id, **value)

    async def rerun(self, *triggers: WidgetState, fragment: str = "", by_timer: bool = False) -> None:
        message = BackMsg()
        state = message.rerun_script
        state.page_script_hash, state.fragment_id, state.is_auto_rerun = self._page, fragment, by_timer
        state.context_info.url = self._server.address
        state.widget_states.widgets.extend([*self._states.values(), *triggers])
        state.cached_message_hashes.extend(self._cached(_OFFERED_RUNS))
        await self._send(message)

    async def run_page(self, *triggers: WidgetState) -> None:
        runs = self._runs
        await self.rerun(*triggers)
        await self.until(lambda: self._runs > runs and not self._running, "the page")

    async def _send(self, message: BackMsg) -> None:
        with suppress(ConnectionClosed):
            await self._socket.send(message.SerializeToString())

    async def _listen(self) -> None:
        try:
            while True:
                data = await self._socket.recv(decode=False)
                self._screen(data)
                self._hear(ForwardMsg.FromString(data))
                self._changed.set()
        except Exception as error:
            self.fail(error)

    def _hear(self, message: Any) -> None:
        path = tuple(message.metadata.delta_path)
        if message.ref_hash:
            message = self._cache[message.ref_hash][1]
        if message.metadata.cacheable:
            self._cache[message.hash] = (self._runs, message)
        match message.WhichOneof("type"):
            case "new_session":
                self._session = message.new_session.initialize.session_id
                self._drawn, self._running = set(), True
            case "navigation":  # A run of the whole page has begun.
                self._pages = {page.page_name: page.page_script_hash for page in message.navigation.app_pages}
                self._page = message.navigation.page_script_hash
                self._stop_timers()
            case "delta" if message.delta.HasField("new_element"):
                self._draw(path, message.delta.new_element)
            case "script_finished":
                self._finish(message.script_finished)
            case "file_urls_response":
                self._upload_urls = message.file_urls_response.file_urls[0]
            case "auto_rerun" if message.auto_rerun.fragment_id not in self._timers:
                self._timers[message.auto_rerun.fragment_id] = asyncio.create_task(self._tick(message.auto_rerun))

    def _draw(self, path: tuple[int, ...], element: Any) -> None:
        self._elements[path] = element
        self._drawn.add(path)
        if element.HasField("exception"):
            raise Fault(f"the page showed {element.exception.type}: {element.exception.message}")
        if element.HasField("alert") and element.alert.format == element.alert.ERROR:
            raise Fault(f"the page showed an error: {element.alert.body}")
        if element.HasField("bidi_component"):
            self.on_component(element.bidi_component)

    def _finish(self, how: int) -> None:
        if how == ForwardMsg.FINISHED_WITH_COMPILE_ERROR:
            raise Fault("the page could not be compiled")
        self._running = how == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        if how == ForwardMsg.FINISHED_SUCCESSFULLY:
            self._runs += 1
            self._elements = {path: element for path, element in self._elements.items() if path in self._drawn}
            ids = {getattr(getattr(each, each.WhichOneof("type")), "id", "") for each in self._elements.values()}
            self._states = {widget_id: state for widget_id, state in self._states.items() if widget_id in ids}
            self._cache = self._cached(_KEPT_RUNS)

    def _cached(self, runs: int) -> dict[str, tuple[int, Any]]:
        return {key: entry for key, entry in self._cache.items() if entry[0] >= self._runs - runs}

    async def _tick(self, timer: Any) -> None:
        while True:
            await asyncio.sleep(timer.interval)
            await self.rerun(fragment=timer.fragment_id, by_timer=True)

    def _stop_timers(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()
