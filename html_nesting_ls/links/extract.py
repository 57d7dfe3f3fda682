"""Finds a page's links and the anchors that links may point at."""

import re
from typing import TYPE_CHECKING, Final

from html_nesting_ls.links.link import Link, written_offsets
from html_nesting_ls.links.values import refresh_urls, single_url, spaced_urls, srcset_urls
from html_nesting_ls.nesting.listener import TagListener
from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.syntax.attributes import Attribute, read_attributes
from html_nesting_ls.syntax.characters import EQUALS, SPACE, ascii_lower
from html_nesting_ls.syntax.dialect import Dialect

if TYPE_CHECKING:
    from mypy_extensions import i64

# The standard's index of attributes, with the obsolete ones that browsers still read.
_URL_ATTRIBUTES: Final[dict[str, tuple[str, ...]]] = {
    "a": ("href", "ping"),
    "area": ("href", "ping"),
    "audio": ("src",),
    "base": ("href",),
    "blockquote": ("cite",),
    "body": ("background",),
    "button": ("formaction",),
    "del": ("cite",),
    "embed": ("src",),
    "form": ("action",),
    "frame": ("src", "longdesc"),
    "html": ("manifest",),
    "iframe": ("src", "longdesc"),
    "img": ("src", "srcset", "longdesc"),
    "input": ("src", "formaction"),
    "ins": ("cite",),
    "link": ("href", "imagesrcset"),
    "meta": ("content",),
    "object": ("data",),
    "q": ("cite",),
    "script": ("src",),
    "source": ("src", "srcset"),
    "table": ("background",),
    "td": ("background",),
    "th": ("background",),
    "track": ("src",),
    "video": ("src", "poster"),
}
_NO_ATTRIBUTES: Final[tuple[str, ...]] = ()
_NEVER_REQUESTED: Final = frozenset(("action", "formaction", "ping", "itemid", "itemtype"))
_ORIGIN_HINTS: Final = frozenset(("preconnect", "dns-prefetch"))
_NO_FOLLOW: Final = re.compile(r"\b(?:nofollow|none)\b", re.IGNORECASE)

# A page that counts as plain HTML may still be filled in by a script or a build step.
_PLACEHOLDER: Final = re.compile(r"\{[{%]|<[%?]|\$\{|\{[A-Za-z_][\w.]*\}|%[A-Z]{3,}_[A-Z_]+%")

_LOWER_CASE: Final = 0x20
# How the attributes of interest end: id and itemid, href, itemtype.
_ID: Final = 0x6964
_EF: Final = 0x6566
_PE: Final = 0x7065


class Page:
    """The links and anchors of the start tags added so far, in their order."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.links: list[Link] = []
        # Each id, and each name of an `<a>`, with the offset of its tag.
        self.anchors: dict[str, int] = {}
        # A template, or a layout around it, may add anchors that we cannot see.
        self.anchors_known = dialect.name in ("html", "xml")
        # The first `<base href>`, which governs every relative URL, also those before it.
        self.base: Link | None = None
        self.base_known = True
        self.nofollow = False

    def add_node(self, text: str, node: Node) -> list[Link]:
        """Takes any node of the tree of `text`, and returns the links that it added."""
        count = len(self.links)
        if node.kind == ELEMENT and _may_matter(text, node.name, node.start, node.open_end):
            self.add_tag(text, node.name, node.start, node.open_end, node.namespace in ("svg", "math"))
        return self.links[count:]

    def add_tag(self, text: str, name: str, start: int, end: int, foreign: bool) -> None:
        attributes = read_attributes(text, start, end, self.dialect)
        bearers = _NO_ATTRIBUTES if foreign else _URL_ATTRIBUTES.get(name, _NO_ATTRIBUTES)
        any_href = foreign or self.dialect.xml
        # Of two attributes with one name a browser takes the first; in a template each may be in its own branch.
        taken: list[str] = []
        for attribute in attributes:
            key = attribute.name
            is_anchor = key == "id" or (key == "name" and name == "a") or (key == "xml:id" and self.dialect.xml)
            is_link = (
                key in bearers
                or key == "itemid"
                or key == "itemtype"
                or (any_href and (key == "href" or key == "xlink:href"))
            )
            if not (is_anchor or is_link) or key in taken:
                continue
            if self.dialect.opener is None:
                taken.append(key)
            if is_link:
                self._add_links(text, name, attribute, attributes, name == "base" and not foreign)
            elif _is_templated(attribute):
                self.anchors_known = False
            elif attribute.value not in self.anchors:
                self.anchors[attribute.value] = start

    def _add_links(self, text: str, tag: str, attribute: Attribute, siblings: list[Attribute], is_base: bool) -> None:
        governs = is_base and self.base is None and self.base_known
        if _is_templated(attribute):
            self.base_known = self.base_known and not governs
            return
        name = attribute.name
        value = attribute.value
        if name == "srcset" or name == "imagesrcset":
            spans = srcset_urls(value)
        elif name == "ping" or name == "itemtype":
            spans = spaced_urls(value)
        elif name == "content":
            if _keywords(siblings, "name") == ["robots"] and _NO_FOLLOW.search(value):
                self.nofollow = True
            spans = refresh_urls(value) if _keywords(siblings, "http-equiv") == ["refresh"] else []
        else:
            spans = [single_url(value, 0, len(value))]

        checked = not is_base and name not in _NEVER_REQUESTED
        if tag == "link" and not _ORIGIN_HINTS.isdisjoint(_keywords(siblings, "rel")):
            checked = False
        origin = attribute.value_start
        if attribute.value_end - origin == len(value):
            for start, end in spans:
                url = value[start:end]
                self.links.append(Link(tag, name, url, url, origin + start, checked))
        else:
            written = text[origin : attribute.value_end]
            offsets = written_offsets(written, len(value))
            for start, end in spans:
                piece = written[offsets[start] : offsets[end]]
                self.links.append(Link(tag, name, value[start:end], piece, origin + offsets[start], checked))
        if governs and name == "href":
            self.base = self.links[-1]


class LinkCollector(TagListener):
    """Listens while `text` is checked, and keeps the tags that are worth a second look."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tags: list[tuple[str, int, int, bool]] = []

    def start_tag(self, name: str, start: int, end: int, foreign: bool) -> None:
        if _may_matter(self._text, name, start, end):
            self._tags.append((name, start, end, foreign))

    def page(self, dialect: Dialect) -> Page:
        page = Page(dialect)
        for name, start, end, foreign in self._tags:
            page.add_tag(self._text, name, start, end, foreign)
        return page


def _may_matter(text: str, name: str, start: i64, end: i64) -> bool:
    """Most tags hold only a class; the two letters before each `=` tell that without parsing them."""
    if name in _URL_ATTRIBUTES:
        return True
    last_two: i64 = 0
    position = start
    while position < end:
        code: i64 = ord(text[position])
        if code == EQUALS and (last_two == _ID or last_two == _EF or last_two == _PE):  # noqa: SIM109
            return True
        if code > SPACE:
            last_two = (last_two << 8 | code & 0xFF | _LOWER_CASE) & 0xFFFF
        position += 1
    return False


def _is_templated(attribute: Attribute) -> bool:
    value = attribute.value
    return attribute.templated or (
        ("{" in value or "<" in value or "%" in value) and _PLACEHOLDER.search(value) is not None
    )


def _keywords(attributes: list[Attribute], name: str) -> list[str]:
    for attribute in attributes:
        if attribute.name == name:
            return ascii_lower(attribute.value).split()
    return []
