"""What makes the first picture come soon. Nothing here imports the rest of the app, so the server listens at once."""

import gc
from functools import cache
from importlib import import_module
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary
from zlib import crc32

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from taco_lib.player.bundle import built
from taco_lib.ui.internals import widget_scripts

CONNECTIONS: WeakValueDictionary[str, Any] = WeakValueDictionary()  # each tab's `Connection`, by its id
PLAYER_FILE = f"taco-lab-player-{crc32(built('streamlit.js').encode()):x}.js"  # A browser may keep it for good.
_FIRST_WIDGETS = ("BidiComponent", "Html")
_loading = Lock()


def load_app() -> None:
    """Import the first page's code. One thread does it while the browser loads Streamlit, and any other waits."""
    with _loading:
        _load_once()


@cache
def _load_once() -> None:
    gc.disable()  # Imports leave little garbage, and the search for it would take a fifth of their time.
    try:
        for name in ("navigation", "player", "charts", "share", "explore.opening", "explore.lesson_writer"):
            import_module(f"taco_lib.ui.{name}")
        import_module("latex2mathml.converter")
    finally:
        gc.freeze()  # Nor need later searches, which stop every page, go through the modules.
        gc.enable()


def announce_widgets(app: ASGIApp) -> ASGIApp:
    """The page's header has the browser fetch the player and the first widgets with Streamlit, and not after it."""
    paths = [*widget_scripts(_FIRST_WIDGETS), PLAYER_FILE]
    links = ", ".join(f"<./{path}>; rel=modulepreload; crossorigin" for path in paths)

    async def announcing(scope: Scope, receive: Receive, send: Send) -> None:
        async def with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html") and "content-disposition" not in headers:
                    headers["link"] = links
            await send(message)

        await app(scope, receive, with_links)

    return announcing
