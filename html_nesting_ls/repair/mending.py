"""Turns the stack's tree into the one that the author meant."""

from html_nesting_ls.nesting.pieces import END_TAG, Piece
from html_nesting_ls.nesting.tree import Node


def close_early(node: Node, close_start: int, end: int, unclosed: Node) -> None:
    """End `node` here. Each element of its name up to `unclosed` gets the closer of the one inside it."""
    cut_through = [node]
    while (child := cut_through[-1].child_before(close_start)) is not None and child.end > close_start:
        cut_through.append(child)
    for child in cut_through[:0:-1]:
        _end_at(child, close_start, close_start)
    while node.parent is not None:
        old_close_start, old_end = node.close_start, node.end
        _end_at(node, close_start, end)
        if node is unclosed:
            return
        node = node.parent
        while node.name != unclosed.name and node.parent is not None:
            _end_at(node, old_close_start, old_close_start)
            node = node.parent
        close_start, end = old_close_start, old_end


def close_late(node: Node, loose: Node) -> Node:
    """Let `node` run on to the loose closer after it. Returns its own closer, now loose inside it."""
    home = loose.parent
    assert home is not None
    piece = Piece(END_TAG, node.end - node.close_start)
    piece.tag = node.piece.tag
    freed = Node(node.tree, piece, node.close_start, node)
    taken = [freed]
    step = node
    while step.parent is not None:
        parent = step.parent
        first = parent.index_before(step.start + 1) + 1
        last = parent.parts().index(loose, first) if parent is home else len(parent.parts())
        taken += parent.parts()[first:last]
        del parent.parts()[first : last + 1]
        if parent is home:
            break
        parent.close_start = parent.end = loose.end
        step = parent
    _adopt(node, len(node.parts()), taken)
    node.close_start, node.end = loose.start, loose.end
    return freed


def remove(node: Node) -> None:
    if node.parent is not None:
        del node.parent.parts()[node.parent.index_before(node.start + 1)]


def _end_at(node: Node, close_start: int, end: int) -> None:
    parent = node.parent
    assert parent is not None
    first = node.index_before(close_start) + 1
    rest = node.parts()[first:]
    del node.parts()[first:]
    node.close_start, node.end = close_start, end
    _adopt(parent, parent.index_before(node.start + 1) + 1, rest)


def _adopt(parent: Node, index: int, parts: list[Node]) -> None:
    for part in parts:
        part.parent = parent
    parent.parts()[index:index] = parts
