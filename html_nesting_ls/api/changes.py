"""What a rewriter's handler can do to one element."""

import re
from collections.abc import Iterator

from html_nesting_ls.api.elements import Element
from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.syntax.attributes import Attribute, read_attributes
from html_nesting_ls.syntax.characters import WHITESPACE, ascii_lower

_ATTRIBUTE_NAME = re.compile(r"[^\x00-\x20\x7f-\x9f\"'<>/={}]+")
_TAG_NAME = re.compile(r"<([^\t\n\f\r />]+)")
_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


class EditableElement:
    """Collects the changes to `element`, which itself goes on showing the page as it was.

    Content is text, and is escaped, unless `html=True` says that it is markup.
    """

    def __init__(self, element: Element, text: str, encoding: str) -> None:
        self.element = element
        self._text = text
        self._encoding = encoding
        self._dialect = element.document.dialect
        self._attributes: dict[str, tuple[str, str | None]] = {}
        self.markup_before = self.markup_first = self.markup_last = self.markup_after = ""
        self.drops_tags = self.drops_content = False

    def get_attribute(self, name: str) -> str | None:
        """The decoded value, as earlier changes have left it."""
        key = self._key(name)
        if key in self._attributes:
            return self._attributes[key][1]
        return next((value for own, value in self.element.attributes.items() if self._key(own) == key), None)

    def set_attribute(self, name: str, value: str) -> None:
        """Raises ValueError for a name that cannot be written."""
        if not _ATTRIBUTE_NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not a valid attribute name")
        if value != self.get_attribute(name):
            self._attributes[self._key(name)] = (name, value)

    def remove_attribute(self, name: str) -> None:
        self._attributes[self._key(name)] = (name, None)

    def before(self, content: str, *, html: bool = False) -> None:
        self.markup_before += content if html else self._escaped(content)

    def after(self, content: str, *, html: bool = False) -> None:
        self.markup_after = (content if html else self._escaped(content)) + self.markup_after

    def prepend(self, content: str, *, html: bool = False) -> None:
        self.markup_first = self._inner(content, html) + self.markup_first

    def append(self, content: str, *, html: bool = False) -> None:
        self.markup_last += self._inner(content, html)

    def set_content(self, content: str, *, html: bool = False) -> None:
        self.markup_first, self.markup_last, self.drops_content = self._inner(content, html), "", True

    def replace(self, content: str, *, html: bool = False) -> None:
        self.remove()
        self.before(content, html=html)

    def remove(self) -> None:
        """Removes the element with all that it holds."""
        self.markup_first = self.markup_last = ""
        self.drops_tags = self.drops_content = True

    def unwrap(self) -> None:
        """Removes the tags, and keeps what stands between them. Raises ValueError where that is not markup."""
        if self.element.node.is_raw_text:
            raise ValueError(f"the text of <{self.element.name}> would become markup")
        self.drops_tags = True

    def opener_edits(self) -> Iterator[Edit]:
        node = self.element.node
        if self.drops_tags:
            yield Edit(node.start, node.open_end, "")
            return
        if not self._attributes:
            return
        present = [] if node.implied_start else read_attributes(self._text, node.start, node.open_end, self._dialect)
        names = {self._key(attribute.name) for attribute in present}
        added = "".join(
            f" {name}={self._quoted(value)}"
            for key, (name, value) in self._attributes.items()
            if value is not None and key not in names
        )
        if node.implied_start:
            yield Edit(node.start, node.start, f"<{self.element.name}{added}>" if added else "")
            return
        name_end = node.start + 1 + len(written_name(self.element, self._text))
        # After a dangling `name=`, whatever is added would become its value.
        dangling = bool(present) and self._text[present[-1].start : present[-1].end].rstrip(WHITESPACE).endswith("=")
        add_at = present[-1].end if present and not dangling else name_end
        edits = [edit for attribute in present if (edit := self._attribute_edit(attribute))]
        yield from sorted([*edits, Edit(add_at, add_at, added)], key=lambda edit: (edit.start, edit.end))

    def _attribute_edit(self, attribute: Attribute) -> Edit | None:
        change = self._attributes.get(self._key(attribute.name))
        if change is None:
            return None
        value = change[1]
        if value is not None and attribute.quote:
            return Edit(attribute.value_start, attribute.value_end, self._escaped(value, attribute.quote))
        if value is not None:
            equals = "" if "=" in self._text[attribute.start + 1 : attribute.value_start] else "="
            return Edit(attribute.value_start, attribute.value_end, equals + self._quoted(value))
        start = attribute.start
        while self._text[start - 1] in WHITESPACE:
            start -= 1
        following = self._text[attribute.end : attribute.end + 1]
        # The space stays where it keeps the neighbours apart.
        is_spare = following in WHITESPACE + ">" or (following == "/" and self._text[start - 1] in "\"'")
        return Edit(start if is_spare else attribute.start, attribute.end, "")

    def _inner(self, content: str, html: bool) -> str:
        node = self.element.node
        if not (node.implied_start or node.implied_end) and node.open_end == node.end:
            raise ValueError(f"this <{self.element.name}> has no end tag, so it cannot hold anything")
        if html:
            return content
        if not node.is_raw_text or node.decodes_references:
            return self._escaped(content)
        # A script or a style sheet knows no character references.
        present = self._text[node.open_end : node.close_start]
        opener = self._dialect.opener
        if _could_end(node.name, present, content) or (opener and opener.search(content)):
            raise ValueError(f"this text cannot be escaped inside <{self.element.name}>")
        return content

    def _quoted(self, value: str) -> str:
        return '"' + self._escaped(value, '"') + '"'

    def _escaped(self, text: str, quote: str = "") -> str:
        # In a template, text must not turn into template code either.
        special = set("&<>\r" + quote + self._dialect.opener_initials)
        escaped = "".join(_REFERENCES.get(each, f"&#{ord(each)};") if each in special else each for each in text)
        return escaped.encode(self._encoding, "xmlcharrefreplace").decode(self._encoding)

    def _key(self, name: str) -> str:
        return name if self._dialect.xml else ascii_lower(name)


def _could_end(name: str, present: str, content: str) -> bool:
    """Whether `content`, alone or with what stands beside it, could move the end of a raw text element."""
    markers = [f"</{name}", "<!--", *(["<script"] if "<!--" in present else [])]
    for marker in map(ascii_lower, markers):
        joined = ascii_lower(present[1 - len(marker) :] + content)
        if marker in joined or any(joined.endswith(marker[:length]) for length in range(1, len(marker))):
            return True
    return False


def written_name(element: Element, text: str) -> str:
    written = None if element.implied_start else _TAG_NAME.match(text, element.start)
    return written.group(1) if written else element.name
