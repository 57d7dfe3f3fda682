"""The places where an element could end, each with the cost of handing the rest to its parent."""

from typing import Final

from html_nesting_ls.nesting.elements import HEADINGS, PHRASING
from html_nesting_ls.repair import layout
from html_nesting_ls.repair.content import (
    CODE,
    MORE_TEXT,
    START,
    TEXT,
    Item,
    content_of,
    first_markup,
    is_inner_arm,
    is_open_ended,
)
from html_nesting_ls.repair.content_model import misfit
from html_nesting_ls.repair.evidence import (
    Holder,
    label_cost,
    pull_of_company,
    pull_of_habit,
    pull_of_indent,
    pull_of_kind,
    surprise,
)
from html_nesting_ls.repair.habits import says_nothing
from html_nesting_ls.syntax.source import NOT_LEADING

# Once this much speaks for an earlier end, reading on cannot change the answer.
_DECISIVE: Final = 14.0
_HANDING_OVER: Final = 0.8
_SPLITTING_A_ROW: Final = 0.8
_ONLY_CODE: Final = -0.7
_FADING: Final = 0.6
_FADED: Final = 0.08
_BLANK_LINE: Final = -0.2
_HEADING_IN_ITEM: Final = 1.5
_MID_CLAUSE: Final = 0.4
_MID_SENTENCE: Final = 1.0
_PUNCTUATION: Final = 1.6
_NAMING: Final = ("a", "abbr", "code", "kbd", "tt", "var")
_OFTEN_EMPTY: Final = ("canvas", "div", "i", "iframe", "script", "span", "textarea")


class Cut:
    def __init__(self, offset: int, cost: float, on_own_line: bool, following: Item | None) -> None:
        self.offset = offset
        self.cost = cost
        self.on_own_line = on_own_line
        self.following = following
        # The content is indented in one column and what follows is not; or it is indented, but not so.
        self.is_tidy = False
        self.defies_layout = False


class Survey:
    """The content of `inner`, weighed against `outer`. Index `n` is the gap before item `n`."""

    def __init__(self, inner: Holder, outer: Holder, horizon: int) -> None:
        self.inner = inner
        self.outer = outer
        self.items: list[Item] = []
        self.is_whole = False
        # By gap: the pull of the items before it, and the last of them that says something.
        self._pulls = [0.0]
        self._previous = [START]
        self._least_pull = 0.0
        self._run_indent = NOT_LEADING
        self._run_weight = 1.0
        self._weighed: set[str] = set()
        self._familiarity: list[float] = []
        # What the fading took from an item's indent. It counts in full if the element is to end just before it.
        self._holds_back: list[float] = []
        reader = content_of(inner.node)
        is_nested = False
        while self._pulls[-1] - self._least_pull < _DECISIVE and len(self.items) < 5 * horizon:
            if len(self.items) == horizon:
                reader.skip_to_last(horizon)
            item = reader.next()
            if item is None:
                self.is_whole = len(self.items) <= horizon
                break
            if item.node is not None and is_open_ended(item.node) and item.node.end == inner.node.close_start:
                # With no closer of its own, it holds whatever followed the lost one.
                reader = content_of(item.node)
                self._add(item.opener(), is_nested)
                is_nested = True
            else:
                self._add(item, is_nested)

    def handing_over(self, gap: int) -> float:
        """The cost of giving everything after the gap to the outer element."""
        cost = self._pulls[gap] - self._pulls[-1]
        if gap < len(self.items):
            cost += self._holds_back[gap]
        first = gap
        while first < len(self.items) and says_nothing(self.items[first]):
            first += 1
        last = self._previous[-1]
        if first == len(self.items):
            return cost + surprise(self.outer, self.inner.signature, None) - surprise(self.inner, last, None)
        # The first item no longer follows its sibling, but the element that ends here.
        item = self.items[first]
        cost += self._familiarity[first]
        if item.signature == self._previous[gap] != self.inner.signature and item.node is not None:
            cost += _SPLITTING_A_ROW
        cost += surprise(self.outer, self.inner.signature, item) - surprise(self.inner, self._previous[gap], item)
        return cost + surprise(self.outer, last, None) - surprise(self.inner, last, None)

    def cuts(self) -> list[Cut]:
        """Best first."""
        gaps = [gap for gap in range(len(self.items), -1, -1) if gap == 0 or not is_inner_arm(self.items[gap - 1])]
        first_line_items = 0
        while first_line_items < len(self.items) and self.items[first_line_items].indent == NOT_LEADING:
            first_line_items += 1
        cuts = sorted([self._cut(gap, gap <= first_line_items) for gap in gaps], key=_cost_of)
        self._judge_layout(cuts[0])
        return cuts

    def _judge_layout(self, cut: Cut) -> None:
        indent, following = self.inner.indent, cut.following
        kept = [item for item in self.items if item.end <= cut.offset and not says_nothing(item)]
        columns = {item.indent for item in kept} - {NOT_LEADING}
        ends_level = following is None or following.indent == indent or says_nothing(following)
        if not (self.inner.indents and cut.on_own_line):
            cut.defies_layout = following is not None and following.indent > indent
        # Scripts at the end of a page are indented any which way.
        elif len(columns) <= 1 and ends_level and not any(item.name == "script" for item in kept[-1:]):
            cut.is_tidy = True
        else:
            cut.defies_layout = True

    def _add(self, item: Item, is_nested: bool) -> None:
        inner, outer, previous = self.inner, self.outer, self._previous[-1]
        # The same thing again is little new evidence.
        by_indent = pull_of_indent(inner, outer, item)
        if by_indent:
            self._run_weight = self._run_weight * _FADING if item.indent == self._run_indent else 1.0
            self._run_indent = item.indent
        pull = by_indent * max(self._run_weight, _FADED)
        familiarity = 0.0
        if item.signature == CODE:
            markup = first_markup(item)
            pull += 0.0 if markup is None or by_indent < -1 else pull_of_kind(inner, outer, markup)
        elif is_nested:
            pull += (_HEADING_IN_ITEM if item.name in HEADINGS else 0.0) - misfit(outer.node, outer.rank, item)
        elif not says_nothing(item):
            by_kind = pull_of_kind(inner, outer, item)
            # People do put things where they do not belong, and indent them there.
            pull += min(by_kind, -0.8 * pull) if by_indent < 0 and not inner.starts_inline else by_kind
            if item.node is None and inner.node.name in _NAMING and inner.starts_inline and self.items:
                # A link or a name leaves out the punctuation after it.
                pull += _PUNCTUATION if inner.node.tree.source.slice(item.start, item.start + 1) in ".,;|)]" else 0.0
            if item.signature not in self._weighed:
                self._weighed.add(item.signature)
                pull += pull_of_company(inner, outer, item)
                familiarity = pull_of_habit(inner, previous, outer, previous, item)
            previous = item.signature
        self.items.append(item)
        self._familiarity.append(familiarity)
        self._holds_back.append(min(by_indent, 0.0) * (max(self._run_weight, _FADED) - 1))
        self._previous.append(previous)
        self._pulls.append(self._pulls[-1] + familiarity + pull)
        self._least_pull = min(self._least_pull, self._pulls[-1])

    def _cut(self, gap: int, on_first_line: bool) -> Cut:
        inner, node = self.inner, self.inner.node
        source = node.tree.source
        offset = self.items[gap - 1].end if gap else node.open_end
        following = self.items[gap] if gap < len(self.items) else None
        ends_line = following.indent != NOT_LEADING if following else layout.next_line_start(source, offset) >= 0
        cost = self.handing_over(gap) + surprise(inner, self._previous[gap], None) + label_cost(node, offset)
        if not ends_line:
            cost += inner.habits.closer_surprise(False)
            cost += 0.0 if following is None else 0.7 if on_first_line else 2.0
        elif following is not None and gap and node.name == "pre":
            cost += _HANDING_OVER
        elif following is not None and gap:
            # Code tells little by its kind, so the blank line before it tells more.
            blank_line = _BLANK_LINE * (3 if following.signature == CODE else 1)
            cost += 0.0 if inner.indents and following.indent <= inner.indent else _HANDING_OVER
            cost += blank_line * min(layout.blank_lines(source, offset, following.start), 3)
        if following is not None and gap and self._splits_a_sentence(self.items[gap - 1], following):
            cost += _MID_SENTENCE
        if following is not None and following.signature == MORE_TEXT and following.start > offset:
            cost += _MID_CLAUSE
        if ends_line and following is not None and following.signature != CODE and self._previous[gap] == START and gap:
            cost += _ONLY_CODE
        if gap == 0 and following is not None:
            cost += self._cost_of_emptiness(following)
        on_own_line = ends_line and gap > 0 and not layout.on_one_line(source, node.open_end, offset)
        if on_own_line and inner.starts_inline:
            last = self.items[gap - 1]
            on_own_line = last.node is not None and last.indent != NOT_LEADING and node.name not in PHRASING
        return Cut(offset, cost, on_own_line and node.name not in ("pre", "textarea", "title"), following)

    def _splits_a_sentence(self, before: Item, after: Item) -> bool:
        node = self.inner.node
        if node.name in PHRASING or node.name in HEADINGS or TEXT not in (before.name, after.name):
            return False
        if any(item.name != TEXT and item.name not in PHRASING for item in (before, after)):
            return False
        return not layout.blank_lines(node.tree.source, before.end, after.start)

    def _cost_of_emptiness(self, following: Item) -> float:
        node = self.inner.node
        has_attributes = node.open_end - node.start > len(node.name) + 2
        if (
            node.name == "a"
            and has_attributes
            and "href" not in node.tree.source.slice(node.start, node.open_end).lower()
        ):
            return -0.5 if following.node is not None and not says_nothing(following) else 1.5
        if following.signature == CODE and following.indent != NOT_LEADING:
            return 2.0 if node.name != "i" else 0.0
        if not has_attributes or following.start == node.open_end:
            return 0.5 if node.name == "i" and has_attributes else 2.0
        if node.name in ("i", "span") and following.indent <= self.inner.indent:
            return -1.0
        is_level = following.indent == self.inner.indent > self.outer.indent
        return -0.5 if is_level and node.name in _OFTEN_EMPTY else 1.5


def _cost_of(cut: Cut) -> float:
    return cut.cost
