"""Which closer is one too many? It ended an element early, and each one around that took the next closer in."""

from math import log
from typing import Final

from html_nesting_ls.nesting.tree import END_TAG, Node
from html_nesting_ls.repair.content import START, Item, Reader, sample
from html_nesting_ls.repair.content_model import misfit
from html_nesting_ls.repair.evidence import (
    Holder,
    Judge,
    closer_cost,
    closer_surprise,
    pull_of_company,
    pull_of_habit,
    pull_of_indent,
    pull_of_kind,
    surprise,
)
from html_nesting_ls.repair.habits import says_nothing, strangeness
from html_nesting_ls.repair.missing_closer import twins_in
from html_nesting_ls.repair.search import Frontier, Suspect, Verdict
from html_nesting_ls.syntax.source import NOT_LEADING

_EACH_STEP: Final = 0.5
_INDENTED_CONTENT: Final = 1.5
_ODD_CONTENT: Final = 0.7
_ODD_HOME: Final = 1.0
_EACH_LOST_KIND: Final = 0.1
_SAME_KIND: Final = 0.5
_MOST_TAKEN_IN: Final = 12
_TAKING_IN: Final = 0.55


def find_extra(loose: Node, judge: Judge) -> Verdict:
    """The suspect is `loose`, the closer that the stack left over, or the element that holds the extra one."""
    assert loose.parent is not None
    frontier = Frontier(judge.effort.rivals)
    frontier.add(Suspect(loose, judge.holder(loose.parent), 0.0))
    while (suspect := frontier.next()) is not None:
        node, above = suspect.node, suspect.above
        holder, cost, end = suspect.outer, suspect.cost, loose.start
        if above is not None:
            holder, end = judge.holder(node), node.close_start
        items = sample(holder.node, end, judge.effort.horizon)
        if above is not None:
            cost += _taking_in(holder, suspect.outer, items, closer_start(above.node))
        frontier.weigh(suspect, cost + _orphan_cost(holder, items, end, loose.name))
        for item in items:
            for twin in twins_in(item, loose.name):
                step = closer_cost(twin, end, node.end) - closer_cost(twin, twin.close_start, twin.end)
                frontier.add(Suspect(twin, holder, cost + step + _EACH_STEP, suspect))
    return frontier.verdict()


def closer_start(node: Node) -> int:
    return node.start if node.kind == END_TAG else node.close_start


def _taking_in(inner: Holder, outer: Holder, content: list[Item], closer: int) -> float:
    """The cost of letting `inner` run on to the closer, over what stands between."""
    cost = closer_surprise(inner, closer) - closer_surprise(inner, inner.node.close_start)
    last_inside = next((item.signature for item in content[::-1] if not says_nothing(item)), START)
    inside, outside = last_inside, inner.signature
    taken = Reader(outer.node, inner.node.end, closer).take(_MOST_TAKEN_IN)
    weighed: set[str] = set()
    for item in taken:
        # Deeper lines are no evidence: they suit an element whose opener is lost just as well.
        cost += pull_of_kind(inner, outer, item) + max(pull_of_indent(inner, outer, item), 0)
        if not says_nothing(item):
            if item.signature not in weighed:
                weighed.add(item.signature)
                if item.node is not None and item.signature != inner.signature:
                    cost -= _SAME_KIND * log(1 + sum([other.signature == item.signature for other in content]))
                cost += _TAKING_IN * (
                    pull_of_habit(inner, inside, outer, outside, item) + pull_of_company(inner, outer, item)
                )
            inside = outside = item.signature
    if weighed and len(taken) < _MOST_TAKEN_IN:
        cost += surprise(inner, inside, None) - surprise(inner, last_inside, None)
    return cost


def _orphan_cost(holder: Holder, items: list[Item], closer: int, name: str) -> float:
    """What does not belong in the holder is explained, if it stood in an element whose opener is lost."""
    indent = holder.node.tree.source.indent_at(closer)
    explained = 0.0
    total = 0.0
    telling = [item for item in items if not says_nothing(item)]
    weighed: set[str] = set()
    for index in range(len(telling) - 1, -1, -1):
        item = telling[index]
        if item.signature not in weighed:
            weighed.add(item.signature)
            previous = telling[index - 1].signature if index else START
            total += _ODD_CONTENT * max(surprise(holder, previous, item), 0) + misfit(holder.node, holder.rank, item)
            if holder.finder is not None:
                homes = holder.finder.homes_of(item)
                if any(home.partition(" ")[0] == name for home in homes):
                    total += _ODD_HOME * strangeness(homes, holder.signature)
            total -= _EACH_LOST_KIND
            explained = max(explained, total)
    leading = [item.indent for item in items if item.indent != NOT_LEADING and not says_nothing(item)]
    if leading and NOT_LEADING < indent < leading[-1] and (indent > holder.indent or indent in leading):
        explained += _INDENTED_CONTENT
    return -explained
