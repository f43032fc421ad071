"""`GraphClassifier`, as a user of scikit-learn meets it."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.datasets import load_digits, make_blobs
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsTransformer, kneighbors_graph
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import LabelSpreading
from sklearn.utils.estimator_checks import parametrize_with_checks

import taco_lib as tl
from taco_lib.methods import METHODS
from taco_lib.sklearn import GraphClassifier

X, TRUTH = make_blobs(90, centers=[(0, 0), (5, 0), (0, 5)], random_state=0)


def few_labels(truth, each, seed=0):
    rng, y = np.random.default_rng(seed), np.full(len(truth), -1)
    for label in np.unique(truth):
        y[rng.choice(np.flatnonzero(truth == label), each, replace=False)] = label
    return y


Y = few_labels(TRUTH, 3)


@pytest.mark.filterwarnings("ignore:y holds only -1 and 1")
@parametrize_with_checks([GraphClassifier(), GraphClassifier(kernel="precomputed", steps=3)])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_it_beats_label_spreading_on_digits_and_sparse_rows_give_the_same():
    pixels, truth = load_digits(return_X_y=True)
    y = few_labels(truth, 2)
    ours, theirs = (model.fit(pixels, y).transduction_ for model in (GraphClassifier(), LabelSpreading("knn")))
    assert (ours == truth)[y < 0].mean() > (theirs == truth)[y < 0].mean() + 0.05
    assert_array_equal(GraphClassifier().fit(sparse.csr_matrix(pixels), y).transduction_, ours)


@pytest.mark.parametrize("name", [name for name, kind in METHODS.items() if kind.needs == "graph"])
def test_every_graph_method_gives_the_librarys_answer_and_labels_new_rows(name):
    model = GraphClassifier(name).fit(X, Y)
    seeds = {row: label for row, label in enumerate(Y) if label != -1}
    labels = tl.propagate(tl.Graph.from_features(X), seeds, tl.make_method(name), 30).labels(balance=True)
    assert model.transduction_.tolist() == [-1 if label is None else label for label in labels]
    answered = model.transduction_ >= 0
    assert_array_equal(model.label_distributions_.argmax(axis=1)[answered], model.transduction_[answered])
    assert_allclose(model.label_distributions_.sum(axis=1), 1)
    if name != "mincut":  # Its cuts can be lopsided.
        assert model.predict([(0, 0), (5, 0), (0, 5)]).tolist() == [0, 1, 2]


def test_on_a_precomputed_graph_it_agrees_with_label_spreading():
    def kernel(a, b):
        return np.exp(-((a[:, None] - b) ** 2).sum(axis=2))

    theirs = LabelSpreading(kernel, alpha=0.5, tol=1e-12, max_iter=99).fit(X, Y)
    ours = GraphClassifier(tl.make_method("spreading", alpha=0.5), kernel="precomputed", steps=60, balance=False)
    assert_allclose(ours.fit(kernel(X, X), Y).label_distributions_, theirs.label_distributions_, atol=1e-9)
    assert_allclose(ours.predict_proba(kernel(X + 0.3, X)), theirs.predict_proba(X + 0.3), atol=1e-9)


def test_a_graph_from_scikit_learn_serves_although_it_is_not_symmetric():
    model = GraphClassifier(kernel="precomputed")
    assert min(cross_val_score(model, kneighbors_graph(X, 12), Y, cv=3)) > 0.6
    assert make_pipeline(KNeighborsTransformer(mode="connectivity"), model).fit(X, Y).score(X, TRUTH) > 0.9


def test_a_grid_search_reaches_the_methods_parameters_and_scores_on_given_labels():
    grid = {"graphclassifier__method__beta": [0.01, 1.0], "graphclassifier__steps": [0, 10]}
    search = GridSearchCV(make_pipeline(StandardScaler(), GraphClassifier()), grid, cv=3).fit(X, Y)
    assert search.cv_results_["mean_test_score"].round().tolist() == [0, 1, 0, 1]
    assert search.best_estimator_[-1].trace_.method == tl.Taco(beta=search.best_params_[next(iter(grid))])
    assert clone(GraphClassifier().set_params(method="mad", method__mu2=1)).method == tl.Mad(mu2=1)
    with pytest.raises(ValueError, match="MAD has no parameter 'gamma'"):
        GraphClassifier("mad").set_params(method__gamma=1)


@pytest.mark.parametrize("kind", [object, str])
def test_a_text_without_evidence_gets_minus_one_and_a_uniform_distribution(kind):
    texts = ["cat purrs", "cat naps", "shares fell", "shares rose", "", "quux"]
    y = np.array(["pets", -1, "money", -1, -1, -1], dtype=kind)
    model, none = make_pipeline(TfidfVectorizer(), GraphClassifier()).fit(texts, y), "-1"
    assert model[-1].transduction_.tolist() == ["pets", "pets", "money", "money", none, none]
    assert model.predict(["a cat", "unheard of", "quux"]).tolist() == ["pets", none, none]
    assert model.predict_proba(["quux"]).tolist() == model[-1].label_distributions_[-1:].tolist() == [[0.5, 0.5]]
    assert model.score(["a cat", "quux", "shares"], np.array(["pets", "pets", -1], dtype=kind)) == 0.5
    assert accuracy_score(["pets", "pets"], model.predict(["a cat", "quux"])) == 0.5


def test_what_may_be_a_slip_is_read_rightly_or_refused():
    assert GraphClassifier().fit(X, np.where(TRUTH, 1, -1)).classes_.tolist() == [-1, 1]
    with pytest.raises(ValueError, match="what -1 becomes in uint8"):
        GraphClassifier().fit(X, Y.astype(np.uint8))
    with pytest.warns(ConvergenceWarning, match="30 steps"):
        GraphClassifier(tol=1e-12).fit(pd.DataFrame(X), pd.Series(Y))


@pytest.mark.parametrize(
    ("settings", "y", "message"),
    [
        ({}, 0 * Y - 1, "Label at least one row"),
        ({}, np.where(Y < 0, np.nan, Y), "Mark each row"),
        ({}, pd.Series(Y, dtype="Int64").where(Y >= 0), "Mark each row"),
        *(({}, ["a", "b", *[blank] * 88], "position 2, .* Mark each row") for blank in (None, np.nan, pd.NA, " ")),
        ({"kernel": "rbf"}, Y, "kernel must be"),
        ({"k": 0}, Y, "number of neighbours"),
        ({"method": tl.Mad}, Y, "method must be"),
        ({"method": "nb"}, Y, "word counts"),
        ({"kernel": "precomputed"}, Y, "must be square"),
    ],
)
def test_bad_input_is_named(settings, y, message):
    with pytest.raises(tl.InputError, match=message):
        GraphClassifier(**settings).fit(abs(X), y)
