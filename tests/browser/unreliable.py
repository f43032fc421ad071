"""A server that can be slow or be restarted, behind a line that can be cut."""

import socket
import sys
import threading
from contextlib import ExitStack, suppress

from benchmarks.serving import serve

_SLOWLY = """
import sys, time
from taco_lib.session import workspace
from taco_lib.ui.internals import run_server
run = workspace.run_project
workspace.run_project = lambda *arguments: time.sleep({seconds}) or run(*arguments)
run_server("app.py", sys.argv[1:])
"""


class Unreliable:
    """Each new picture takes it `seconds` longer, and it forgets a visitor as soon as their line is cut."""

    def __init__(self, seconds=0):
        self._command = [sys.executable, "-c", _SLOWLY.format(seconds=seconds), "--server.disconnectedSessionTTL=0"]
        self._running, self._ends, self._connected = ExitStack(), [], True
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        self.start()
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        self._listener.close()
        self.stop()

    def start(self):
        self._port = self._running.enter_context(serve(self._command)).port

    def stop(self):
        self._running.close()

    def cut(self):
        self._connected = False
        while self._ends:
            with suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._connected = True

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                far = socket.socket()
                if not self._connected or far.connect_ex(("127.0.0.1", self._port)):
                    near.close()
                    far.close()
                    continue
                self._ends += [near, far]
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=_pass_on, args=pair, daemon=True).start()


def _pass_on(source, target):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
