"""CSS selectors, matched by cssselect2 on a light copy of the element tree."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element as Shadow
from xml.etree.ElementTree import SubElement

from cssselect2 import ElementWrapper, SelectorError, parser  # type: ignore[import-untyped]
from cssselect2.compiler import CompiledSelector  # type: ignore[import-untyped]

from html_nesting_ls.api.elements import Container, Element
from html_nesting_ls.syntax.characters import ascii_lower

_NAMESPACES = {
    "html": "http://www.w3.org/1999/xhtml",
    "svg": "http://www.w3.org/2000/svg",
    "math": "http://www.w3.org/1998/Math/MathML",
}

# In HTML, selectors compare the values of these attributes without regard to case.
_CASELESS_VALUES = frozenset(
    """
    accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer dir
    direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref noresize
    noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype vlink
    """.split()  # noqa: SIM905
)


class Selector:
    """Raises ValueError for what is not a selector of elements."""

    def __init__(self, css: str) -> None:
        try:
            parsed = list(parser.parse(css, _NAMESPACES))
            if any(selector.pseudo_element for selector in parsed):
                raise SelectorError("a pseudo-element is not part of the tree")
            self.xml_tests = [CompiledSelector(selector).test for selector in parsed]
            _ignore_value_case(parsed)
            self.html_tests = [CompiledSelector(selector).test for selector in parsed]
        except SelectorError as error:
            reason = next((part for part in error.args if isinstance(part, str)), "it is malformed")
            raise ValueError(f"{css!r} is not a valid CSS selector: {reason}") from None
        except (NotImplementedError, RecursionError, SyntaxError, MemoryError):
            raise ValueError(f"the CSS selector {css!r} is not supported") from None
        self.inherits = any(word in css.lower() for word in (":lang", "abled"))


def matches(within: Container, selectors: Sequence[Selector]) -> Iterator[tuple[Element, int]]:
    """Each element inside `within` with the index of each selector that it matches, in document order."""
    top = within
    while top.parent is not None:
        top = top.parent
    is_html = not top.document.dialect.xml
    holder, originals = _shadow_tree(top, is_html)
    inside = None if top is within else {id(child) for child, _ in within.walk()}
    tests = [selector.html_tests if is_html else selector.xml_tests for selector in selectors]
    inherits = any(selector.inherits for selector in selectors)

    for root in _Wrapper(holder, None, 0, None, is_html).iter_children():
        root.parent = None
        for wrapper in root.iter_subtree():
            if inherits:
                # Each is cached and asks the parent, so asking from the top down avoids recursion.
                _ = wrapper.lang, wrapper.in_disabled_fieldset
            element = originals[wrapper.etree_element]
            if inside is None or id(element) in inside:
                for index, alternatives in enumerate(tests):
                    if any(test(wrapper) for test in alternatives):
                        yield element, index


class _Wrapper(ElementWrapper):  # type: ignore[misc]
    """The library recurses for these, and keeps a tuple of them for every element."""

    @property
    def ancestors(self) -> Iterator[ElementWrapper]:
        ancestor = self.parent
        while ancestor is not None:
            yield ancestor
            ancestor = ancestor.parent

    @property
    def previous_siblings(self) -> Iterator[ElementWrapper]:
        sibling = self.previous
        while sibling is not None:
            yield sibling
            sibling = sibling.previous

    def iter_previous_siblings(self) -> Iterator[ElementWrapper]:
        return self.previous_siblings


def _shadow_tree(top: Container, is_html: bool) -> tuple[Shadow, dict[Shadow, Element]]:
    path = [Shadow("")]
    originals: dict[Shadow, Element] = {}
    for child, depth in top.walk():
        del path[depth + 1 :]
        if isinstance(child, str):
            path[depth].text = child
            continue
        if is_html:
            tag = f"{{{_NAMESPACES.get(child.namespace, '')}}}{ascii_lower(child.name)}"
            attributes = {ascii_lower(name): value for name, value in child.attributes.items()}
        else:
            tag, attributes = child.name, child.attributes
        path.append(SubElement(path[depth], tag, attributes))
        originals[path[-1]] = child
    return path[0], originals


def _ignore_value_case(parsed: list[object]) -> None:
    pending = list(parsed)
    while pending:
        part = pending.pop()
        if isinstance(part, list):
            pending.extend(part)
        elif isinstance(part, parser.AttributeSelector):
            if part.operator and part.case_sensitive is None and part.lower_name in _CASELESS_VALUES:
                part.case_sensitive = False
        elif type(part).__module__ == parser.__name__:
            pending.extend(vars(part).values())
