"""The settings of an experiment, and the runs that they call for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import product
from numbers import Integral, Real
from typing import Any

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_STEPS
from taco_lib.core.method import Method, Trace
from taco_lib.core.parameters import parameters
from taco_lib.evaluation.dataset import Dataset
from taco_lib.methods import make_method
from taco_lib.methods.registry import is_own, version_of

TUNING = {"m_acc": "macro accuracy", "prbep": "PRBEP", "none": "nothing: each method's defaults"}
FEATURES = {"paper": "the paper's TF-IDF", "tfidf": "TACO Lab's TF-IDF", "embeddings": "sentence embeddings"}
# The first author's code ends a run once its scores change by less than this. Its ten iterations count the start.
AUTHORS_STEPS = 9
AUTHORS_STOP = 1e-4
MAX_DRAWS = 200
MAX_LISTED = 12
MAX_RUNS = 100_000


@dataclass(frozen=True)
class Setting:
    """One cell of a method's grid. `k` is None on a given graph."""

    method: Method
    k: int | None

    @property
    def values(self) -> dict[str, Any]:
        """What tuning chooses: the parameters that have a grid, and K where it matters."""
        tuned = {entry.name: getattr(self.method, entry.name) for entry in parameters(self.method) if entry.grid}
        return tuned if self.k is None or self.method.needs != "graph" else tuned | {"k": self.k}

    @property
    def labelled_values(self) -> dict[str, Any]:
        """`values` under the names that a reader knows, such as α."""
        labels = {entry.name: entry.label for entry in parameters(self.method)} | {"k": "K"}
        return {labels[name]: value for name, value in self.values.items()}

    def __str__(self) -> str:
        return ", ".join(f"{label}={show_value(value)}" for label, value in self.labelled_values.items())


@dataclass(frozen=True)
class Task:
    """One run: a setting on the draw of this number (see `Dataset.draw`) with this many seeds."""

    setting: Setting
    seeds: int
    draw: int
    stopping_rule: str

    @property
    def key(self) -> str:
        """Its name in a checkpoint."""
        method = self.setting.method
        names = sorted(entry.name for entry in parameters(method))
        named = " ".join([method.name, *(f"{name}={getattr(method, name)!r}" for name in names)])
        draw = f"k={self.setting.k} seeds={self.seeds} draw={self.draw}"
        return f"{named}{version_of(method)} | {draw} | {self.stopping_rule}"


@dataclass(frozen=True)
class Protocol:
    """The defaults are the TACO paper's. `seeds_per_run` of None is `Dataset.usual_seeds`; `curve` lists further
    numbers of seeds, at each of which the whole protocol is repeated. A given graph has no K and no features.
    `balance` of None is the product's own rule: balanced scores on texts, and the argmax on a graph.
    The paper scores a run's last step; `mean_of_two` scores what `trace.labels()` gives, the mean of the last two.
    `beta` is TACO's β where nothing is tuned; None chooses it from the graph."""

    methods: tuple[str, ...] = ("taco", "mad", "am")
    seeds_per_run: int | None = None
    curve: tuple[int, ...] = ()
    tune_by: str = "m_acc"
    ks: tuple[int, ...] = (100, 500, 1000, 2000)
    draws: int = 20
    tuning_draws: int = 1
    steps: int = AUTHORS_STEPS
    stop_below: float = AUTHORS_STOP
    features: str = "paper"
    balance: bool | None = False
    random_seed: int = 0
    mean_of_two: bool = False
    beta: float | None = None

    def fitted(self, data: Dataset) -> Protocol:
        """The protocol as it will run on these data: checked, with nothing left open, repeated or too large."""
        if not self.methods:
            raise InputError("No method is chosen. Choose at least one.")
        for name in self.methods:
            make_method(name)
        if self.tune_by not in TUNING:
            raise InputError(f"There is no tuning by {self.tune_by!r}. Choose one of {', '.join(TUNING)}.")
        if self.beta is not None and self.tune_by != "none":
            raise InputError("Tuning chooses β itself. Give no β, or tune by none.")
        if self.features not in FEATURES:
            raise InputError(f"There are no features {self.features!r}. Choose one of {', '.join(FEATURES)}.")
        if not 0 < len(self.ks) <= MAX_LISTED or len(self.curve) > MAX_LISTED:
            raise InputError(f"Give 1 to {MAX_LISTED} values of K, and at most {MAX_LISTED} further numbers of seeds.")
        seeds = data.usual_seeds if self.seeds_per_run is None else self.seeds_per_run
        why = f" Each of the {len(data.classes)} classes needs a seed, and some labels must be left to score."
        for count in (seeds, *self.curve):
            _check("The number of seeds", count, len(data.classes), len(data.labelled) - 1, why)
        for k in self.ks:
            _check("K", k, 1, 10**6)
        _check("The number of scored draws", self.draws, 2, MAX_DRAWS)
        _check("The number of tuning draws", self.tuning_draws, 1, MAX_DRAWS)
        _check("The number of steps", self.steps, 1, MAX_STEPS)
        if not isinstance(self.stop_below, Real) or not 0 <= self.stop_below <= 1:
            raise InputError(f"The change to stop below must be a number from 0 to 1, not {self.stop_below!r}.")
        _check("The random seed", self.random_seed, 0, 2**63 - 1)
        ks = tuple(sorted({min(int(k), len(data) - 1) for k in self.ks}))
        if self.tune_by == "none" and data.graph is None and len(ks) > 1:
            raise InputError("Without tuning nothing chooses among several values of K. Give one value, or tune.")
        fitted = replace(
            self,
            methods=tuple(dict.fromkeys(self.methods)),
            seeds_per_run=int(seeds),
            curve=tuple(sorted({int(count) for count in self.curve} - {seeds})),
            ks=ks,
            stop_below=float(self.stop_below),
            mean_of_two=bool(self.mean_of_two),
            balance=data.graph is None if self.balance is None else self.balance,
        )
        if (runs := fitted.runs(data)) > MAX_RUNS:
            raise InputError(
                f"That is {runs:,} runs, and the limit is {MAX_RUNS:,}. Use fewer tuning draws, values of K or methods."
            )
        return fitted

    def runs(self, data: Dataset) -> int:
        """How many runs a fitted protocol makes. A grid of one setting needs no tuning."""
        cells = [len(self.grid(name, data)) for name in self.methods]
        return len(self.seed_counts) * sum(self.draws + self.tuning_draws * count * (count > 1) for count in cells)

    def notes(self, data: Dataset) -> list[str]:
        """What a user should know of how this protocol meets these data."""
        notes = []
        if blank := len(data) - len(data.labelled):
            notes.append(f"{blank:,} of the {data.noun} have no label. They stay in the graph, and are not scored.")
        if data.graph is None and max(self.ks) >= len(data):
            notes.append(f"K is cut to {len(data) - 1:,}, as there are only {len(data):,} {data.noun}.")
        if lone := data.class_sizes.count(1):
            notes.append(f"Classes with a single label ({lone:,} of them) are always seeded, and so never scored.")
        return notes

    @property
    def seed_counts(self) -> list[int]:
        """Every number of seeds of a fitted protocol, the main one first."""
        assert self.seeds_per_run is not None
        return [self.seeds_per_run, *self.curve]

    @property
    def main_metric(self) -> str:
        return "m_acc" if self.tune_by == "none" else self.tune_by

    def averages(self, method: Method) -> bool:
        """Whether this method is scored by the mean of two steps. One that cannot swing has only its last."""
        return self.mean_of_two and method.can_swing

    def stopping_rule(self, method: Method) -> str:
        """Where this method's runs end and what is scored, for a checkpoint; nothing if it ends by itself."""
        if not method.follows_steps and not is_own(method):
            return ""
        return f"steps={self.steps} stop_below={self.stop_below} mean_of_two={self.averages(method)}"

    def grid(self, name: str, data: Dataset) -> list[Setting]:
        """Every setting of one method that tuning tries. Of equally good ones, the first is chosen."""
        default = make_method(name)
        if getattr(default, "beta", 0) is None:
            default = replace(default, beta=self.beta)  # type: ignore[call-arg]
        tuned = [entry for entry in parameters(default) if entry.grid and self.tune_by != "none"]
        ks = [None] if data.graph is not None else self.ks if default.needs == "graph" else self.ks[:1]
        return [
            Setting(replace(default, **{entry.name: value for entry, value in zip(tuned, values, strict=True)}), k)
            for k in ks
            for values in product(*(entry.grid for entry in tuned))
        ]

    def last_step(self, trace: Trace) -> int:
        """The first step whose summed squared change of the scores is under `stop_below`, or else the last.

        Step 1 does not count: a method may spend it on taking up its seeds, and leave the scores as they were.
        """
        if self.stop_below and trace.method.follows_steps:
            for step in range(2, trace.steps):
                if np.square(trace.scores[step] - trace.scores[step - 1]).sum() < self.stop_below:
                    return step
        return trace.steps

    def tuning_tasks(self, setting: Setting, seeds: int) -> list[Task]:
        return [
            Task(setting, seeds, -number, self.stopping_rule(setting.method)) for number in range(self.tuning_draws)
        ]

    def scoring_tasks(self, setting: Setting, seeds: int) -> list[Task]:
        return [Task(setting, seeds, number, self.stopping_rule(setting.method)) for number in range(1, self.draws + 1)]


_TEN_STEPS = Protocol(steps=10, stop_below=0.0, mean_of_two=True)
PRESETS = {
    "paper": Protocol(),
    "quick": replace(_TEN_STEPS, ks=(10, 25), draws=10),
    "product": replace(_TEN_STEPS, tune_by="none", ks=(25,), features="tfidf", balance=None),
}


def whole_numbers(text: str) -> tuple[int, ...]:
    """The numbers in a list such as "100, 500"."""
    try:
        return tuple(int(word) for word in text.replace(",", " ").split())
    except ValueError:
        raise InputError(f"{text!r} is not a list of whole numbers. Write them as in 100,500.") from None


def show_value(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def _check(what: str, value: Any, low: int, high: int, why: str = "") -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {value!r}.{why}")
