"""The element tree: a view of the pieces, with offsets of the document, unfolded only where it is looked at."""

from collections.abc import Iterator
from typing import Final

from html_nesting_ls.nesting import pieces
from html_nesting_ls.nesting.checker import unfold_run
from html_nesting_ls.nesting.elements import ESCAPABLE_RAW_TEXT
from html_nesting_ls.nesting.pieces import GROUP, MARK, RUN, Piece
from html_nesting_ls.nesting.vocabulary import MATH, RAW_TEXT, SVG, VOID, Vocabulary
from html_nesting_ls.syntax.source import Source

ROOT: Final = pieces.ROOT
ELEMENT: Final = pieces.ELEMENT
END_TAG: Final = pieces.END_TAG
COMMENT: Final = pieces.COMMENT
DOCTYPE: Final = pieces.DOCTYPE
CDATA: Final = pieces.CDATA
SYNTAX: Final = pieces.SYNTAX
BLOCK: Final = pieces.BLOCK


class Node:
    """The opener is `[start, open_end)` and the closer `[close_start, end)`. Text lies between the children."""

    def __init__(self, tree: Tree, piece: Piece, start: int, parent: Node | None) -> None:
        self.tree = tree
        self.piece = piece
        self.parent = parent
        self.kind: int = piece.kind
        self.name = piece.tag.name
        self.start = start
        self.open_end: int = start + piece.open_length
        self.end: int = start + piece.length
        self.close_start: int = self.end - piece.close_length
        self._parts: list[Node] | None = None

    @property
    def namespace(self) -> str:
        if self.tree.vocabulary.dialect.xml:
            return ""
        return "svg" if self.piece.flags & SVG else "math" if self.piece.flags & MATH else "html"

    @property
    def implied_start(self) -> bool:
        return self.kind == ELEMENT and self.open_end == self.start

    @property
    def implied_end(self) -> bool:
        return self.kind == ELEMENT and self.close_start == self.end and not self.piece.flags & VOID

    @property
    def is_raw_text(self) -> bool:
        return self.piece.flags & RAW_TEXT != 0

    @property
    def decodes_references(self) -> bool:
        return not self.is_raw_text or self.name in ESCAPABLE_RAW_TEXT

    def parts(self) -> list[Node]:
        """The children, with some still folded in groups. Blame moves them about."""
        if self._parts is None:
            self._parts = self._parts_of(self.piece)
        return self._parts

    def passing_parts(self) -> list[Node]:
        """As `parts`, but what it unfolds is not kept: for a walk over the whole page."""
        if self._parts is not None:
            return self._parts
        piece = self.piece
        if piece.kind == RUN and not piece.parts:
            piece = Piece(RUN, piece.length)
            piece.context = self.piece.context
        return self._parts_of(piece)

    def _parts_of(self, piece: Piece) -> list[Node]:
        if piece.kind == RUN and not piece.parts:
            unfold_run(piece, self.start, self.tree.source, self.tree.vocabulary)
        return [
            Node(self.tree, part, self.start + piece.offsets[index], self)
            for index, part in enumerate(piece.parts)
            if part.kind != MARK
        ]

    def unfold(self, index: int) -> None:
        """Replace the group at `index` of the parts with its own parts."""
        parts = self.parts()
        inner = parts[index].parts()
        for part in inner:
            part.parent = self
        parts[index : index + 1] = inner

    def children(self) -> list[Node]:
        parts = self.parts()
        if any(part.kind >= GROUP for part in parts):
            pending = parts[::-1]
            parts.clear()
            while pending:
                part = pending.pop()
                if part.kind >= GROUP:
                    pending += part.parts()[::-1]
                else:
                    part.parent = self
                    parts.append(part)
        return parts

    def index_before(self, offset: int) -> int:
        """The index among the parts of the last child that starts before `offset`; -1 if there is none."""
        parts = self.parts()
        while True:
            low, high = 0, len(parts)
            while low < high:
                middle = (low + high) // 2
                if parts[middle].start < offset:
                    low = middle + 1
                else:
                    high = middle
            if low == 0 or parts[low - 1].kind < GROUP:
                return low - 1
            self.unfold(low - 1)

    def child_from(self, offset: int) -> Node | None:
        """The first child that starts at or after `offset`."""
        parts = self.parts()
        index = self.index_before(offset) + 1
        while index < len(parts) and parts[index].kind >= GROUP:
            self.unfold(index)
        return parts[index] if index < len(parts) else None

    def child_before(self, offset: int) -> Node | None:
        index = self.index_before(offset)
        return self.parts()[index] if index >= 0 else None


class Tree:
    """Valid until the source changes."""

    def __init__(self, root: Piece, source: Source, vocabulary: Vocabulary) -> None:
        self.source = source
        self.vocabulary = vocabulary
        self.root = Node(self, root, 0, None)
        self._last_found = self.root

    def path_at(self, offset: int) -> list[Node]:
        """The nodes that hold the character at `offset`, from the root down."""
        path: list[Node] = []
        node: Node | None = self.node_at(offset)
        while node is not None:
            path.append(node)
            node = node.parent
        return path[::-1]

    def node_at(self, offset: int) -> Node:
        """The innermost of those. Starting from the last answer keeps a run of look-ups in a deep tree linear."""
        node = self._last_found
        while node.parent is not None and not node.start <= offset < node.end:
            node = node.parent
        while (child := node.child_before(offset + 1)) is not None and offset < child.end:
            node = child
        self._last_found = node
        return node

    def walk(self) -> Iterator[Node]:
        """Every node, in document order."""
        pending = [self.root]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children()[::-1]
