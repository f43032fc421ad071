"""`taco-lab experiment`: the TACO paper's protocol on a labelled file. Only the results go to standard output."""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import fields, replace
from pathlib import Path

from taco_lib.cli import reading
from taco_lib.cli.terminal import progress_line, say
from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress
from taco_lib.evaluation.checkpoint import Checkpoint, temporary_checkpoint
from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.experiment import run_experiment
from taco_lib.evaluation.exports import EXPORTS, to_json, to_text
from taco_lib.evaluation.protocol import FEATURES, PRESETS, TUNING, Protocol, whole_numbers
from taco_lib.files.tables.writing import check_writable, write_atomically
from taco_lib.methods import METHODS

_LOG_SECONDS = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the protocol", "The defaults shown are the paper's.").add_argument
    add(
        "--preset",
        choices=PRESETS,
        default="paper",
        help="what the options below start from. paper: the protocol of TACO's authors. quick: K of 10 and 25, and 10 "
        "draws. product: TACO Lab's own features, K, parameters and decision rule, untuned. "
        "The last two take all of 10 steps, and score the mean of the last two",
    )
    add("--methods", type=_names, metavar="A,B", help=f"of {', '.join(METHODS)} (default: taco,mad,am)")
    add("--seeds-per-run", type=int, metavar="N", help="default: 48, or what suits the classes and the size")
    add("--curve", type=_numbers, metavar="N,N", help="repeat it all with these numbers of seeds too")
    add("--tune-by", choices=TUNING, help="the metric that chooses from each grid (default: m_acc)")
    add("--beta", type=float, metavar="X", help="TACO's β where nothing is tuned (default: chosen from the graph)")
    add("--k", dest="ks", type=_numbers, metavar="K,K", help="neighbours of a text (default: 100,500,1000,2000)")
    add("--draws", type=int, metavar="N", help="the seed sets that are scored (default: 20)")
    add("--tuning-draws", type=int, metavar="N", help="the further seed sets that tune; more is steadier (default: 1)")
    add("--steps", type=int, metavar="N", help="the most updates in a run (default: 9)")
    add(
        "--stop-below",
        type=float,
        metavar="X",
        help="end a run once the summed squared change of its scores is below X; 0 is never (default: 0.0001)",
    )
    add(
        "--mean-of-two",
        action=argparse.BooleanOptionalAction,
        help="score the mean of the last two steps, as `label` does (default: the last step)",
    )
    add("--features", choices=FEATURES, help="how texts are compared (default: paper)")
    add("--balance", action=argparse.BooleanOptionalAction, help="balance the classes' scores (default: the argmax)")
    add("--random-seed", type=int, metavar="N", help="the same one gives the same table (default: 0)")

    add = parser.add_argument_group("running and output").add_argument
    add("--json", action="store_true", help="print JSON in place of the table")
    add("-o", "--output", action="append", default=[], type=Path, metavar="FILE", help="write .json, .csv or .tex too")
    add("--workers", type=int, metavar="N", help="default: one a core")
    add("--checkpoint", type=Path, metavar="FILE", help="keep the runs here, for other experiments on the same data")
    reading.add_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    for path in arguments.output:
        _check_output(path, [arguments.file, arguments.seeds, arguments.nodes, arguments.checkpoint])
    loaded = reading.read_input(arguments)
    data = Dataset.from_loaded(loaded, Path(arguments.file).name)
    given = {entry.name: value for entry in fields(Protocol) if (value := getattr(arguments, entry.name)) is not None}
    asked = replace(PRESETS[arguments.preset], **given)
    protocol = asked.fitted(data)
    notes = [*loaded.notes, *asked.notes(data)]

    with nullcontext(arguments.checkpoint) if arguments.checkpoint else temporary_checkpoint(data, protocol) as path:
        checkpoint = Checkpoint(path)
        checkpoint.open(data, protocol)
        if usable := checkpoint.count(protocol):
            notes.append(f"Resuming, with {usable:,} finished runs.")
        if others := len(checkpoint) - usable:
            notes.append(f"The checkpoint keeps {others:,} runs of other methods, steps or rules, unused for now.")
        try:
            with _progress(notes) as progress:
                results = run_experiment(
                    data, protocol, workers=arguments.workers, checkpoint=checkpoint, progress=progress
                )
        except KeyboardInterrupt:
            if path is not None:
                say(f"{checkpoint.count(protocol):,} finished runs are kept. The same command resumes.")
            raise
        _print(to_json(results) if arguments.json else to_text(results))
        for output in arguments.output:
            write_atomically(output, EXPORTS[output.suffix[1:].lower()](results).encode("utf-8", "replace"))


def _print(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        with suppress(OSError):  # Python would otherwise try again as it exits, and print a second message.
            sys.stdout.close()
        raise InputError(f"Cannot print the results: {error.strerror}. Send them somewhere else.") from None


@contextmanager
def _progress(notes: list[str]) -> Iterator[Progress]:
    """A bar on a terminal, and a line now and then in a log.

    The notes wait for the first finished run: by then bad input has had its one message, and the wait is still ahead.
    """
    logged = time.monotonic()
    with progress_line() as bar:

        def report(share: float, doing: str) -> None:
            nonlocal logged
            while share and notes:
                say(notes.pop(0))
            bar(share, doing)
            if not sys.stderr.isatty() and time.monotonic() - logged > _LOG_SECONDS:
                logged = time.monotonic()
                say(doing)

        yield report


def _check_output(path: Path, others: list[str | Path | None]) -> None:
    """Now, and not after an hour's work."""
    if path.suffix[1:].lower() not in EXPORTS:
        raise InputError(f"The name {path} does not say which format to write. End it in .json, .csv or .tex.")
    check_writable(path)
    if any(other and _same_file(Path(other), path) for other in others):
        raise InputError(f"The results would replace {path}, which the experiment reads. Name another file.")


def _same_file(first: Path, second: Path) -> bool:
    return first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()


def _names(text: str) -> tuple[str, ...]:
    return tuple(name if name in METHODS else name.lower() for name in text.replace(",", " ").split())


def _numbers(text: str) -> tuple[int, ...]:
    try:
        return whole_numbers(text)
    except InputError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of whole numbers, such as 100,500") from None
