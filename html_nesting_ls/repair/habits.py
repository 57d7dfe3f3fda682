"""How an element's look-alikes nearby are built. Costs are in nats: how surprising a thing would be."""

from math import log
from typing import Final

from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.repair.content import CODE, END, LOOSE, REMARK, START, Item, content_of, signature_of
from html_nesting_ls.syntax.source import NOT_LEADING

_SEARCH_DISTANCE: Final = 40_000
_MOST_EACH_WAY: Final = 4
_MOST_TRIES: Final = 12
_MOST_ITEMS: Final = 16
_FAMILIAR: Final = -0.5


class Habits:
    def __init__(self, look_alikes: list["LookAlike"]) -> None:
        self._count = len(look_alikes)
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
        if not self._count:
            return 0.0
        cost = 0.0
        followers = self._after.get(previous)
        if followers is not None:
            if signature in followers:
                return _FAMILIAR
            cost = 0.6 * log(1 + len(followers) / len(set(followers)))
        if signature not in self._signatures and signature != END:
            cost += (0.3 if name in self._names else 0.7) * log(1 + self._item_count / len(self._signatures))
        return cost

    def closer_surprise(self, leads_line: bool) -> float:
        alike = self._leading_closers if leads_line else self._count - self._leading_closers
        return 0.0 if alike else 0.8 * log(1 + self._count)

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
    """Finds look-alikes by searching the text, so that the rest of the tree stays folded."""

    def __init__(self, suspect: int) -> None:
        # An element that holds this offset may be misshapen by the mistake.
        self._suspect = suspect
        self._look_alikes: dict[str, list[LookAlike]] = {}
        self._habits: dict[str, Habits] = {}

    def habits_for(self, node: Node) -> Habits:
        if node.kind != ELEMENT:
            return NO_HABITS
        signature = signature_of(node)
        found = self._look_alikes.get(signature)
        if found is None:
            found = self._look_alikes[signature] = self._search(node, signature)
            self._habits[signature] = Habits(found)
        if any(look_alike.node is node for look_alike in found):
            return Habits([look_alike for look_alike in found if look_alike.node is not node])
        return self._habits[signature]

    def _search(self, node: Node, signature: str) -> list[LookAlike]:
        source = node.tree.source
        opener = source.slice(node.start, min(node.open_end, node.start + 400))
        first_class = signature.partition(" ")[2]
        if first_class:
            at = opener.find(first_class, opener.lower().find("class"))
            needle = opener[max(at - 3, 0) : at + len(first_class)]
        else:
            needle = opener[: len(node.name) + 2]
        if len(needle) < 3:
            return []
        earliest, latest = max(node.start - _SEARCH_DISTANCE, 0), node.open_end + _SEARCH_DISTANCE
        text, base = source.window(earliest, latest)
        found: list[LookAlike] = []
        for forward in (False, True):
            index = (node.open_end - 1 if forward else node.start) - base
            most = len(found) + _MOST_EACH_WAY
            for _ in range(_MOST_TRIES):
                index = (
                    text.find(needle, index + 1, latest - base)
                    if forward
                    else text.rfind(needle, earliest - base, index)
                )
                if index < 0 or len(found) == most:
                    break
                other = node.tree.node_at(index + base)
                if index + base < other.open_end and signature_of(other) == signature and self._is_sound(other):
                    found.append(LookAlike(other))
        return found

    def _is_sound(self, node: Node) -> bool:
        return not node.start <= self._suspect < node.end


def says_nothing(item: Item) -> bool:
    """Comments and template code may stand anywhere."""
    return item.signature in (REMARK, CODE, LOOSE)
