"""The TACO paper's protocol: tune each method on some draws of seeds, and score it on others."""

import pickle
import random
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from taco_lib.core.graph import Graph
from taco_lib.core.parameters import parameters
from taco_lib.core.problem import Problem
from taco_lib.core.progress import Progress
from taco_lib.evaluation.checkpoint import Checkpoint
from taco_lib.evaluation.dataset import Dataset, Draw
from taco_lib.evaluation.metrics import METRICS, RunMetrics, measure_run
from taco_lib.evaluation.protocol import PRESETS, Protocol, Setting, Task
from taco_lib.evaluation.results import Outcome, Results
from taco_lib.evaluation.time_left import TimeLeft
from taco_lib.evaluation.workers import Workers, temporary_folder
from taco_lib.methods import make_method
from taco_lib.methods.propagate import propagate


def run_experiment(
    data: Dataset,
    protocol: Protocol = PRESETS["paper"],
    *,
    workers: int | Workers | None = None,
    checkpoint: str | Path | Checkpoint | None = None,
    progress: Progress | None = None,
) -> Results:
    """Run the protocol, on all cores unless `workers` says otherwise. Their number does not change the results.

    Runs found in `checkpoint` are not made again, and new ones are added to it. To stop, raise from `progress`.
    """
    protocol = protocol.fitted(data)
    done = checkpoint if isinstance(checkpoint, Checkpoint) else Checkpoint(checkpoint)
    with ExitStack() as stack:
        folder = stack.enter_context(temporary_folder())
        stack.callback(_stored_graph.cache_clear)
        pool = workers if isinstance(workers, Workers) else stack.enter_context(closing(Workers(workers)))
        done.open(data, protocol)
        return _Experiment(data, protocol, pool, done, folder, progress).run()


class _Experiment:
    def __init__(
        self,
        data: Dataset,
        protocol: Protocol,
        workers: Workers,
        done: Checkpoint,
        folder: Path,
        progress: Progress | None,
    ) -> None:
        self.data, self.protocol, self.workers, self.done, self.folder = data, protocol, workers, done, folder
        self.progress = progress or (lambda share, doing: None)
        self.time_left = TimeLeft(protocol.runs(data))
        self.draw = lru_cache(64)(lambda seeds, number: data.draw(seeds, number, protocol.random_seed))

    def run(self) -> Results:
        protocol = self.protocol
        grids = {name: list(map(self.resolved, protocol.grid(name, self.data))) for name in protocol.methods}
        cases = [(seeds, name) for seeds in protocol.seed_counts for name in protocol.methods]
        tried = {name: grid if len(grid) > 1 else [] for name, grid in grids.items()}
        tuning = [task for seeds, name in cases for cell in tried[name] for task in protocol.tuning_tasks(cell, seeds)]
        # Until tuning has chosen, the middle of each grid stands in for the cost of the scored runs.
        stand_ins = {(seeds, name): grids[name][(len(grids[name]) - 1) // 2] for seeds, name in cases}
        self.run_missing("Tuning", tuning, later=self.scoring_tasks(stand_ins))

        tuned = {(seeds, name): {cell: self.tuning_means(cell, seeds) for cell in tried[name]} for seeds, name in cases}
        chosen = {case: _best(cells, protocol.tune_by) if cells else grids[case[1]][0] for case, cells in tuned.items()}
        self.run_missing("Scoring", self.scoring_tasks(chosen), later=[])

        outcomes: dict[int, dict[str, Outcome]] = {seeds: {} for seeds in sorted(protocol.seed_counts)}
        for (seeds, name), setting in chosen.items():
            scored = [self.done[task] for task in protocol.scoring_tasks(setting, seeds)]
            outcomes[seeds][name] = Outcome(seeds, setting, tuned[seeds, name], scored)
        self.progress(1.0, f"Done: {self.time_left.runs:,} runs")
        return Results(self.data, protocol, outcomes)

    def resolved(self, setting: Setting) -> Setting:
        """With a number for each parameter that is chosen from the graph, so that results and checkpoints state it."""
        if all(getattr(setting.method, entry.name) is not None for entry in parameters(setting.method)):
            return setting
        self.build_graphs({setting.k})
        return replace(setting, method=setting.method.for_graph(_stored_graph(self.graph_file(setting.k))))

    def scoring_tasks(self, chosen: dict[tuple[int, str], Setting]) -> list[Task]:
        return [task for (seeds, _), setting in chosen.items() for task in self.protocol.scoring_tasks(setting, seeds)]

    def tuning_means(self, setting: Setting, seeds: int) -> dict[str, float]:
        runs = [self.done[task].metrics for task in self.protocol.tuning_tasks(setting, seeds)]
        return {metric: 100 * sum(run[metric] for run in runs) / len(runs) for metric in METRICS}

    def run_missing(self, doing: str, tasks: list[Task], later: list[Task]) -> None:
        """Make those of the tasks that the checkpoint lacks: a graph at a time, mixed so that the pace is even."""
        waiting = [task for task in tasks if task not in self.done]
        random.Random(0).shuffle(waiting)
        waiting.sort(key=lambda task: task.setting.k or 0)
        self.time_left.plan(waiting + later)
        self.build_graphs({task.setting.k for task in waiting})
        jobs = (
            (task, self.graph_file(task.setting.k), self.draw(task.seeds, task.draw), self.protocol) for task in waiting
        )
        for (task, *_), measured in self.workers.map(_run, jobs, self.reporter(doing)):
            self.done[task] = measured
            self.time_left.finished(task)

    def build_graphs(self, ks: set[Any]) -> None:
        """The largest first, as it is the slowest, and the one that may be refused."""
        missing = sorted((k for k in ks if not self.graph_file(k).exists()), reverse=True)
        jobs = [(self.data, self.protocol, k, self.graph_file(k)) for k in missing]
        for _ in self.workers.map(_store_graph, jobs, self.reporter("Building the graphs")):
            pass

    def graph_file(self, k: int | None) -> Path:
        return self.folder / f"graph-{k}"

    def reporter(self, doing: str) -> Callable[[], None]:
        return lambda: self.progress(*self.time_left.report(doing))


def _best(cells: dict[Setting, dict[str, float]], metric: str) -> Setting:
    return max(cells, key=lambda setting: cells[setting][metric])


def _store_graph(data: Dataset, protocol: Protocol, k: int | None, path: Path) -> None:
    """Build a graph for all workers to read, and refuse at once a method that cannot run on it."""
    graph = data.build(k, protocol.features)
    problem = Problem.from_seeds(graph, data.draw(protocol.seed_counts[0], 0, protocol.random_seed).seeds)
    for name in protocol.methods:
        make_method(name).check(problem)
    with path.open("wb") as file:
        pickle.dump(graph, file, pickle.HIGHEST_PROTOCOL)


@lru_cache(2)
def _stored_graph(path: Path) -> Graph:
    with path.open("rb") as file:
        return pickle.load(file)


def _run(task: Task, path: Path, draw: Draw, protocol: Protocol) -> RunMetrics:
    graph = _stored_graph(path)
    trace = propagate(graph, draw.seeds, task.setting.method, protocol.steps)
    last, averages = protocol.last_step(trace), protocol.averages(trace.method)
    if averages and last < trace.steps:
        trace = propagate(graph, draw.seeds, task.setting.method, last)
    step = None if averages else last
    measured = measure_run(trace, draw.rows, draw.truth, bool(protocol.balance), step=step)
    if task.draw <= 0:  # Tuning needs the metrics alone, and a grid's confusion matrices can be large.
        measured = replace(measured, class_prbep=np.empty(0), confusion=np.empty(0, dtype=int))
    return measured
