"""Which requests the server answers: those to one of its own names, from its own pages.

Another site can point its name at this machine (DNS rebinding), and its pages would then pass for the app's own.
"""

import ipaddress
import socket
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


def own_hosts_only(app: ASGIApp) -> ASGIApp:
    """It comes before Streamlit's own check, which judges a stranger by asking outside hosts for our address."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        answering = app
        if scope["type"] != "lifespan" and (reason := refusal(Headers(scope=scope))):
            answering = WebSocketClose(1008) if scope["type"] == "websocket" else PlainTextResponse(reason, 403)
        await answering(scope, receive, send)

    return guarded


def refusal(headers: Headers) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    # No page can forge these. A browser sends them only over TLS, where a certificate has vouched for the name.
    over_tls = origin == f"https://{host}" or (origin is None and "sec-fetch-site" in headers)
    if not (over_tls or _is_own(_name(host))):
        return (
            "TACO Lab does not answer to this name. Open it by the server's IP address, "
            "or start it with the environment variable STREAMLIT_BROWSER_SERVER_ADDRESS set to the name."
        )
    if origin not in (None, f"http://{host}", f"https://{host}") and not _is_trusted(_name(origin)):
        return "TACO Lab does not answer the pages of other sites."
    return None


def _is_own(name: str) -> bool:
    try:
        return bool(ipaddress.ip_address(name))  # Only a name can be pointed elsewhere.
    except ValueError:
        machine = socket.gethostname()
        given = [st.get_option("server.address") or "", st.get_option("browser.serverAddress")]
        own = ["localhost", machine, f"{machine}.local", *given, *st.get_option("server.allowedHosts")]
        return bool(name) and any(fnmatchcase(name.rstrip("."), _name(each)) for each in own)


def _is_trusted(name: str) -> bool:
    """Whether a page under this name may connect, as it must behind a proxy that changes the Host header."""
    trusted = ["localhost", "127.0.0.1", st.get_option("browser.serverAddress")]
    trusted += st.get_option("server.corsAllowedOrigins")
    return not st.get_option("server.enableCORS") or (bool(name) and name in map(_name, trusted))


def _name(address: str | None) -> str:
    """The host name in a URL or a Host header, in lower case, or "" if it has none."""
    try:
        return urlsplit(address if address and "://" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""
