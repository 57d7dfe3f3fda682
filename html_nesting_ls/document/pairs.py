"""Which tags belong together, and which element a new closer is for."""

from typing import Final

from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.nesting.tree import ELEMENT, END_TAG, Node
from html_nesting_ls.nesting.vocabulary import UNCERTAIN, VOID
from html_nesting_ls.repair.edits import name_span, written_name
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import Source

_NAME: Final = Pattern(r"[^\s<>/]*")


class Pair:
    """The spans are those of the tags' names. Branches of a template may share an opener or a closer."""

    def __init__(self, name: str, openers: tuple[Span, ...], closers: tuple[Span, ...]) -> None:
        self.name = name
        self.openers = openers
        self.closers = closers


def pair_at(document: Document, offset: int) -> Pair | None:
    """Of the start or end tag that holds `offset`."""
    source = document.source
    node = document.tree.node_at(offset)
    if node.kind not in (ELEMENT, END_TAG) or node.open_end <= offset < node.close_start:
        return None
    tag_start = node.start if offset < node.open_end else node.close_start
    for note in document.notes():
        holds_tag = note.code == f.PAIR and any(start == tag_start for start, _ in note.openers + note.closers)
        if holds_tag and _is_intact(note.closers, node):
            return Pair(note.name, _names(source, note.openers, note.name), _names(source, note.closers, note.name))
    if node.kind == END_TAG:
        return Pair(node.name, (), (name_span(source, node.start, node.name),))
    openers = () if node.implied_start else (name_span(source, node.start, node.name),)
    return Pair(
        node.name, openers, (_closer_name(source, node.close_start, node.name),) if node.close_start < node.end else ()
    )


def element_to_close(document: Document, offset: int) -> str | None:
    """The name, as written, of the element that a closer whose `<` is at `offset` would end."""
    source = document.source
    # The checker knows best, also of what a template block has left open, but only from the text before.
    name = document.open_element_at(offset)
    node: Node | None = document.tree.node_at(max(offset - 1, 0))
    while node is not None and name:
        if node.kind == ELEMENT and node.name == name and not node.implied_start:
            return written_name(source, node.start, name)
        node = node.parent
    return name or None


def closer_after(document: Document, offset: int) -> str | None:
    """The closer for the start tag that ends at `offset`, if one of its name is lacking."""
    node = document.tree.node_at(max(offset - 1, 0))
    if node.kind != ELEMENT or node.open_end != offset or node.piece.flags & VOID:
        return None
    lacks_closer = node.implied_end and not node.piece.flags & UNCERTAIN and _lacks_closer(document, node)
    # Blame may have given it the closer of another element.
    if lacks_closer or any(_is_unclosed_around(problem.fault, node) for problem in document.problems(50)):
        return f"</{written_name(document.source, node.start, node.name)}>"
    return None


def _lacks_closer(document: Document, node: Node) -> bool:
    pair = pair_at(document, node.start)
    return pair is None or not pair.closers


def _is_unclosed_around(fault: f.Fault | None, node: Node) -> bool:
    if fault is None or fault.code != f.UNCLOSED or fault.name != node.name:
        return False
    return fault.start <= node.start < fault.other_start


def _is_intact(closers: tuple[Span, ...], node: Node) -> bool:
    """False where blame has given the element another closer than the stack did."""
    if node.kind == END_TAG or node.close_start == node.end:
        return True
    return any(start == node.close_start for start, _ in closers)


def _names(source: Source, tags: tuple[Span, ...], name: str) -> tuple[Span, ...]:
    return tuple(sorted({name_span(source, start, name) for start, _ in tags}))


def _closer_name(source: Source, start: int, name: str) -> Span:
    """A misspelt closer has a name of its own length."""
    span = name_span(source, start, name)
    text = source.slice(span[0], span[1] + 64)
    if "".join(text.split()).lower().startswith(name.lower()) and not text[span[1] - span[0] :][:1].isalnum():
        return span
    return span[0], span[0] + _NAME.end(text, 0)
