"""This visitor's session, and the unseen component that tells their tab which connection is theirs."""

import json
from secrets import token_hex
from typing import Any

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.player.bundle import built
from taco_lib.session.session import Session
from taco_lib.session.workspace import Workspace
from taco_lib.ui.connection import Connection
from taco_lib.ui.internals import APP_STATE


def get_connection() -> Connection:
    """With the edits applied that the tab has sent so far."""
    if "connection" not in st.session_state:
        st.session_state["connection"] = Connection()
    connection: Connection = st.session_state["connection"]
    with connection.lock:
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


def call_tab(key: str) -> None:
    """Have the tab ask for the news. The component carries no work either way; the tab uses it to rerun the page."""
    channel = st.components.v2.component("taco_channel", js=built("channel.js"))
    channel(key=key, data=call_to_tab(), on_rerun_change=lambda: None)


def call_to_tab() -> dict[str, str]:
    """What player/js/channel.js needs. It is new each time, since Streamlit passes on only a change.

    It holds only strings: for any other value Streamlit imports pandas, to see whether that is a table.
    """
    return {"id": get_connection().id, "nonce": token_hex(4), "appState": json.dumps(APP_STATE)}
