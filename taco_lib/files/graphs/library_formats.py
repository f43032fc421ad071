"""The formats that SciPy and NetworkX read: Matrix Market, Harwell-Boeing, saved arrays, graph6 and sparse6."""

import io
import re
from typing import Any

import numpy as np
from scipy import sparse

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_CELLS, MAX_LOADED_EDGES, MAX_VERTICES
from taco_lib.core.wording import quoted
from taco_lib.files.decoding import with_line_feeds
from taco_lib.files.graphs.raw_graph import RawGraph
from taco_lib.files.messages import check_limit, reading

_EXPONENTS = bytes.maketrans(b"EDd", b"eee")  # Fortran writes a D.


def read_matrix_market(text: str, notes: list[str]) -> RawGraph:
    from scipy.io import mminfo, mmread

    # Published files often have one `%` too few. SciPy needs the last line's end.
    data = ("%%" + with_line_feeds(text).lstrip().lstrip("%") + "\n").encode("ascii", "replace")
    if b"\0" in data:
        raise InputError("The file holds binary data, not text. Export it again.")
    rows, columns, entries, layout, field, symmetry = mminfo(io.BytesIO(data))
    _check_shape((rows, columns))
    check_limit(entries, MAX_CELLS if layout == "array" else 2 * MAX_LOADED_EDGES, "entries")
    # SciPy stops at the first character that it does not expect, and would read 0.5, 1,5 or 1D+3 as a whole number.
    banner, _, rest = data.partition(b"\n")
    end = rest.find(b"\n", rest.rfind(b"%") + 1) + 1  # of the comments
    numbers = (re.sub(rb"(?m)^[ \t]*%.*\n", b"", rest[:end]) + rest[end:]).translate(_EXPONENTS)
    if odd := _odd_place(numbers):
        cell = quoted(numbers[max(odd[0] - 10, 0) : odd[1] + 10].lower().decode().strip())
        raise InputError(f"Matrix Market's numbers have a decimal point and no other mark, unlike {cell}. Correct it.")
    data = banner.replace(b"integer", b"real") + b"\n" + numbers
    matrix = sparse.coo_array(mmread(io.BytesIO(data)))
    notes.append("Read as Matrix Market, whose vertices are numbered from 1.")
    if symmetry == "symmetric":
        return _of_matrix(sparse.tril(matrix), 1, directed=False, weighted=field != "pattern")
    return _of_matrix(matrix, 1, weighted=field != "pattern")


def _odd_place(numbers: bytes) -> tuple[int, int] | None:
    """The first character that is part of no number, or sign that follows a digit. A search alone would be slow."""
    codes = np.frombuffer(numbers, np.uint8)
    signs = np.flatnonzero((codes[1:] == ord("-")) | (codes[1:] == ord("+")))
    before = codes[signs].tobytes()
    if not numbers.translate(None, b"0123456789+-.e \t\n") and not re.search(rb"\d", before):
        return None
    return odd.span() if (odd := re.search(rb"[^-+.\de\s]|\d[-+]", numbers)) else None


def read_harwell_boeing(text: str, notes: list[str]) -> RawGraph:
    from scipy.io import hb_read

    kind, *sizes = text.split("\n", 3)[2].split()
    if kind.upper() not in ("RUA", "IUA"):
        raise InputError(
            f"The Harwell-Boeing matrix is of type {kind.upper()}, and symmetric, pattern, complex and rectangular "
            "ones cannot be read. Export it as Matrix Market."
        )
    rows, columns, entries = map(int, sizes[:3])
    _check_shape((rows, columns))
    check_limit(entries, 2 * MAX_LOADED_EDGES, "entries")
    notes.append("Read as Harwell-Boeing, whose vertices are numbered from 1.")
    return _of_matrix(hb_read(io.StringIO(text)), 1)


def read_arrays(data: bytes, notes: list[str]) -> RawGraph:
    """What `scipy.sparse.save_npz` or `numpy.save` wrote. Neither loader unpickles."""
    with reading("a matrix of SciPy or NumPy"):
        matrix = sparse.load_npz(io.BytesIO(data)) if data.startswith(b"PK") else np.load(io.BytesIO(data))
        _check_shape(matrix.shape)
        notes.append("Read as an adjacency matrix, whose vertices are numbered from 0.")
        return _of_matrix(matrix, 0)


def read_graph6(text: str, notes: list[str]) -> RawGraph:
    import networkx as nx
    from networkx.readwrite.graph6 import data_to_n

    first, *others = re.sub(">>(graph|sparse)6<<", "", text).encode().split()
    if others:
        notes.append(f"Read the first of {len(others) + 1:,} graphs.")
    if not re.fullmatch(rb":?[?-~]+", first):
        raise InputError("The graph is damaged: graph6 and sparse6 have only the characters ? to ~. Export it again.")
    size = data_to_n([byte - 63 for byte in first.lstrip(b":")[:8]])[0]
    check_limit(size, MAX_VERTICES, "vertices")
    check_limit(len(first), MAX_CELLS // 6, "characters")
    graph = nx.from_sparse6_bytes(first) if first.startswith(b":") else nx.from_graph6_bytes(first)
    ends = np.array(list(graph.edges()), dtype=np.int32).reshape(-1, 2)
    return RawGraph(list(map(str, range(size))), ends[:, 0], ends[:, 1], directed=False)


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        size = " × ".join(f"{length:,}" for length in shape)
        raise InputError(f"The matrix is {size}, and an adjacency matrix must be square. Export the graph's own.")
    check_limit(shape[0], MAX_VERTICES, "vertices")


def _of_matrix(matrix: Any, first: int, directed: bool | None = None, weighted: bool = True) -> RawGraph:
    if matrix.dtype.kind not in "biuf":
        raise InputError("The matrix does not hold real numbers, as weights must be. Export their magnitudes.")
    if hasattr(matrix, "check_format"):
        matrix.check_format()  # or else a damaged index would be followed
    entries = sparse.coo_array(matrix)
    weights = {"weight": entries.data.astype(np.float64)} if weighted else {}
    ids = [str(first + row) for row in range(entries.shape[0])]
    return RawGraph(ids, entries.row, entries.col, edge_attributes=weights, directed=directed)
