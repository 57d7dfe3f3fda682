"""Turns a tag's name into the rules that hold for it in one dialect."""

from functools import lru_cache
from typing import TYPE_CHECKING, Final
from zlib import crc32

from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import elements
from html_nesting_ls.syntax.dialect import SELF_CLOSE_ALL, SELF_CLOSE_COMPONENTS, Dialect
from html_nesting_ls.syntax.tokenizer import Tokenizer

if TYPE_CHECKING:
    from mypy_extensions import i64

VOID: Final = 1 << 0
RAW_TEXT: Final = 1 << 1
OPTIONAL_END: Final = 1 << 2
SELF_CLOSES: Final = 1 << 3
ENDS_OPTIONAL_CHILDREN: Final = 1 << 4
TABLE_PART: Final = 1 << 5
# It may be no element at all, or one of any name: nothing is reported about it.
UNCERTAIN: Final = 1 << 6
DYNAMIC: Final = 1 << 7
SVG: Final = 1 << 8
MATH: Final = 1 << 9

# At this size, no two of the standard's names share a slot.
_SLOTS: Final = 1303
# What only a browser's parser objects to.
_PARSER_ONLY: Final = c.A_OPEN | c.BUTTON_OPEN | c.FORM_OPEN | c.HEADING_ON_TOP | c.NOBR_OPEN | c.SELECT_OPEN


class Tag:
    def __init__(self, name: str) -> None:
        self.name = name
        self.flags: i64 = 0
        self.name_bit: i64 = 1 << (c.FIRST_NAME_BIT + crc32(name.encode("utf-8", "replace")) % c.NAME_BITS)
        # The context inside is `outside & keeps | sets`.
        self.keeps: i64 = c.EVERYTHING & ~c.ON_TOP
        self.sets: i64 = c.AT_UNKNOWN | self.name_bit
        self.ends: i64 = 0
        # Where none of these bits is set, the element simply opens.
        self.watch: i64 = 0


# For text, and for frames that are no elements: it hides nothing.
NO_TAG: Final = Tag("")
NO_TAG.keeps = c.EVERYTHING


class Vocabulary:
    """Equal names give the same Tag."""

    def __init__(self, dialect: Dialect, void: frozenset[str], self_closing: frozenset[str]) -> None:
        self.dialect = dialect
        # A whole page is held to the browser's rules for html, head and body; a template may be any part of one.
        self.implies_page = dialect.opener is None and not dialect.xml
        self._void = frozenset([dialect.element_name(name) for name in void])
        self._self_closing = frozenset([dialect.element_name(name) for name in self_closing])
        self._by_name: dict[str, Tag] = {}
        self._slots = [_Slot(-1, NO_TAG)] * _SLOTS

    def of_token(self, token: Tokenizer, name_start: i64) -> Tag:
        slot = self._slots[token.key % _SLOTS]
        if slot.key == token.key:
            return slot.tag
        written = token.slice(name_start, token.name_end)
        if token.has_dynamic_name:
            return self._dynamic("".join(written.split()))
        tag = self.named(self.dialect.element_name(written))
        if token.key:
            self._slots[token.key % _SLOTS] = _Slot(token.key, tag)
        return tag

    def named(self, name: str) -> Tag:
        tag = self._by_name.get(name)
        if tag is None:
            tag = self._by_name[name] = self._describe(name)
        return tag

    def _dynamic(self, name: str) -> Tag:
        tag = self.named(name)
        tag.flags = DYNAMIC | UNCERTAIN | SELF_CLOSES | ENDS_OPTIONAL_CHILDREN
        _make_opaque(tag)
        return tag

    def _describe(self, name: str) -> Tag:
        dialect = self.dialect
        tag = Tag(name)
        is_component = dialect.is_component(name)
        if (
            dialect.xml
            or name in self._self_closing
            or dialect.self_closing == SELF_CLOSE_ALL
            or (dialect.self_closing == SELF_CLOSE_COMPONENTS and is_component)
        ):
            tag.flags |= SELF_CLOSES
        if name in self._void:
            tag.flags |= VOID
        if dialect.xml:
            return tag
        if is_component:
            tag.flags |= ENDS_OPTIONAL_CHILDREN
            _make_opaque(tag)
            return tag
        for names, flag in (
            (elements.VOID, VOID),
            (elements.RAW_TEXT, RAW_TEXT),
            (elements.OPTIONAL_END, OPTIONAL_END),
            (elements.ENDS_OPTIONAL_CHILDREN, ENDS_OPTIONAL_CHILDREN),
            (elements.TABLE_PARTS, TABLE_PART),
        ):
            if name in names:
                tag.flags |= flag
        if dialect.unknown_tags_are_prose and name not in elements.KNOWN:
            tag.flags |= UNCERTAIN | SELF_CLOSES
        self._describe_nesting(tag)
        return tag

    def _describe_nesting(self, tag: Tag) -> None:
        name = tag.name
        sets = elements.SETS.get(name, 0)
        if not sets & c.AT_ANYTHING:
            sets |= c.AT_FLOW
        tag.keeps &= ~elements.hidden_by(name)
        tag.ends = elements.ENDS.get(name, 0) | (c.P_OPEN if name in elements.ENDS_PARAGRAPH else 0)
        at_home = elements.AT_HOME.get(name, c.AT_FLOW)
        if name not in elements.SVG_ONLY and name not in ("body", "head", "html"):
            at_home |= c.AT_UNKNOWN
        if self.dialect.builds_dom:
            tag.flags |= ENDS_OPTIONAL_CHILDREN
            tag.ends &= ~_PARSER_ONLY if self.dialect.blocks_end_paragraphs else 0
        if (self.dialect.builds_dom and not sets & c.AT_FOREIGN) or (name == "html" and not self.implies_page):
            sets = (sets & ~c.AT_ANYTHING) | c.AT_UNKNOWN
        tag.sets = sets | tag.name_bit
        tag.watch = tag.ends | (c.AT_ANYTHING & ~at_home)
        if tag.flags & TABLE_PART or name in ("body", "head", "html"):
            tag.watch |= c.STRAYED
        if name in elements.TABLE_SECTIONS and self.implies_page:
            tag.watch |= c.AT_UNKNOWN
        if name == "table":
            tag.watch |= c.QUIRKS
        if name == "mglyph" or name == "malignmark":
            tag.watch |= c.MATH_TEXT_ON_TOP


@lru_cache(maxsize=64)
def vocabulary_for(dialect: Dialect, void: frozenset[str], self_closing: frozenset[str]) -> Vocabulary:
    return Vocabulary(dialect, void, self_closing)


class _Slot:
    def __init__(self, key: i64, tag: Tag) -> None:
        self.key = key
        self.tag = tag


def _make_opaque(tag: Tag) -> None:
    """It may stand anywhere and hold anything."""
    tag.keeps = c.EVERYTHING & ~(c.ON_TOP | c.ANYTHING_OPEN)
    tag.sets = c.AT_UNKNOWN | tag.name_bit
    tag.ends = 0
    tag.watch = c.AT_FOREIGN
