"""Run each row in a process of its own, and print its ratios, targets and peak memory. A miss exits with 1."""

import argparse
import compileall
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import taco_lib
from benchmarks.speed.measure import HEADING, Setting

# A row is a function, named here as module.function, that takes a `Setting` and yields `Line`s.
ROWS = {
    "label-small": "commands.few_texts",
    "label": "commands.label",
    "label-large": "commands.many_texts",
    "label-graphs": "commands.graphs",
    "experiment": "commands.experiment",
    "publish": "commands.publish",
    "steps-webkb": "steps.webkb",
    "steps-20news": "steps.news",
    "texts": "library.texts",
    "diffusion": "library.diffusion",
    "notebook": "library.notebook",
    "layout": "layouts.webkb",
    "layout-large": "layouts.large_graph",
    "estimator": "estimator.fit_and_predict",
    "graphml": "library.export",
    "browser-step": "browser.step",
    "browser-drag": "browser.drag",
    "browser-edit": "browser.edit",
    "browser-opening": "browser.opening",
    "browser-load": "browser.load",
    "browser-texts": "findings.texts",
    "class": "classroom.edits",
    "read-tables": "readers.tables",
    "read-graphs": "readers.graphs",
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--only", choices=ROWS, action="append", metavar="ROW", help=f"one of: {', '.join(ROWS)}")
    parser.add_argument("--scale", type=float, default=1.0, help="shrink the inputs for a trial; targets are for 1")
    parser.add_argument("--here", choices=ROWS, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not 0 < arguments.scale <= 1:
        parser.error("--scale must be above 0 and at most 1")
    if arguments.here:
        return _run_here(arguments.here, arguments.data, arguments.scale)
    compileall.compile_dir(Path(taco_lib.__file__).parent, quiet=1)  # as pip has done for the peers
    print(HEADING, flush=True)
    command = [sys.executable, "-m", "benchmarks.speed", str(arguments.data), f"--scale={arguments.scale}", "--here"]
    failed = [row for row in arguments.only or ROWS if subprocess.run([*command, row]).returncode]
    print(f"\nMissed or failed: {', '.join(failed)}." if failed else "\nEvery target was met.")
    return 1 if failed else 0


def _run_here(row: str, data: Path, scale: float) -> int:
    module, function = ROWS[row].split(".")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for line in getattr(import_module(f"benchmarks.speed.{module}"), function)(Setting(data, Path(scratch), scale)):
            print(line, flush=True)
            missed |= line.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
