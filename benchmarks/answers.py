"""How good and how honest the answers of `label` are: python -m benchmarks.answers DATA_FOLDER [PART ...]

Every figure is from the defaults, and but for `mechanisms` leaves out the third of each corpus on which they were
chosen. It exits with 1 if a target is missed.
"""

import argparse
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from benchmarks.corpora import CORPORA, SEED_COUNTS, Corpus, draw_seeds, load_corpus, macro_accuracy
from taco_lib import Graph, text_graph
from taco_lib.evaluation import draws
from taco_lib.labelling import label
from taco_lib.labelling.blend import GraphAlone
from taco_lib.labelling.rule import Rule
from taco_lib.text.lookup import typical_words

Load = Callable[[str], tuple[Corpus, Graph]]
Targets = Iterator[tuple[str, float, float]]  # what, its value, and the least that it may be

DRAWS = 5
AUDITS, AUDITED = 200, 100
_OURS, _PEER, _GRAPH = "default", "logistic regression", "TACO alone"


def accuracy(load: Load) -> Targets:
    """TACO alone is read under the rule that the default chose for it."""
    records = []
    for name in CORPORA:
        corpus, graph = load(name)
        truth, vectors = (
            np.array(corpus.labels, dtype=object),
            TfidfVectorizer(sublinear_tf=True).fit_transform(corpus.texts),
        )
        for size, count in {"50": 50, "200": 200, "a third": len(truth) // 3}.items():
            for draw in range(DRAWS):
                seeds = draw_seeds(corpus.labels, count, draw)
                result, scored, rows = label(graph, seeds), _scored(corpus, seeds), list(seeds)
                seen = vectors[:, np.unique(vectors[rows].indices)]  # The other words would get the weight 0.
                peer = LogisticRegression(C=10, class_weight="balanced", max_iter=1000).fit(seen[rows], truth[rows])
                found = {_PEER: peer.predict(seen), _GRAPH: result.trace.labels(result.rule.balance)}
                for method, labels in (found | {_OURS: result.answers.labels}).items():
                    right = 100 * (np.array(labels, dtype=object) == truth)[scored].mean()
                    records.append((size, method, name, right, macro_accuracy(corpus.labels, labels, seeds, scored)))
    table = pd.DataFrame(records, columns=["labels", "method", "corpus", "accuracy", "macro"])
    means = table.pivot_table("accuracy", ["labels", "method"], "corpus", sort=False)
    macro = table.groupby(["labels", "method"])["macro"].mean()
    _show("Accuracy", means.assign(mean=means.mean(axis=1), macro=macro))
    for size in table["labels"].unique():
        lead = means.loc[size, _OURS] - means.loc[size, _PEER]
        yield f"{size} labels: least lead over {_PEER} ({lead.idxmin()})", lead.min(), -4 if size == "50" else -2
        for rival in (_PEER, _GRAPH):
            yield f"{size} labels: mean lead over {rival}", (means.loc[size, _OURS] - means.loc[size, rival]).mean(), 0


def few_labels(load: Load) -> Targets:
    """On the seed sets of benchmarks.accuracy."""
    means = {}
    for name, count in SEED_COUNTS.items():
        corpus, graph = load(name)
        numbers = pd.factorize(pd.Series(corpus.labels))[0].tolist()
        sets = [draw_seeds(numbers, count, draw) for draw in range(10)]
        scores = [macro_accuracy(numbers, label(graph, s).answers.labels, s, ~corpus.for_tuning) for s in sets]
        means[name] = np.mean(scores)
    mean = float(np.mean(list(means.values())))
    _show("Macro accuracy with 24 to 105 labels", pd.DataFrame([means | {"mean": mean}], [_OURS]))
    yield "macro accuracy with 24 to 105 labels", mean, 80.2


def searches(load: Load) -> Targets:
    """Fifty random labels, and then many more that are right but lopsided, scored on the rows that are still blank."""
    records = []
    for name in CORPORA:
        corpus, graph = load(name)
        truth = np.array(corpus.labels, dtype=object)
        for draw, thick in enumerate(np.unique(truth)[-3:]):
            first = draw_seeds(corpus.labels, 50, draw)
            before = np.array(label(graph, first).answers.labels, dtype=object) == truth
            for added, rows in _lopsided(corpus, graph, thick, np.random.default_rng(draw)).items():
                seeds = first | {int(row): truth[row] for row in rows}
                after, scored = np.array(label(graph, seeds).answers.labels) == truth, _scored(corpus, seeds)
                records.append((added, name, 100 * before[scored].mean(), 100 * after[scored].mean()))
    table = pd.DataFrame(records, columns=["added", "corpus", "before", "after"])
    gains = table.assign(gain=table["after"] - table["before"]).pivot_table("gain", "added", "corpus", sort=False)
    _show("Points gained on the other rows", gains.join(table.groupby("added")[["before", "after"]].mean()))
    for added, row in gains.iterrows():
        yield f"{added}: mean gain", row.mean(), -2
        yield f"{added}: least gain ({row.idxmin()})", row.min(), -8


def _lopsided(corpus: Corpus, graph: Graph, thick: str, rng: np.random.Generator) -> dict[str, Any]:
    """A search is for the class's two most typical words, and a region is the tenth of the rows nearest to one."""
    truth, classes = np.array(corpus.labels), sorted(set(corpus.labels))
    own, nearness = np.flatnonzero(truth == thick), np.zeros(len(graph))
    words = typical_words(graph, own, 2)
    nearness[rng.choice(own)] = 1
    for _ in range(4):
        nearness += graph.adjacency @ nearness / np.maximum(graph.strengths, 1e-9)
    return {
        "a search's hits": [row for row in own if any(word in corpus.texts[row].lower() for word in words)],
        "a region": np.argsort(-nearness)[: len(graph) // 10],
        "half of the class": rng.permutation(own)[: len(own) // 2],
        "the whole class": own,
        "two whole classes": np.flatnonzero(np.isin(truth, [thick, classes[classes.index(thick) - 1]])),
    }


def mechanisms(load: Load) -> Targets:
    """Each is taken out in turn. The graphs hold the tuning third alone, with three labels a class, 50 and 150."""
    alone: dict[str, Any] = {"result.Blend": GraphAlone}
    without: dict[str, dict[str, Any]] = {
        "nothing": {},
        "the classifier": alone,
        "the held-out choice of the mix": {"blend.Blend._weighed": lambda *_: []},
        "the prior of the mix": {"blend._SHARE_SPREAD": np.inf},
        "balance": {"result.choose_rule": lambda *_: Rule(False, "")},
        "levelling the classifier": {"blend._LEVELLING": 0},
        "the classifier and the test of argmax": alone | {"rule._CLEAR_LEAD": 1e9},
    }
    records = []
    for name in CORPORA:
        corpus = load(name)[0]
        rows = np.flatnonzero(corpus.for_tuning)
        graph, truth = text_graph([corpus.texts[row] for row in rows]), [corpus.labels[row] for row in rows]
        for (size, count), draw in product({"few": 3 * len(set(truth)), "50": 50, "150": 150}.items(), range(2)):
            seeds = draw_seeds(truth, count, draw)
            for mechanism, changes in without.items():
                with ExitStack() as stack:
                    for target, value in changes.items():
                        stack.enter_context(patch(f"taco_lib.labelling.{target}", value))
                    labels = label(graph, seeds).answers.labels
                right = np.delete(np.array(labels, dtype=object) == truth, list(seeds))
                records.append((mechanism, size, 100 * right.mean(), macro_accuracy(truth, labels, seeds)))
    table = pd.DataFrame(records, columns=["without", "labels", "accuracy", "macro"])
    means = table.pivot_table(["accuracy", "macro"], "without", "labels", margins=True, sort=False).drop("All")
    _show("Points lost", means.loc["nothing"] - means)
    yield from ()


def unlike(load: Load) -> Targets:
    """Each class in turn has no label."""
    records = []
    for name in ("banking8", "amazon3", "german_news", "webkb", "complaints"):
        corpus, graph = load(name)
        truth = np.array(corpus.labels)
        for count in sorted({SEED_COUNTS.get(name, 50), 50, 200}):
            for number, absent in enumerate([*np.unique(truth), "none"]):
                for draw in range(DRAWS):
                    others = {row: each for row, each in enumerate(corpus.labels) if each != absent}
                    seeds = draws.draw_seeds(others, count, [draw, number])
                    reviews = label(graph, seeds, rule="balance").answers.reviews  # No rule changes what is unlike.
                    called, scored = np.array(["unlike" in review for review in reviews]), _scored(corpus, seeds)
                    own = called[scored & (truth == absent)]
                    shares = own.mean() if len(own) else np.nan, called[scored & (truth != absent)].mean()
                    records.append((name, count, absent, *np.multiply(shares, 100)))
    table = pd.DataFrame(records, columns=["corpus", "labels", "absent", "its rows", "others"])
    by_class = table.groupby(["corpus", "labels", "absent"], sort=False).mean()
    left_out = by_class.dropna().groupby(["corpus", "labels"], sort=False)
    summary = left_out.mean().assign(
        **{"its rows, worst class": left_out.min()["its rows"], "others, worst class": left_out.max()["others"]},
        **{"no class left out": by_class.xs("none", level="absent")["others"]},
    )
    _show("Percent called unlike", summary)
    for (name, count), row in summary.loc[["banking8", "amazon3"]].iterrows():
        yield f"{name}, {count} labels: left-out rows called unlike", row["its rows"], 80
        yield f"{name}, {count} labels: other rows not called unlike", 100 - row["others"], 90


def audits(load: Load) -> Targets:
    """Each audit is a new random sample of the rows that 50 labels left blank. No setting was chosen on them."""
    rows = {}
    for name in CORPORA:
        corpus, graph = load(name)
        seeds = draw_seeds(corpus.labels, 50, 0)
        result, truth, rng = label(graph, seeds), np.array(corpus.labels, dtype=object), np.random.default_rng(0)
        blank, right = result.sample(len(graph)), np.array(result.answers.labels, dtype=object) == truth
        true_counts, records, held = pd.Series(truth[[*seeds, *blank]]).value_counts(), [], []
        for _ in range(AUDITS):
            drawn = rng.choice(blank, AUDITED, replace=False).tolist()
            audit = result.audit({row: truth[row] for row in drawn}, own_sample=True)
            (low, high), counts = audit.interval, [audit.counts[each] for each in true_counts.index]
            held.append([count.low <= true <= count.high for count, true in zip(counts, true_counts, strict=True)])
            unread = audit.answers.inferred & (audit.answers.margins >= (audit.margin or 0))
            records.append(
                {
                    "accuracy held": low <= right[blank].mean() <= high,
                    "width of a share": np.mean([np.diff(count.interval) for count in counts]),
                    "error of a share": np.abs([c.estimate for c in counts] - true_counts).mean() / true_counts.sum(),
                    "margin found": audit.margin is not None,
                    "margin misled": audit.margin is not None and right[unread].mean() < audit.target,
                }
            )
        predicted = pd.Series(result.answers.labels).value_counts().reindex(true_counts.index, fill_value=0)
        rows[name] = 100 * pd.Series(
            {"shares held": np.mean(held), "worst class": np.mean(held, axis=0).min()}
            | pd.DataFrame(records).mean().to_dict()
            | {"error uncorrected": (predicted - true_counts).abs().mean() / true_counts.sum()}
        )
    table = pd.DataFrame(rows).T
    _show(f"Percent, over {AUDITS} audits of {AUDITED} rows", table)
    yield "intervals that hold the accuracy, on the worst corpus", table["accuracy held"].min(), 92
    yield "intervals that hold a class's share, for the worst class", table["worst class"].min(), 92


def names(load: Load) -> Targets:
    """From the classes' names as the corpus writes them."""
    rows = {}
    for name in CORPORA[:-1]:  # The last one's classes are numbers of stars.
        corpus, graph = load(name)
        truth, unlikes = np.array(corpus.labels), []
        named = label(graph, {}, keywords=sorted(set(corpus.labels))).answers.labels
        for each in np.unique(truth):
            called = label(graph, {}, keywords=sorted(set(corpus.labels) - {each})).answers.unlike
            unlikes.append([called[~corpus.for_tuning & rows].mean() for rows in (truth == each, truth != each)])
        rows[name] = {
            "names alone: macro accuracy": macro_accuracy(corpus.labels, named, {}, ~corpus.for_tuning),
            "names but one: its rows unlike": 100 * np.mean(unlikes, axis=0)[0],
            "names but one: other rows unlike": 100 * np.mean(unlikes, axis=0)[1],
        }
    _show("Percent", pd.DataFrame(rows))
    yield from ()


def examples(load: Load) -> Targets:
    """From ten examples of one class, beside the cosine with their centroid, which is told where to cut."""
    records = []
    for name in CORPORA:
        corpus, graph = load(name)
        truth, vectors = np.array(corpus.labels), TfidfVectorizer(sublinear_tf=True).fit_transform(corpus.texts)
        for each, draw in product(np.unique(truth), range(DRAWS)):
            rows = np.random.default_rng(draw).choice(np.flatnonzero(truth == each), 10, replace=False)
            answers = label(graph, seeds := dict.fromkeys(rows.tolist(), each)).answers
            scored = _scored(corpus, seeds)
            own, kept = truth[scored] == each, answers.inferred[scored]
            cosines = (vectors @ vectors[rows].toarray().mean(axis=0))[scored]
            record = {
                "average precision": average_precision_score(own, answers.margins[scored]),
                "the centroid's": average_precision_score(own, cosines),
                "no cut": not kept.any(),
                "cut within a factor of 2": own.sum() / 2 <= kept.sum() <= 2 * own.sum(),
            }
            if kept.any():
                record |= {"precision": own[kept].mean(), "recall": kept[own].mean()}
                record["the centroid's, at the true number"] = own[np.argsort(-cosines)[: own.sum()]].mean()
            records.append(pd.Series(record, name=name, dtype=float))
    table = 100 * pd.DataFrame(records).groupby(level=0, sort=False).mean().T
    _show("Percent, from ten examples of one class", table.assign(mean=table.mean(axis=1)))
    lead = table.loc["average precision"] - table.loc["the centroid's"]
    yield "ten examples: mean lead in average precision over the centroid", lead.mean(), 0


def new_texts(load: Load) -> Targets:
    """Each graph has a corpus's tuning third and 50 labels. It is given 300 other texts of each corpus."""
    corpora, rows = {name: load(name)[0] for name in ("banking8", "complaints", "issues", "amazon3")}, {}
    others = {name: np.random.default_rng(0).permutation(np.flatnonzero(~c.for_tuning)) for name, c in corpora.items()}
    for name, corpus in corpora.items():
        known = np.flatnonzero(corpus.for_tuning)
        graph = text_graph([corpus.texts[row] for row in known])
        result = label(graph, draw_seeds([corpus.labels[row] for row in known], 50, 0))
        rows[name] = {
            source: 100 * result.label_new([corpora[source].texts[row] for row in new[:300]]).unlike.mean()
            for source, new in others.items()
        }
    _show("Percent of new texts called unlike, with a row for each graph", pd.DataFrame(rows).T)
    yield from ()


_PARTS = (accuracy, few_labels, searches, unlike, audits, names, examples, new_texts, mechanisms)
PARTS = {part.__name__.replace("_", "-"): part for part in _PARTS}


def _scored(corpus: Corpus, seeds: dict[int, Any]) -> Any:
    scored = ~corpus.for_tuning
    scored[list(seeds)] = False
    return scored


def _show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(1).to_string()}\n", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the folder that holds corpora/")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--cache", type=Path, help="a folder of your own in which to keep the graphs between runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part {min(unknown)!r}.")

    @cache
    def load(name: str) -> tuple[Corpus, Graph]:
        corpus, kept = load_corpus(options.data, name), options.cache and options.cache / f"{name}.pickle"
        if kept and kept.exists():
            return corpus, pickle.loads(kept.read_bytes())
        graph = text_graph(corpus.texts)
        if kept:
            kept.write_bytes(pickle.dumps(graph))
        return corpus, graph

    missed = False
    for part in options.parts or PARTS:
        for what, value, least in PARTS[part](load):
            print(f"{what}: {value:.1f} (at least {least}: {'met' if value >= least else 'MISSED'})", flush=True)
            missed |= value < least
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
