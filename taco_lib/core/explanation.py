"""What a method says about one vertex's score for one class at one step."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from taco_lib.core.pseudocode import Line
from taco_lib.numerics.arrays import Floats, Ints

SOURCES = "Where the score comes from"
_MOST_ROWS = 60
_REST = " smaller terms"


@dataclass(frozen=True, eq=False)
class Breakdown:
    """A table whose last column adds up to `total`.

    Each of `rows` is a vertex's row in the graph (an int), or plain text for a source that is no vertex.
    `values` is (rows, columns). `additive` names the columns, besides the last, that make sense summed over rows.
    """

    title: str
    rows: Sequence[int | str]
    columns: tuple[str, ...]
    values: Floats
    total: float
    additive: tuple[str, ...] = ()

    def with_column(self, name: str, values: Floats) -> "Breakdown":
        """With a second column that tells of the first rows. Rows beyond `values` get NaN, which shows as a blank."""
        column = np.append(values, np.full(len(self.rows), np.nan))[: len(self.rows)]
        columns = (self.columns[0], name, *self.columns[1:])
        return replace(self, columns=columns, values=np.insert(self.values, 1, column, axis=1))


@dataclass(frozen=True, eq=False)
class Explanation:
    """`sentence` is plain text. `equations` are LaTeX with the numbers filled in, and never hold a user's text.

    Where the score is a sum, the first of `tables` adds up to it. `facts` are named numbers; `matrix` is an (m, m)
    covariance. `pseudocode` is the whole method, the same lines at every step.
    """

    sentence: str
    equations: tuple[str, ...] = ()
    tables: tuple[Breakdown, ...] = ()
    facts: dict[str, float] = field(default_factory=dict)
    matrix: Floats | None = None
    aside: int = 0  # how many of the last equations are not about the score, but go with the other tables and facts
    pseudocode: tuple[Line, ...] = ()


@dataclass(frozen=True, eq=False)
class Average:
    """A score as a weighted average of sources: their raw weights, the weights really used, and their scores."""

    rows: Sequence[int | str]
    raw: Floats
    used: Floats
    scores: Floats

    def plus(self, name: str, raw: float, used: float, score: float) -> "Average":
        """With one more source that is no vertex, such as the vertex's own seed."""
        columns = np.append(self.raw, raw), np.append(self.used, used), np.append(self.scores, score)
        return Average([*self.rows, name], *columns)

    @property
    def numerator(self) -> float:
        return float(self.used @ self.scores)

    @property
    def denominator(self) -> float:
        return float(self.used.sum())

    @property
    def shares(self) -> Floats:
        return self.used / (self.denominator or 1.0)

    def by_neighbour(self, values: Floats) -> dict[int, float]:
        """Of a number for each source, those of the vertices."""
        return {row: value for row, value in zip(self.rows, values.tolist(), strict=True) if not isinstance(row, str)}

    def table(self, total: float, shares: Floats | None = None, adds: Floats | None = None) -> Breakdown:
        """The rows behind the score `total`. A method whose average is not a scalar one gives its own columns."""
        shares = self.shares if shares is None else shares
        adds = shares * self.scores if adds is None else adds
        values = np.column_stack([self.raw, self.used, shares, self.scores, adds])
        columns = ("weight", "used", "share", "score", "adds")
        return Breakdown(SOURCES, self.rows, columns, values, total, columns[:3])

    def loudest(self, names: Sequence[Any], shares: Floats | None = None) -> str:
        """Such as "it listens most to vertex C (62%)"."""
        shares = self.shares if shares is None else shares
        if not shares.any():
            return "it has nobody to listen to"
        if len(shares) > 1 and np.ptp(shares) <= 1e-5 * shares.max():
            return f"it listens to all alike ({shares[0]:.0%} each)"
        top = int(shares.argmax())
        row = self.rows[top]
        return f"it listens most to {_source(row, names)} ({shares[top]:.0%})"


def sum_of_products(
    title: str, rows: Sequence[int | str] | Ints, factors: dict[str, Floats], constants: dict[str, float] | None = None
) -> Breakdown:
    """A row for each product of the `factors`, then one for each constant.

    Of very many rows the largest are kept, and one stands for the rest.
    """
    columns = np.column_stack(list(factors.values()))
    adds, constants = columns.prod(axis=1), dict(constants or {})
    kept = np.arange(len(adds))
    if len(adds) > _MOST_ROWS:
        order = np.argpartition(-np.abs(adds), _MOST_ROWS)
        kept = np.sort(order[:_MOST_ROWS])
        constants = {f"{len(adds) - _MOST_ROWS:,}{_REST}": adds[order[_MOST_ROWS:]].sum(), **constants}
    names = rows[kept].tolist() if isinstance(rows, np.ndarray) else [rows[i] for i in kept.tolist()]
    plain = np.ones((len(constants), columns.shape[1] + 1))
    plain[:, -2:] = np.array(list(constants.values()))[:, None]
    values = np.vstack([np.column_stack([columns[kept], adds[kept]]), plain])
    return Breakdown(title, [*names, *constants], (*factors, "adds"), values, float(values[:, -1].sum()))


def largest_term(table: Breakdown, names: Sequence[Any]) -> str:
    """Such as "The largest term is that of vertex C (+0.31)." """
    sizes = np.abs(table.values[:, -1]) * [not str(row).endswith(_REST) for row in table.rows]
    if not sizes.any():
        return "Every term is 0."
    top = int(sizes.argmax())
    row = table.rows[top]
    return f"The largest term is that of {_source(row, names)} ({table.values[top, -1]:+.3g})."


def _source(row: int | str, names: Sequence[Any]) -> str:
    return row if isinstance(row, str) else f"vertex {names[row]}"


def seeds_only(score: float) -> Explanation:
    """Step 0 of a method that starts from the seeds' labels."""
    return Explanation("Seeds start with their labels, and every other vertex with 0.", (f"y_i={tex(score)}",))


def tex_added(value: float) -> str:
    """A term that follows another, with its sign."""
    return tex(value) if value < 0 else f"+{tex(value)}"


def tex(value: float) -> str:
    """A number in LaTeX, to four significant digits."""
    digits, _, exponent = f"{value + 0.0:.4g}".partition("e")
    return rf"{digits}\times 10^{{{int(exponent)}}}" if exponent else digits
