"""The server answers only to its own names and pages, contacts nobody, and starts and stops as documented."""

import http.client
import os
import signal
import socket
import sys
from contextlib import closing

import pytest
import streamlit as st
from starlette.datastructures import Headers

from benchmarks.serving import ROOT, serve
from taco_lib.ui.hosts import refusal
from tests.helpers import until

# It notes and stops every attempt to reach another machine. What it is told to listen on, it listens on loopback.
WATCHED = """
import atexit, runpy, socket, sys, webbrowser
notes, module = sys.argv.pop(1), sys.argv.pop(1)
sys.stdout = open(notes, "a", buffering=1)

def watch(event, values):
    if event in ("socket.connect", "socket.sendto"):
        host = values[1][0] if isinstance(values[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = values[0]
    else:
        return
    if host not in (None, "127.0.0.1", "localhost"):
        print("OUTSIDE", host)
        raise OSError("blocked by the test")

sys.addaudithook(watch)
bind = socket.socket.bind
socket.socket.bind = lambda self, at: bind(self, ("127.0.0.1", at[1]) if at[0] == "0.0.0.0" else at)
webbrowser.open = lambda url: print("OPENED", url)
atexit.register(print, "TIDIED")
runpy.run_module(module, run_name="__main__", alter_sys=True)
"""
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


def status(server, method, path, headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)) as line:
        line.request(method, path, headers=headers)
        return line.getresponse().status


def knock(server, **headers):
    """At a page, the WebSocket and the route, where an unknown tab gets 404."""
    doors = [("GET", "/texts", {}), ("GET", "/_stcore/stream", UPGRADE), ("POST", "/taco-lab-mail", {})]
    return [status(server, method, path, own | headers) for method, path, own in doors]


@pytest.mark.parametrize(
    ("command", "port_option", "opened"),
    [
        (["streamlit", "run", str(ROOT / "app.py")], "--server.port", "127.0.0.1"),
        (["taco_lib", "--address", "0.0.0.0"], "--port", "localhost"),
        (["taco_lib", "--address", "0.0.0.0", "--no-browser"], "--port", None),
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="it stops the server by signals")
def test_each_way_of_starting_from_another_folder(command, port_option, opened, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":none")  # as on a desktop
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])))
    notes = tmp_path / "notes"
    with serve([sys.executable, "-c", WATCHED, str(notes), *command], folder=tmp_path, options=[port_option]) as server:
        assert knock(server, Origin=server.address) == [200, 101, 404]
        assert knock(server, Origin="http://stranger.test") == [403, 403, 403]
        assert knock(server, Host="stranger.test", Origin="http://stranger.test") == [403, 403, 403]
        assert knock(server, Host="proxy.test", Origin="https://proxy.test") == [200, 101, 404]
        os.kill(server.pid, signal.SIGTERM)
        until(lambda: "TIDIED" in notes.read_text())
    said = notes.read_text()
    assert "OUTSIDE" not in said and "Streamlit" not in said and f":{server.port}" in said.splitlines()[0]
    pages = [line.split()[1] for line in said.splitlines() if line.startswith("OPENED")]
    assert pages == ([f"http://{opened}:{server.port}"] if opened else [])


@pytest.mark.parametrize(
    ("headers", "options", "answered"),
    [
        ({"host": "192.168.1.20:8501", "origin": "http://192.168.1.20:8501"}, {}, True),
        ({"host": "[::1]:8501"}, {}, True),
        ({"host": "LOCALHOST:8501"}, {}, True),
        ({"host": f"{socket.gethostname()}.local:8501"}, {}, True),
        ({"host": "lab.test:8501"}, {"server.address": "lab.test"}, True),
        ({"host": "lab.test"}, {"browser.serverAddress": "lab.test"}, True),
        ({"host": "a.lab.test"}, {"server.allowedHosts": ["*.lab.test"]}, True),
        ({"host": "lab.test", "sec-fetch-site": "none"}, {}, True),
        ({"host": "127.0.0.1:8501", "origin": "https://lab.test"}, {"browser.serverAddress": "lab.test"}, True),
        ({"host": "lab.test"}, {}, False),
        ({"host": "lab.test", "x-forwarded-proto": "https", "x-forwarded-host": "localhost"}, {}, False),
        ({"host": "localhost.lab.test"}, {}, False),
        ({"host": "127.0.0.1.lab.test"}, {}, False),
        ({"host": "[oops"}, {}, False),
        ({}, {}, False),
        ({"host": "127.0.0.1:8501", "origin": "null"}, {}, False),
        ({"host": "127.0.0.1:8501", "origin": "http://192.168.1.66"}, {}, False),
        ({"host": "lab.test", "origin": "https://stranger.test", "sec-fetch-site": "cross-site"}, {}, False),
    ],
)
def test_which_requests_are_answered(headers, options, answered, monkeypatch):
    usual = st.get_option
    monkeypatch.setattr(st, "get_option", lambda name: options.get(name, usual(name)))
    assert (refusal(Headers(headers)) is None) == answered
