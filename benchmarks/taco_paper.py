"""The TACO paper's experiments, beside its printed figures (Orbach and Crammer, 2012, section 4).

    python -m benchmarks.taco_paper DATA_FOLDER table2|table3|figure3|cora|repeats|stopping [--k 100,500]

It prints Markdown tables. With --checkpoints, it can be stopped and resumed, and its parts share their runs.
"""

import argparse
import sys
import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median

import pandas as pd

from benchmarks.corpora import load_corpus
from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.evaluation.checkpoint import Checkpoint, checkpoint_key
from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.experiment import run_experiment
from taco_lib.evaluation.metrics import METRICS
from taco_lib.evaluation.protocol import TUNING, Protocol, whole_numbers
from taco_lib.evaluation.results import Outcome, Results
from taco_lib.evaluation.workers import Workers

PAPER = Protocol(methods=("mad", "am", "taco"))
FIVE = ("prbep", "acc", "m_acc", "mrr", "m_mrr")
TUNED_BY = ("prbep", "m_acc")
SEEDS = {"webkb": 48, "20news": 105, "amazon_books_stars": 200, "r8": 48, "amazon3": 35, "cora": 70}

# Table 2: a row for each of FIVE; MAD, AM and TACO tuned by PRBEP, and then by macro accuracy.
# The paper's Sentiment and Reuters data are not those of amazon_books_stars and r8, which only stand in for them.
TABLE_2 = {
    "webkb": [
        (65.5, 64.5, 67.7, 54.9, 61.2, 67.7),
        (22.0, 43.8, 72.5, 59.5, 63.5, 72.5),
        (26.0, 31.6, 70.9, 62.2, 56.7, 71.5),
        (49.8, 66.1, 84.5, 76.5, 78.7, 84.6),
        (52.7, 57.1, 83.4, 78.0, 73.9, 83.9),
    ],
    "20news": [
        (50.7, 49.8, 57.0, 49.3, 47.7, 55.6),
        (16.6, 40.3, 58.8, 50.0, 45.8, 61.0),
        (16.6, 39.9, 57.9, 49.6, 45.3, 60.2),
        (34.9, 54.5, 72.9, 65.3, 59.8, 74.8),
        (35.1, 54.2, 72.4, 65.1, 59.5, 74.4),
    ],
    "amazon_books_stars": [
        (34.4, 34.9, 34.5, 27.8, 31.0, 33.7),
        (24.3, 38.6, 25.4, 32.6, 41.7, 38.3),
        (26.6, 20.0, 27.4, 32.5, 29.3, 32.2),
        (50.7, 59.9, 51.6, 56.9, 61.9, 60.7),
        (52.4, 45.8, 53.1, 56.6, 52.9, 55.7),
    ],
    "r8": [
        (73.2, 73.2, 73.0, 72.0, 67.6, 74.9),
        (60.0, 69.4, 82.7, 76.3, 75.8, 81.6),
        (59.1, 55.6, 73.0, 75.6, 67.2, 76.2),
        (76.7, 82.7, 90.0, 86.6, 86.3, 89.7),
        (76.2, 72.8, 83.3, 85.9, 80.1, 85.9),
    ],
    "amazon3": [
        (89.4, 77.7, 88.4, 75.4, 74.1, 87.8),
        (34.7, 43.9, 88.5, 73.0, 68.9, 88.9),
        (34.8, 43.9, 88.5, 73.0, 68.9, 88.9),
        (62.7, 67.4, 93.9, 85.2, 83.0, 94.2),
        (62.8, 67.4, 93.9, 85.2, 83.0, 94.2),
    ],
}
TABLE_3 = {
    "course": (85.4, 81.1, 85.4),
    "faculty": (58.9, 59.9, 60.8),
    "project": (41.4, 42.6, 46.2),
    "student": (76.1, 74.4, 78.4),
    "average": (65.5, 64.5, 67.7),
}


class Bench:
    def __init__(self, arguments: argparse.Namespace, workers: Workers) -> None:
        self.arguments, self.workers = arguments, workers
        self.protocol = replace(PAPER, ks=arguments.k, tuning_draws=arguments.tuning_draws)
        self.checkpoints: dict[str, Checkpoint] = {}
        self.reported = time.monotonic()

    def run(self, name: str, protocol: Protocol) -> Results:
        data, folder = _dataset(self.arguments.folder, name), self.arguments.checkpoints
        protocol = replace(protocol, seeds_per_run=SEEDS[name])
        key = checkpoint_key(data, protocol)
        checkpoint = self.checkpoints.setdefault(key, Checkpoint(folder and folder / f"{name}-{key[:12]}.jsonl"))
        return run_experiment(data, protocol, workers=self.workers, checkpoint=checkpoint, progress=self.report)

    def both(self, name: str, protocol: Protocol | None = None) -> list[Results]:
        return [self.run(name, replace(protocol or self.protocol, tune_by=metric)) for metric in TUNED_BY]

    def report(self, share: float, doing: str) -> None:
        if time.monotonic() - self.reported > 30:
            self.reported = time.monotonic()
            print(doing, file=sys.stderr)


@cache
def _dataset(folder: Path, name: str) -> Dataset:
    if name != "cora":
        corpus = load_corpus(folder, name)
        return Dataset(corpus.labels, corpus.texts, title=name)
    try:
        nodes, edges = (pd.read_csv(folder / "graphs" / f"cora.{part}.csv", dtype=str) for part in ("nodes", "edges"))
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}. Give the folder that holds graphs/.") from None
    graph = Graph.from_edges(zip(edges["source"], edges["target"], strict=True), nodes["id"])
    return Dataset(nodes["label"].tolist(), graph=graph, title=name)


def _table(title: str, heading: list[str], rows: Iterable[list[str]]) -> None:
    lines = [heading, ["---"] * len(heading), *rows]
    print(f"\n{title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def _with_interval(outcome: Outcome, metric: str) -> str:
    return f"{outcome.mean(metric):.1f} ± {outcome.interval(metric):.1f}"


def _columns(pair: list[Results]) -> list[str]:
    return [f"{outcome.title}, by {TUNING[each.protocol.tune_by]}" for each in pair for outcome in each.main.values()]


def _five_metrics(bench: Bench, name: str) -> None:
    pair = bench.both(name)
    outcomes = [outcome for results in pair for outcome in results.main.values()]
    rows = []
    for row, metric in enumerate(FIVE):
        cells = [_with_interval(outcome, metric) for outcome in outcomes]
        if name in TABLE_2:
            cells = [f"{o.mean(metric):.1f} ({theirs})" for o, theirs in zip(outcomes, TABLE_2[name][row], strict=True)]
        rows.append([METRICS[metric], *cells])
    rows.append(["Chosen", *(str(outcome.setting) for outcome in outcomes)])
    _table(f"{name}, {SEEDS[name]} seeds", ["", *_columns(pair)], rows)


def table2(bench: Bench) -> None:
    for name in bench.arguments.corpora or TABLE_2:
        _five_metrics(bench, name)


def cora(bench: Bench) -> None:
    _five_metrics(bench, "cora")


def table3(bench: Bench) -> None:
    results = bench.run("webkb", replace(bench.protocol, tune_by="prbep"))
    columns = [[*outcome.class_prbep, outcome.mean("prbep")] for outcome in results.main.values()]
    rows = [
        [label, *(f"{ours:.1f} ({theirs})" for ours, theirs in zip(values, TABLE_3[label], strict=True))]
        for label, *values in zip([*results.data.classes, "average"], *columns, strict=True)
    ]
    _table("webkb: PRBEP of each class, tuned by PRBEP", ["", *(o.title for o in results.main.values())], rows)


def figure3(bench: Bench) -> None:
    pair = bench.both("webkb", replace(bench.protocol, curve=(24, 100, 500)))
    for metric in TUNED_BY:
        rows = [
            [str(seeds), *(_with_interval(o, metric) for each in pair for o in each.outcomes[seeds].values())]
            for seeds in pair[0].outcomes
        ]
        _table(f"webkb: {METRICS[metric]} against the number of seeds", ["Seeds", *_columns(pair)], rows)


def repeats(bench: Bench) -> None:
    """The whole protocol five times, for TACO. On webkb, no median may be over 3 points below the paper's figure."""
    for name in bench.arguments.corpora or ["webkb"]:
        taco = replace(bench.protocol, methods=("taco",))
        outcomes = [bench.run(name, replace(taco, random_seed=seed)).main["taco"] for seed in range(5)]
        medians = [median(outcome.mean(metric) for outcome in outcomes) for metric in FIVE[:3]]
        printed = [row[-1] for row in TABLE_2[name][:3]]
        rows = [[str(n), *(f"{o.mean(m):.1f}" for m in FIVE[:3]), str(o.setting)] for n, o in enumerate(outcomes)]
        rows += [["Median", *(f"{value:.1f}" for value in medians), ""], ["Paper", *map(str, printed), ""]]
        _table(f"{name}: TACO, by macro accuracy", ["Random seed", *(METRICS[m] for m in FIVE[:3]), "Chosen"], rows)
        if name == "webkb" and any(ours < theirs - 3 for ours, theirs in zip(medians, printed, strict=True)):
            raise SystemExit("A median is more than 3 points below the paper's figure.")


def stopping(bench: Bench) -> None:
    """What the stopping rule is worth to TACO, against ten updates in every run."""
    with_rule = replace(bench.protocol, methods=("taco",))
    both = (with_rule, replace(with_rule, steps=10, stop_below=0.0))
    rows = [
        [name, *(f"{bench.run(name, protocol).main['taco'].mean('m_acc'):.1f}" for protocol in both)]
        for name in bench.arguments.corpora or ["webkb", "20news", "amazon3"]
    ]
    _table("TACO's macro accuracy, tuned by it", ["", "With the rule", "Ten updates"], rows)


PARTS = {part.__name__: part for part in (table2, table3, figure3, cora, repeats, stopping)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the folder that holds corpora/ and graphs/")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--k", type=whole_numbers, default=PAPER.ks, help="default: the paper's 100,500,1000,2000")
    parser.add_argument("--corpora", nargs="+", choices=TABLE_2, help="for table2, repeats and stopping")
    parser.add_argument("--tuning-draws", type=int, default=PAPER.tuning_draws)
    parser.add_argument("--workers", type=int, help="default: one a core")
    parser.add_argument("--checkpoints", type=Path, metavar="FOLDER", help="keep the finished runs here")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    if arguments.checkpoints:
        arguments.checkpoints.mkdir(parents=True, exist_ok=True)
    try:
        with closing(Workers(arguments.workers)) as workers:
            bench = Bench(arguments, workers)
            print(f"K of {', '.join(map(str, arguments.k))}. In brackets: the paper's.")
            for part in arguments.parts or PARTS:
                PARTS[part](bench)
    except InputError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
