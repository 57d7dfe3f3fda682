"""CSS selectors, matched by Soup Sieve on a copy of the element tree that is made at the first question."""

import soupsieve
from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag

from html_nesting_ls.api.collector import collector_paused
from html_nesting_ls.api.elements import Container, Element

_NAMESPACES = {
    "html": "http://www.w3.org/1999/xhtml",
    "svg": "http://www.w3.org/2000/svg",
    "math": "http://www.w3.org/1998/Math/MathML",
}


class Selector:
    """Raises ValueError for what is not a selector of elements."""

    def __init__(self, css: str) -> None:
        try:
            self._sieve = soupsieve.compile(css, _NAMESPACES)
        except (soupsieve.SelectorSyntaxError, NotImplementedError, ValueError, RecursionError) as error:
            reason = str(error).partition("\n")[0]
            raise ValueError(f"{css!r} is not a valid CSS selector: {reason}") from None

    def matches(self, within: Container) -> list[Element]:
        """In document order."""
        root = within.root
        if root.shadow is None:
            root.shadow = Shadow(root)
        return [root.shadow.originals[id(tag)] for tag in self._sieve.iselect(root.shadow.copies[within])]


class Shadow:
    @collector_paused()
    def __init__(self, root: Container) -> None:
        dialect = root.document.dialect
        soup = BeautifulSoup("", "html.parser")
        soup.is_xml = soup.known_xml = dialect.xml
        self.copies: dict[Container, Tag] = {root: soup}
        self.originals: dict[int, Element] = {}
        path: list[Tag] = [soup]
        previous: PageElement | None = None
        for node, depth in root.walk():
            del path[depth + 1 :]
            parent = path[depth]
            copy: PageElement
            if isinstance(node, str):
                copy = NavigableString(node)
            else:
                # Selectors stop at HTML's `<template>`, but a framework's holds the page itself.
                is_frameworks = dialect.builds_dom and node.name == "template"
                namespace = dialect.name if is_frameworks else _NAMESPACES.get(node.namespace)
                copy = Tag(None, None, node.name, namespace, None, node.attributes, is_xml=dialect.xml)
                self.copies[node], self.originals[id(copy)] = copy, node
                path.append(copy)
            # As a parser links them: `append` would climb the tree for each node.
            copy.setup(parent, previous)
            parent.contents.append(copy)
            previous = copy
