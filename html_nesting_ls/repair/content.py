"""An element's content as a row of items: its children and its lines of text. A closer fits between any two."""

from typing import Final

from html_nesting_ls.nesting.elements import PHRASING
from html_nesting_ls.nesting.tree import BLOCK, COMMENT, ELEMENT, END_TAG, Node
from html_nesting_ls.nesting.vocabulary import OPTIONAL_END
from html_nesting_ls.repair import layout
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import NOT_LEADING

# The signatures of what is no element.
START: Final = "#start"
END: Final = "#end"
TEXT: Final = "#text"
MORE_TEXT: Final = "#more"  # in a phrasing element, the rest of a line, clause by clause
REMARK: Final = "#comment"
CODE: Final = "#code"
LOOSE: Final = "#loose"

_LONGEST_TEXT: Final = 4000
_LINE: Final = Pattern(r"[^ \t\r\n\f](?:[^\r\n]*[^ \t\r\n\f])?")
# A character reference, a pair of brackets, or anything but a mark that ends a clause.
_IN_CLAUSE: Final = r"&#?\w++;|\([^()\s]*+\)|[^\s.,;:!?|)\]]|[.,;:!?]++(?=[^\s)\]])"
_FIRST_WORD: Final = Pattern(rf"(?:{_IN_CLAUSE})++")
_CLAUSE: Final = Pattern(rf"(?:[ \t]*+(?:{_IN_CLAUSE}))++|[.,;:!?|)\]]++")
_ID_STEM: Final = Pattern(r"""(?i)\sid\s*=\s*["']?([a-z_-]+)""")
_FIRST_CLASS: Final = Pattern(r"""(?i)\sclass\s*=\s*["']?\s*([\w-]+)""")


class Item:
    def __init__(self, signature: str, start: int, end: int, indent: int, node: Node | None = None) -> None:
        self.signature = signature
        self.name = node.name if node is not None and node.kind == ELEMENT else signature
        self.start = start
        self.end = end
        self.indent = indent
        self.node = node

    def opener(self) -> Item:
        """The start tag alone."""
        assert self.node is not None
        item = Item(self.signature, self.start, self.node.open_end, self.indent)
        item.name = self.name
        return item


class Reader:
    """Reads the items of `node` between two offsets."""

    def __init__(self, node: Node, start: int, end: int) -> None:
        self._node = node
        self._source = node.tree.source
        self._position = start
        self._end = end
        self._child = node.child_from(start)

    def next(self) -> Item | None:
        child = self._child
        text_end = self._end if child is None else min(child.start, self._end)
        if self._position < text_end and (item := self._text(text_end)) is not None:
            self._position = item.end
            return item
        if child is None or child.start >= self._end:
            return None
        self._position = max(child.end, child.start + 1)
        self._child = self._node.child_from(self._position)
        end = (
            layout.trimmed_end(self._source, child.open_end, child.end) if child.close_start == child.end else child.end
        )
        return Item(signature_of(child), child.start, end, self._source.indent_at(child.start), child)

    def take(self, most: int) -> list[Item]:
        items: list[Item] = []
        while len(items) < most and (item := self.next()) is not None:
            items.append(item)
        return items

    def skip_to_last(self, count: int) -> None:
        """Leave out all but the last `count` children."""
        child = self._node.child_before(self._end)
        while count > 1 and child is not None and child.start > self._position:
            child = self._node.child_before(child.start)
            count -= 1
        if child is not None and child.start > self._position:
            self._position = child.start
            self._child = child

    def _text(self, end: int) -> Item | None:
        position = self._position
        text, base = self._source.window(position, min(end, position + _LONGEST_TEXT))
        stop = min(end, position + _LONGEST_TEXT) - base
        start = position - base
        while start < stop and text[start] in " \t\r\n\f\ufeff":
            start += 1
        if start == stop:
            return None
        indent = self._source.indent_at(start + base)
        if end - position > _LONGEST_TEXT or self._node.is_raw_text:
            return Item(TEXT, start + base, layout.trimmed_end(self._source, start + base, end), indent)
        if self._node.name in PHRASING:
            is_first = position == self._node.open_end
            match = (_FIRST_WORD if is_first else _CLAUSE).re.match(text, start, stop)
            goes_on = not is_first and indent == NOT_LEADING and text[position - base - 1] != ">"
            if match is not None:
                return Item(MORE_TEXT if goes_on else TEXT, start + base, match.end() + base, indent)
        return Item(TEXT, start + base, _line_end(text, start, stop) + base, indent)


def content_of(node: Node) -> Reader:
    return Reader(node, node.open_end, node.close_start)


def sample(node: Node, end: int, horizon: int) -> list[Item]:
    """The first and the last items of `node` before `end`: a shifted closer leaves its trace near one end."""
    reader = Reader(node, node.open_end, end)
    items = reader.take(horizon)
    if len(items) == horizon:
        reader.skip_to_last(horizon)
        items += reader.take(4 * horizon)
    return items


def signature_of(node: Node) -> str:
    """What look-alikes share: the name and the first class. A `div` says so little that its id may stand in."""
    if node.kind != ELEMENT:
        return REMARK if node.kind == COMMENT else LOOSE if node.kind == END_TAG else CODE
    piece = node.piece
    if not piece.signature:
        piece.signature = node.name
        if node.open_end - node.start > len(node.name) + 6:
            opener = node.tree.source.slice(node.start, min(node.open_end, node.start + 400))
            match = _FIRST_CLASS.re.search(opener) or (_ID_STEM.re.search(opener) if node.name == "div" else None)
            if match:
                piece.signature = f"{node.name} {match.group(1)}"
    return piece.signature


def first_markup(item: Item) -> Item | None:
    """The first element or text that a template block prints."""
    node = item.node
    for _ in range(4):
        if node is None or node.kind != BLOCK:
            break
        inner = content_of(node).take(6)
        for part in inner:
            if part.node is None or part.node.kind == ELEMENT:
                return part
        node = next((part.node for part in inner if part.node is not None and part.node.kind == BLOCK), None)
    return None


def is_open_ended(node: Node) -> bool:
    """Whether it is an element whose optional closer is left out."""
    return node.kind == ELEMENT and node.piece.flags & OPTIONAL_END != 0 and node.close_start == node.end


def is_inner_arm(item: Item) -> bool:
    """Whether another arm of the same template block follows it."""
    return item.node is not None and item.node.kind == BLOCK and item.node.close_start == item.node.end


def _line_end(text: str, start: int, stop: int) -> int:
    match = _LINE.re.match(text, start, stop)
    return match.end() if match else stop
