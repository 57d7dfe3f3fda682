"""Which element lost its closer? Each one around it then took the closer of the next one out."""

from typing import Final

from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.repair.content import Item, is_open_ended, sample
from html_nesting_ls.repair.cuts import Survey
from html_nesting_ls.repair.evidence import Judge, closer_surprise, taking_closer
from html_nesting_ls.repair.search import Frontier, Suspect, Verdict

# The stack's own answer stands unless something speaks against it.
_EACH_STEP: Final = 0.1
_MOST_IMPLIED_LEVELS: Final = 3


def find_unclosed(node: Node, judge: Judge) -> Verdict:
    """`node` is the element that the stack found open."""
    assert node.parent is not None
    frontier = Frontier(judge.effort.rivals)
    frontier.add(Suspect(node, judge.holder(node.parent), 0.0))
    while (suspect := frontier.next()) is not None:
        holder = judge.holder(suspect.node)
        cost = suspect.cost
        if suspect.node is not node:
            cost -= closer_surprise(holder, suspect.node.close_start)
        survey = Survey(holder, suspect.outer, judge.effort.horizon)
        frontier.weigh(suspect, cost + survey.cuts()[0].cost)
        for index, item in enumerate(survey.items):
            for twin in twins_in(item, node.name):
                step = taking_closer(holder, twin) + survey.handing_over(index + 1)
                frontier.add(Suspect(twin, holder, cost + step + _EACH_STEP))
    return frontier.verdict()


def has_twins(node: Node, horizon: int) -> bool:
    return any(twins_in(item, node.name) for item in sample(node, node.close_start, horizon))


def twins_in(item: Item, name: str) -> list[Node]:
    """The item if it is a closed element of this name; or those in it, if it has no closer to stop a shift."""
    found: list[Node] = []
    level = [] if item.node is None else [item.node]
    for _ in range(_MOST_IMPLIED_LEVELS + 1):
        inner: list[Node] = []
        for node in level:
            if node.kind != ELEMENT:
                continue
            if node.name == name and node.close_start < node.end:
                found.append(node)
            elif is_open_ended(node) and node.name != "p":
                inner += [part.node for part in sample(node, node.end, 8) if part.node is not None]
        if not inner:
            break
        level = inner
    return found
