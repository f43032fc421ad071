"""The `taco-lab` command. With no arguments it starts the app."""

import argparse
import atexit
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import NoReturn

from taco_lib.cli.terminal import tolerate_any_text
from taco_lib.core.errors import InputError
from taco_lib.storage.paths import APP_FOLDER

# Each is a module of this package with add_arguments(parser) and run(arguments), imported only when it is called.
_COMMANDS = {
    "label": "label a table of texts, or a graph, from a few given labels",
    "experiment": "compare methods on labelled texts or a graph, by the TACO paper's protocol",
    "publish": "write lessons and projects as a static site, which needs no server",
}
_PLUGINS = "--plugin FILE.py runs a Python file that defines methods of your own, and offers them. It can be repeated."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. Bad input prints one message and returns 2."""
    tolerate_any_text()
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in _COMMANDS:  # Imports and tables make millions of objects, and few cycles to look for.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)  # or Python would look through them all again as it exits
    try:
        with _on_stop(_leave):  # An exception raised within an import can be swallowed, or turned into another.
            words = _after_plugins(words)
            arguments = _parser(words[0] if words else "").parse_args(words)
        if arguments.command is None:
            _start_app(arguments)
            return 0
        with _on_stop(_unwind):
            import_module(f"{__name__}.{arguments.command}").run(arguments)
    except InputError as error:
        print(f"taco-lab: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        print(f"taco-lab: {error.strerror or error}{place}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt as stop:
        return _stopped(*stop.args)
    return 0


@contextmanager
def _on_stop(handler: Callable[[int, object], None]) -> Iterator[None]:
    """Handle Ctrl-C and SIGTERM, unless the caller ignores them or has handlers of its own."""
    usual = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}
    if hasattr(signal, "SIGHUP"):  # The terminal was closed.
        usual[signal.SIGHUP] = signal.SIG_DFL
    allowed = threading.current_thread() is threading.main_thread()
    before = {n: signal.signal(n, handler) for n in usual if allowed and signal.getsignal(n) == usual[n]}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)


def _leave(number: int, _: object) -> NoReturn:
    os._exit(_stopped(number))


def _unwind(number: int, _: object) -> NoReturn:
    raise KeyboardInterrupt(number)


def _stopped(number: int = signal.SIGINT) -> int:
    with suppress(OSError):  # The terminal may be gone.
        print("taco-lab: stopped.", file=sys.stderr, flush=True)
    return 128 + number


def _after_plugins(words: list[str]) -> list[str]:
    """Load them, and return the other words. They come first, because their methods bring options of their own."""
    parser = _Parser(prog="taco-lab", add_help=False, allow_abbrev=False)
    parser.add_argument("--plugin", action="append", default=[])
    found, rest = parser.parse_known_args(words)
    for path in found.plugin:
        import_module("taco_lib.methods.registry").load_plugin(path)
    return rest


def _parser(called: str) -> _Parser:
    about = "See how a few labels spread over a graph. Alone, starts the app."
    parser = _Parser(prog="taco-lab", description=about, epilog=_PLUGINS)
    parser.add_argument("--version", action="version", version=f"%(prog)s {_version()}")
    parser.add_argument("--port", type=int, help="the app's port (default: 8501, or the next free one)")
    parser.add_argument("--address", help="the address to listen on (default: 127.0.0.1, this machine only)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    commands = parser.add_subparsers(dest="command")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, epilog=_PLUGINS, allow_abbrev=False)
        if name == called:
            import_module(f"{__name__}.{name}").add_arguments(command)
    return parser


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("taco-lab")
    except PackageNotFoundError:
        return "(not installed)"


def _start_app(arguments: argparse.Namespace) -> None:
    from taco_lib.ui.internals import run_server

    if arguments.port is not None and not 0 < arguments.port < 65536:
        raise InputError(f"--port must be from 1 to 65535, not {arguments.port}.")
    settings = {"port": arguments.port, "address": arguments.address, "headless": arguments.no_browser}
    options = [f"--server.{key}={value}" for key, value in settings.items() if value]
    run_server(APP_FOLDER / "app.py", options)
