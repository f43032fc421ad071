"""Each reader and writer of files, beside the library that one would otherwise use. All work on bytes in memory."""

import gzip
import json
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO, StringIO
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
import scipy.io
from scipy import sparse

from benchmarks.speed.inputs import EDGES_PER_VERTEX, planted_edges, sentences
from benchmarks.speed.measure import Line, Setting, duration, median_times
from taco_lib.files import File, read_graph, read_table, to_csv, to_xlsx

_SIZES = ((1_000, 9), (20_000, 3))  # rows or edges, and repeats
_MANY_EDGES = 1_000_000


class Race(NamedTuple):
    work: str
    ours: Callable[[], object]
    peer_name: str
    peer: Callable[[], object]


def tables(setting: Setting) -> Iterator[Line]:
    texts = sentences(setting.data, setting.scaled(_SIZES[-1][0]))
    for rows, repeats in _SIZES:
        yield from _lines(table_races(texts.head(setting.scaled(rows)).reset_index(drop=True)), repeats)


def graphs(setting: Setting) -> Iterator[Line]:
    for (count, repeats), many, side in zip(_SIZES, (1_000, _MANY_EDGES), (100, 1_000), strict=True):
        yield from _lines(tool_races(_edges(setting, count)), repeats)
        yield from _lines(sparse_races(_edges(setting, many)), repeats)
        yield from _lines(dense_races(_edges(setting, side * EDGES_PER_VERTEX)), repeats)


def table_races(frame: pd.DataFrame) -> Iterator[Race]:
    def race(name: str, data: bytes, peer: Callable[[BytesIO], object], peer_name: str = "pandas") -> Race:
        ours = partial(read_table, data)
        if sorted(ours().column("label")) != sorted(frame["label"]):
            raise SystemExit(f"{name} was misread.")
        return Race(f"read {name}, {len(frame):,} texts", ours, peer_name, lambda: peer(BytesIO(data)))

    frame = frame.assign(label=frame["label"].str.replace("/", "_"))  # In a ZIP, a label is a folder's name.
    csv = _saved(frame.to_csv, index=False)
    yield race("CSV", csv, pd.read_csv)
    yield race("gzipped CSV", gzip.compress(csv, 1), partial(pd.read_csv, compression="gzip"))
    yield race("XLSX", _saved(frame.to_excel, index=False), pd.read_excel)
    yield race("JSON", _saved(frame.to_json, orient="records"), pd.read_json)
    yield race("JSON Lines", _saved(frame.to_json, orient="records", lines=True), partial(pd.read_json, lines=True))
    yield race("Parquet", _saved(frame.to_parquet), pd.read_parquet)
    yield race("Feather", _saved(frame.to_feather), pd.read_feather)
    yield race("ORC", _saved(frame.to_orc), pd.read_orc)
    yield race("a ZIP", _saved(partial(_write_zip, frame)), _read_zip, "zipfile")
    table, size = read_table(csv), f"{len(frame):,} texts"
    yield Race(f"write CSV, {size}", partial(to_csv, table), "pandas", partial(_saved, frame.to_csv, index=False))
    yield Race(f"write XLSX, {size}", partial(to_xlsx, table), "pandas", partial(_saved, frame.to_excel, index=False))


def tool_races(edges: pd.DataFrame) -> Iterator[Race]:
    graph = nx.from_pandas_edgelist(edges.astype({"source": str, "target": str}), edge_attr="weight")
    race = partial(_graph_race, len(edges), "NetworkX")
    node_link = json.dumps(nx.node_link_data(graph, edges="edges")).encode()
    yield race("node-link JSON", node_link, lambda stream: nx.node_link_graph(json.load(stream), edges="edges"))
    for name, write, read in (
        ("GraphML", nx.write_graphml, nx.read_graphml),
        ("GEXF", nx.write_gexf, nx.read_gexf),
        ("GML", nx.write_gml, nx.read_gml),
        ("Pajek", nx.write_pajek, nx.read_pajek),
        ("an adjacency list", nx.write_adjlist, nx.read_adjlist),
        ("sparse6", nx.write_sparse6, nx.read_sparse6),
    ):
        yield race(name, _saved(partial(write, graph)), read)


def sparse_races(edges: pd.DataFrame) -> Iterator[Race]:
    """Like ours, each peer ends with a symmetric sparse matrix."""
    race, matrix = partial(_graph_race, len(edges)), _matrix(edges)
    named = edges.assign(**{end: "user " + edges[end].astype(str) for end in ("source", "target")})
    for name, frame in (("an edge list of numbers", edges), ("an edge list of names", named)):
        yield race("pandas and SciPy", name, _saved(frame.to_csv, index=False), lambda csv: _matrix(pd.read_csv(csv)))
    parquet = _saved(edges.to_parquet)
    yield race("pandas and SciPy", "edges in Parquet", parquet, lambda stream: _matrix(pd.read_parquet(stream)))
    market = _saved(scipy.io.mmwrite, a=matrix, symmetry="symmetric")
    yield race("SciPy", "Matrix Market", market, lambda stream: _symmetric(scipy.io.mmread(stream)))
    yield race("SciPy", ".npz", _saved(sparse.save_npz, matrix=matrix), lambda npz: _symmetric(sparse.load_npz(npz)))


def dense_races(edges: pd.DataFrame) -> Iterator[Race]:
    matrix = _matrix(edges)
    race, size = partial(_graph_race, len(edges)), "{:,} × {:,}".format(*matrix.shape)
    csv = _saved(pd.DataFrame(matrix.toarray()).rename(index="v{}".format, columns="v{}".format).to_csv)
    yield race("pandas and SciPy", f"a {size} matrix", csv, lambda csv: _symmetric(pd.read_csv(csv, index_col=0)))
    yield race("SciPy", f"a {size} .npy", _saved(np.save, arr=matrix.toarray()), lambda npy: _symmetric(np.load(npy)))
    scipy.io.hb_write(text := StringIO(), matrix.tocsc())
    boeing = text.getvalue().encode()
    yield race("SciPy", "Harwell-Boeing", boeing, lambda _: _symmetric(scipy.io.hb_read(StringIO(boeing.decode()))))


def _lines(races: Iterator[Race], repeats: int) -> Iterator[Line]:
    for race in races:
        ours, peer = median_times(race.ours, race.peer, repeats=repeats)
        against = f"{race.peer_name}, {duration(peer)}"
        yield Line(race.work, "library", duration(ours), against, ours / peer, "× the time", at_most=2)


def _graph_race(edges: int, peer_name: str, name: str, data: bytes, peer: Callable[[BytesIO], object]) -> Race:
    ours = partial(read_graph, File(data))
    if ours().graph.adjacency.nnz != 2 * edges:
        raise SystemExit(f"{name} was misread.")
    return Race(f"read {name}, {edges:,} edges", ours, peer_name, lambda: peer(BytesIO(data)))


def _edges(setting: Setting, count: int) -> pd.DataFrame:
    """Few edges are a sample of those among a hundred vertices."""
    count = max(setting.scaled(count), 100)
    return planted_edges(max(count // EDGES_PER_VERTEX, 100)).head(count)


def _saved(write: Callable[..., object], **options: Any) -> bytes:
    write(stream := BytesIO(), **options)
    return stream.getvalue()


def _matrix(edges: pd.DataFrame) -> sparse.csr_array:
    ends, names = pd.factorize(pd.concat([edges["source"], edges["target"]]))
    return _symmetric(sparse.coo_array((edges["weight"], tuple(ends.reshape(2, -1))), shape=(len(names), len(names))))


def _symmetric(matrix: Any) -> sparse.csr_array:
    arcs = sparse.csr_array(matrix)
    return sparse.csr_array(arcs.maximum(arcs.T))


def _write_zip(frame: pd.DataFrame, stream: BytesIO) -> None:
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for row, (text, label) in enumerate(zip(frame["text"], frame["label"], strict=True)):
            archive.writestr(f"texts/{label}/{row}.txt", text)


def _read_zip(stream: BytesIO) -> dict[str, str]:
    with zipfile.ZipFile(stream) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
