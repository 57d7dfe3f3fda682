"""A best-first search down a chain of same-named elements, for the one at fault."""

from math import log
from typing import Final

from html_nesting_ls.nesting.tree import Node
from html_nesting_ls.repair.evidence import Holder

NO_RIVAL: Final = 100.0

# A suspect that starts this far behind the best one is not looked into.
_HOPELESS: Final = 6.0
_LENGTH_WEIGHT: Final = 0.5


class Suspect:
    """`cost` is that of the shifts on the way down to it; `above` is the step before."""

    def __init__(self, node: Node, outer: Holder, cost: float, above: Suspect | None = None) -> None:
        self.node = node
        self.outer = outer
        self.cost = cost
        self.above = above
        # A long element is the likelier to have swallowed its neighbours, so it is looked into first.
        self.urgency = _LENGTH_WEIGHT * log(1 + node.end - node.start) - cost


class Verdict:
    def __init__(self, suspect: Suspect, cost: float, margin: float, rival: Suspect | None) -> None:
        self.suspect = suspect
        self.cost = cost
        self.margin = margin
        self.rival = rival


class Frontier:
    def __init__(self, most_rivals: int) -> None:
        self._left = most_rivals + 1
        self._waiting: list[Suspect] = []
        self._best: Verdict | None = None

    def add(self, suspect: Suspect) -> None:
        self._waiting.append(suspect)

    def next(self) -> Suspect | None:
        if not self._waiting:
            return None
        first = 0
        for index in range(1, len(self._waiting)):
            if self._waiting[index].urgency > self._waiting[first].urgency:
                first = index
        suspect = self._waiting.pop(first)
        best = self._best
        if best is not None and (self._left <= 0 or suspect.cost > best.cost + _HOPELESS):
            best.margin = min(best.margin, suspect.cost - best.cost)
            return None
        self._left -= 1
        return suspect

    def weigh(self, suspect: Suspect, cost: float) -> None:
        """Record the whole cost of blaming the suspect."""
        best = self._best
        if best is None:
            self._best = Verdict(suspect, cost, NO_RIVAL, None)
        elif cost < best.cost:
            self._best = Verdict(suspect, cost, best.cost - cost, best.suspect)
        elif cost - best.cost < best.margin:
            best.margin = cost - best.cost
            best.rival = suspect

    def verdict(self) -> Verdict:
        assert self._best is not None
        return self._best
