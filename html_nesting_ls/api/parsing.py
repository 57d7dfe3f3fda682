"""Builds the element tree from the checker's, adding what only a browser's tree has."""

from html_nesting_ls.api.collector import collector_paused
from html_nesting_ls.api.elements import Container, Element
from html_nesting_ls.api.foreign_names import ATTRIBUTE_NAMES, ELEMENT_NAMES
from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.tree import BLOCK, CDATA, ELEMENT, SYNTAX, Node
from html_nesting_ls.syntax.attributes import read_attributes
from html_nesting_ls.syntax.characters import WHITESPACE
from html_nesting_ls.syntax.references import decode_text, normalise_line_ends

DROPS_FIRST_NEWLINE = frozenset(("pre", "listing", "textarea"))


@collector_paused()
def build_tree(document: Document) -> Container:
    """Comments, the doctype and stray closers are left out. Template code is kept as text."""
    return _Builder(document).build()


class _Builder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._text = document.text
        self._root = Container(document)
        # Text is joined when its run ends, since comments may cut it into any number of pieces.
        self._run: list[str] = []
        self._run_owner = self._root
        # Where whitespace after `</body>` goes.
        self._body_end: Container | None = None

    def build(self) -> Container:
        top = self._document.tree.root
        pending: list[tuple[Node, list[Node], Container]] = [(top, top.children()[::-1], self._root)]
        position = 0
        while pending:
            node, children, container = pending[-1]
            if not children:
                self._add_text(container, position, node.close_start if node is not top else len(self._text))
                if node.kind == BLOCK:
                    self._add(container, self._text[node.close_start : node.end])
                elif isinstance(container, Element) and container.name == "body" and container.namespace == "html":
                    self._end_run()
                    self._body_end = _left_open(container)
                position = max(position, node.end)
                pending.pop()
                continue
            child = children.pop()
            self._add_text(container, position, child.start)
            position = child.end
            if child.kind == ELEMENT or child.kind == BLOCK:
                if child.kind == BLOCK:
                    self._add(container, self._text[child.start : child.open_end])
                inner = container if child.kind == BLOCK else self._add_element(container, child)
                pending.append((child, child.children()[::-1], inner))
                position = child.open_end
            elif child.kind == CDATA:
                content = self._text[child.start : child.end].removeprefix("<![CDATA[").removesuffix("]]>")
                self._add(container, normalise_line_ends(content))
            elif child.kind == SYNTAX:
                self._add(container, self._text[child.start : child.end])
        self._end_run()
        return self._root

    def _add_element(self, parent: Container, node: Node) -> Element:
        self._end_run()
        attributes: dict[str, str] = {}
        if not node.implied_start:
            spellings = ATTRIBUTE_NAMES.get(node.namespace, {})
            for attribute in read_attributes(self._text, node.start, node.open_end, self._document.dialect):
                attributes.setdefault(spellings.get(attribute.name, attribute.name), attribute.value)
        name = ELEMENT_NAMES.get(node.namespace, {}).get(node.name, node.name)
        element = Element(parent, node, name, attributes)
        parent.children.append(element)
        return element

    def _add_text(self, container: Container, start: int, end: int) -> None:
        if start >= end:
            return
        written = self._text[start:end]
        node = container.node if isinstance(container, Element) else None
        if node is None or (node.name == "html" and node.namespace == "html"):
            is_blank = not written.strip(WHITESPACE)
            if is_blank and self._body_end is not None:
                container = self._body_end
            elif is_blank and self._stands_outside(container):
                return
        is_literal = node is not None and node.is_raw_text and not node.decodes_references
        text = normalise_line_ends(written) if is_literal else decode_text(written)
        if (
            node is not None
            and start == node.open_end
            and node.namespace == "html"
            and node.name in DROPS_FIRST_NEWLINE
        ):
            text = text.removeprefix("\n")
        self._add(container, text)

    def _stands_outside(self, container: Container) -> bool:
        """Whitespace before the head, or around the root element, is not part of a document."""
        if not container.children and not self._run:
            return True
        first = container.children[0] if container.children else ""
        is_document = isinstance(first, Element) and (first.name == "html" or self._document.dialect.xml)
        return container is self._root and is_document

    def _add(self, container: Container, text: str) -> None:
        if container is not self._run_owner:
            self._end_run()
            self._run_owner = container
        if text:
            self._run.append(text)

    def _end_run(self) -> None:
        if self._run:
            children = self._run_owner.children
            earlier = children.pop() if children and isinstance(children[-1], str) else ""
            children.append(f"{earlier}{''.join(self._run)}")
            self._run = []


def _left_open(element: Element) -> Element:
    """`</body>` closes nothing, so a `<p>` whose closer was omitted goes on after it."""
    while element.children and isinstance(last := element.children[-1], Element) and last.implied_end:
        element = last
    return element
