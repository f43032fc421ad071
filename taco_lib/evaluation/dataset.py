"""What an experiment runs on: texts or a graph, with the true labels."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from taco_lib.arrays import Ints
from taco_lib.errors import InputError
from taco_lib.evaluation.draws import encode, scored_rows, seed_rows
from taco_lib.graph import Graph
from taco_lib.limits import MAX_CLASSES
from taco_lib.text import text_graph


@dataclass(frozen=True, eq=False)
class Draw:
    """One seed set and its test set. `rows` are the test set's vertices, and `truth` their classes' columns."""

    seeds: dict[Any, Any]
    rows: Ints
    truth: Ints


@dataclass(frozen=True, eq=False)
class Dataset:
    """Either `texts` or a `graph`. `labels` has one entry a vertex; a vertex with None stays in the graph, but is
    neither a seed nor scored. `text_options` go to `text_graph`."""

    labels: Sequence[Any]
    texts: Sequence[str] | None = None
    graph: Graph | None = None
    title: str = "Untitled"
    text_options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        held = [part for part in (self.texts, self.graph) if part is not None]
        if len(held) != 1 or len(held[0]) != len(self.labels):
            raise InputError("An experiment needs either texts or a graph, and one label or None for each vertex.")
        if not 2 <= len(self.classes) <= MAX_CLASSES:
            raise InputError(
                f"An experiment needs true labels of 2 to {MAX_CLASSES} classes, and these data have "
                f"{len(self.classes):,}. Choose the column or attribute that holds each one's class."
            )
        if len(self.classes) == len(self.labelled):
            raise InputError(
                "Every class has a single label, which would leave nothing to score. "
                "Choose the column or attribute that holds the classes, or label more."
            )

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def labelled(self) -> Ints:
        """The vertices that have a true label."""
        return np.flatnonzero([label is not None for label in self.labels])

    @cached_property
    def _encoded(self) -> tuple[list[Any], Ints]:
        return encode([label for label in self.labels if label is not None])

    @property
    def classes(self) -> list[Any]:
        return self._encoded[0]

    @property
    def class_sizes(self) -> list[int]:
        return np.bincount(self._encoded[1]).tolist()

    @property
    def usual_seeds(self) -> int:
        """48, as on WebKB; three a class if that is more; an eighth of the labels if that is fewer."""
        classes = len(self.classes)
        return max(classes, min(max(48, 3 * classes), len(self.labelled) // 8))

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        texts = None if self.texts is None else list(self.texts)
        digest.update(json.dumps([list(self.labels), texts, dict(self.text_options)], default=_plain).encode())
        if self.graph is not None:
            for part in (self.graph.adjacency.indptr, self.graph.adjacency.indices, self.graph.adjacency.data):
                digest.update(part.astype(np.float64).tobytes())
        return digest.hexdigest()

    def build(self, k: int | None, features: str) -> Graph:
        """The texts' graph of k neighbours, or the given graph."""
        if self.graph is not None:
            return self.graph
        assert self.texts is not None and k is not None
        return text_graph(self.texts, k, features=features, **self.text_options)

    def draw(self, count: int, number: int, random_seed: int) -> Draw:
        """The draw of this number: 1, 2, … are scored and 0, −1, … tune. It is the same for every method and K."""
        rng = np.random.default_rng([random_seed, count, int(number > 0), abs(number)])
        truth = self._encoded[1]
        seeds = seed_rows(truth, count, rng)
        tested = scored_rows(len(truth), seeds, rng)
        names = range(len(self)) if self.graph is None else self.graph.names
        given = {
            names[row]: self.classes[column] for row, column in zip(self.labelled[seeds], truth[seeds], strict=True)
        }
        return Draw(given, self.labelled[tested], truth[tested])


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else repr(value)
