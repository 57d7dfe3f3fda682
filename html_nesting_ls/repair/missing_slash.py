"""Two elements of one name left open: is the second start tag a closer without its slash?"""

from typing import Final

from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.repair.content import START, Item, content_of, sample
from html_nesting_ls.repair.evidence import (
    Holder,
    Judge,
    closer_cost,
    closer_surprise,
    pull_of_indent,
    pull_of_kind,
    surprise,
)
from html_nesting_ls.repair.habits import says_nothing
from html_nesting_ls.repair.missing_closer import twins_in
from html_nesting_ls.repair.search import Frontier, Suspect, Verdict
from html_nesting_ls.syntax.source import NOT_LEADING

# One mistake is so much likelier than two that it wins with up to this much against it.
_WORTH_A_MISTAKE: Final = 3.4
_RULED_OUT: Final = 50.0


def find_slashless(outer: Node, inner: Node, judge: Judge) -> Verdict | None:
    """The suspect is the start tag that was meant as the closer of the element around it."""
    assert outer.parent is not None
    frontier = Frontier(judge.effort.rivals)
    first = Suspect(outer, judge.holder(outer.parent), 0.0)
    frontier.add(Suspect(inner, judge.holder(outer), 0.0, first))
    while (suspect := frontier.next()) is not None:
        node, above = suspect.node, suspect.above
        assert above is not None
        holder = judge.holder(node)
        after_name = node.start + len(node.name) + 1
        is_bare = node.tree.source.slice(after_name, min(node.open_end, after_name + 4)).lstrip() == ">"
        own_cost = _as_closer(holder, suspect.outer, above.outer) if is_bare else _RULED_OUT
        # Two lost closers would straighten the pairs above it just as well.
        frontier.weigh(suspect, suspect.cost + (own_cost if own_cost < _WORTH_A_MISTAKE else _RULED_OUT))
        for item in sample(node, node.close_start, judge.effort.horizon):
            for twin in twins_in(item, node.name):
                # Two closers are short, so each goes to the element two levels up.
                start, end = twin.close_start, twin.end
                step = closer_cost(above.node, start, end) - closer_cost(twin, start, end)
                frontier.add(Suspect(twin, holder, suspect.cost + step, suspect))
    verdict = frontier.verdict()
    return verdict if verdict.cost < _WORTH_A_MISTAKE else None


def _as_closer(bare: Holder, ended: Holder, around: Holder) -> float:
    tag = bare.node
    cost = closer_cost(ended.node, tag.start, tag.open_end) + closer_surprise(ended, tag.start)
    before = tag.parent.child_before(tag.start) if tag.parent is not None else None
    if before is None and tag.start == ended.node.open_end:
        cost += surprise(ended, START, None)
    content: list[Item] = content_of(tag).take(3)
    for item in content:
        cost -= (pull_of_indent(bare, around, item) + pull_of_kind(bare, around, item)) / len(content)
    if bare.indents and not bare.starts_inline and tag.tree.source.indent_at(tag.start) != NOT_LEADING:
        # No one indents what follows a closer.
        cost += _WORTH_A_MISTAKE + 1
    first = next((item for item in content if not says_nothing(item)), None)
    if first is not None and (first.node is None or first.node.kind == ELEMENT):
        cost += surprise(around, ended.signature, first) - surprise(bare, START, first)
    return cost
