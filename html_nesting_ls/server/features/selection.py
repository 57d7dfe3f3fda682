"""Grows a selection: a name or an attribute, the tag, the content, the element, and so on outwards."""

from collections.abc import Iterator
from itertools import islice

from lsprotocol import types

from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.elements import attributes_of, content_end
from html_nesting_ls.server.replies import Json, Steps
from html_nesting_ls.server.state import Server

# The reply nests as deeply as it is long, and some editors read no JSON deeper than 128.
_MOST_STEPS = 100


def ranges(server: Server, buffer: Buffer, params: types.SelectionRangeParams) -> Steps[list[Json]]:
    found = []
    for offset in map(buffer.offset, params.positions):
        outer = (0, buffer.document.source.length)
        chain: Json = {"range": buffer.range(*outer)}
        for span in reversed(list(islice(_outwards(buffer, offset), _MOST_STEPS))):
            if span != outer and outer[0] <= span[0] <= offset <= span[1] <= outer[1]:
                chain = {"range": buffer.range(*span), "parent": chain}
                outer = span
        found.append(chain)
        yield
    return found


def _outwards(buffer: Buffer, offset: int) -> Iterator[tuple[int, int]]:
    """Some of these miss the offset."""
    node: Node = buffer.document.tree.node_at(offset)
    if node.kind == ELEMENT and offset < node.open_end:
        yield node.start + 1, node.start + 1 + len(node.name)
        for attribute in attributes_of(buffer, node):
            if attribute.start <= offset - node.start <= attribute.end:
                yield node.start + attribute.value_start, node.start + attribute.value_end
                yield node.start + attribute.start, node.start + attribute.end
    while node.parent is not None:
        if offset < node.open_end:
            yield node.start, node.open_end
        elif offset >= node.close_start:
            yield node.close_start, node.end
        else:
            yield node.open_end, min(node.close_start, content_end(buffer, node))
        yield node.start, content_end(buffer, node)
        node = node.parent
