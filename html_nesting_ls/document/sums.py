"""Running totals that cost nothing to keep while the changes stay in one place, as typing does."""

from bisect import bisect_right
from itertools import accumulate


class Sums:
    """Total `i` is that of the first `i` sizes, so there is one more total than there are sizes."""

    def __init__(self, sizes: list[int]) -> None:
        self._totals = list(accumulate(sizes, initial=0))
        # The totals from this index on lack `_owed`.
        self._first_owed = len(self._totals)
        self._owed = 0

    def before(self, index: int) -> int:
        return self._totals[index] + (self._owed if index >= self._first_owed else 0)

    def whole(self) -> int:
        return self.before(len(self._totals) - 1)

    def last_within(self, amount: int) -> int:
        """The last index whose total is at most `amount`; -1 if there is none."""
        index = bisect_right(self._totals, amount, 0, self._first_owed)
        if index == self._first_owed:
            index = bisect_right(self._totals, amount - self._owed, index)
        return index - 1

    def grow(self, index: int, amount: int) -> None:
        """The size at `index` has changed by `amount`."""
        for later in range(self._first_owed, index + 1):
            self._totals[later] += self._owed
        for later in range(index + 1, self._first_owed):
            self._totals[later] -= self._owed
        self._first_owed = index + 1
        self._owed += amount
