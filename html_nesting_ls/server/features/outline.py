"""The outline: the elements, each named like a selector."""

from collections import deque

from lsprotocol import types

from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.elements import content_end, label
from html_nesting_ls.server.replies import Json, Steps
from html_nesting_ls.server.state import Server

MOST_SYMBOLS = 5000
# Each level is two of JSON, and some editors read no JSON deeper than 128.
DEEPEST = 50

_KIND = types.SymbolKind.Field.value


def symbols(server: Server, buffer: Buffer, params: types.DocumentSymbolParams) -> Steps[list[Json]]:
    """Outer ones first, so that the limit drops the innermost."""
    top: list[Json] = []
    count = 0
    pending: deque[tuple[Node, list[Json], int]] = deque([(buffer.document.tree.root, top, 1)])
    while pending and count < MOST_SYMBOLS:
        node, siblings, depth = pending.popleft()
        if node.kind != ELEMENT or node.implied_start:
            pending.extendleft((part, siblings, depth) for part in reversed(node.passing_parts()))
        else:
            count += 1
            symbol: Json = {"name": label(buffer, node), "kind": _KIND}
            span = buffer.range(node.start, content_end(buffer, node))
            children = top
            if server.client.nests_symbols:
                children = []
                symbol.update(range=span, selectionRange=buffer.range(node.start, node.open_end), children=children)
            else:
                symbol.update(location={"uri": buffer.uri, "range": span})
            siblings.append(symbol)
            if depth < DEEPEST:
                pending.extend((part, children, depth + 1) for part in node.passing_parts())
        yield
    return top if server.client.nests_symbols else sorted(top, key=_start)


def _start(symbol: Json) -> tuple[int, int]:
    start = symbol["location"]["range"]["start"]
    return start["line"], start["character"]
