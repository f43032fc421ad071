"""What the default β lets σ do: the tables of docs/results/confidence.md. It exits with 1 if a target is missed.

python -m benchmarks.confidence DATA_FOLDER
"""

import sys
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

import taco_lib as tl
from benchmarks.corpora import CORPORA, SEED_COUNTS, draw_seeds, load_corpus
from taco_lib.core.method import Method
from taco_lib.numerics.arrays import Mask

DRAWS = 5
METHODS: dict[str, Method] = {
    "default": tl.Taco(),
    "β=0.001": tl.Taco(beta=0.001),
    "σ held": tl.Taco(hold_sigma=True),
    "MAD": tl.Mad(),
}


def accuracy(labels: list[Any], truth: list[Any], scored: Mask) -> float:
    return float(100 * (np.array(labels, dtype=object) == np.array(truth, dtype=object))[scored].mean())


def voice_ratio(trace: tl.Trace) -> float:
    """The mean voice of the quietest fifth of the hubs, over that of the loudest."""
    degrees = trace.graph.degrees
    voices = np.sort(trace.voice()[~trace.problem.seeded & (degrees >= np.quantile(degrees, 0.9))])
    fifth = len(voices) // 5
    return float(voices[:fifth].mean() / voices[-fifth:].mean())


def on_texts(folder: str) -> pd.DataFrame:
    rows = []
    for name in CORPORA:
        corpus = load_corpus(folder, name)
        graph, unseen = tl.text_graph(corpus.texts), ~corpus.for_tuning
        for draw in range(DRAWS):
            seeds = draw_seeds(corpus.labels, SEED_COUNTS.get(name, 50), draw)
            traces = {title: tl.propagate(graph, seeds, each, keep="last") for title, each in METHODS.items()}
            scored = unseen & ~traces["MAD"].problem.seeded
            right = {title: accuracy(trace.labels(True), corpus.labels, scored) for title, trace in traces.items()}
            voices = {f"voice, {title}": voice_ratio(traces[title]) for title in ("default", "β=0.001", "MAD")}
            rows.append({"corpus": name, **right, **voices})
    table = pd.DataFrame(rows).groupby("corpus", sort=False).mean()
    return pd.concat([table, table.mean().to_frame("mean").T])


def on_graphs(folder: str) -> pd.DataFrame:
    """The argmax, as the command takes it on a loaded graph."""
    rows = []
    for draw in range(DRAWS):
        chances = [[0, 0, 0.3, 0.02], [0, 0, 0.02, 0.3], [0.3, 0.02, 0, 0], [0.02, 0.3, 0, 0]]
        two_mode = tl.Graph.from_networkx(nx.stochastic_block_model([20] * 4, chances, seed=draw))
        cases = {"users and items": (two_mode, [row // 20 % 2 for row in range(80)], {0: 0, 79: 1})}
        for name, count in (("football", 24), ("cora", 70)):
            edges, nodes = (pd.read_csv(Path(folder, "graphs", f"{name}.{part}.csv")) for part in ("edges", "nodes"))
            truth = nodes.iloc[:, -1].tolist()
            graph = tl.Graph.from_edges(edges.iloc[:, :2], nodes.iloc[:, 0])
            cases[name] = graph, truth, {graph.names[row]: each for row, each in draw_seeds(truth, count, draw).items()}
        for name, (graph, truth, seeds) in cases.items():
            for steps in (10, 30):
                traces = {title: tl.propagate(graph, seeds, each, steps) for title, each in METHODS.items()}
                scored = ~traces["MAD"].problem.seeded
                right = {title: accuracy(trace.labels(), truth, scored) for title, trace in traces.items()}
                last = accuracy(traces["default"].labels(step=-1), truth, scored)
                rows.append({"graph": name, "steps": steps, **right, "default, last step alone": last})
    return pd.DataFrame(rows).groupby(["graph", "steps"], sort=False).mean()


def main(folder: str) -> int:
    texts = on_texts(folder)
    print(texts.round(2).to_string(), on_graphs(folder).round(1).to_string(), sep="\n\n")
    mean = texts.loc["mean"]
    return int(mean["voice, default"] > 0.75 or mean["default"] < mean["β=0.001"] - 0.5)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
