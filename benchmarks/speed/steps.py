"""Ten steps of TACO and of MAD, against ten of scikit-learn's LabelSpreading."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.semi_supervised import LabelSpreading

import taco_lib as tl
from benchmarks.corpora import SEED_COUNTS, draw_seeds, load_corpus
from benchmarks.speed.measure import Line, Setting, beside, median_times, peak_so_far
from taco_lib.text import text_graph

STEPS = 10


def webkb(setting: Setting) -> Iterator[Line]:
    return _compare(setting, "webkb", k=25, repeats=30)


def news(setting: Setting) -> Iterator[Line]:
    return _compare(setting, "20news", k=max(1, setting.scaled(500)), repeats=5)


def _compare(setting: Setting, name: str, k: int, repeats: int) -> Iterator[Line]:
    """Both sides start from the same matrix, and do all of their own set-up each time."""
    corpus = load_corpus(setting.data, name)
    built = text_graph(corpus.texts, k=k)
    names, weights = built.names, built.adjacency
    classes, codes = np.unique(corpus.labels, return_inverse=True)
    seeds = draw_seeds(codes.tolist(), SEED_COUNTS[name], 0)
    known = np.array([seeds.get(row, -1) for row in names])
    values = np.random.default_rng(0).random((len(names), len(classes)))
    warnings.simplefilter("ignore", ConvergenceWarning)

    def ours(method: tl.Taco | tl.Mad) -> None:
        tl.propagate(tl.Graph(names, weights), seeds, method, STEPS)

    def spreading() -> None:
        model = LabelSpreading(kernel=lambda *_: weights, max_iter=STEPS, tol=0).fit(values, known)
        assert model.n_iter_ == STEPS

    methods: list[tl.Taco | tl.Mad] = [tl.Taco(), tl.Mad()]
    runs = [partial(ours, method) for method in methods]
    median_times(*runs, repeats=1)
    peak = peak_so_far()
    *times, peer = median_times(*runs, spreading, repeats=repeats)
    for method, seconds in zip(methods, times, strict=True):
        work = f"{STEPS} steps of {method.title}, {name}, k={k}"
        yield beside(work, "library", "`LabelSpreading`", seconds, peer, at_most=1.1, peak=peak)
