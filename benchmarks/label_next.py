"""Labels chosen by "Label next" against as many random ones: python -m benchmarks.label_next DATA_FOLDER

Each repeat takes a random 80% of a corpus, builds its graph and starts from no labels. Both sides are scored by the
macro accuracy of `label` with its defaults, on the rows that have no label, leaving out the third of each corpus on
which the settings were chosen.
"""

import argparse
from typing import Any

import numpy as np

from benchmarks.corpora import SEED_COUNTS, Corpus, load_corpus, macro_accuracy
from taco_lib.labelling import label, label_next
from taco_lib.text import text_graph

RANDOM_SETS = 5


def one_repeat(whole: Corpus, count: int, repeat: int) -> tuple[float, float]:
    """The macro accuracy of random labels, as a mean of several sets, and of labels asked for one at a time."""
    rng = np.random.default_rng(repeat)
    rows = np.sort(rng.choice(len(whole.texts), len(whole.texts) * 4 // 5, replace=False))
    corpus = Corpus(whole.name, [whole.texts[row] for row in rows], [whole.labels[row] for row in rows])
    graph, scored = text_graph(corpus.texts), ~corpus.for_tuning

    def score(seeds: dict[int, Any]) -> float:
        return macro_accuracy(corpus.labels, label(graph, seeds).answers.labels, seeds, scored)

    asked: dict[int, Any] = {}
    while len(asked) < count:
        (row,) = label_next(graph, asked)
        asked[row] = corpus.labels[row]
    drawn = (rng.choice(len(rows), count, replace=False).tolist() for _ in range(RANDOM_SETS))
    return float(np.mean([score({row: corpus.labels[row] for row in each}) for each in drawn])), score(asked)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="the folder that holds corpora/")
    parser.add_argument("--labels", type=int, default=50)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()

    def show(name: str, scores: np.ndarray) -> None:
        gains = scores[:, 1] - scores[:, 0]
        error = f" ± {gains.std(ddof=1) / len(gains) ** 0.5:.1f}" if len(gains) > 1 else ""
        print(
            f"| {name} | {scores[:, 0].mean():.1f} | {scores[:, 1].mean():.1f} | {gains.mean():+.1f}{error} |",
            flush=True,
        )

    print("| corpus | random | Label next | gain ± standard error |\n|---|---|---|---|")
    results = []
    for name in SEED_COUNTS:
        corpus = load_corpus(arguments.folder, name)
        results.append(np.array([one_repeat(corpus, arguments.labels, repeat) for repeat in range(arguments.repeats)]))
        show(name, results[-1])
    show("mean", np.mean(results, axis=0))


if __name__ == "__main__":
    main()
