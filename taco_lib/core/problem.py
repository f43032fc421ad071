"""A graph with its seeds, checked and turned into the matrix Y that every method starts from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.limits import MAX_CLASSES
from taco_lib.core.progress import Progress
from taco_lib.numerics.arrays import Floats, Mask


@dataclass(frozen=True, eq=False)
class Problem:
    """`given` is Y: (n, m), 1 where a seed has a class and 0 elsewhere. Its columns follow `classes`.

    `progress`, `tol` and `keep_last` are what the caller asks of one run. A trace's problem is without them.
    """

    graph: Graph
    classes: list[Any]
    given: Floats
    progress: Progress | None = None
    tol: float | None = None
    keep_last: bool = False

    @classmethod
    def from_seeds(cls, graph: Graph, seeds: Mapping[Any, Any], multilabel: bool = False) -> Problem:
        """With `multilabel`, each seed's value is a list, tuple or set of labels."""
        if not hasattr(seeds, "items"):
            raise InputError("Seeds must be a mapping from vertex name to label, such as {0: 'cats', 7: 'dogs'}.")
        pairs = []
        for name, value in seeds.items():
            if name not in graph.index:
                raise InputError(_unknown_vertex(name, graph))
            several = multilabel and isinstance(value, list | tuple | set | frozenset)
            pairs += [(graph.index[name], _checked(name, label)) for label in (value if several else [value])]
        if not pairs:
            raise InputError("There are no seeds. Give at least one vertex a label.")
        classes = ordered_classes(label for _, label in pairs)
        if len(classes) > MAX_CLASSES:
            raise InputError(
                f"The seeds have {len(classes):,} different labels, and the limit is {MAX_CLASSES} classes. "
                "Check that these are labels and not names or texts, or merge rare classes."
            )
        column = {label: r for r, label in enumerate(classes)}
        given = np.zeros((len(graph), len(classes)))
        given[[row for row, _ in pairs], [column[label] for _, label in pairs]] = 1.0
        if _looks_unlabelled(column, given):
            raise InputError(
                f"{given[:, column[-1]].sum():,.0f} of the {len(seeds):,} seeds have the label -1. It may be a class, "
                "or scikit-learn's mark for no label. To leave them unlabelled, pass "
                "{i: label for i, label in enumerate(y) if label != -1}. To keep the class, give it another name."
            )
        return cls(graph, classes, given)

    @cached_property
    def seeded(self) -> Mask:
        """(n,) True on seeds."""
        return np.asarray(self.given.any(axis=1))

    @cached_property
    def reachable(self) -> Mask:
        """(n,) True where the vertex's component holds a seed."""
        components = self.graph.components
        return np.isin(components, components[self.seeded])

    def counted(self, steps: range) -> Iterator[int]:
        """The steps, with a report of progress before each."""
        for done, step in enumerate(steps):
            if self.progress is not None:
                self.progress(done / len(steps), "Spreading the labels")
            yield step

    def prior(self, cpn: bool) -> Floats:
        """Y. Class prior normalisation scales each column up to the sum of the largest, as Orbach's code does."""
        if not cpn:
            return self.given
        counts = self.given[self.seeded].sum(axis=0)
        return self.given * (counts.max() / counts)


def ordered_classes(labels: Iterable[Any]) -> list[Any]:
    """The distinct labels, in an order that does not depend on the order in which they came."""
    distinct = set(labels)
    by_text = sorted(distinct, key=lambda label: (type(label).__name__, repr(label)))
    try:
        return sorted(by_text)
    except TypeError:
        return by_text


def _looks_unlabelled(column: Mapping[Any, int], given: Floats) -> bool:
    """Whether −1 seems to be scikit-learn's mark for no label, and not one of ±1: no vertex is left to label, or most
    vertices have it, beside classes that count from 0."""
    if -1 not in column:
        return False
    return bool(given.any(axis=1).all() or (0 in column and 2 * given[:, column[-1]].sum() > len(given)))


def _checked(name: Any, label: Any) -> Any:
    try:
        hash(label)
    except TypeError:
        raise InputError(
            f"The seed {name!r} has the label {label!r}, which is a collection. Give it one label, "
            "or pass multilabel=True."
        ) from None
    if label is None or (isinstance(label, float | np.floating) and np.isnan(label)):
        raise InputError(
            f"The seed {name!r} has the label {label!r}, which could not be told from having no label. "
            "Leave unlabelled vertices out of the seeds."
        )
    return label.item() if isinstance(label, np.number | np.str_ | np.bool_) else label


def _unknown_vertex(name: Any, graph: Graph) -> str:
    twin = next((known for known in graph.names if str(known) == str(name)), None)
    remedy = "Correct its name or remove it." if twin is None else f"The graph calls it {twin!r}: use that."
    return f"The seed {name!r} is not a vertex of the graph. {remedy}"
