"""Labels chosen by "Label next" against as many random ones: python -m benchmarks.label_next DATA_FOLDER

Each repeat takes a random 80% of a corpus, builds its graph and starts from no labels. Both sides are scored by the
macro accuracy of `label` with its defaults, on the rows that have no label, leaving out the third of each corpus on
which the settings were chosen. A gain comes with its standard error over the repeats.
"""

import argparse
from typing import Any

import numpy as np

from benchmarks.corpora import SEED_COUNTS, Corpus, draw_seeds, load_corpus, macro_accuracy
from taco_lib.labelling import label, label_next
from taco_lib.text import text_graph

RANDOM_SETS = 5


def one_repeat(whole: Corpus, count: int, repeat: int) -> list[float]:
    """The macro accuracy of labels asked for one at a time, of random sets, and of random sets with every class."""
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
    random = [score({row: corpus.labels[row] for row in each}) for each in drawn]
    covering = [score(draw_seeds(corpus.labels, count, RANDOM_SETS * repeat + i)) for i in range(RANDOM_SETS)]
    return [score(asked), float(np.mean(random)), float(np.mean(covering))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="the folder that holds corpora/")
    parser.add_argument("--labels", type=int, default=50)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()

    def show(name: str, scores: np.ndarray) -> None:
        cells = [f"{scores[:, 0].mean():.1f}"]
        for rival in scores.T[1:]:
            gains = scores[:, 0] - rival
            error = f" ± {gains.std(ddof=1) / len(gains) ** 0.5:.1f}" if len(gains) > 1 else ""
            cells += [f"{rival.mean():.1f}", f"{gains.mean():+.1f}{error}"]
        print("|", " | ".join([name, *cells]), "|", flush=True)

    print("| corpus | Label next | random | gain | random, with every class | gain |\n|---|---|---|---|---|---|")
    results = []
    for name in SEED_COUNTS:
        corpus = load_corpus(arguments.folder, name)
        results.append(np.array([one_repeat(corpus, arguments.labels, repeat) for repeat in range(arguments.repeats)]))
        show(name, results[-1])
    show("mean", np.mean(results, axis=0))


if __name__ == "__main__":
    main()
