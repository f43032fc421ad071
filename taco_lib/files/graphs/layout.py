"""Whether a file's rows are an adjacency list, a matrix, SIF or edges. They are tried in that order."""

from collections.abc import Iterator
from itertools import chain, islice

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_COLUMNS, MAX_VERTICES
from taco_lib.core.wording import listed
from taco_lib.files.choices import Choices
from taco_lib.files.delimited import SAMPLE_ROWS, Record
from taco_lib.files.graphs.edge_list import read_edge_list
from taco_lib.files.graphs.lines import SPACED_NAMES
from taco_lib.files.graphs.long_columns import long_columns_of
from taco_lib.files.graphs.matrix import is_matrix, read_matrix
from taco_lib.files.graphs.neighbour_lists import could_be_neighbours, filled, is_sif, is_whole_list, read_lists
from taco_lib.files.graphs.raw_graph import RawGraph
from taco_lib.files.header import is_header_of_edges
from taco_lib.files.messages import Question, check_limit
from taco_lib.files.tables.table import Table
from taco_lib.files.titles import below, find_header, without_title
from taco_lib.files.vocabulary import is_number


def read_rows(records: Iterator[Record], chosen: Choices, notes: list[str], *, whole: bool = False) -> RawGraph:
    """`whole` says that the writer gives each vertex a line, as NetworkX does in an adjacency list."""
    rows = (record for record in records if any(map(str.strip, record[1])))
    head = list(islice(rows, SAMPLE_ROWS))
    if not head:
        raise InputError("The file has no edges. Give one edge a line, such as: anna,ben")
    widest = max(len(cells) for _, cells in head)
    unsaid = chosen.format is None and not chosen.header and chosen.ends == (None, None)
    if whole or (unsaid and widest > 2 and could_be_neighbours(head)):
        head += _while_new(islice(rows, MAX_VERTICES))
        if is_whole_list(head, stated=whole):
            return read_lists(chain(head, rows), "adjlist", notes)
        if whole:
            raise InputError(f"The adjacency list is ambiguous, as not every name heads one line. {SPACED_NAMES}")
    if chosen.format in ("adjlist", "sif"):
        return read_lists(chain(head, rows), chosen.format, notes)
    check_limit(widest, MAX_COLUMNS, "columns")

    head = without_title(head, is_header_of_edges, notes)
    if chosen.format == "matrix" or (chosen.format is None and is_matrix([cells for _, cells in head[:SAMPLE_ROWS]])):
        return read_matrix((cells for _, cells in chain(head, rows)), chosen.decimal, notes)
    at = find_header(head, chosen.header, is_header_of_edges)
    head = below(head, at, notes)
    names = [] if at is None else head.pop(0)[1]
    body = head[:SAMPLE_ROWS]
    if unsaid and not names:
        _check_upright([cells for _, cells in body])
        if is_sif(body, chosen.separator == "space"):
            return read_lists(chain(head, rows), "sif", notes)
    if names and _are_counts(names, body):
        notes.append(f"Left out the counts at the top: {listed(names)}.")
        head, names = head[len(names) == len(body[0][1]) == 1 :], []
    header = names or [""] * _usual_width(body)
    columns = long_columns_of(chain(head, records), len(header))
    return read_edge_list(Table(header, columns), chosen, notes)


def _while_new(records: Iterator[Record]) -> Iterator[Record]:
    """Up to the first that starts as an earlier one does, which shows that they are no adjacency list."""
    seen = set()
    for record in records:
        yield record
        if (name := filled(record[1])[0]) in seen:
            return
        seen.add(name)


def _are_counts(names: list[str], body: list[Record]) -> bool:
    """For a header. pandas numbers its columns from 0."""
    return bool(body) and all(map(str.isdecimal, filled(names))) and "0" not in names


def _usual_width(body: list[Record]) -> int:
    """Of a list with no header. A weight may be given for some edges only."""
    widths = [max(at for at, cell in enumerate(cells, 1) if cell.strip()) for _, cells in body]
    weighted = any(len(cells) > 2 and is_number(cells[2]) for _, cells in body)
    return max(max(sorted(set(widths)), key=widths.count, default=0), 2 + weighted)


def _check_upright(rows: list[list[str]]) -> None:
    """PyTorch Geometric's `edge_index` has a row of sources above a row of targets."""
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 3 and all(map(is_number, rows[0] + rows[1])):
        problem = f"The file has two long rows of numbers ({listed(rows[0], most=4)})."
        remedy = "If each column is an edge, save it transposed: an edge a line."
        raise Question(f"{problem} {remedy}", "format", ["edges", "adjlist"])
