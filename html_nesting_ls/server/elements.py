"""Looking through a buffer's tree a step at a time, and naming what is found."""

from collections.abc import Callable, Iterator

from html_nesting_ls.links.extract import Page
from html_nesting_ls.nesting.pieces import GROUP
from html_nesting_ls.nesting.tree import Node
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.replies import Steps
from html_nesting_ls.syntax.attributes import Attribute, read_attributes

_LONGEST_LABEL = 60
_LONGEST_READ = 4096


def descendants(top: Node, enters: Callable[[Node], bool] = lambda node: True) -> Iterator[Node]:
    """In document order, with the groups that siblings are bundled in. Only what `enters` allows is unfolded."""
    pending = top.passing_parts()[::-1]
    while pending:
        node = pending.pop()
        yield node
        if enters(node):
            pending += node.passing_parts()[::-1]


def is_group(node: Node) -> bool:
    return node.kind >= GROUP


def content_end(buffer: Buffer, node: Node) -> int:
    """The node's end, short of the blanks before whatever ends it in place of a closer."""
    if node.close_start < node.end:
        return node.end
    tail = buffer.document.source.slice(max(node.open_end, node.end - _LONGEST_READ), node.end)
    return node.end - (len(tail) - len(tail.rstrip()))


def attributes_of(buffer: Buffer, element: Node) -> list[Attribute]:
    """Their offsets count from the element's start."""
    tag = buffer.document.source.slice(element.start, min(element.open_end, element.start + _LONGEST_READ))
    return read_attributes(tag, 0, len(tag), buffer.document.dialect)


def label(buffer: Buffer, element: Node) -> str:
    """Such as `div#main.card`. What a template computes is left out."""
    attributes = attributes_of(buffer, element)
    text = element.name
    for name, mark in (("id", "#"), ("class", ".")):
        if attribute := next((each for each in attributes if each.name == name), None):
            words = attribute.value.split()
            opener = buffer.document.dialect.opener
            if attribute.templated and opener is not None and (syntax := opener.search(attribute.value)):
                # The word that runs into the syntax is only part of a name.
                words = f"{attribute.value[: syntax.start()]}x".split()[:-1]
            text += "".join(mark + word for word in words)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def page_of(buffer: Buffer) -> Steps[Page]:
    """The buffer's links and anchors."""
    if buffer.page is None:
        text, root = buffer.document.text, buffer.document.tree.root
        page = Page(buffer.document.dialect)
        for node in descendants(root):
            page.add_node(text, node)
            yield
        buffer.page = page
    return buffer.page
