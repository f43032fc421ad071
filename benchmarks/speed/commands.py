"""`taco-lab label` as a user runs it: from a file to a file, in a new process, with its kernels cached or not."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.speed.inputs import COMMUNITIES, EDGES_PER_VERTEX, planted_edges, sentences
from benchmarks.speed.measure import ABOUT_LINEAR, Cost, Line, Setting, duration, megabytes, run_python
from taco_lib.numerics.arrays import Mask

_LABELLED_EVERY = 50

_PEER = """
import sys
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.semi_supervised import LabelSpreading

table = pd.read_csv(sys.argv[1], keep_default_na=False)
known, classes = pd.factorize(table["label"].mask(table["label"] == ""))
model = LabelSpreading(kernel="knn").fit(TfidfVectorizer().fit_transform(table["text"]), known)
table.assign(predicted_label=classes[model.transduction_]).to_csv(sys.argv[2], index=False)
"""


def label(setting: Setting) -> Iterator[Line]:
    table = sentences(setting.data, setting.scaled(50_000))
    source, output = _write_texts(setting, table), setting.scratch / "out.csv"

    def accuracy() -> float:
        predicted = pd.read_csv(output, keep_default_na=False)["predicted_label"].to_numpy()
        return 100 * float((predicted == table["label"].to_numpy())[~_labelled(len(table))].mean())

    def compiling(attempt: int) -> float:
        with patch.dict(os.environ, NUMBA_CACHE_DIR=str(setting.scratch / f"kernels-{attempt}")):
            return _label(setting, source).seconds

    first = min(map(compiling, range(3)))
    ours = min((_label(setting, source) for _ in range(3)), key=lambda cost: cost.seconds)
    reached = accuracy()
    peer = run_python("-c", _PEER, source, output)
    yield Line(
        f"taco-lab label, {len(table):,} sentences",
        "command",
        f"{duration(ours.seconds)}, {reached:.1f}% right",
        f"TF-IDF and LabelSpreading, {duration(peer.seconds)}, {accuracy():.1f}% right, {megabytes(peer.peak)}",
        peer.seconds / ours.seconds,
        "× faster",
        at_least=5,
        peak=ours.peak,
    )
    against = f"the same, {duration(peer.seconds)}"
    yield Line("its first run, which compiles", "command", duration(first), against, peer.seconds / first, "× faster")
    _label(setting, source, "--exact")
    exact = accuracy()
    yield Line(
        "its accuracy",
        "command",
        f"{reached:.2f}%",
        f"the exact graph, {exact:.2f}%",
        exact - reached,
        " points lost",
        1,
    )


def many_texts(setting: Setting) -> Iterator[Line]:
    table = sentences(setting.data, setting.scaled(200_000))
    work = f"taco-lab label, {len(table):,} sentences in {table['label'].nunique()} classes"
    return _growth(work, len(table), lambda size: _label(setting, _write_texts(setting, table.head(size))))


def large_graph(setting: Setting) -> Iterator[Line]:
    edges, seeds = setting.scratch / "edges.csv", setting.scratch / "seeds.csv"

    def run(vertices: int) -> Cost:
        planted_edges(vertices).to_csv(edges, index=False)
        chosen = np.arange(vertices // _LABELLED_EVERY)
        pd.DataFrame({"id": chosen, "label": chosen % COMMUNITIES}).to_csv(seeds, index=False)
        return _label(setting, edges, "--seeds", seeds)

    size = setting.scaled(200_000)
    return _growth(f"taco-lab label, {size:,} vertices and {size * EDGES_PER_VERTEX:,} edges", size, run)


def _growth(work: str, size: int, run: Callable[[int], Cost]) -> Iterator[Line]:
    run(size // 10)
    tenth, whole = run(size // 10), run(size)
    times = duration(whole.seconds), f"a tenth of it, {duration(tenth.seconds)}"
    yield Line(
        work, "command", *times, whole.seconds / tenth.seconds, "× the time", at_most=ABOUT_LINEAR, peak=whole.peak
    )
    peaks = megabytes(whole.peak), f"a tenth of it, {megabytes(tenth.peak)}"
    yield Line("its memory", "command", *peaks, whole.peak / tenth.peak, "× the memory", at_most=ABOUT_LINEAR)
    yield Line("its memory", "command", peaks[0], "", whole.peak / 1e9, " GB", at_most=4)
    yield Line(
        "its longest wait for progress",
        "command",
        duration(whole.silence),
        "",
        whole.silence / whole.seconds,
        " of the run",
    )


def _label(setting: Setting, *arguments: object) -> Cost:
    return run_python("-m", "taco_lib", "label", *arguments, "-o", setting.scratch / "out.csv")


def _labelled(size: int) -> Mask:
    return np.arange(size) % _LABELLED_EVERY == 0


def _write_texts(setting: Setting, table: pd.DataFrame) -> Path:
    path = setting.scratch / "texts.csv"
    table.assign(label=table["label"].where(_labelled(len(table)), "")).to_csv(path, index=False)
    return path
