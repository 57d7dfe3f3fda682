"""Reads on from a mistake: the closers that follow tell which elements the author takes to be open."""

from typing import Final

from html_nesting_ls.nesting.context import ANY_NAME
from html_nesting_ls.nesting.elements import PHRASING
from html_nesting_ls.nesting.vocabulary import (
    NO_TAG,
    OPTIONAL_END,
    RAW_TEXT,
    TABLE_PART,
    UNCERTAIN,
    VOID,
    Tag,
    Vocabulary,
)
from html_nesting_ls.syntax.source import Source
from html_nesting_ls.syntax.tokenizer import END_OF_FILE, END_TAG, START_TAG, Tokenizer

NEAR: Final = 3_000
FAR: Final = 100_000

FILE_ENDS: Final = Tag("end of file")
TOO_FAR: Final = NO_TAG

_DEEPEST: Final = 48


class _FarRead:
    def __init__(self, start: int, closer: Tag, position: int, reach: int, asked: int) -> None:
        self.start = start
        self.closer = closer
        self.position = position
        self.reach = reach
        self.asked = asked


class Lookahead:
    def __init__(self, source: Source, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._token = Tokenizer(source, vocabulary.dialect)
        self._open: list[Tag] = []
        self._limit = 0
        self.position = 0
        self.reach = 0
        self.found_opener = False
        # A closer whose name has no bit here is a mistake of its own, and is passed over. `asked` are the bits read.
        self.open_names = ANY_NAME
        self.asked = 0
        self._last_far_read: _FarRead | None = None

    def start(self, position: int, distance: int) -> None:
        self._open.clear()
        self._limit = position + distance
        self.position = self.reach = position
        self.open_names = ANY_NAME
        self.asked = 0
        self._token.restart()

    def extend(self, distance: int) -> None:
        self._limit += distance

    def first_closer(self) -> Tag:
        """As `next_closer`, straight after `start`. One tag may ask for each of thousands of elements that it ends."""
        start, last = self.position, self._last_far_read
        if self._limit - start != FAR:
            return self.next_closer()
        if last is None or last.start != start:
            closer = self.next_closer()
            last = self._last_far_read = _FarRead(start, closer, self.position, self.reach, self.asked)
        self.position, self.reach, self.asked = last.position, last.reach, last.asked
        return last.closer

    def next_closer(self, landmarks: bool = False) -> Tag:
        """The next closer that has no opener since the start, or FILE_ENDS, or TOO_FAR.

        With `landmarks`, a `<body>` or the start of a part of the table around us counts too.
        """
        token = self._token
        self.found_opener = False
        while self.position < self._limit and len(self._open) < _DEEPEST:
            kind = token.advance(self.position)
            self.position = token.end
            self.reach = max(self.reach, token.end, token.reach)
            if kind == END_OF_FILE:
                return FILE_ENDS
            if kind == END_TAG:
                tag = self._vocabulary.of_token(token, token.start + 2)
                if self._close(tag) or tag.flags & (VOID | UNCERTAIN):
                    continue
                self.asked |= tag.name_bit
                if self.open_names & tag.name_bit:
                    self._open.clear()
                    return tag
                if self._open and self._open[-1].name in PHRASING:
                    self._open.pop()
            elif kind == START_TAG:
                tag = self._vocabulary.of_token(token, token.start + 1)
                if landmarks and (tag.name == "body" or (tag.flags & TABLE_PART and not self._in_table())):
                    self.found_opener = True
                    return tag
                if not token.self_closing:
                    self._enter(tag)
        return TOO_FAR

    def _enter(self, tag: Tag) -> None:
        if tag.flags & RAW_TEXT:
            self.position = self._token.skip_raw_text(self.position, tag.name)
            self.reach = max(self.reach, self._token.reach)
        if tag.flags & OPTIONAL_END:
            for index in range(len(self._open) - 1, -1, -1):
                if not self._open[index].flags & OPTIONAL_END:
                    break
                if self._open[index] is tag:
                    del self._open[index:]
                    break
        if not tag.flags & VOID:
            self._open.append(tag)

    def _close(self, tag: Tag) -> bool:
        for index in range(len(self._open) - 1, -1, -1):
            if self._open[index] is tag:
                del self._open[index:]
                return True
        return False

    def _in_table(self) -> bool:
        return any(tag.name in ("table", "template") for tag in self._open)
