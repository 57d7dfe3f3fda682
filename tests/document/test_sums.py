import random
from bisect import bisect_right
from itertools import accumulate

import pytest

from html_nesting_ls.document.sums import Sums


@pytest.mark.parametrize("seed", range(10))
def test_the_totals_follow_any_changes(seed):
    chance = random.Random(seed)
    sizes = [chance.randrange(4) for _ in range(chance.randint(1, 8))]
    sums = Sums(sizes)
    for _ in range(100):
        index, size = chance.randrange(len(sizes)), chance.randrange(4)
        sums.grow(index, size - sizes[index])
        sizes[index] = size
        totals = list(accumulate(sizes, initial=0))
        assert [sums.before(each) for each in range(len(totals))] == totals
        assert sums.whole() == totals[-1]
        for amount in range(-1, totals[-1] + 2):
            assert sums.last_within(amount) == bisect_right(totals, amount) - 1
