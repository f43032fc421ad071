"""The scores that decide: a run's own, or under the automatic rule their mix with a linear classifier's.

With both standardised, a row's mixed scores are softmax(2 · (share · graph + (1 − share) · classifier)). The share is
its posterior mean over a grid, given how likely it makes the held-out labels. The prior favours the graph while a class
has few labels.
"""

import numpy as np
from scipy import sparse

from taco_lib.core.cached import cached_property
from taco_lib.core.decision import Decision, Status, argmax
from taco_lib.core.method import Trace
from taco_lib.core.progress import Progress
from taco_lib.labelling.classifier import Classifier, Trainer
from taco_lib.labelling.held_out import FOLDS, HeldOut, Tested
from taco_lib.labelling.scales import graph_scores, reference_rows, standardised
from taco_lib.numerics.arrays import Floats, Ints
from taco_lib.numerics.compiled import one_blas_thread
from taco_lib.text import TextFeatures
from taco_lib.text.search import TextVectors

_SHARES = np.linspace(0, 1, 11)
_SHARPNESS = 2.0
_EVEN_AT = 8  # labels a class, at which the prior gives the two about the same say
_SHARE_SPREAD = 0.25
# Under balance, this much of each class's mean score is taken off. All of it would make the classes the same size.
_LEVELLING = 0.35


class GraphAlone:
    """One run, read under one rule. `held_out` has its seeds."""

    def __init__(self, trace: Trace, held_out: HeldOut, balance: bool) -> None:
        self.trace, self.held_out, self.balance = trace, held_out, balance

    @cached_property
    def scores(self) -> Floats:
        """(n, m) the scores whose best is a row's label."""
        return self.trace.deciding_scores(self.balance)

    @property
    def decision(self) -> Decision:
        return self.trace.decide(self.balance)

    def graph_share(self, progress: Progress | None = None) -> float:
        return 1.0

    def tested(self, progress: Progress | None = None) -> Tested:
        return self.held_out.under(self.balance, progress=progress)

    def new_scores(self, near: sparse.csr_array, vectors: TextVectors | None, texts: Ints) -> Floats:
        """`near` is (new rows, n), and averages over neighbours. `texts` has each new row's number in `vectors`."""
        return near @ self.scores


class Blend(GraphAlone):
    """With a classifier of the graph's texts beside the run."""

    def __init__(self, trace: Trace, held_out: HeldOut, balance: bool) -> None:
        super().__init__(trace, held_out, balance)
        assert isinstance(trace.graph.features, TextFeatures)
        self._vectors, self._texts = trace.graph.features.classifier_features, trace.graph.features.distinct
        self._trainer, self._reference = Trainer(trace.problem, trace.graph.features), reference_rows(trace.problem)
        self._folds: dict[int, tuple[Floats, Floats]] = {}

    @cached_property
    def scores(self) -> Floats:
        with one_blas_thread:
            by_words = self._by_words(self._classifier, self._vectors, self._texts)
        return _mixed(self.graph_share(), self._by_graph, by_words)

    @property
    def decision(self) -> Decision:
        return _decided(self.scores, super().decision)

    def graph_share(self, progress: Progress | None = None) -> float:
        return self._share([likelihood for _, likelihood in self._weighed(self.held_out.affordable, progress)])

    def tested(self, progress: Progress | None = None) -> Tested:
        """Each fold is decided by the mix that the other folds support, so that none is judged by its own choice."""
        weighed, decisions = self._weighed(FOLDS, progress), []
        likelihoods = [likelihood for _, likelihood in weighed[: self.held_out.affordable]]
        for number, fold in enumerate(self.held_out.folds()):
            share = self._share(likelihoods[:number] + likelihoods[number + 1 :])
            scores = _mixed(share, fold.scores[self.balance], weighed[number][0])
            decisions.append(_decided(scores, fold.decisions[self.balance]))
        return self.held_out.tested(decisions)

    def new_scores(self, near: sparse.csr_array, vectors: TextVectors | None, texts: Ints) -> Floats:
        if vectors is None:  # The new texts are known only by their neighbours.
            return near @ self.scores
        return _mixed(self.graph_share(), near @ self._by_graph, self._by_words(self._classifier, vectors, texts))

    @cached_property
    def _by_graph(self) -> Floats:
        return graph_scores(self.trace, self.balance, slice(None))

    @cached_property
    def _classifier(self) -> Classifier:
        return self._trainer.fit()

    def _by_words(self, classifier: Classifier, vectors: TextVectors, texts: Ints) -> Floats:
        reference = classifier.scores(self._vectors, self._texts[self._reference])
        level = _LEVELLING * self.balance * reference.mean(axis=0)
        return standardised(classifier.scores(vectors, texts) - level, reference - level)

    def _weighed(self, count: int, progress: Progress | None) -> list[tuple[Floats, Floats]]:
        """For each fold, the classifier's scores, and the log-likelihood of its labels under each of the shares."""
        folds = self.held_out.folds(count, progress)
        for number, fold in enumerate(folds):
            if number not in self._folds:
                texts, given = self._texts[fold.rows], self.trace.problem.given[fold.rows]
                with one_blas_thread:
                    scores = self._by_words(self._trainer.fit(self.held_out.removed(fold.rows)), self._vectors, texts)
                once = np.unique(texts, return_index=True)[1]
                chances = [(_mixed(share, fold.scores[self.balance], scores) * given)[once] for share in _SHARES]
                self._folds[number] = scores, np.log(np.sum(chances, axis=2) + 1e-30).sum(axis=1)
        return [self._folds[number] for number in range(len(folds))]

    def _share(self, likelihoods: list[Floats]) -> float:
        a_class = np.median(self.trace.problem.given[self.held_out.given].sum(axis=0))
        expected = _EVEN_AT / (_EVEN_AT + a_class)
        return float(_softmax(sum(likelihoods) - ((_SHARES - expected) / _SHARE_SPREAD) ** 2 / 2) @ _SHARES)


def _mixed(share: float, graph: Floats, classifier: Floats) -> Floats:
    return _softmax(_SHARPNESS * (share * graph + (1 - share) * classifier))


def _decided(scores: Floats, by_graph: Decision) -> Decision:
    """The best class of mixed scores. A row that no label has reached stays without one, for the graph's reason."""
    return argmax(scores, by_graph.labelled | (by_graph.status == Status.TIE), by_graph.status, signed=False)


def _softmax(values: Floats) -> Floats:
    powers = np.exp(values - values.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)
