"""Says, after a distant end tag, what it closes."""

from lsprotocol import types

from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.elements import descendants, label
from html_nesting_ls.server.replies import LongList, Steps
from html_nesting_ls.server.state import Server

_ONE_OF_A_KIND = ("html", "head", "body")


def hints(server: Server, buffer: Buffer, params: types.InlayHintParams) -> Steps[LongList]:
    start, end = buffer.span(params.range)
    distance = server.configuration.editor.hint_distance

    def is_long_and_in_view(node: Node) -> bool:
        return node.start <= end and start <= node.end and buffer.line(node.end) - buffer.line(node.start) >= distance

    found = LongList()
    for node in descendants(buffer.document.tree.root, is_long_and_in_view) if distance else ():
        has_both_tags = node.kind == ELEMENT and not node.implied_start and node.close_start < node.end
        if has_both_tags and node.end <= end and node.name not in _ONE_OF_A_KIND and is_long_and_in_view(node):
            text = label(buffer, node)
            text = f"from line {buffer.line(node.start) + 1}" if text == node.name else text
            found.append({"position": buffer.position(node.end), "label": text, "paddingLeft": True})
        yield
    return found
