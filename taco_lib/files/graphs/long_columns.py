"""The columns of a long list of edges, which Arrow holds in a sixth of the memory of Python's strings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np

from taco_lib.core.limits import MAX_CELLS
from taco_lib.files.delimited import Record
from taco_lib.files.messages import check_limit
from taco_lib.files.tables.rows import columns_of
from taco_lib.numerics.arrays import Ints

_WORTH_IMPORTING_ARROW = 250_000  # rows. It brings pandas along.
_ROWS_AT_ONCE = 2_000  # Their strings stay in the processor's cache.


@dataclass(frozen=True)
class LongColumn(Sequence[str]):
    cells: Any  # Arrow's ChunkedArray

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, at: Any) -> Any:
        return self.cells[at].to_pylist() if isinstance(at, slice) else self.cells[at].as_py()

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(chunk.to_pylist() for chunk in self.cells.chunks)

    def count(self, value: str) -> int:
        from pyarrow import compute

        return len(self.cells.filter(compute.equal(self.cells, value)))


def long_columns_of(records: Iterator[Record], width: int) -> list[Any]:
    """As `columns_of`. Each column is a list if it is short, and otherwise a `LongColumn`."""
    columns = columns_of(islice(records, _WORTH_IMPORTING_ARROW), width)
    if len(columns[0]) < _WORTH_IMPORTING_ARROW:
        return columns
    import pyarrow as pa

    parts, rows = [], 0
    while columns[0]:
        parts.append([pa.array(cells, pa.string()) for cells in columns])
        rows += len(columns[0])
        check_limit(rows * width // 2, MAX_CELLS, "cells")
        columns = columns_of(islice(records, _ROWS_AT_ONCE), width)
    return [LongColumn(pa.chunked_array(chunks)) for chunks in zip(*parts, strict=True)]


def cells_at(cells: Sequence[str], rows: Ints) -> Any:
    return LongColumn(cells.cells.take(rows)) if isinstance(cells, LongColumn) else [cells[at] for at in rows.tolist()]


def distinct_cells(*columns: Sequence[str]) -> tuple[list[str], Ints]:
    """The different cells, in the order of the rows, and each cell's place among them, as (rows, columns)."""
    if len(columns[0]) < _WORTH_IMPORTING_ARROW:
        cells = list(chain.from_iterable(zip(*columns, strict=True)))
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        return list(places), np.fromiter(map(places.__getitem__, cells), np.int32).reshape(-1, len(columns))
    import pyarrow as pa

    arrays = [each.cells if isinstance(each, LongColumn) else pa.chunked_array([each], pa.string()) for each in columns]
    chunks = pa.chunked_array([chunk for array in arrays for chunk in array.chunks]).dictionary_encode().chunks
    found = chunks[0].dictionary
    codes = np.concatenate([chunk.indices.to_numpy() for chunk in chunks]).reshape(len(columns), -1).T.ravel()
    first = np.full(len(found), len(codes), dtype=np.int32)
    np.minimum.at(first, codes, np.arange(len(codes), dtype=np.int32))
    order = np.argsort(first)
    return found.take(order).to_pylist(), np.argsort(order).astype(np.int32)[codes].reshape(-1, len(columns))
