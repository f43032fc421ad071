"""`taco-lab` as a user runs it: from a file to a file, in a new process."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.corpora import read_corpus_table
from benchmarks.speed.inputs import COMMUNITIES, EDGES_PER_VERTEX, planted_edges, sentences
from benchmarks.speed.measure import (
    ABOUT_LINEAR,
    Cost,
    Line,
    Setting,
    beside,
    duration,
    median_costs,
    megabytes,
    run_python,
)
from taco_lib.numerics.arrays import Mask

_LABELLED_EVERY = 50

_PIPELINE = "TF-IDF and `LabelSpreading`"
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


_GRAPH_PEER = """
import sys
import networkx as nx
import pandas as pd

graph = nx.from_pandas_edgelist(pd.read_csv(sys.argv[1]), edge_attr="weight")
nx.set_node_attributes(graph, pd.read_csv(sys.argv[2], index_col="id")["label"].to_dict(), "label")
found = nx.node_classification.local_and_global_consistency(graph)
pd.DataFrame({"id": list(graph), "predicted_label": found}).to_csv(sys.argv[3], index=False)
"""


def few_texts(setting: Setting) -> Iterator[Line]:
    source = _write_texts(setting, sentences(setting.data, 1000))
    peer = partial(run_python, "-c", _PEER, source, setting.scratch / "theirs.csv")
    ours, theirs = median_costs(partial(_label, setting, source), peer, repeats=7)
    yield beside("label 1,000 sentences", "command", _PIPELINE, ours.seconds, theirs.seconds, at_most=1, peak=ours.peak)


def label(setting: Setting) -> Iterator[Line]:
    table = sentences(setting.data, setting.scaled(50_000))
    source = _write_texts(setting, table)

    def accuracy(name: str) -> float:
        predicted = pd.read_csv(setting.scratch / name, keep_default_na=False)["predicted_label"].to_numpy()
        return 100 * float((predicted == table["label"].to_numpy())[~_labelled(len(table))].mean())

    def compiling() -> Cost:
        with patch.dict(os.environ, NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=setting.scratch)):
            return _label(setting, source)

    peer = partial(run_python, "-c", _PEER, source, setting.scratch / "theirs.csv")
    first, ours, theirs = median_costs(compiling, partial(_label, setting, source), peer, repeats=5)
    reached = accuracy("out.csv")
    yield Line(
        f"label {len(table):,} sentences",
        "command",
        f"{duration(ours.seconds)}, {reached:.1f}% right",
        f"{_PIPELINE}, {duration(theirs.seconds)}, {accuracy('theirs.csv'):.1f}% right, {megabytes(theirs.peak)}",
        theirs.seconds / ours.seconds,
        "× faster",
        at_least=7,
        peak=ours.peak,
    )
    times = duration(first.seconds), "the same"
    yield Line("its first run, which compiles", "command", *times, theirs.seconds / first.seconds, "× faster")
    _label(setting, source, "--exact")
    exact = accuracy("out.csv")
    shares = f"{reached:.2f}%", f"with `--exact`, {exact:.2f}%"
    yield Line("its accuracy", "command", *shares, exact - reached, " points lost", at_most=1)


def many_texts(setting: Setting) -> Iterator[Line]:
    table = sentences(setting.data, setting.scaled(200_000))
    files = [_write_texts(setting, part) for part in (table, table.head(len(table) // 10))]
    work = f"label {len(table):,} sentences in {table['label'].nunique()} classes"
    return _growth(work, *(partial(_label, setting, file) for file in files))


def graphs(setting: Setting) -> Iterator[Line]:
    size = setting.scaled(200_000)
    files = {vertices: _write_graph(setting, vertices) for vertices in (size // 100, size // 10, size)}
    ours = {vertices: partial(_label, setting, edges, "--seeds", seeds) for vertices, (edges, seeds) in files.items()}

    def work(vertices: int) -> str:
        return f"label {vertices:,} vertices with {vertices * EDGES_PER_VERTEX:,} edges"

    for vertices in (size // 100, size // 10):
        peer = partial(run_python, "-c", _GRAPH_PEER, *files[vertices], setting.scratch / "theirs.csv")
        mine, theirs = median_costs(ours[vertices], peer, repeats=5)
        yield beside(work(vertices), "command", "NetworkX", mine.seconds, theirs.seconds, at_most=2, peak=mine.peak)
    yield from _growth(work(size), ours[size], ours[size // 10])


def experiment(setting: Setting) -> Iterator[Line]:
    """The baseline is the same experiment without workers."""
    file = setting.scratch / "texts.csv"
    for count in (300, setting.scaled(4000)):
        read_corpus_table(setting.data, "webkb").sample(count, random_state=0).to_csv(file, index=False)
        run = partial(run_python, "-m", "taco_lib", "experiment", file, "--preset", "quick")
        ours, alone = median_costs(run, partial(run, "--workers", 1), repeats=3)
        work = f"the quick experiment, {count:,} pages"
        yield beside(work, "command", "with one worker", ours.seconds, alone.seconds, peak=ours.peak)


def publish(setting: Setting) -> Iterator[Line]:
    """No other tool does this, so the targets are absolute."""
    site = setting.scratch / "site"

    def run(*names: str) -> Cost:
        shutil.rmtree(site, ignore_errors=True)
        return run_python("-m", "taco_lib", "publish", *names, "-o", site)

    one, whole = median_costs(partial(run, "figure1"), run, repeats=3)
    size = sum(file.stat().st_size for file in site.rglob("*.*")) / 1e6
    yield Line("publish Figure 1", "command", duration(one.seconds), "", one.seconds, " s", peak=one.peak)
    work = "publish the built-in course"
    yield Line(work, "command", duration(whole.seconds), "", whole.seconds, " s", at_most=30, peak=whole.peak)
    yield Line("its size", "command", f"{size:.1f} MB", "", size, " MB", at_most=10.5)


def _growth(work: str, whole_run: Callable[[], Cost], tenth_run: Callable[[], Cost]) -> Iterator[Line]:
    whole, tenth = median_costs(whole_run, tenth_run, repeats=3)
    yield beside(work, "command", "a tenth of it", whole.seconds, tenth.seconds, at_most=ABOUT_LINEAR)
    peaks = megabytes(whole.peak), f"a tenth of it, {megabytes(tenth.peak)}"
    yield Line("its memory", "command", *peaks, whole.peak / 1e9, " GB", at_most=4)
    wait = duration(whole.silence)
    yield Line("its longest wait for progress", "command", wait, "", whole.silence / whole.seconds, " of the run")


def _label(setting: Setting, *arguments: object) -> Cost:
    return run_python("-m", "taco_lib", "label", *arguments, "-o", setting.scratch / "out.csv")


def _labelled(size: int) -> Mask:
    return np.arange(size) % _LABELLED_EVERY == 0


def _write_texts(setting: Setting, table: pd.DataFrame) -> Path:
    path = setting.scratch / f"texts-{len(table)}.csv"
    table.assign(label=table["label"].where(_labelled(len(table)), "")).to_csv(path, index=False)
    return path


def _write_graph(setting: Setting, vertices: int) -> tuple[Path, Path]:
    edges, seeds = (setting.scratch / f"{name}-{vertices}.csv" for name in ("edges", "seeds"))
    planted_edges(vertices).to_csv(edges, index=False)
    chosen = np.arange(vertices // _LABELLED_EVERY)
    pd.DataFrame({"id": chosen, "label": chosen % COMMUNITIES}).to_csv(seeds, index=False)
    return edges, seeds
