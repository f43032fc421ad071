"""This visitor's session, and the two ways by which messages pass between it and their browser.

An edit comes as a plain request, and its answer holds the new picture: no page is rerun. The unseen component reruns
the page. The browser uses it when the page must follow an edit, and when the server does not know the request's sender.
"""

from typing import Any

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from taco_lib.core.errors import InputError
from taco_lib.player.bundle import built
from taco_lib.player.wire import encode
from taco_lib.session.session import Session
from taco_lib.session.workspace import Workspace
from taco_lib.ui.connection import Connection
from taco_lib.ui.internals import APP_STATE, add_route

_CHANNEL = "channel"
_MAX_MAIL_BYTES = 50_000_000


def get_connection() -> Connection:
    """With the browser's latest edits applied."""
    if "connection" not in st.session_state:
        st.session_state["connection"] = Connection()
        add_route("taco-lab-mail", _answer_request)
    connection: Connection = st.session_state["connection"]
    connection.receive((st.session_state.get(_CHANNEL) or {}).get("mail"))
    return connection


def get_session() -> Session:
    return get_connection().session


def edit(workspace: Workspace, kind: str, *values: Any) -> None:
    """From a widget's callback, where the project may have moved on."""
    connection = get_connection()
    try:
        workspace.edit([kind, *values])
    except InputError as error:
        connection.refuse(error)


def show_channel() -> None:
    channel = st.components.v2.component("taco_channel", js=built("channel.js"))
    data = get_connection().answer() + encode({"appState": APP_STATE})
    channel(key=_CHANNEL, data=data, on_mail_change=lambda: None)


async def _answer_request(request: Request) -> Response:
    """The connection's id is a secret of its tab, so no other page can speak for it."""
    connection, size = (
        Connection.by_id.get(request.headers.get("x-connection", "")),
        request.headers.get("content-length"),
    )
    if connection is None or size is None or int(size) > _MAX_MAIL_BYTES:
        return Response(status_code=404)
    answer = await run_in_threadpool(connection.reply, await request.json())
    return Response(answer, media_type="application/octet-stream", headers={"content-encoding": "identity"})
