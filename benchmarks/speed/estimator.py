"""The estimator's `fit` and `predict`, against scikit-learn's `LabelSpreading`, both at their defaults."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_digits, make_blobs
from sklearn.semi_supervised import LabelSpreading

from benchmarks.speed.measure import Line, Setting, beside, median_times
from taco_lib.sklearn import GraphClassifier

_NEW_ROWS = 1000


def fit_and_predict(setting: Setting) -> Iterator[Line]:
    np.seterr(invalid="ignore")  # The peer divides by zero where no label has come.
    images, digits = load_digits(return_X_y=True)
    yield from _compare(images, digits, "digits", repeats=9)
    points, classes = make_blobs(setting.scaled(20_000), 32, centers=10, cluster_std=6, random_state=0)
    yield from _compare(points, classes, "points in 32 dimensions", repeats=5)


def _compare(X: Any, classes: Any, name: str, repeats: int) -> Iterator[Line]:
    y = np.where(np.arange(len(X)) % 37 == 0, classes, -1)
    new = X[:_NEW_ROWS] + np.random.default_rng(0).normal(size=X[:_NEW_ROWS].shape)
    models = GraphClassifier(), LabelSpreading(kernel="knn")
    for model in models:
        model.fit(X, y)
    times = median_times(*(partial(model.fit, X, y) for model in models), repeats=repeats)
    yield beside(f"`fit`, {len(X):,} {name}", "estimator", "`LabelSpreading`", *times, at_most=2)
    for rows, what in ((new[:1], "one new row"), (new, f"{len(new):,} new rows")):
        times = median_times(*(partial(model.predict, rows) for model in models), repeats=5 * repeats)
        yield beside(f"`predict` from them, {what}", "estimator", "`LabelSpreading`", *times, at_most=2)
