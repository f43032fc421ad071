"""The parts of the `st.App` in app.py: the routes that a tab's messages take, and what happens at the start."""

import signal
import socket
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from taco_lib.player.bundle import built
from taco_lib.ui.hosts import own_hosts_only
from taco_lib.ui.start import CONNECTIONS, PLAYER_FILE, announce_widgets, load_app

_MAX_MAIL_BYTES = 50_000_000
# How long a busy thread may keep the others waiting. A request waits so a dozen times; Python's default is 5 ms.
_SWITCH_SECONDS = 0.001
_BASE = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


async def _mail(request: Request) -> Response:
    """The connection's id is a secret of its tab, so no other page can speak for it."""
    if (connection := CONNECTIONS.get(request.headers.get("x-connection", ""))) is None:
        raise HTTPException(404)
    if "content-length" not in request.headers or int(request.headers["content-length"]) > _MAX_MAIL_BYTES:
        raise HTTPException(413)
    if "total" in request.query_params:
        start, total = int(request.query_params["start"]), int(request.query_params["total"])
        answer = await run_in_threadpool(connection.restore, await request.body(), start, total)
    else:
        answer = await run_in_threadpool(connection.reply, await request.json())
    return Response(answer, media_type="application/octet-stream", headers={"content-encoding": "identity"})


async def _player(request: Request) -> Response:
    headers = {"cache-control": "public, immutable, max-age=31536000", "content-encoding": "identity"}
    return Response(built("streamlit.js"), media_type="text/javascript", headers=headers)


def _first_page(request: Request) -> Response:
    """Streamlit knows the first page only by the app's own address."""
    return RedirectResponse(f"./?{request.url.query}".rstrip("?"))


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Say where the app is, and open it. config.toml says why Streamlit's own greeting is off."""
    # After SIGTERM the server would end without removing temporary folders, which it does remove after Ctrl-C.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    listening = st.get_option("server.address") or "0.0.0.0"
    everywhere = listening in ("0.0.0.0", "::")
    here = _url("localhost" if everywhere else listening)
    others = f", and for others at {_url(socket.gethostname())} or this machine's IP address" if everywhere else ""
    print(f"TACO Lab is at {here}{others}\nPress Ctrl-C to stop it.", flush=True)
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=(here,), daemon=True).start()
    sys.setswitchinterval(_SWITCH_SECONDS)
    (loading := Thread(target=load_app, daemon=True)).start()
    yield
    loading.join()  # An import that Python's exit cuts short may print a traceback.


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}{_BASE}"


SCRIPT = Path(__file__).with_name("script.py")
ROUTES = [
    Route(f"{_BASE}/taco-lab-mail", _mail, methods=["POST"]),
    Route(f"{_BASE}/{PLAYER_FILE}", _player),
    Route(f"{_BASE}/explore", _first_page),
]
MIDDLEWARE = [Middleware(own_hosts_only), Middleware(announce_widgets)]
