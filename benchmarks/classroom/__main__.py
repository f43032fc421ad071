"""`python -m benchmarks.classroom` starts a server on loopback and has a class use it. It exits with 1 on a failure."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.classroom.lesson import hold_lesson
from benchmarks.classroom.report import failures, figures
from benchmarks.classroom.server import class_server, tracebacks

_MOST_CLIENTS, _MOST_MINUTES = 100, 30


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("--clients", type=int, default=30, help="the size of the class (default: 30)")
    parser.add_argument("--minutes", type=float, default=5, help="how long it works (default: 5)")
    arguments = parser.parse_args()
    if not (0 < arguments.clients <= _MOST_CLIENTS and 0 < arguments.minutes <= _MOST_MINUTES):
        parser.error(f"give 1 to {_MOST_CLIENTS} clients, and more than 0 and at most {_MOST_MINUTES} minutes")
    with TemporaryDirectory() as folder:
        log = Path(folder) / "server.log"
        with class_server(log) as server:
            record = asyncio.run(hold_lesson(server, arguments.clients, 60 * arguments.minutes))
            failed = failures(record, arguments.minutes) + tracebacks(log)
    print(*figures(record, arguments.minutes), sep="\n")
    print("\n".join(f"FAILED: {failure}" for failure in failed) or "No error, lost edit or stranger's data.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
