"""`python -m benchmarks.classroom` starts a server on loopback and has a class use it. It exits with 1 on a failure."""

import argparse
import sys

from benchmarks.classroom.lesson import run_class
from benchmarks.classroom.report import failures, figures

_MOST_CLIENTS, _MOST_MINUTES = 100, 30


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("--clients", type=int, default=30, help="the size of the class (default: 30)")
    parser.add_argument("--minutes", type=float, default=5, help="how long it works (default: 5)")
    arguments = parser.parse_args()
    if not (0 < arguments.clients <= _MOST_CLIENTS and 0 < arguments.minutes <= _MOST_MINUTES):
        parser.error(f"give 1 to {_MOST_CLIENTS} clients, and more than 0 and at most {_MOST_MINUTES} minutes")
    record = run_class(arguments.clients, arguments.minutes)
    failed = failures(record, arguments.minutes)
    print(*figures(record, arguments.minutes), sep="\n")
    print("\n".join(f"FAILED: {failure}" for failure in failed) or "No error, lost edit or stranger's data.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
