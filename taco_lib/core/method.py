"""What every method is, and the record of its steps. A method explains a trace, and a trace asks its method."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.convergence import change, settled
from taco_lib.core.decision import Decision, Status, argmax, class_masses, why_no_evidence
from taco_lib.core.errors import InputError
from taco_lib.core.explanation import Explanation
from taco_lib.core.graph import Graph
from taco_lib.core.parameters import parameters
from taco_lib.core.problem import Problem
from taco_lib.core.voice import voices
from taco_lib.numerics.arrays import Floats, Ints, Mask
from taco_lib.numerics.sums import trusted

State = TypeVar("State")
Needs = Literal["graph", "vectors", "counts", "views"]

_LACKING = {
    "vectors": "learns from features, and this graph has none. Use texts or numeric columns",
    "counts": "learns from word counts, and these vertices are not texts. Use texts",
    "views": "needs two views of each text, and there are not two. Choose two text columns",
}


@dataclass(frozen=True, eq=False)
class Run(Generic[State]):
    """What a method computed. Arrays are indexed by step first; step 0 is the state before any work.

    `evidence` is (steps + 1, n), True where the scores rest on some seed; without it, any nonzero score is
    evidence. `captions` says in a few words what each step did. `state` is the method's own, for its explanations.
    """

    scores: Floats
    sigma: Floats | None = None
    covariance: Floats | None = None
    dummy: Floats | None = None
    evidence: Mask | None = None
    captions: tuple[str, ...] = ()
    state: State = None  # type: ignore[assignment]  # for a Run[None]
    starts_untrained: bool = False  # step 0 holds the seeds alone, and no classifier yet
    first_step: int = 0  # the number of `scores[0]`, if earlier steps were not kept
    previous: Run[Any] | None = None  # the step before that one
    converged: bool | None = None  # None leaves it to the trace to tell


@dataclass(frozen=True)
class Method(ABC, Generic[State]):
    """Subclasses declare their fields with `parameter`, and supply `run` and `explain`. The rest is optional.

    A subclass of `Method[X]` keeps an X as its run's `state`.
    """

    name: ClassVar[str]  # for --method and project files
    title: ClassVar[str]
    summary: ClassVar[str]  # one short line, for the head of a panel
    citation: ClassVar[str]
    equation: ClassVar[str]  # LaTeX
    needs: ClassVar[Needs] = "graph"
    signed: ClassVar[bool] = False  # scores can be negative
    follows_steps: ClassVar[bool] = True  # False if it has a closed form, or ends by itself
    _recorded: ClassVar[bool] = False  # `run` uses `recording.record`, and so heeds `tol` and `keep` as it goes
    _digest: ClassVar[str] = ""  # of its code, if it was registered
    size_name: ClassVar[str] = ""  # what `distrust` is called
    heeds_trust: ClassVar[bool] = True  # If it has `distrust`, it weighs an edge by w·(trust of i + trust of j).

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "run" in vars(cls) and "_recorded" not in vars(cls):
            cls._recorded = False

    def __post_init__(self) -> None:
        for entry in parameters(self):
            object.__setattr__(self, entry.name, entry.checked(getattr(self, entry.name), self.title))

    @abstractmethod
    def run(self, problem: Problem, steps: int) -> Run[State]:
        """Compute every step."""

    @abstractmethod
    def explain(self, trace: Trace[State], vertex: int, step: int, column: int) -> Explanation:
        """How `trace.scores[step, vertex, column]` came about."""

    def for_graph(self, graph: Graph) -> Self:
        """With a number for each parameter that is left to be chosen from the graph."""
        return self

    @property
    def can_swing(self) -> bool:
        """Whether all vertices update at once, so that scores can alternate between odd and even steps."""
        return self.follows_steps and self.needs == "graph"

    def describe(self) -> str:
        """`summary`, unless these parameters make it untrue."""
        return self.summary

    def check(self, problem: Problem) -> None:
        """Refuse a graph that lacks what the method learns from."""
        if self.needs == "graph":
            return
        held = getattr(problem.graph.features, self.needs, None)
        if held is None or (isinstance(held, tuple) and len(held) < 2):
            raise InputError(f"{self.title} {_LACKING[self.needs]}, or choose a method that works on the graph.")

    def check_ahead(self, problem: Problem) -> None:
        """`check`, before the edges are found, and supposing that they will join all vertices."""
        self.check(problem)

    def slow(self, problem: Problem) -> bool:
        """Whether a run may take a minute or more. Like `check_ahead`, it must not count the edges."""
        return False

    def refuse_above(self, amount: float, limit: float, what: str) -> None:
        """Refuse work that would take minutes or gigabytes. `what` names the amount, such as "edges × classes"."""
        if amount > limit:
            raise InputError(
                f"This is too large for {self.title}: {what} come to {amount:,.0f}, and its limit is {limit:,.0f}. "
                "Use less data, or a propagation method such as TACO."
            )

    def trace_size(self, problem: Problem, steps: int) -> int:
        """How many numbers the run will keep."""
        return (steps + 1 if self.follows_steps else 2) * problem.given.size

    def objective(self, trace: Trace[State], step: int) -> dict[str, float]:
        """The named terms of what the method minimises, at one step."""
        return {}

    def distrust(self, trace: Trace[State], step: int) -> Floats | None:
        """1/trust, which the picture shows as size: (n, m), or (n, 1) if it is the same for all classes."""
        return None

    def used_weights(self, trace: Trace[State], step: int, edges: tuple[Ints, Ints, Floats]) -> Floats:
        """The weights with which these edges entered the update that led to `step`: (edges, m) or (edges, 1)."""
        rows, columns, weights = edges
        distrust = self.distrust(trace, max(step - 1, 0))
        if distrust is None or not self.heeds_trust:
            return weights[:, None]
        return trusted(weights[:, None], 1 / distrust.take(rows, axis=0), 1 / distrust.take(columns, axis=0))

    def shares(self, trace: Trace[State], vertex: int, columns: Ints) -> Floats:
        """(steps + 1, degree) each neighbour's share in the vertex's score for the class `columns[step]`.

        It is the column "share" of the explanation's first table, or 0 without one. Overriding it only saves time.
        """
        return np.array([explained_shares(trace, vertex, step, column) for step, column in enumerate(columns.tolist())])

    def marked_edges(self, trace: Trace[State], step: int, edges: tuple[Ints, Ints, Floats]) -> Mask:
        """Which of these edges the picture should pick out, such as those of a cut."""
        return np.zeros(len(edges[0]), dtype=bool)

    def parts(self, trace: Trace[State]) -> dict[str, Floats]:
        """Named (n,) vectors that the answer is made of, such as eigenvectors. The picture can colour by one."""
        return {}

    def boundary(self, trace: Trace[State], step: int) -> tuple[Floats, float] | None:
        """For a linear method with two classes: (w, b), where w·x + b is 0 on the boundary and ±1 on the margins."""
        return None


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Generic[State]):
    """Every step of one run, for n vertices and m classes. Arrays are indexed by step first, from 0 to `steps`.

    With `keep="last"` that axis has length 1. Without a `step`, answers come from `final_scores`.
    """

    problem: Problem
    method: Method[State]
    run: Run[State]

    @property
    def graph(self) -> Graph:
        return self.problem.graph

    @property
    def classes(self) -> list[Any]:
        """The labels, in column order."""
        return self.problem.classes

    @property
    def steps(self) -> int:
        """The number of the last step."""
        return self.run.first_step + len(self.run.scores) - 1

    @cached_property
    def converged(self) -> bool:
        """Whether the last step reached no new vertex, and changed no score by more than `tol`.

        Without `tol`, by more than 1e-7 of the largest score, and the changes are shrinking. True for a closed form,
        or a method that ends by itself.
        """
        if self.run.converged is not None:
            return self.run.converged
        return not self.method.follows_steps or self._settled(self.steps, None)

    @property
    def scores(self) -> Floats:
        """(steps + 1, n, m): μ."""
        return self.run.scores

    @cached_property
    def final_scores(self) -> Floats:
        """(n, m) the mean of the last two steps if the method can swing between them, and otherwise the last."""
        if not self.method.can_swing or not self.steps:
            return self.scores[-1]
        earlier, at = self._before(self.steps)
        return (earlier.scores[at] + self.scores[-1]) / 2

    @property
    def sigma(self) -> Floats | None:
        """(steps + 1, n, m): TACO's σ, the diagonal of `covariance` in full mode. None for other methods."""
        return self.run.sigma

    @property
    def covariance(self) -> Floats | None:
        """(steps + 1, n, m, m) for `Taco(full=True)`, else None."""
        return self.run.covariance

    @property
    def dummy(self) -> Floats | None:
        """(steps + 1, n): the score of the dummy label, for the methods that have one."""
        return self.run.dummy

    @cached_property
    def objective_terms(self) -> dict[str, Floats]:
        """Each named term of the method's objective, as a (steps + 1,) array. Empty if it has no objective."""
        by_step = [self.method.objective(self, step) for step in range(len(self.scores))]
        return {name: np.array([terms[name] for terms in by_step]) for name in by_step[0]}

    @property
    def objective(self) -> Floats | None:
        """(steps + 1,) the sum of `objective_terms`, or None if the method has no objective."""
        return np.sum(list(self.objective_terms.values()), axis=0) if self.objective_terms else None

    def labels(self, balance: bool = False, *, step: int | None = None) -> list[Any]:
        """Each vertex's best class, in `graph.names` order; None where there is no evidence or a tie.

        `balance` first divides each class's scores by their sum over the unlabelled vertices. It has no effect on a
        method whose scores can be negative. Seeds are decided like any other vertex, so one can lose its label.
        """
        decision = self.decide(balance, step=step)
        pairs = zip(decision.winner.tolist(), decision.labelled.tolist(), strict=True)
        return [self.classes[column] if labelled else None for column, labelled in pairs]

    def reasons(self, balance: bool = False, *, step: int | None = None) -> list[str | None]:
        """Why each vertex has no label, such as "tie" or "not reached yet"; None where it has one."""
        return self.decide(balance, step=step).reasons

    def margins(self, balance: bool = False, *, step: int | None = None) -> Floats:
        """(n,) the lead of the best class over the second, from 0 to 1. It is not a probability."""
        return self.decide(balance, step=step).margin

    def decide(self, balance: bool = False, *, step: int | None = None) -> Decision:
        """`labels`, `reasons` and `margins` at once, as arrays."""
        if step is None and self.method.can_swing and self.steps:
            scores = self.deciding_scores(balance)
            evidence = self.final_scores.any(axis=1) if self.run.evidence is None else self.run.evidence[-1]
            return argmax(scores, np.asarray(evidence), self._without_evidence, signed=self.method.signed)
        at = self._place(-1 if step is None else step)
        return self.decide_steps(balance, slice(at, at + 1)).of(0)

    def decide_steps(self, balance: bool, steps: slice) -> Decision:
        """The decisions of several steps, as (steps, n) arrays. The slice is one of `scores`."""
        scores, numbers = self.scores[steps], range(self.run.first_step, self.steps + 1)[steps]
        if balance:
            scores = np.array([self.deciding_scores(True, step=step) for step in numbers])
        decision = argmax(scores, self._evidence(steps), self._without_evidence, signed=self.method.signed)
        if self.run.starts_untrained:
            first = np.array(numbers)[:, None] == 0
            decision.status[first & ~self.problem.seeded] = Status.NOT_STARTED
        return decision

    def deciding_scores(self, balance: bool = False, *, step: int | None = None) -> Floats:
        """(n, m) the scores whose argmax is taken."""
        at = self._place(-1 if step is None else step)
        scores = self.final_scores if step is None else self.scores[at]
        return scores / self._class_masses(scores, at) if balance and not self.method.signed else scores

    def deciding_course(self, balance: bool, row: int) -> Floats:
        """(steps + 1, m) one row of `deciding_scores` at every step."""
        return self.scores[:, row] / (self._masses_by_step if balance and not self.method.signed else 1)

    @cached_property
    def _masses_by_step(self) -> Floats:
        return np.array([self._class_masses(scores, at) for at, scores in enumerate(self.scores)])

    def _class_masses(self, scores: Floats, at: int) -> Floats:
        counted = ~self.problem.seeded
        return class_masses(scores, counted if self.run.evidence is None else counted & self.run.evidence[at])

    def voice(self, step: int = -1) -> Floats:
        """(n,) how much each vertex's neighbours listened to it in the update that led to `step`, against equal trust.

        It is for the class that led at the vertex then; and 1 for an isolated vertex, or if the method has no trust.
        """
        earlier, at = self._before(self._place(step) + self.run.first_step)
        distrust = self.method.distrust(earlier, at)
        if distrust is None or not self.method.heeds_trust:
            return np.ones(len(self.graph))
        leading = np.minimum(earlier.scores[at].argmax(axis=1), distrust.shape[1] - 1)
        return voices(self.graph, 1 / distrust)[np.arange(len(leading)), leading]

    def explain(self, vertex: Any, label: Any, *, step: int = -1) -> Explanation:
        """How the method arrived at this vertex's score for this class: its equation, and the rows that add up."""
        if vertex not in self.graph.index:
            raise InputError(f"{vertex!r} is not a vertex of the graph. Use one of graph.names.")
        if label not in self.classes:
            raise InputError(f"{label!r} is not a class of this run. Use one of trace.classes.")
        if self.run.first_step:
            raise InputError('A step is explained by the one before it, which was not kept. Run with keep="all".')
        return self.method.explain(self, self.graph.index[vertex], self._place(step), self.classes.index(label))

    def to_frame(self, step: int | None = None, *, balance: bool = False) -> Any:
        """A pandas row for each vertex: label, margin, reason, seed, and score_ and perhaps sigma_ for each class."""
        from taco_lib.core.frame import vertex_frame

        decision, at = self.decide(balance, step=step), self._place(-1 if step is None else step)
        by_class = {"score": self.deciding_scores(step=step)} | (
            {} if self.sigma is None else {"sigma": self.sigma[at]}
        )
        return vertex_frame(self.problem, self.labels(balance, step=step), decision.reasons, decision.margin, by_class)

    def _evidence(self, steps: slice) -> Mask:
        return np.asarray(self.scores[steps].any(axis=2) if self.run.evidence is None else self.run.evidence[steps])

    @cached_property
    def _without_evidence(self) -> Ints | Status:
        """If the labels reach every vertex in the end, the graph's components need not be found."""
        if self.method.needs != "graph":
            return Status.NO_FEATURES
        return Status.NOT_REACHED if self._evidence(slice(-1, None)).all() else why_no_evidence(self.problem)

    def _place(self, step: int) -> int:
        """Where a step is in the arrays."""
        if not isinstance(step, Integral) or not -self.steps - 1 <= step <= self.steps:
            raise InputError(f"There is no step {step!r}. This run has the steps 0 to {self.steps}.")
        if step % (self.steps + 1) < self.run.first_step:
            raise InputError(f'Step {step} was not kept, but only the last, {self.steps}. Run with keep="all".')
        return step % (self.steps + 1) - self.run.first_step

    def _before(self, step: int) -> tuple[Trace[State], int]:
        """A trace that holds the step which this one read, and its place there. Step 0 reads itself."""
        if step > self.run.first_step or self.run.previous is None:
            return self, max(step - 1 - self.run.first_step, 0)
        return replace(self, run=replace(self.run.previous, state=self.run.state)), 0

    def _settled(self, step: int, tol: float | None) -> bool:
        pairs = [slice(last - 1, last + 1) for last in (step - 1, step) if last > 0]
        ends = ((*self.scores[pair], *self._evidence(pair)) for pair in pairs)
        return settled([change(*each) for each in ends], self.scores[step], tol)

    def _last_only(self) -> Trace[State]:
        """With the other steps dropped. The objective is taken first, because the state still counts all steps."""
        arrays = {name: getattr(self.run, name) for name in ("scores", "sigma", "covariance", "dummy", "evidence")}
        cut: dict[str, Any] = {name: array[-1:].copy() for name, array in arrays.items() if array is not None}
        cut["previous"] = Run(self.scores[-2:-1].copy(), None if self.sigma is None else self.sigma[-2:-1].copy())
        run = replace(self.run, **cut, captions=self.run.captions[-1:], first_step=self.steps, converged=self.converged)
        last = Trace(self.problem, self.method, run)
        terms = self.method.objective(self, self.steps)
        vars(last)["objective_terms"] = {name: np.array([term]) for name, term in terms.items()}
        return last

    def _repr_html_(self) -> str | None:
        """In Jupyter, a trace that has all its steps shows as the player."""
        from taco_lib.player.notebook import compare

        return None if self.run.first_step else compare(self)._repr_html_()

    def __repr__(self) -> str:
        return f"Trace({self.method!r}, {self.graph!r}, {len(self.classes)} classes, {self.steps} steps)"


def explained_shares(trace: Trace, vertex: int, step: int, column: int) -> Floats:
    """One step of `Method.shares`, read from the explanation."""
    place = {other: at for at, other in enumerate(trace.graph.neighbours(vertex)[0].tolist())}
    shares, tables = np.zeros(len(place)), trace.method.explain(trace, vertex, step, column).tables if step else ()
    if tables and "share" in tables[0].columns:
        for row, share in zip(tables[0].rows, tables[0].values[:, tables[0].columns.index("share")], strict=True):
            if row in place:
                shares[place[row]] = share
    return shares
