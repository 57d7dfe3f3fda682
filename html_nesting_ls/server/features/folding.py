"""Folds elements, comments and template blocks. A closer stays in sight."""

from collections import deque

from lsprotocol import types

from html_nesting_ls.nesting.tree import BLOCK, CDATA, COMMENT, ELEMENT, SYNTAX, Node
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.elements import content_end, is_group
from html_nesting_ls.server.replies import Json, LongList, Steps
from html_nesting_ls.server.state import Server

_FOLDED_KINDS = (ELEMENT, BLOCK, COMMENT, CDATA, SYNTAX)


def ranges(server: Server, buffer: Buffer, params: types.FoldingRangeParams) -> Steps[LongList]:
    """Outer ones first, so that an editor's limit drops the innermost."""
    folds: dict[int, Json] = {}
    pending = deque([buffer.document.tree.root])
    while pending and (not server.client.most_folds or len(folds) < server.client.most_folds):
        node = pending.popleft()
        first = buffer.line(node.start)
        if buffer.line(node.end) > first:
            if is_group(node):
                pending.extendleft(reversed(node.passing_parts()))
            else:
                pending.extend(node.passing_parts())
            # Editors keep one fold to a line.
            if node.kind in _FOLDED_KINDS and not node.implied_start and first not in folds:
                _add(folds, node, first, _last_line(buffer, node))
        yield
    found = LongList()
    for line in sorted(folds):
        found.append(folds[line])
        yield
    return found


def _last_line(buffer: Buffer, node: Node) -> int:
    if node.close_start < node.end:
        return buffer.line(node.close_start) - 1
    return buffer.line(content_end(buffer, node))


def _add(folds: dict[int, Json], node: Node, first: int, last: int) -> None:
    if last > first:
        folds[first] = {"startLine": first, "endLine": last}
        if node.kind == COMMENT:
            folds[first]["kind"] = types.FoldingRangeKind.Comment.value
