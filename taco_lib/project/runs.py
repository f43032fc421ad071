"""A project's runs: for each panel, a trace and its answers at every step, or the reason why there is none."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from taco_lib.core.cached import cached_property
from taco_lib.core.decision import Decision, Status
from taco_lib.core.errors import InputError
from taco_lib.core.graph import Features, Graph
from taco_lib.core.limits import MAX_STEPS
from taco_lib.core.method import Method, Trace
from taco_lib.core.parameters import parameters
from taco_lib.core.review import NO_CUT, UNLIKE
from taco_lib.evaluation import metrics
from taco_lib.labelling.accuracy import Accuracy
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.audit import Audit
from taco_lib.labelling.keywords import with_stand_ins
from taco_lib.labelling.result import Labelling, LabelOptions, read_run
from taco_lib.methods.propagate import propagate
from taco_lib.methods.registry import is_own
from taco_lib.methods.taco import Taco
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.project.find import has_texts
from taco_lib.project.model import Label, Project, job_of
from taco_lib.text import text_features

REASONS = tuple((status.reason, status.remedy) for status in Status)  # why a vertex has no label, by number
WITHHELD, UNCUT = len(REASONS), len(REASONS) + 1  # the numbers of the reasons that only a table's final labels have
REASONS += ((UNLIKE, "Label it, perhaps with a new class."), (NO_CUT, "Label more examples, or another class."))
_SCORES_AT_ONCE = 500_000


@dataclass(frozen=True, eq=False)
class PanelRun:
    """One panel's run. Classes are numbered as in `classes`, the project's, which may have more than the trace."""

    method: Method
    classes: tuple[str, ...]
    balance: bool
    trace: Trace | None
    refusal: str = ""

    @cached_property
    def columns(self) -> Ints:
        """The project's number for each column of the trace."""
        assert self.trace is not None
        return np.array([self.classes.index(label) for label in self.trace.classes])

    @cached_property
    def history(self) -> Decision:
        """The decisions of all steps, as (steps + 1, n) arrays."""
        assert self.trace is not None
        batch = 1 + _SCORES_AT_ONCE // self.trace.problem.given.size
        steps = [
            self.trace.decide_steps(self.balance, slice(at, at + batch)) for at in range(0, self.trace.steps + 1, batch)
        ]
        return Decision(
            self.columns.astype(np.int16)[np.vstack([decision.winner for decision in steps])],
            np.vstack([decision.status for decision in steps]),
            np.vstack([decision.margin for decision in steps]),
        )

    @cached_property
    def codes(self) -> Ints:
        """(steps + 1, n) each vertex's class number, or minus its number in REASONS if it has no label."""
        return np.where(self.history.labelled, self.history.winner, -self.history.status)

    @cached_property
    def last_codes(self) -> Ints:
        """The last row of `codes`, without the work for the others."""
        assert self.trace is not None
        decision = self.trace.decide(self.balance)
        return np.where(decision.labelled, self.columns[decision.winner], -decision.status)

    def words(self, answer: int) -> str:
        """One of `codes` as text."""
        return self.classes[answer] if answer >= 0 else f"no label ({REASONS[-answer][0]})"


@dataclass(frozen=True, eq=False)
class Runs:
    """A run of `project` for each panel."""

    project: Project
    panels: tuple[PanelRun, ...]
    labelling: Labelling | None = None  # the left panel's run as an analyst reads it, if the project has a table

    @property
    def balance(self) -> bool:
        return self.panels[0].balance

    @cached_property
    def audit(self) -> Audit | None:
        return (
            self.labelling.audit(job_of(self.project).audit) if self.labelling and job_of(self.project).audit else None
        )

    @property
    def answers(self) -> Answers | None:
        """The table's final labels, with the audited ones as given."""
        return self.audit.answers if self.audit else self.labelling.answers if self.labelling else None

    def same_answers(self, other: Runs) -> bool:
        return same_problem(self.project, other.project) and (self.traces, self.balance) == (
            other.traces,
            other.balance,
        )

    @property
    def traces(self) -> list[Trace | None]:
        return [panel_run.trace for panel_run in self.panels]

    @property
    def ran(self) -> list[tuple[str, PanelRun, Trace]]:
        """The title, run and trace of each panel that ran."""
        pairs = zip(self.titles, self.panels, strict=True)
        return [(title, panel_run, panel_run.trace) for title, panel_run in pairs if panel_run.trace is not None]

    @property
    def last_step(self) -> int:
        return max((trace.steps for trace in self.traces if trace is not None), default=0)

    @property
    def titles(self) -> list[str]:
        """Each panel's name: its method's, with its side if both have the same method."""
        titles = [panel_run.method.title for panel_run in self.panels]
        if len(set(titles)) == len(titles):
            return titles
        return [f"{side} {title}" for side, title in zip(("Left", "Right"), titles, strict=True)]

    @cached_property
    def hidden(self) -> tuple[Ints, Ints]:
        """The rows whose true class is known but which are no seeds, and their class numbers."""
        project = self.project
        number: dict[Label, int] = {label: r for r, label in enumerate(project.classes)}
        names = [name for name in project.truth if name not in project.seeds and not project.multilabel]
        rows = np.array([project.graph.index[name] for name in names], dtype=np.int64)
        return rows, np.array([number.get(project.truth[name], len(number)) for name in names], dtype=np.int64)

    def accuracy(self, panel_run: PanelRun) -> Floats | None:
        """By step, the share of hidden labels that are right. A vertex without a label is not right."""
        rows, truth = self.hidden
        return np.array([metrics.accuracy(truth, codes[rows]) for codes in panel_run.codes]) if len(rows) else None

    @cached_property
    def against_truth(self) -> Accuracy | None:
        """The table's final labels, scored on the rows whose true labels are hidden."""
        return self.labelling.score(self.project.truth) if self.labelling else None


def run_project(project: Project, earlier: Runs | None = None) -> Runs:
    """Run both panels, taking from `earlier` whatever the change since then has left as it was."""
    panels: list[PanelRun] = []
    reusable = list(earlier.panels) if earlier and same_problem(project, earlier.project) else []
    for method in project.methods:
        found = next((panel for panel in [*panels, *reusable] if panel.method == method), None)
        panels.append(found or run_method(project, method))
    labelling, trace = None, panels[0].trace
    if project.job and earlier and (earlier.traces[0], _options(earlier.project)) == (trace, _options(project)):
        labelling = earlier.labelling
    elif project.job and trace:
        labelling = read_run(trace, project.steps, project.seeds, _options(project))
    wanted: dict[str, Any] = {
        "classes": project.classes,
        "balance": labelling.rule.balance if labelling else project.rule == "balance",
    }
    decided = (panel if wanted.items() <= vars(panel).items() else replace(panel, **wanted) for panel in panels)
    return Runs(project, tuple(decided), labelling)


def _options(project: Project) -> LabelOptions:
    return LabelOptions(project.rule, project.multilabel, job_of(project).blank_unlike, job_of(project).keywords)


def run_method(project: Project, method: Method) -> PanelRun:
    """One method on the project's graph and seeds."""
    panel = PanelRun(method, project.classes, project.rule == "balance", None)
    try:
        graph, seeds = graph_for(project, method), with_stand_ins(project.graph, project.seeds, _keywords(project))
        steps, tol = (MAX_STEPS, 1e-6) if _runs_to_its_minimum(project, method) else (project.steps, None)
        return replace(panel, trace=propagate(graph, seeds, method, steps, tol, multilabel=project.multilabel))
    except InputError as error:
        return replace(panel, refusal=str(error))


def _runs_to_its_minimum(project: Project, method: Method) -> bool:
    """The panels share their steps, yet "after ten steps" should be able to stand beside "at the minimum"."""
    small = (project.graph.adjacency.nnz // 2 + len(project.graph)) * len(project.classes) <= 20_000
    return small and not project.job and isinstance(method, Taco) and method.solver == "alternating"


def same_problem(a: Project, b: Project) -> bool:
    """Whether any method would compute the same on both."""
    same_features = a.feature_source == b.feature_source and (
        a.feature_source != "positions" or a.positions is b.positions
    )
    return a.graph is b.graph and (a.seeds, _keywords(a), a.steps) == (b.seeds, _keywords(b), b.steps) and same_features


def _keywords(project: Project) -> Mapping[str, str]:
    return project.job.keywords if project.job else {}


def settings_text(method: Method, other: Method | None = None) -> str:
    """The method's first three numbers (all, if it is one's own), and what differs from its defaults or `other`."""
    numbers = [entry for entry in parameters(method) if not isinstance(entry.default, bool | str)]
    numbers = numbers if is_own(method) else numbers[:3]
    words = []
    for entry in parameters(method):
        value = getattr(method, entry.name)
        rival = getattr(other, entry.name) if type(other) is type(method) else value
        if value is not None and (entry in numbers or value != entry.default or value != rival):
            shown = ("on" if value else "off") if isinstance(value, bool) else value if entry.choices else _plain(value)
            words.append(f"{entry.label}{': ' if isinstance(value, bool | str) else '='}{shown}")
    return ", ".join(words)


def _plain(number: float) -> str:
    """As 0.00005, and not 5e-05."""
    return f"{number:.10f}".rstrip("0") if 1e-6 <= number < 1e-4 else f"{number:g}"


def graph_for(project: Project, method: Method) -> Graph:
    """The project's graph, with features from its positions or texts if the method needs some."""
    graph = project.graph
    if method.needs == "graph":
        return graph
    if project.feature_source == "positions":
        return replace(graph, features=Features(project.positions))
    if graph.features is None and project.texts is not None and has_texts(project):
        return replace(graph, features=text_features(project.texts, features=project.feature_source))
    return graph
