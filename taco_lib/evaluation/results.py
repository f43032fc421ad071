"""What an experiment found, in percent, with its statistics."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.metrics import RunMetrics
from taco_lib.evaluation.protocol import FEATURES, TUNING, Protocol, Setting
from taco_lib.evaluation.statistics import half_width, holm, paired_p
from taco_lib.numerics.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Outcome:
    """One method at one number of seeds. `grid` holds each setting's metrics on the tuning draws, and is empty if
    there was nothing to choose. `runs` are the scored draws 1, 2, … under the chosen `setting`."""

    seeds: int
    setting: Setting
    grid: dict[Setting, dict[str, float]]
    runs: list[RunMetrics]

    @property
    def title(self) -> str:
        return self.setting.method.title

    def values(self, metric: str) -> Floats:
        """(draws,)"""
        return 100 * np.array([run.metrics[metric] for run in self.runs])

    def mean(self, metric: str) -> float:
        return float(self.values(metric).mean())

    def interval(self, metric: str) -> float:
        """Half the width of the mean's 95% interval. It covers the scored draws, not the luck of the tuning draw."""
        return half_width(self.values(metric))

    @property
    def class_prbep(self) -> list[float | None]:
        """Each class's mean PRBEP over the draws that tested it; None if none did."""
        columns = np.array([run.class_prbep for run in self.runs]).T
        return [None if np.isnan(column).all() else 100 * float(np.nanmean(column)) for column in columns]

    @property
    def confusion(self) -> Ints:
        """(m, m + 1) counts over all scored draws, with "no answer" last."""
        return np.sum([run.confusion for run in self.runs], axis=0)


@dataclass(frozen=True)
class Comparison:
    """A paired t-test over the scored draws. `p_holm` allows for the number of pairs of methods."""

    first: str
    second: str
    difference: float
    interval: float
    wins: int
    losses: int
    p: float
    p_holm: float


@dataclass(frozen=True, eq=False)
class Results:
    """`protocol` is the fitted one. `outcomes` is indexed by the number of seeds, and then by the method's name."""

    data: Dataset
    protocol: Protocol
    outcomes: dict[int, dict[str, Outcome]]

    @property
    def main(self) -> dict[str, Outcome]:
        """The outcomes at `protocol.seeds_per_run`."""
        return self.outcomes[self.protocol.seed_counts[0]]

    def comparisons(self, metric: str) -> list[Comparison]:
        """Every pair of methods at the main number of seeds."""
        gaps = {
            (a, b): self.main[a].values(metric) - self.main[b].values(metric) for a, b in combinations(self.main, 2)
        }
        plain = [paired_p(gap) for gap in gaps.values()]
        return [
            Comparison(*pair, float(gap.mean()), half_width(gap), int((gap > 0).sum()), int((gap < 0).sum()), p, held)
            for (pair, gap), p, held in zip(gaps.items(), plain, holm(plain), strict=True)
        ]

    @property
    def description(self) -> str:
        """How the figures were made, in words that hold no text of the user's."""
        data, protocol = self.data, self.protocol
        parts = [f"{len(data):,} {data.noun} in {len(data.classes)} classes"]
        parts.append(f"{protocol.seeds_per_run} seeds a run")
        parts.append(f"means of {protocol.draws} draws in percent, with 95% intervals")
        if protocol.tune_by == "none":
            parts.append("no tuning")
        else:
            further = "one further draw" if protocol.tuning_draws == 1 else f"{protocol.tuning_draws} further draws"
            parts.append(f"tuned by {TUNING[protocol.tune_by]} on {further}")
        if data.texts is not None:
            parts.append(FEATURES[protocol.features])
        if data.graph is None:
            parts.append(f"K of {', '.join(map(str, protocol.ks))}")
        early = f" or until the change is below {protocol.stop_below:g}" if protocol.stop_below else ""
        parts.append(f"{protocol.steps} steps{early}")
        scored = "the mean of the last two steps" if protocol.mean_of_two else "the last step"
        parts.append(f"{'balanced scores' if protocol.balance else 'argmax'} of {scored}")
        return "; ".join([*parts, f"random seed {protocol.random_seed}."])
