"""A finished run as an analyst reads it. The app, the command line and the library all go through here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, field, replace
from typing import Any, Literal

import numpy as np
from scipy import sparse

from taco_lib.core.cached import cached_property
from taco_lib.core.decision import Decision, Status, argmax
from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.method import Method, Trace
from taco_lib.core.progress import Progress, stage
from taco_lib.core.wording import listed
from taco_lib.labelling.accuracy import Accuracy, Agreement
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.audit import DEFAULT_TARGET, Audit, against_truth, audit_of, random_rows, usable_rows
from taco_lib.labelling.blend import Blend, GraphAlone
from taco_lib.labelling.credit import passes_labels_along_edges, seed_credit
from taco_lib.labelling.crowding import evened
from taco_lib.labelling.findings import findings
from taco_lib.labelling.held_out import HeldOut, text_numbers
from taco_lib.labelling.keywords import Keywords, keywords_by_class, matching_rows, with_stand_ins
from taco_lib.labelling.label_sets import extra_cutoff, label_sets
from taco_lib.labelling.review import Review, ReviewFlags
from taco_lib.labelling.rule import Rule, choose_rule
from taco_lib.methods.propagate import propagate, run_problem
from taco_lib.numerics.arrays import Floats, Mask
from taco_lib.numerics.compiled import meanwhile
from taco_lib.text import Finding, TextFeatures, class_shares, collapse
from taco_lib.text.features import Texts
from taco_lib.text.lookup import edges_to_known

_SMALL_MARGIN = 0.25  # or half of the median, if that is less


def label(
    graph: Graph,
    seeds: Mapping[Any, Any],
    method: Method | None = None,
    steps: int = 10,
    *,
    rule: str = "auto",
    multilabel: bool = False,
    keywords: Keywords | None = None,
    blank_unlike: bool = False,
    keep: Literal["all", "last"] = "all",
    progress: Progress | None = None,
) -> Labelling:
    """Run `propagate`, choose the decision `rule` ("auto", "balance" or "argmax") and keep the given labels.

    `keywords` are class names, or a mapping from class to words; with them, `seeds` may be empty. `blank_unlike`
    leaves a row without a label if it is unlike every labelled one. `keep` is that of `propagate`.

    >>> path = Graph.from_edges([("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")])
    >>> answers = label(path, {"a": "cats", "e": "dogs"}).answers
    >>> answers.labels, answers.sources
    (['cats', 'cats', None, 'dogs', 'dogs'], ['given', 'inferred', 'none', 'inferred', 'given'])
    """
    stage(progress)(0, "Spreading the labels")
    named = keywords_by_class(keywords)
    started = with_stand_ins(graph, seeds, named) if isinstance(graph, Graph) and hasattr(seeds, "items") else seeds
    trace = propagate(graph, started, method, steps, keep=keep, multilabel=multilabel, progress=stage(progress, 0, 0.5))
    options = LabelOptions(rule, multilabel, blank_unlike, named)
    return read_run(trace, steps, seeds, options, stage(progress, 0.5, 1))


@dataclass(frozen=True)
class LabelOptions:
    """The options of `label` that bear on how a run is read. `named` gives classes their keywords."""

    rule: str = "auto"
    multilabel: bool = False
    blank_unlike: bool = False
    named: Mapping[Any, str] = field(default_factory=dict)


def read_run(
    trace: Trace, steps: int, given: Iterable[Any], options: LabelOptions, progress: Progress | None = None
) -> Labelling:
    """The rest of `label`, for a run that is done already. `steps` is the number that the run was asked for.

    `given` names the seeds whose labels a person gave. The others stand in for keywords.
    """
    graph, auto, rows = trace.graph, options.rule == "auto", np.zeros(len(trace.graph), dtype=bool)
    rows[[graph.index[name] for name in given]] = True
    rows &= trace.problem.seeded
    problem, taught = evened(trace.problem) if auto else trace.problem, trace
    if problem is not trace.problem:
        taught = run_problem(problem, trace.method, steps, keep="last" if trace.run.first_step else "all")
    held_out = HeldOut(problem, trace.method, steps, rows & problem.seeded)
    rule = choose_rule(taught, held_out, options.rule, progress)
    mixes = auto and len(trace.classes) > 1 and passes_labels_along_edges(trace.method)
    if mixes and isinstance(graph.features, TextFeatures) and graph.adjacency.nnz and rows.any():
        scorer: GraphAlone = Blend(taught, held_out, rule.balance)
        share = scorer.graph_share(progress)
        mix = f"{share:.0%} {trace.method.title}'s scores and {1 - share:.0%} a linear classifier's"
        rule = Rule(rule.balance, f"{rule.why}, in a mix of {mix}", share)
    else:
        scorer = GraphAlone(taught, held_out, rule.balance)
    if taught is not trace:
        thinned = np.flatnonzero((trace.problem.given != problem.given).any(axis=0))
        names = listed((str(trace.classes[column]) for column in thinned), most=3)
        rule = replace(rule, why=f"{rule.why}, learning from only some of the many labels of {names}")
    return Labelling(trace, rule, options, rows, scorer)


@dataclass(frozen=True, eq=False, repr=False)
class Labelling:
    """What `label` returns. Everything beyond the run itself is computed when it is first asked for.

    `trace` is the method's own run, from every label. The answers may come from a run with fewer: see `evened`.
    """

    trace: Trace
    rule: Rule
    _options: LabelOptions
    _given: Mask
    _scorer: GraphAlone

    def __repr__(self) -> str:
        return f"Labelling({self.trace.method.title}, {self.rule.name}, {self.answers!r})"

    @cached_property
    def answers(self) -> Answers:
        """The label, source, margin and review of every vertex, in `graph.names` order."""
        flags = meanwhile(lambda: self._review.of_known() if self._review else None)
        scores, decision = self._scorer.scores, self._scorer.decision
        if self._scorer.trace is not self.trace:
            # The labels that do not teach still decide their own copies, and the rows that no other label reaches.
            texts, idle = text_numbers(self.trace.graph), self._given & ~self._scorer.held_out.given
            rows = ~decision.labelled | np.isin(texts, texts[idle])
            scores = np.where(rows[:, None], self.trace.deciding_scores(), scores)
            pairs = zip(astuple(self.trace.decide()), astuple(decision), strict=True)
            decision = Decision(*(np.where(rows, *pair) for pair in pairs))
        answers = self._answers(scores, decision, self._cutoff(scores))
        return self._reviewed(answers, flags(), _small_margin(answers))

    @property
    def named_classes(self) -> tuple[Any, ...]:
        """The classes that were given by name or keywords."""
        return tuple(self._options.named)

    def to_check(self) -> list[Any]:
        """The vertices whose labels were inferred, the smallest margin first."""
        rows = np.flatnonzero(self.answers.inferred)
        return [self.trace.graph.names[row] for row in rows[np.argsort(self.answers.margins[rows], kind="stable")]]

    def contradicted(self) -> list[tuple[Any, Any, float]]:
        """(vertex, the class that it gets while its own label is hidden, the margin of that class), for each seed
        that gets another, the firmest contradiction first."""
        tested = self._checker.tested()
        decision = tested.decision
        wrong = np.flatnonzero(decision.labelled & ~tested.right)
        return [
            (self.trace.graph.names[tested.rows[i]], self.trace.classes[decision.winner[i]], float(decision.margin[i]))
            for i in wrong[np.argsort(-decision.margin[wrong], kind="stable")]
        ]

    def estimate(self, progress: Progress | None = None) -> Agreement | None:
        """How many given labels come out right when a fifth is hidden at a time; None for one class, or none to test.

        It is no accuracy for the blank rows. In a multi-label run, a row agrees if its best class is among its own.
        """
        if self.trace.problem.given[self._given].any(axis=0).sum() < 2:
            return None
        tested = self._checker.tested(progress).without_copies(self.trace.graph)
        if not (answered := tested.decision.labelled).any():
            return None
        blank = self.answers.inferred[~self.answers.given]
        coverage = float(blank.mean()) if len(blank) else None
        given, right = tested.given[answered], tested.right[answered]
        return Agreement.of(self.trace.classes, given, right, source="given labels", coverage=coverage)

    def ready_estimate(self) -> Agreement | None:
        """`estimate`, if its runs have been done already."""
        return self.estimate() if self._checker.held_out.finished else None

    def verdict(self, progress: Progress | None = None) -> Agreement | None:
        """The estimate with its `trend`, which costs five more runs."""
        if (estimate := self.estimate(stage(progress, 0, 0.5))) is None:
            return None
        halved = self._halved.tested(stage(progress, 0.5, 1)).without_copies(self.trace.graph)
        return replace(estimate, right_with_half=int(halved.right.sum()))

    def score(self, truth: Mapping[Any, Any]) -> Accuracy | None:
        """The accuracy on the blank vertices that have a true label here; None if there is no such vertex."""
        return against_truth(self.trace.graph, self.answers, self._by_row(truth))

    def sample(self, count: int = 100) -> list[Any]:
        """Blank vertices at random, to be labelled for `audit`. A larger count starts with the same ones."""
        graph = self.trace.graph
        return [graph.names[row] for row in random_rows(graph, self.answers.given, count)]

    def audit(self, labels: Mapping[Any, Any], target: float = DEFAULT_TARGET, *, own_sample: bool = False) -> Audit:
        """From the true labels of a `sample`: the accuracy, the class counts, and the margin that reaches `target`.

        A sample with gaps gives no figures. With `own_sample`, the caller vouches that the rows were drawn at random.
        """
        return audit_of(self.trace.graph, self.answers, self._by_row(labels), target, own_sample)

    def findings(self) -> list[Finding]:
        """Warnings, such as of a group of rows that may be a new class, or of a region that hangs on one label."""
        found = findings(self.trace, self.answers, self._review.likeness if self._review else None, self.named_classes)
        collapsed = [replace(each, rows=each.rows[:0]) for each in filter(None, [self.collapse()])]
        return [*collapsed, *found]

    def shares(self) -> dict[Any, dict[str, float]]:
        """For each class, its share of the "given" labels, and of the inferred ones under "argmax" and "balance"."""
        trace = self.trace
        shares = {label: dict.fromkeys(("given", "argmax", "balance"), 0.0) for label in trace.classes}
        for rule, balance in (("argmax", False), ("balance", True)):
            scores = trace.deciding_scores(balance)
            answers = self._answers(scores, trace.decide(balance), self._cutoff(scores))
            for label, (given, inferred) in class_shares(*_given_and_inferred(answers)).items():
                shares[label] |= {"given": given, rule: inferred}
        return shares

    def collapse(self) -> Finding | None:
        """A warning if one class took nearly every inferred label."""
        return collapse(*_given_and_inferred(self.answers)) if self.answers.given.any() else None

    def owed_to(self, vertex: Any) -> list[tuple[Any, float]]:
        """(seed, share) for the seeds whose label reached this vertex and won there, the largest share first.

        It is empty for a vertex without a label, for a method that does not pass labels along edges, and if only the
        last step was kept.
        """
        trace, row = self._scorer.trace, self._row(vertex)
        if self.answers.given[row]:
            return [(vertex, 1.0)]
        if self.answers.missing[row] or not passes_labels_along_edges(trace.method) or trace.run.first_step:
            return []
        credit = seed_credit(trace, row, int(self.answers.decision.winner[row]))
        seeds = np.flatnonzero(credit)
        order = seeds[np.argsort(-credit[seeds], kind="stable")]
        return [(trace.graph.names[seed], float(credit[seed])) for seed in order]

    def label_new(
        self,
        texts: Iterable[Any],
        k: int = 25,
        *,
        second: Iterable[Any] | None = None,
        given: Mapping[int, Any] | None = None,
        progress: Progress | None = None,
    ) -> Answers:
        """Label texts that were not in the graph, without running again. `second` is each row's second text.

        A new text takes the average of its k nearest known texts' last scores, weighed by likeness, and under the
        automatic rule the classifier's too. Its σ is the average of theirs. `given` maps positions to labels to keep.
        """
        trace, known = self.trace, self.answers
        new = Texts.read(texts, second, stage(progress, 0, 0.1))
        if unknown := [row for row in given or () if row not in range(len(new.distinct))]:
            raise InputError(f"There is no new text number {unknown[0]!r}. Give labels by position, from 0.")
        edges = edges_to_known(trace.graph, new, k, stage(progress, 0.1, 1))
        heard = known.decision.labelled | (known.decision.status == Status.TIE)
        near, of_heard = _means(edges), _means(edges @ sparse.diags_array(heard.astype(float)))
        linked, reached = (mean.sum(axis=1) > 0 for mean in (near, of_heard))
        features = trace.graph.features
        vectors = features.classifier_features_of(new) if isinstance(features, TextFeatures) and linked.any() else None
        scores = self._scorer.new_scores(of_heard, vectors, new.distinct)
        without = np.where(linked, Status.NOT_REACHED, Status.NO_FEATURES)
        decision = argmax(scores, reached, without, signed=trace.method.signed)
        sigma = None if known.sigma is None else np.where(linked, near @ known.sigma, 1.0)
        answers = replace(self._answers(scores, decision, self._cutoff(self._scorer.scores), new=True), sigma=sigma)
        flags = self._review.of_new(near, vectors, new) if self._review else None
        return self._reviewed(answers, flags, _small_margin(known), new.distinct >= 0).with_given(given or {})

    @cached_property
    def _review(self) -> Review | None:
        # Among crowded labels a hidden one is far more like the rest than a usual row is, so only teachers are tested.
        teachers = self._scorer.held_out.given
        return Review.of(self.trace.problem, teachers, matching_rows(self.trace.graph, self._options.named))

    @cached_property
    def _checker(self) -> GraphAlone:
        """It tests every given label against all the others, whether they teach or not."""
        return self._scorer if self._scorer.trace is self.trace else self._with_every_label(halved=False)

    @cached_property
    def _halved(self) -> GraphAlone:
        return self._with_every_label(halved=True)

    def _with_every_label(self, halved: bool) -> GraphAlone:
        held_out = HeldOut(self.trace.problem, self.trace.method, self._scorer.held_out.steps, self._given, halved)
        return type(self._scorer)(self.trace, held_out, self.rule.balance)

    def _row(self, vertex: Any) -> int:
        if vertex not in self.trace.graph.index:
            raise InputError(f"{vertex!r} is not a vertex of the graph. Use one of graph.names.")
        return self.trace.graph.index[vertex]

    def _by_row(self, labels: Mapping[Any, Any]) -> dict[int, Any]:
        if not hasattr(labels, "items"):
            raise InputError("Give the labels as a mapping from vertex name to label, such as {3: 'cats', 8: 'dogs'}.")
        return {self._row(vertex): label for vertex, label in labels.items() if label is not None and label == label}

    def _cutoff(self, scores: Floats) -> float | None:
        """In a multi-label run, how near a further class must come, from the graph's own (n, m) scores."""
        problem = self.trace.problem
        if not self._options.multilabel:
            return None
        return extra_cutoff(scores[problem.reachable & ~problem.seeded], problem.given[problem.seeded])

    def _answers(self, scores: Floats, decision: Decision, cutoff: float | None, new: bool = False) -> Answers:
        """Not yet reviewed."""
        trace, problem = self.trace, self.trace.problem
        if cutoff is None:
            chosen = (decision.winner[:, None] == np.arange(scores.shape[1])) & decision.labelled[:, None]
        else:
            chosen, decision = label_sets(scores, decision, problem.given[problem.seeded], cutoff)
        none = np.zeros(len(scores), dtype=bool)
        if new:
            return Answers(problem.classes, chosen, none, decision, None, cutoff is not None, none, none, none)
        given, sigma = self._given, None if trace.sigma is None else trace.sigma[-1].mean(axis=1)
        chosen[given] = problem.given[given] > 0
        return Answers(problem.classes, chosen, given, decision, sigma, cutoff is not None, none, none, none)

    def _reviewed(
        self, answers: Answers, flags: ReviewFlags | None, small: float, usable: Mask | None = None
    ) -> Answers:
        """With the reasons to read each row. One class makes a ranking, in which only rows above a cut get it."""
        alone = len(answers.classes) == 1
        close = answers.inferred & (answers.decision.margin < small) & (not alone)
        if flags is None:
            return replace(answers, close=close)
        unlike = flags.unlike & ~answers.given & (usable_rows(self.trace.graph) if usable is None else usable)
        ranked = alone and self._options.rule == "auto"
        if ranked:
            close = answers.inferred & ~unlike & flags.uncut
        withheld = unlike | close if ranked else unlike & self._options.blank_unlike
        return replace(
            answers,
            chosen=answers.chosen & ~withheld[:, None],
            decision=replace(answers.decision, margin=flags.likeness) if ranked else answers.decision,
            unlike=unlike,
            hanging=flags.hanging & answers.inferred,
            close=close if ranked else close & ~withheld,
            ranked=ranked,
        )


def _small_margin(answers: Answers) -> float:
    margins = answers.decision.margin[answers.decision.labelled & ~answers.given]
    return min(_SMALL_MARGIN, float(np.median(margins)) / 2) if len(margins) else _SMALL_MARGIN


def _given_and_inferred(answers: Answers) -> Iterator[list[Any]]:
    """Every given label, and then every inferred one. A row with several counts for each."""
    for rows in (answers.given, answers.inferred):
        yield [answers.classes[column] for column in np.nonzero(answers.chosen[rows])[1].tolist()]


def _means(weights: sparse.csr_array) -> sparse.csr_array:
    """With each row that is not empty scaled to add up to 1."""
    totals = weights.sum(axis=1)
    return sparse.csr_array(sparse.diags_array(1 / np.where(totals > 0, totals, 1.0)) @ weights)
