"""Macro accuracy of the defaults beside other tools: `python -m benchmarks.accuracy DATA_FOLDER [--embeddings]`.

Every method gets the same ten random seed sets for each corpus. The peers need `pip install graphlearning`.
"""

from __future__ import annotations

import argparse
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import kneighbors_graph
from sklearn.semi_supervised import LabelSpreading

import taco_lib as tl
from benchmarks.corpora import SEED_COUNTS, Corpus, draw_seeds, load_corpus, macro_accuracy

Labeller = Callable[[dict[int, int]], Sequence[Any]]

_OURS = "TACO Lab, defaults"
_PEERS = ("logistic regression", 'LabelSpreading(kernel="knn")', "GraphLearning's Poisson, plain graph")
_FLOORS = {"webkb": 68, "banking8": 89, "mean": 76}
_LEAD = 3


def labellers(graph: tl.Graph, vectors: Any) -> dict[str, Labeller]:
    """Each method, as a function from seeds to every row's label. The peers work on `vectors`."""
    import graphlearning

    size = len(graph)
    chosen = kneighbors_graph(vectors, 25, mode="distance", metric="cosine")
    chosen.data = (1 - chosen.data).clip(0)
    plain = tl.Graph.from_adjacency(chosen.maximum(chosen.T))
    # GraphLearning gives NaN everywhere if one vertex is isolated, so it gets the largest component.
    joined = np.flatnonzero(plain.components == np.bincount(plain.components).argmax())
    poisson_learning = graphlearning.ssl.poisson(sparse.csr_matrix(plain.adjacency[joined][:, joined]))
    # This is what kernel="knn" computes, done once and not for each seed set.
    nearest = kneighbors_graph(vectors, LabelSpreading().n_neighbors, include_self=True)

    def known(seeds: dict[int, int]) -> Any:
        return np.array([seeds.get(row, -1) for row in range(size)])

    def regression(seeds: dict[int, int]) -> Any:
        model = LogisticRegression(class_weight="balanced")  # Or the commonest class would take nearly all.
        return model.fit(vectors[list(seeds)], list(seeds.values())).predict(vectors)

    def spreading(seeds: dict[int, int]) -> Any:
        return LabelSpreading(kernel=lambda *_: nearest.copy()).fit(vectors, known(seeds)).transduction_

    def poisson(seeds: dict[int, int]) -> Any:
        given, labels = known(seeds)[joined], np.full(size, -1)
        classes, columns = np.unique(given[given >= 0], return_inverse=True)
        labels[joined] = classes[poisson_learning.fit_predict(np.flatnonzero(given >= 0), columns)]
        return labels

    return dict(zip(_PEERS, (regression, spreading, poisson), strict=True)) | {
        "TACO, plain graph": lambda seeds: tl.propagate(plain, seeds).labels(balance=True),
        _OURS: lambda seeds: tl.propagate(graph, seeds).labels(balance=True),
    }


def measure(corpus: Corpus, embeddings: bool, seed_sets: int) -> list[dict[str, Any]]:
    """A record for each method and seed set."""
    graph = tl.text_graph(corpus.texts, features="embeddings" if embeddings else "tfidf")
    assert graph.features is not None
    vectors = graph.features.vectors if embeddings else TfidfVectorizer(sublinear_tf=True).fit_transform(corpus.texts)
    labels, held_out = pd.factorize(pd.Series(corpus.labels))[0].tolist(), ~corpus.for_tuning
    draws = [draw_seeds(labels, SEED_COUNTS[corpus.name], number) for number in range(seed_sets)]
    records = []
    for method, label in labellers(graph, vectors).items():
        for seeds in draws:
            predicted = label(seeds)
            scores = macro_accuracy(labels, predicted, seeds, held_out), macro_accuracy(labels, predicted, seeds)
            records.append({"method": method, "corpus": corpus.name, "held out": scores[0], "all": scores[1]})
    return records


def report(records: pd.DataFrame, embeddings: bool) -> bool:
    """Print the tables, and say whether the targets are met."""
    held_out, everything = (
        records.pivot_table(rows, "method", "corpus", sort=False).assign(mean=lambda table: table.mean(axis=1))
        for rows in ("held out", "all")
    )
    errors = records[records["method"] == _OURS].groupby("corpus", sort=False)["held out"].sem()
    print(f"Macro accuracy on the rows that chose no default\n{held_out.round(1).to_string()}")
    print(f"Standard errors of ours, over the seed sets: {errors.round(1).to_dict()}")
    print(f"\nOn all rows\n{everything.round(1).to_string()}\n")
    ours = held_out.loc[_OURS]
    checks = [("lead over the best peer", ours["mean"] - held_out.loc[list(_PEERS), "mean"].max(), _LEAD)]
    checks += [(name, ours[name], floor) for name, floor in _FLOORS.items()]
    for name, value, floor in checks:
        verdict = "" if embeddings else f" (at least {floor}: {'met' if value >= floor else 'MISSED'})"
        print(f"{name}: {value:.1f}{verdict}")
    return embeddings or all(value >= floor for _, value, floor in checks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the folder that holds corpora/")
    parser.add_argument("--embeddings", action="store_true", help="give every method sentence embeddings")
    parser.add_argument("--seed-sets", type=int, default=10)
    options = parser.parse_args()
    if find_spec("graphlearning") is None:
        parser.error("One peer is not installed. Run pip install graphlearning.")
    warnings.simplefilter("ignore", ConvergenceWarning)
    records = []
    for name in SEED_COUNTS:
        print(f"{name}...", file=sys.stderr)
        records += measure(load_corpus(options.data, name), options.embeddings, options.seed_sets)
    return 0 if report(pd.DataFrame(records), options.embeddings) else 1


if __name__ == "__main__":
    sys.exit(main())
