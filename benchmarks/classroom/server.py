"""The server under test: `taco-lab` on loopback, with its log and its memory in sight."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.serving import Server, serve

_LOGGING_TO = ("sh", "-c", 'exec "$@" 2>"$0"')


@contextmanager
def class_server(log: Path) -> Iterator[Server]:
    """What the server and its workers write to stderr goes to `log`."""
    command = [*_LOGGING_TO, str(log), sys.executable, "-m", "taco_lib", "--address", "127.0.0.1", "--no-browser"]
    with serve(command, options=["--port"]) as server:
        yield server


def tracebacks(log: Path) -> list[str]:
    """The last lines of each traceback in the log."""
    found = log.read_text(errors="replace").split("Traceback (most recent call last)")[1:]
    return ["the server logged a traceback:\n" + "\n".join(each.splitlines()[-12:]) for each in found]


def megabytes(server: Server) -> float:
    """The resident memory of the server and all its children."""
    process, total = psutil.Process(server.pid), 0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / 1e6
