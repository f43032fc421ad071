"""Large inputs: sentences cut from the corpora, and a graph with planted communities."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.corpora import load_corpus

_CORPORA = ("20news", "webkb", "amazon3", "reuters_top10")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*\n")

COMMUNITIES = 10
EDGES_PER_VERTEX = 25


def sentences(data: Path, count: int) -> pd.DataFrame:
    """Distinct sentences of 5 to 60 words in a fixed random order, each with its document's first label."""
    found: dict[str, str] = {}
    for name in _CORPORA:
        corpus = load_corpus(data, name)
        for text, label in zip(corpus.texts, corpus.labels, strict=True):
            for words in map(str.split, _SENTENCE_END.split(text)):
                if 5 <= len(words) <= 60:
                    found.setdefault(" ".join(words), f"{name}/{label.split('|')[0]}")
    if len(found) < count:
        raise SystemExit(f"The corpora hold {len(found):,} sentences, and {count:,} are needed. Use a lower --scale.")
    return pd.DataFrame(found.items(), columns=["text", "label"]).sample(frac=1, random_state=0).head(count)


def planted_edges(vertices: int) -> pd.DataFrame:
    """Distinct weighted edges, about four in five within a community. Vertex v is in community v % COMMUNITIES."""
    rng = np.random.default_rng(0)
    wanted = vertices * EDGES_PER_VERTEX
    a, b = rng.integers(vertices, size=(2, 2 * wanted))
    b = np.where(rng.random(len(a)) < 0.8, b - b % COMMUNITIES + a % COMMUNITIES, b) % vertices
    pairs = pd.unique((np.minimum(a, b) * vertices + np.maximum(a, b))[a != b])[:wanted]
    weights = rng.uniform(0.1, 1, len(pairs)).round(3)
    return pd.DataFrame({"source": pairs // vertices, "target": pairs % vertices, "weight": weights})
