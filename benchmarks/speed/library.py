"""The library: texts to labels, new texts, the notebook's player, the GraphML export and the diffusion kernel."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from io import BytesIO

import networkx as nx
import numpy as np
import pandas as pd
from sklearn.datasets import load_digits
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.semi_supervised import LabelSpreading

import taco_lib as tl
from benchmarks.speed.inputs import sentences
from benchmarks.speed.measure import ABOUT_LINEAR, Line, Setting, beside, median_times, megabytes
from taco_lib.files import read_table, texts_from
from taco_lib.labelling import Labelling, label
from taco_lib.player.exports import graphml
from taco_lib.project.model import LabellingJob
from taco_lib.project.runs import Runs, run_project
from taco_lib.project.texts import table_project

_PIPELINE = "TF-IDF and `LabelSpreading`"


def texts(setting: Setting) -> Iterator[Line]:
    np.seterr(invalid="ignore")  # The peer divides by zero where no label has come.
    table = sentences(setting.data, 21_000)
    for count in (1000, setting.scaled(20_000)):
        yield from _texts(table.head(count), table["text"].tail(1000).tolist())


def _texts(table: pd.DataFrame, new: list[str]) -> Iterator[Line]:
    known = np.where(np.arange(len(table)) % 25 == 0, pd.factorize(table["label"])[0], -1)
    seeds = {row: int(code) for row, code in enumerate(known) if code >= 0}
    peer = make_pipeline(TfidfVectorizer(), LabelSpreading(kernel="knn"))

    def ours() -> Labelling:
        result = label(tl.text_graph(table["text"]), seeds)
        assert len(result.answers.labels) == len(table)
        return result

    result, work = ours(), f"`text_graph` and `label`, {len(table):,} sentences"
    times = median_times(ours, partial(peer.fit, table["text"], known), repeats=5)
    yield beside(work, "library", _PIPELINE, *times)
    times = median_times(partial(result.label_new, new), partial(peer.predict, new), repeats=5)
    yield beside(f"`label_new` from them, {len(new):,} sentences", "library", "its `predict`", *times, at_most=2)


def notebook(setting: Setting) -> Iterator[Line]:
    """No other tool does this, so the baseline is a tenth of the input."""
    images, classes = load_digits(return_X_y=True)

    def save(count: int) -> None:
        graph, seeds = tl.Graph.from_features(images[:count]), dict(enumerate(classes[:20].tolist()))
        traces = [tl.propagate(graph, seeds, method, 30) for method in (tl.Taco(), tl.Mad())]
        tl.compare(traces[0], traces[1], images=images[:count]).save(setting.scratch / "player.html")

    times = median_times(partial(save, len(images)), partial(save, len(images) // 10), repeats=3)
    yield beside(f"`compare`, {len(images):,} digits", "library", "a tenth of them", *times, at_most=ABOUT_LINEAR)


def export(setting: Setting) -> Iterator[Line]:
    """The file has attributes for each class, so both sizes have the same seeds."""
    size = setting.scaled(20_000)
    table = sentences(setting.data, size)
    table["label"] = table["label"].where(np.arange(size) < size // 100, "")

    def runs(count: int) -> Runs:
        loaded = texts_from(read_table(table.head(count).to_csv(index=False).encode()))
        return run_project(table_project(LabellingJob(loaded, 25, "tfidf"), "sentences.csv"))

    small, large = runs(size // 10), runs(size)
    same = nx.read_graphml(BytesIO(graphml(small)))
    works = partial(graphml, large), partial(graphml, small), lambda: nx.write_graphml(same, BytesIO())
    whole, tenth, peer = median_times(*works, repeats=5)
    yield beside(f"the GraphML download, {size // 10:,} texts", "app", "NetworkX", tenth, peer, at_most=2)
    yield beside(f"the same, {size:,} texts", "app", "a tenth of it", whole, tenth, at_most=ABOUT_LINEAR)
    tracemalloc.start()
    written, peak = len(graphml(large)), tracemalloc.get_traced_memory()[1]
    sizes = megabytes(peak), f"the file, {megabytes(written)}"
    yield Line("the memory that it takes", "app", *sizes, peak / written, "× the size", at_most=3)


def diffusion(setting: Setting) -> Iterator[Line]:
    """The kernel has a column for each seed, so both sizes have the same seeds."""
    table = sentences(setting.data, size := setting.scaled(20_000))
    seeds, method = dict(enumerate(table["label"].head(48))), tl.make_method("diffusion")

    def run(graph: tl.Graph) -> None:
        tl.propagate(tl.Graph(graph.names, graph.adjacency), seeds, method)

    for what, build in (
        ("sentences", lambda count: tl.text_graph(table["text"].head(count))),
        ("vertices of a star", lambda count: tl.Graph.from_networkx(nx.star_graph(count - 1))),
    ):
        times = median_times(partial(run, build(size)), partial(run, build(size // 10)), repeats=5)
        yield beside(f"`diffusion`, {size:,} {what}", "library", "a tenth of them", *times, at_most=ABOUT_LINEAR)
