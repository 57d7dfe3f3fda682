"""The element tree as users see it: names, attributes and decoded text."""

from collections.abc import Iterable, Iterator

from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.tree import Node
lazy from html_nesting_ls.api.selection import Selector, Shadow


class Container:
    """A whole document, or an element. Each child is an `Element` or a string of text."""

    shadow: Shadow | None = None

    def __init__(self, document: Document) -> None:
        self.children: list[Element | str] = []
        self.parent: Container | None = None
        self.root = self
        self.document = document

    @property
    def text(self) -> str:
        """All the text inside, without the tags."""
        return "".join(child for child, _ in self.walk() if isinstance(child, str))

    def select(self, selector: str) -> list[Element]:
        """The elements inside that match a CSS selector, in document order. Raises ValueError if it is not one."""
        return Selector(selector).matches(self)

    def walk(self) -> Iterator[tuple[Element | str, int]]:
        """Everything inside in document order, each with its depth: 0 for a child."""
        return walk(self.children)


class Element(Container):
    """`namespace` is "html", "svg" or "math"; in XML it is "". `start` and `end` are offsets in the text."""

    def __init__(self, parent: Container, node: Node, name: str, attributes: dict[str, str]) -> None:
        super().__init__(parent.document)
        self.parent = parent
        self.root = parent.root
        self.node = node
        self.name = name
        self.attributes = attributes
        self.namespace: str = node.namespace
        self.start: int = node.start
        self.end: int = node.end
        self.implied_start: bool = node.implied_start
        self.implied_end: bool = node.implied_end

    @property
    def line(self) -> int:
        return self.document.position(self.start)[0] + 1

    @property
    def column(self) -> int:
        return self.document.position(self.start)[1] + 1

    @property
    def source(self) -> str:
        """The element as it is written, tags included."""
        return self.document.source.slice(self.start, self.end)

    def __repr__(self) -> str:
        return f"<{self.name}> at {self.line}:{self.column}"


def walk(tops: Iterable[Element | str]) -> Iterator[tuple[Element | str, int]]:
    pending = [iter(tops)]
    while pending:
        child = next(pending[-1], None)
        if child is None:
            pending.pop()
            continue
        yield child, len(pending) - 1
        if isinstance(child, Element):
            pending.append(iter(child.children))
