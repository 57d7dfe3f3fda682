"""The tokens of a checked text. They come from the tree, as what a `<` means depends on what is open."""

from collections.abc import Iterator
from typing import Final

from html_nesting_ls.nesting.tree import BLOCK, CDATA, COMMENT, DOCTYPE, ELEMENT, END_TAG, SYNTAX, Tree

_OPENER_KINDS: Final = {
    ELEMENT: "start-tag",
    END_TAG: "end-tag",
    COMMENT: "comment",
    DOCTYPE: "doctype",
    CDATA: "cdata",
    SYNTAX: "template",
    BLOCK: "template",
}


class Token:
    def __init__(self, kind: str, start: int, end: int, name: str = "") -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.name = name


def tokens(tree: Tree) -> Iterator[Token]:
    """They cover the text with no gap or overlap."""
    position = 0
    pending = [(child, False) for child in tree.root.children()[::-1]]
    while pending:
        node, leaving = pending.pop()
        if leaving:
            token = Token("end-tag" if node.kind == ELEMENT else "template", node.close_start, node.end, node.name)
        else:
            token = Token(_OPENER_KINDS[node.kind], node.start, node.open_end, node.name)
            pending.append((node, True))
            pending += [(child, False) for child in node.children()[::-1]]
        if token.end > token.start:
            if token.start > position:
                yield Token("text", position, token.start)
            yield token
            position = token.end
    if position < tree.source.length:
        yield Token("text", position, tree.source.length)
