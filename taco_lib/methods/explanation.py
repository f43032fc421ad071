"""What a method says about one vertex's score for one class at one step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from taco_lib.arrays import Floats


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


@dataclass(frozen=True, eq=False)
class Explanation:
    """`sentence` is plain text. `equations` are LaTeX with the numbers filled in, and never hold a user's text.

    The first of `tables`, if any, adds up to the score. `facts` are named numbers; `matrix` is an (m, m) covariance.
    """

    sentence: str
    equations: tuple[str, ...] = ()
    tables: tuple[Breakdown, ...] = ()
    facts: dict[str, float] = field(default_factory=dict)
    matrix: Floats | None = None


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

    def table(self, total: float, shares: Floats | None = None, adds: Floats | None = None) -> Breakdown:
        """The rows behind the score `total`. A method whose average is not a scalar one gives its own columns."""
        shares = self.shares if shares is None else shares
        adds = shares * self.scores if adds is None else adds
        values = np.column_stack([self.raw, self.used, shares, self.scores, adds])
        columns = ("weight", "used", "share", "score", "adds")
        return Breakdown("Where the score comes from", self.rows, columns, values, total, columns[:3])

    def loudest(self, names: Sequence[Any], shares: Floats | None = None) -> str:
        """Such as "it listens most to C (62%)"."""
        shares = self.shares if shares is None else shares
        if not shares.any():
            return "it has nobody to listen to"
        top = int(shares.argmax())
        row = self.rows[top]
        return f"it listens most to {row if isinstance(row, str) else names[row]} ({shares[top]:.0%})"


def tex(value: float) -> str:
    """A number in LaTeX, to four significant digits."""
    digits, _, exponent = f"{value + 0.0:.4g}".partition("e")
    return rf"{digits}\times 10^{{{int(exponent)}}}" if exponent else digits
