"""Weighs a way of pairing tags. A cost is in nats, and the least total wins."""

from typing import Final

from html_nesting_ls.nesting.elements import BLOCKS, HEADINGS
from html_nesting_ls.nesting.tree import ELEMENT, ROOT, Node
from html_nesting_ls.repair import layout
from html_nesting_ls.repair.content import (
    CODE,
    END,
    MORE_TEXT,
    TEXT,
    Item,
    content_of,
    first_markup,
    is_open_ended,
    signature_of,
)
from html_nesting_ls.repair.content_model import misfit, rank_of
from html_nesting_ls.repair.habits import NO_HABITS, HabitFinder, says_nothing, strangeness
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import NOT_LEADING

# A lead of this much leaves no rival.
CLEAR_MARGIN: Final = 2.4

_INDENT: Final = 2.5
_LEVEL_AFTER_INLINE: Final = 1.5
_CONTAINERS: Final = BLOCKS - HEADINGS
_TRAILING: Final = 2.2
_CROOKED: Final = 3.0
_LABELLED: Final = -3.0
_NAMED: Final = -2.0

_LABEL: Final = Pattern(r"\s*+<!--([^<>]{1,60}?)-->")
_SIGN_OF_END: Final = Pattern(r"^\s*+[/.#]|\b(?:ends?|close)\b")
_FILLER: Final = ("end", "ends", "close", "of", "the")
_CODE_UNDER_OPENER: Final = Pattern(
    r"(?m)^([ \t]*+)<(?!br|hr|img|input|link|meta|html|body)[a-z](?:[^<\n]|<[%?])*+(?<=[^/]>)\r?\n"
    r"\s*?^([ \t]*+)(?:[{@]|<[%?])"
)
_WORD: Final = Pattern(r"[\w-]+")


class Effort:
    """How far a search may go. It depends on the text alone, so the answer does too."""

    def __init__(self, horizon: int, rivals: int, uses_habits: bool) -> None:
        self.horizon = horizon
        self.rivals = rivals
        self.uses_habits = uses_habits


class Holder:
    """A node that content may belong to."""

    def __init__(self, node: Node, finder: HabitFinder | None) -> None:
        source = node.tree.source
        self.node = node
        self.signature = signature_of(node)
        self.finder = finder
        self.habits = NO_HABITS if finder is None else finder.habits_for(node)
        self.rank = rank_of(node)
        self.indent = NOT_LEADING if node.kind == ROOT else layout.line_indent(source, node.start)
        self.starts_inline = False
        self.indents = False
        self._has_flush_code: bool | None = None
        for index, item in enumerate(content_of(node).take(6)):
            if item.indent != NOT_LEADING and (item.signature != CODE or item.indent > self.indent):
                self.indents = item.indent > self.indent
                break
            self.starts_inline = self.starts_inline or (
                index == 0 and item.indent == NOT_LEADING and not says_nothing(item)
            )

    def has_flush_code(self) -> bool:
        """Whether the author of the text around it leaves template code unindented in its element."""
        if self._has_flush_code is None:
            near = self.node.tree.source.slice(self.node.start - 2000, self.node.start + 2000)
            deeper = [len(inside) > len(outside) for outside, inside in _CODE_UNDER_OPENER.re.findall(near)]
            self._has_flush_code = 0 < len(deeper) <= 3 * deeper.count(False)
        return self._has_flush_code


class Judge:
    """Holds what has been learnt while one mistake is looked into."""

    def __init__(self, effort: Effort, suspect: int) -> None:
        self.effort = effort
        self._finder = HabitFinder(suspect) if effort.uses_habits else None

    def holder(self, node: Node) -> Holder:
        return Holder(node, self._finder)


def pair_cost(opener: Node, closer_start: int) -> float:
    """By the layout alone."""
    source = opener.tree.source
    indent = source.indent_at(closer_start)
    if indent == NOT_LEADING and layout.on_one_line(source, opener.open_end, closer_start):
        return 0.0
    opener_indent = layout.line_indent(source, opener.start)
    if indent == NOT_LEADING:
        return _CROOKED if NOT_LEADING < layout.line_indent(source, closer_start) < opener_indent else _TRAILING
    if indent == opener_indent:
        return 0.0 if opener.implied_start or source.indent_at(opener.start) != NOT_LEADING else 0.7
    return 1.0 if opener_indent == NOT_LEADING else _CROOKED + min(abs(indent - opener_indent), 12) / 8


def closer_cost(opener: Node, closer_start: int, closer_end: int) -> float:
    return pair_cost(opener, closer_start) + label_cost(opener, closer_end)


def taking_closer(holder: Holder, owner: Node) -> float:
    """The cost of giving the closer of `owner` to the holder."""
    start, end = owner.close_start, owner.end
    return closer_cost(holder.node, start, end) - closer_cost(owner, start, end) + closer_surprise(holder, start)


def closer_surprise(holder: Holder, closer_start: int) -> float:
    return holder.habits.closer_surprise(holder.node.tree.source.indent_at(closer_start) != NOT_LEADING)


def label_cost(node: Node, offset: int) -> float:
    """A comment at `offset` such as `<!-- /.card -->` names the element that ends there."""
    source = node.tree.source
    following = source.slice(offset, offset + 120)
    if "<!--" not in following or offset == node.open_end or (match := _LABEL.re.match(following)) is None:
        return 0.0
    label = match[1].lower()
    words = [word for word in _WORD.re.findall(label) if word not in _FILLER and word != node.name]
    opener = source.slice(node.start + len(node.name) + 1, min(node.open_end, node.start + 400))
    if not words or words[0] not in _WORD.re.findall(opener.lower()):
        return 0.0
    return _LABELLED if _SIGN_OF_END.re.search(label) else _NAMED if len(words) == 1 else 0.0


def pull_of_kind(inner: Holder, outer: Holder, item: Item) -> float:
    """A pull is how much better `item` stands in `outer` than in `inner`."""
    # One that lacks its closer too may yet end before the item.
    may_end = outer.node.implied_end and not is_open_ended(outer.node)
    return misfit(inner.node, inner.rank, item) - (0.0 if may_end else misfit(outer.node, outer.rank, item))


def pull_of_company(inner: Holder, outer: Holder, item: Item) -> float:
    """By where its look-alikes stand."""
    if inner.finder is None or inner.signature == outer.signature:
        return 0.0
    homes = inner.finder.homes_of(item)
    return strangeness(homes, inner.signature) - strangeness(homes, outer.signature)


def pull_of_habit(inner: Holder, after_in_inner: str, outer: Holder, after_in_outer: str, item: Item) -> float:
    """By how the look-alikes of the two are built."""
    return max(surprise(inner, after_in_inner, item), 0.0) - max(surprise(outer, after_in_outer, item), 0.0)


def surprise(holder: Holder, previous: str, item: Item | None) -> float:
    """None stands for the end of the holder."""
    signature, name = (END, END) if item is None else (item.signature, item.name)
    if signature == MORE_TEXT and previous != TEXT:
        signature = name = TEXT
    return holder.habits.surprise(previous, signature, name)


def pull_of_indent(inner: Holder, outer: Holder, item: Item) -> float:
    indent = item.indent
    if indent == NOT_LEADING or inner.indent == NOT_LEADING or inner.node.name == "pre":
        return 0.0
    if item.name == "pre" and indent == 0:
        return 0.0  # it keeps to the margin, like its text
    if item.signature == CODE and indent <= inner.indent and inner.has_flush_code():
        markup = first_markup(item)
        if markup is None or markup.indent == NOT_LEADING:
            return 0.0
        indent = markup.indent
        if indent > inner.indent:
            # The block may be what indents it.
            return -_INDENT / 3
    weight = 1.0 if item.node is None or item.node.kind == ELEMENT else 0.8
    if indent > inner.indent:
        return -_INDENT * weight
    if indent == inner.indent:
        if inner.indents:
            return _INDENT * weight
        if inner.starts_inline and outer.indent < inner.indent:
            return _LEVEL_AFTER_INLINE * weight
        return 0.5 * weight if inner.starts_inline and inner.node.name not in _CONTAINERS else 0.0
    if indent > outer.indent:
        return _INDENT * weight
    # It fits neither, as a line pasted in at the left margin does.
    return (0.3 if indent == 0 and outer.indent > 0 else 1.5) * weight
