"""How an element's look-alikes nearby are built. Costs are in nats: how surprising a thing would be."""

from math import log
from typing import Final

from html_nesting_ls.nesting.elements import PHRASING
from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.repair.content import CODE, END, LOOSE, REMARK, START, Item, content_of, signature_of
from html_nesting_ls.repair.look_alikes import look_alikes
from html_nesting_ls.syntax.source import NOT_LEADING

_MOST_HOMES_SOUGHT: Final = 24
_AWAY_FROM_HOME: Final = 1.2
_NEW_ORDER: Final = 0.6
_NEW_CLASS: Final = 0.3
_NEW_NAME: Final = 0.7
_NEW_CLOSER_LAYOUT: Final = 0.8
_MOST_ITEMS: Final = 10
_FAMILIAR: Final = -0.5


class Habits:
    def __init__(self, look_alikes: list[LookAlike]) -> None:
        self._count = len(look_alikes)
        self.is_empty = not look_alikes
        self._leading_closers = 0
        self._item_count = 0
        self._signatures: set[str] = set()
        self._names: set[str] = set()
        self._after: dict[str, list[str]] = {}
        for look_alike in look_alikes:
            self._leading_closers += look_alike.closer_leads
            previous = START
            for item in look_alike.items:
                if not says_nothing(item):
                    self._see(previous, item.signature)
                    self._names.add(item.name)
                    previous = item.signature
            if len(look_alike.items) < _MOST_ITEMS:
                self._see(previous, END)

    def surprise(self, previous: str, signature: str, name: str) -> float:
        """At an item, or the END, after `previous`. Much of the same makes anything new more surprising."""
        if self.is_empty:
            return 0.0
        cost = 0.0
        followers = self._after.get(previous)
        if followers is not None:
            if signature in followers:
                return _FAMILIAR
            cost = _NEW_ORDER * log(1 + len(followers) / len(set(followers)))
        if self._signatures and signature not in self._signatures and signature != END:
            cost += (_NEW_CLASS if name in self._names else _NEW_NAME) * log(
                1 + self._item_count / len(self._signatures)
            )
        return cost

    def closer_surprise(self, leads_line: bool) -> float:
        alike = self._leading_closers if leads_line else self._count - self._leading_closers
        return 0.0 if alike else _NEW_CLOSER_LAYOUT * log(1 + self._count)

    def _see(self, previous: str, signature: str) -> None:
        self._item_count += 1
        self._signatures.add(signature)
        self._after.setdefault(previous, []).append(signature)


NO_HABITS: Final = Habits([])


class LookAlike:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.items = content_of(node).take(_MOST_ITEMS)
        self.closer_leads = node.tree.source.indent_at(node.close_start) != NOT_LEADING


class HabitFinder:
    def __init__(self, suspect: int) -> None:
        # An element that holds this offset may be misshapen by the mistake.
        self._suspect = suspect
        self._look_alikes: dict[str, list[LookAlike]] = {}
        self._habits: dict[str, Habits] = {}
        self._homes: dict[str, list[Node]] = {}

    def habits_for(self, node: Node) -> Habits:
        if node.kind != ELEMENT:
            return NO_HABITS
        signature = signature_of(node)
        found = self._look_alikes.get(signature)
        if found is None:
            sound = [other for other in look_alikes(node, False) if not other.start <= self._suspect < other.end]
            found = self._look_alikes[signature] = [LookAlike(other) for other in sound]
            self._habits[signature] = Habits(found)
        if any(look_alike.node is node for look_alike in found):
            return Habits([look_alike for look_alike in found if look_alike.node is not node])
        return self._habits[signature]

    def homes_of(self, item: Item) -> list[str]:
        """The signatures of the other elements in which its look-alikes stand."""
        node = item.node
        if node is None or node.kind != ELEMENT or (item.signature == item.name and item.name in PHRASING):
            return []
        homes = self._homes.get(item.signature)
        if homes is None:
            if len(self._homes) == _MOST_HOMES_SOUGHT:
                return []
            parents = [other.parent for other in look_alikes(node, True) if other.parent is not None]
            homes = self._homes[item.signature] = parents
        return [signature_of(home) for home in homes if home is not node.parent]


def strangeness(homes: list[str], signature: str) -> float:
    """Of something that is known in these homes standing in an element of this signature."""
    return 0.0 if not homes or signature in homes else _AWAY_FROM_HOME * log(1 + len(homes) / len(set(homes)))


def says_nothing(item: Item) -> bool:
    """Comments and template code may stand anywhere."""
    return item.signature in (REMARK, CODE, LOOSE)
