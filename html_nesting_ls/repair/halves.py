"""A header that leaves its wrappers open, and the footer that closes them."""

from typing import Final

from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.fault import Fault
from html_nesting_ls.nesting.tree import SYNTAX, Node
from html_nesting_ls.syntax.dialect import Dialect
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import NOT_LEADING

_WORDS: Final = Pattern(r"(?i:header|footer|to[-_]?top)|[A-Z]?(?:(?!header|footer)[a-z])+|[A-Z]+")
_OPENING_WORDS: Final = frozenset(("header", "head", "top", "start", "begin", "open", "opening", "before", "pre"))
_CLOSING_WORDS: Final = frozenset(("footer", "foot", "bottom", "end", "close", "closing", "after", "tail"))
_INCLUDE: Final = Pattern(
    r"\{\{~?>|(?:\{[{%]|<%|<\?(?:php)?|@)[-=~\s]*+(?:include|render|partial|template|require|\w++\()"
)
_MOST_SIBLINGS_BACK: Final = 40


class Halves:
    """What the file itself says about being one half of a page."""

    def __init__(self, file_name: str, notes: list[Fault], declared: bool, dialect: Dialect) -> None:
        self._stem = file_name.replace("\\", "/").rpartition("/")[2].lstrip(".").partition(".")[0]
        # A framework's compiler takes whole elements only, so there `ModalHeader` is no half.
        self._names_count = not dialect.builds_dom
        self.declared = declared
        self._opens = declared or any(note.code == f.OPENED_ALONE for note in notes)
        self._closes = declared or any(note.code == f.CLOSED_ALONE for note in notes)

    def may_stay_open(self, fault: Fault) -> bool:
        return self._is_half(fault, self._opens, _OPENING_WORDS)

    def may_close_nothing(self, fault: Fault) -> bool:
        return self._is_half(fault, self._closes, _CLOSING_WORDS)

    def _is_half(self, fault: Fault, is_shown: bool, words: frozenset[str]) -> bool:
        if fault.at_edge and is_shown:
            return True
        return self._names_count and _has_word(f"{fault.block_name} {self._stem if fault.at_edge else ''}", words)


def is_opened_by_include(closer: Node) -> bool:
    """Whether an include or a call stands where the opener would: in line with the closer, above indented content."""
    parent, source = closer.parent, closer.tree.source
    indent = source.indent_at(closer.start)
    if parent is None or indent == NOT_LEADING or closer.tree.vocabulary.dialect.builds_dom:
        return False
    node = closer
    for passed in range(_MOST_SIBLINGS_BACK):
        before = parent.child_before(node.start)
        if before is None:
            return False
        node = before
        if NOT_LEADING < source.indent_at(node.start) <= indent:
            is_aligned = passed > 0 and node.kind == SYNTAX and source.indent_at(node.start) == indent
            return is_aligned and _INCLUDE.re.match(source.slice(node.start, node.start + 80)) is not None
    return False


def _has_word(name: str, words: frozenset[str]) -> bool:
    return any(word.lower() in words for word in _WORDS.re.findall(name))
