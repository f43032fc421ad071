"""Starting the app and a browser on this machine, for the browser tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
# The headless shell is the same Chromium without its windows, and starts several times faster.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PLAIN_HOST = "classroom.test"  # this machine, by a name that the browser does not count as secure
_THIS_MACHINE_ONLY = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--disable-gpu",
]


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serve(
    command: Sequence[str],
    *,
    folder: Path = ROOT,
    port: int | None = None,
    options: Sequence[str] = ("--server.headless=true", "--server.port"),
) -> Iterator[Server]:
    """Run the command, then `options`, then a port that is free, until the block ends."""
    if port is None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = int(probe.getsockname()[1])
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        names = {"STREAMLIT_BROWSER_SERVER_ADDRESS": PLAIN_HOST}
        process = subprocess.Popen(
            [*command, *options, str(port)], cwd=folder, env=os.environ | names, stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + 120
            while not _answers(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The server did not start:\n{log.read()}")
                time.sleep(0.02)
            yield Server(port, process.pid)
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def launch_chromium(playwright: Any) -> Any:
    """The Chromium or Chrome on PATH, or else Playwright's own."""
    found = filter(None, map(shutil.which, _BROWSERS))
    return playwright.chromium.launch(executable_path=next(found, None), args=_THIS_MACHINE_ONLY)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
