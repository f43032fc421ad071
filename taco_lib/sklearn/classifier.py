"""The estimator. It builds a graph, calls `propagate`, and speaks scikit-learn's conventions."""

import warnings
from dataclasses import fields, replace
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    check_non_negative,
    column_or_1d,
    validate_data,
)

from taco_lib.core.decision import Status, argmax
from taco_lib.core.edge_tables import is_missing
from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.method import Method, Trace
from taco_lib.core.progress import stage
from taco_lib.methods import make_method
from taco_lib.methods.propagate import propagate
from taco_lib.methods.taco import Taco
from taco_lib.numerics.arrays import Floats, Ints, Mask

_OF_METHOD = "method__"


class GraphClassifier(ClassifierMixin, BaseEstimator):
    """Semi-supervised classification by a graph method. In `y`, −1 marks a row without a label.

    A row with no evidence, or whose best classes tie, is answered with −1. The former's distribution is uniform.

    Parameters
    ----------
    method : Method or str, default None
        Such as `Mad(mu2=1)` or "poisson". None is `Taco()`. Its parameters are `method__beta` and so on.
    kernel : {"knn", "precomputed"}, default "knn"
        With "knn", X holds features, and the graph is `Graph.from_features(X, k)`. With "precomputed", X holds edge
        weights: (n, n) in `fit`, where the heavier of two opposite edges stays, and (new rows, n) in `predict`.
    k : int, default 10
        How many neighbours each row chooses.
    steps : int, default 30
    tol : float, default None
        As in `propagate`: with `tol`, `steps` is the most.
    balance : bool, default True
        Give every class the same total score over the unlabelled rows.

    Attributes
    ----------
    classes_ : (m,) array
    transduction_ : (n,) array
        The answer for each row of `fit`. A labelled row is decided like any other.
    label_distributions_ : (n, m) array
        Each row's scores, scaled to sum to 1; for signed scores, their softmax. They are not calibrated.
    trace_ : Trace
        The run's last step. `trace_.reasons(balance)` says why a row has no answer.
    n_iter_ : int

    Examples
    --------
    >>> model = GraphClassifier(k=2).fit([[0], [1], [2], [10], [11], [12]], [7, -1, -1, -1, -1, 8])
    >>> model.transduction_.tolist(), model.predict([[9]]).tolist()
    ([7, 7, 7, 8, 8, 8], [8])
    """

    def __init__(
        self,
        method: Method | str | None = None,
        *,
        kernel: str = "knn",
        k: int = 10,
        steps: int = 30,
        tol: float | None = None,
        balance: bool = True,
    ) -> None:
        self.method = method
        self.kernel = kernel
        self.k = k
        self.steps = steps
        self.tol = tol
        self.balance = balance

    def fit(self, X: Any, y: Any) -> Self:
        """Spread the labels in `y` over all rows of `X`."""
        if self.kernel not in ("knn", "precomputed"):
            raise InputError(f'kernel must be "knn" or "precomputed", not {self.kernel!r}.')
        if not isinstance(self.balance, bool | np.bool_):
            raise InputError(f"balance must be True or False, not {self.balance!r}.")
        if isinstance(X, Graph):
            raise InputError('X must be a matrix. Pass graph.adjacency, with kernel="precomputed".')
        _check_marks(y)
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        given = _given(y)
        if not given.any():
            raise InputError("Every entry of y is -1, which marks a row without a label. Label at least one row.")
        if set(y.tolist()) == {-1, 1}:  # With one class there would be nothing to decide, so these are two.
            given[:] = True
        check_classification_targets(np.array(y[given].tolist()))
        self.classes_, columns = np.unique(y[given], return_inverse=True)
        seeds = dict(zip(np.flatnonzero(given).tolist(), columns.tolist(), strict=True))
        self.trace_ = trace = propagate(self._graph(X), seeds, self._method(), self.steps, self.tol, keep="last")
        if self.tol is not None and not trace.converged:
            message = f"{trace.method.title} did not converge in {trace.steps} steps. Raise steps or tol."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        decision = trace.decide(self.balance)
        self.n_iter_, self._evidence = trace.steps, decision.status <= Status.TIE
        self.label_distributions_ = np.ascontiguousarray(_distributions(_shares(trace, self.balance), self._evidence))
        self.transduction_ = self._answers(decision.winner, decision.labelled)
        return self

    def predict_proba(self, X: Any) -> Floats:
        """(rows, m) the weighted mean of `label_distributions_` over each new row's neighbours that have evidence."""
        return self._heard(X)[0]

    def predict(self, X: Any) -> Any:
        """The best class of `predict_proba`, or −1. For the rows of `fit`, use `transduction_`."""
        decision = argmax(*self._heard(X), Status.ISOLATED, signed=False)
        return self._answers(decision.winner, decision.labelled)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy of `predict` on the rows that have a label in `y`. A row without an answer is not right."""
        _check_marks(y)
        answers, y = self.predict(X), column_or_1d(y)
        check_consistent_length(answers, y, sample_weight)
        given = _given(y) | (not _given(self.classes_).all())
        if not given.any():
            raise InputError(
                "None of these rows has a label to score on. In cross-validation, use no more folds than the rarest "
                "class has labels."
            )
        weights = None if sample_weight is None else np.asarray(sample_weight)[given]
        return float(np.average((answers.astype(object) == y.astype(object))[given], weights=weights))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, the method's parameters too."""
        own = super().get_params(deep)
        try:
            method = self._method()
        except InputError:
            return own  # It is for `fit` to refuse.
        return own | {_OF_METHOD + entry.name: getattr(method, entry.name) for entry in fields(method) if deep}

    def set_params(self, **params: Any) -> Self:
        """A method is frozen, so `method__beta=1` replaces it with a changed copy."""
        nested = {key.removeprefix(_OF_METHOD): params.pop(key) for key in list(params) if key.startswith(_OF_METHOD)}
        super().set_params(**params)
        if nested:
            method = self._method()
            for key in nested.keys() - {entry.name for entry in fields(method)}:
                raise InputError(f"{method.title} has no parameter {key!r}. See get_params() for those that it has.")
            self.method = replace(method, **nested)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        # scikit-learn's checks stand a shifted linear kernel in for a graph, and that joins all classes alike.
        tags.classifier_tags.poor_score = self.kernel == "precomputed"
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.kernel == "precomputed"
        return tags

    def _method(self) -> Method:
        if self.method is None:
            return Taco()
        if not isinstance(self.method, Method | str):
            raise InputError(f'method must be one such as Mad() or "poisson", not {self.method!r}.')
        return make_method(self.method) if isinstance(self.method, str) else self.method

    def _graph(self, X: Any) -> Graph:
        if self.kernel == "knn":
            return Graph.from_features(X, self.k)
        weights = self._weights(X)
        if weights.shape[0] != weights.shape[1]:
            raise InputError(f'A precomputed graph must be square, not {X.shape}. For features, use kernel="knn".')
        return Graph.from_adjacency(weights.maximum(weights.T))

    def _weights(self, X: Any) -> sparse.csr_array:
        check_non_negative(X, "GraphClassifier as a precomputed graph")
        return sparse.csr_array(X)

    def _heard(self, X: Any) -> tuple[Floats, Mask]:
        """The new rows' distributions, and which of them rest on evidence."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        points = self.trace_.graph.features
        edges = self._weights(X) if points is None else points.edges_of(X, self.k, stage(None))  # type: ignore[attr-defined]
        edges = sparse.csr_array((edges.data * self._evidence[edges.indices], edges.indices, edges.indptr), edges.shape)
        heard = edges @ self.label_distributions_
        return _distributions(heard, heard.any(axis=1)), heard.any(axis=1)

    def _answers(self, columns: Ints, answered: Mask) -> Any:
        """In the type of `classes_`, unless that cannot hold a −1 that is needed."""
        answers = self.classes_[columns]
        if answered.all():
            return answers
        return np.where(answered, answers, np.array("-1" if isinstance(self.classes_[0], str) else -1))


def _check_marks(y: Any) -> None:
    """Other ways of saying "no label" must not become a class."""
    labels = np.asarray(y)
    if labels.ndim == 0:
        return  # It is for scikit-learn to refuse.
    # Among texts NumPy would turn NaN into "nan".
    for row, label in enumerate(np.asarray(y if isinstance(y, list) else labels, dtype=object).ravel().tolist()):
        if is_missing(label) or (isinstance(label, str) and not label.strip()):
            raise InputError(
                f"y holds {label!r} at position {row:,}, and NaN, None or a blank is no label. Mark each row without "
                'a label with -1, or with "-1" among texts.'
            )
    if labels.dtype.kind == "u" and (largest := np.iinfo(labels.dtype).max) in labels:
        raise InputError(
            f"y holds {largest}, which is what -1 becomes in {labels.dtype}. Convert the labels with astype(int) "
            "first, and then mark the rows without a label with -1."
        )


def _given(y: Any) -> Mask:
    """Among texts, NumPy turns −1 into "-1"."""
    return np.array([label not in (-1, "-1") for label in y.tolist()], dtype=bool)


def _shares(trace: Trace, balance: bool) -> Floats:
    scores = trace.deciding_scores(balance)
    return softmax(scores / (scores.std() or 1.0), axis=1) if trace.method.signed else scores


def _distributions(shares: Floats, evidence: Mask) -> Floats:
    shares = np.where((evidence & shares.any(axis=1))[:, None], shares, 1.0)
    return shares / shares.sum(axis=1, keepdims=True)
