"""Every method with its defaults and three seeds a class: its accuracy under both decision rules, and its CPU time.

python -m benchmarks.methods DATA_FOLDER [--draws 3] [--methods sgt,tsvm]
"""

import argparse
import time
from collections.abc import Sequence

import numpy as np

from benchmarks.corpora import load_corpus, read_corpus_table
from taco_lib import make_method, propagate, text_graph
from taco_lib.methods import METHODS

SEEDS_A_CLASS = 3


def seeds_by_class(labels: Sequence[str], counts: dict[str, int], random_seed: int) -> dict[int, str]:
    """So many random rows of each class, as {row: label}."""
    rng, truth = np.random.default_rng(random_seed), np.array(labels)
    return {
        row: label
        for label, count in sorted(counts.items())
        for row in rng.choice(np.flatnonzero(truth == label), count, replace=False).tolist()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--draws", type=int, default=3)
    parser.add_argument("--methods", default=",".join(METHODS))
    arguments = parser.parse_args()
    banking, pages = load_corpus(arguments.folder, "banking8"), read_corpus_table(arguments.folder, "webkb_cotrain")
    one_view = "banking8", text_graph(banking.texts), banking.labels
    two_views = "webkb_cotrain", text_graph(pages["page_text"], second=pages["link_text"]), pages["label"].tolist()

    print(f"Percent of the unlabelled texts right: the mean of {arguments.draws} draws, and the worst draw and rule.\n")
    print("| method | corpus | argmax | balanced | worst | steps | most CPU seconds |\n|---|---|---|---|---|---|---|")
    for name in arguments.methods.split(","):
        method = make_method(name)
        corpus, graph, labels = two_views if method.needs == "views" else one_view
        right, seconds, steps = [], [], []
        for draw in range(arguments.draws):
            seeds = seeds_by_class(labels, dict.fromkeys(labels, SEEDS_A_CLASS), draw)
            start = time.process_time()
            trace = propagate(graph, seeds, method)
            seconds.append(time.process_time() - start)
            steps.append(trace.steps)
            hits = [np.array(trace.labels(balance)) == np.array(labels) for balance in (False, True)]
            right.append(100 * np.mean(hits, axis=1, where=~trace.problem.seeded))
        plain, balanced = np.mean(right, axis=0)
        figures = f"{plain:.1f} | {balanced:.1f} | {np.min(right):.1f} | {max(steps)} | {max(seconds):.2f}"
        print(f"| `{name}` | {corpus} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
