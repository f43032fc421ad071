"""What every kind of features has in common: it knows its duplicates, and how its rows are to be joined."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from scipy import sparse

from taco_lib.core.cached import cached_property
from taco_lib.core.graph import Features
from taco_lib.core.progress import Progress
from taco_lib.numerics.arrays import Ints
from taco_lib.text.duplicates import row_shares
from taco_lib.text.search import Neighbours


@dataclass(frozen=True, eq=False, kw_only=True)
class Linkable(Features, ABC):
    """Features from which a neighbour graph can be built."""

    distinct: Ints

    @abstractmethod
    def adjacency(self, k: int, exact: bool, report: Progress) -> sparse.csr_array:
        """The symmetric (n, n) weights when each row chooses k neighbours. Some row must be usable."""

    def on_rows(self, near: Neighbours) -> sparse.csr_array:
        """(new rows, n) weights, from weights on the distinct rows."""
        return sparse.csr_array(near.matrix(self._row_shares.shape[0]) @ self._row_shares)

    @cached_property
    def _row_shares(self) -> sparse.csr_array:
        return row_shares(self.distinct)
