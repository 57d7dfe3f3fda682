"""Finds the next piece of markup from any offset. What lies between two tokens is text."""

from typing import TYPE_CHECKING, Final

from html_nesting_ls.syntax import recovery
from html_nesting_ls.syntax.characters import (
    APOSTROPHE,
    EQUALS,
    EXCLAMATION_MARK,
    GREATER_THAN,
    LESS_THAN,
    QUESTION_MARK,
    QUOTATION_MARK,
    SOLIDUS,
    SPACE,
    is_letter,
    is_whitespace,
)
from html_nesting_ls.syntax.dialect import IN_RAW_TEXT, IN_TAG, IN_TEXT, IN_VALUE, UNFINISHED, Construct, Dialect
from html_nesting_ls.syntax.raw_text import raw_text_end
from html_nesting_ls.syntax.source import Source
from html_nesting_ls.syntax.window import MARGIN, Window

if TYPE_CHECKING:
    from mypy_extensions import i64

END_OF_FILE: Final = 0
START_TAG: Final = 1
END_TAG: Final = 2
COMMENT: Final = 3
DOCTYPE: Final = 4
CDATA: Final = 5
TEMPLATE: Final = 6

_LONGEST_KEYED_NAME: Final = 8


class Tokenizer(Window):
    """The fields describe the latest token, in offsets of the whole source.

    With `recovering` off it follows the standard to the letter. With it on, a token that would swallow
    the markup after it is cut short, and `missing` says what should stand at `missing_at`.
    """

    def __init__(self, source: Source, dialect: Dialect, recovering: bool = True) -> None:
        super().__init__(source, dialect)
        self.recovering = recovering
        self.allows_cdata = dialect.xml
        self.start: i64 = 0
        self.end: i64 = 0
        self.name_end: i64 = 0
        # A short ASCII name packed into a number, so that looking it up allocates nothing; else 0.
        self.key: i64 = 0
        self.self_closing = False
        self.has_dynamic_name = False
        self.construct: Construct | None = None
        self.missing = ""
        self.missing_at = 0

    def advance(self, position: i64) -> i64:
        """Read the first token at or after `position` and return its kind."""
        if self.unusual:
            self._forget()
            self.rewind(position - self.base)  # the last token may have read past its end
        self.move_to(position)
        kind = self._scan(position - self.base)
        while not self.complete and max(self.reach, self.end) + MARGIN > self.size:
            self._forget()
            self.widen(position)
            kind = self._scan(position - self.base)
        if self.base:
            self.start += self.base
            self.end += self.base
            self.name_end += self.base
            self.missing_at += self.base
            if self.unusual:
                self.reach += self.base
        return kind

    def skip_raw_text(self, position: int, name: str) -> int:
        """The offset at which the raw text of element `name` ends."""
        while True:
            self._forget()
            self.rewind(position - self.base)
            self.move_to(position)
            end = raw_text_end(self, position - self.base, name, self.recovering)
            if self.complete or max(self.reach, end) + MARGIN <= self.size:
                self.reach += self.base
                return end + self.base
            self.widen(position)

    def _forget(self) -> None:
        self.unusual = False
        self.has_dynamic_name = False
        self.reach = 0
        self.printed_bracket = -1
        self.missing = ""
        self.steps.clear()

    def _cut_short(self, end: int, missing: str, missing_at: int, reach: int) -> None:
        self.end = end
        self.missing = missing
        self.missing_at = missing_at
        self.looked_at(reach)

    def _scan(self, index: i64) -> i64:
        text = self.text
        size = self.size
        if index == 0 and self.templated and self.base == 0:
            preamble = self.dialect.read_preamble(text)
            if preamble is not None:
                self.looked_at(preamble.reach)
                if preamble.end > 0:
                    return self._template(0, preamble)
        bracket: i64 = -1
        while True:
            if bracket < index:
                bracket = index
                if index < size and ord(text[index]) != LESS_THAN:
                    bracket = text.find("<", index, index + 4096 if self.templated else size)
                    if bracket < 0:
                        bracket = min(index + 4096, size) if self.templated else size
            if self.checkpoint <= bracket and self.checkpoint < size:
                index = max(index, self.checkpoint)
                construct = self.construct_at(index, IN_TEXT)
                if construct is not None:
                    return self._template(index, construct)
            elif bracket >= size:
                self.start = self.end = size
                return END_OF_FILE
            else:
                if ord(text[bracket]) == LESS_THAN and bracket + 1 < size:
                    self.start = bracket
                    kind = self._markup(bracket + 1)
                    if kind != END_OF_FILE:
                        return kind
                index = bracket + 1

    def _template(self, start: i64, construct: Construct) -> i64:
        self.start = start
        self.end = construct.end
        self.construct = construct
        if construct.kind == UNFINISHED:
            self._cut_short(construct.end, construct.terminator, construct.end, construct.reach)
        return TEMPLATE

    def _markup(self, index: i64) -> i64:
        """Read what follows a `<`; END_OF_FILE stands for plain text."""
        character: i64 = ord(self.text[index])
        if character == SOLIDUS and index + 1 < self.size:
            if self._starts_name(index + 1):
                self._tag(index + 1, False)
                return END_TAG
            self._bogus_comment(index)
            if self.recovering and self.text.find("<", index, self.end) >= 0:
                self.name_end = index + 1
                self.key = 0
                self.steps.clear()
                self._cut_short(index + 1, ">", index + 1, self.end)
                return END_TAG
            return COMMENT
        if self._starts_name(index):
            self._tag(index, True)
            return START_TAG
        if character == EXCLAMATION_MARK:
            return self._declaration(index + 1)
        if character == QUESTION_MARK:
            if self.dialect.xml:
                self._until(index + 1, "?>")
            else:
                self._bogus_comment(index)
            return COMMENT
        return END_OF_FILE

    def _starts_name(self, index: i64) -> bool:
        character: i64 = ord(self.text[index])
        if is_letter(character):
            return True
        if self.dialect.xml:
            return self.text[index].isalpha() or self.text[index] in "_:"
        return self.templated and self.names_a_tag(index)

    def _declaration(self, index: int) -> int:
        text = self.text
        if text.startswith("--", index):
            self._comment(index + 2)
            return COMMENT
        if text[index : index + 7].lower() == "doctype":
            self._bogus_comment(index)
            if self.dialect.xml and text.find("[", index, self.end) >= 0:
                self.end = recovery.internal_subset_end(text, index)
            return DOCTYPE
        if self.allows_cdata and text.startswith("[CDATA[", index):
            self._until(index + 7, "]]>")
            return CDATA
        self._bogus_comment(index)
        if self.recovering and recovery.is_only_begun(text, index):
            end = index + text.startswith("-", index)
            self._cut_short(end, ">", end, self.end)
        return COMMENT

    def _bogus_comment(self, index: int) -> None:
        self.end = min(self.find_in_markup(">", index, IN_TAG) + 1, self.size)

    def _until(self, index: int, terminator: str) -> None:
        found = self.find_in_markup(terminator, index, IN_RAW_TEXT)
        self.end = min(found + len(terminator), self.size)
        if found == self.size and self.recovering:
            self._end_with_line(index, terminator, self.size)

    def _comment(self, index: int) -> None:
        text = self.text
        found = self.find_in_markup("-->", index - 2, IN_RAW_TEXT)
        self.end = min(found + 3, self.size)
        if found == self.size:
            found = self.find_in_markup("--!>", index, IN_RAW_TEXT)
        exclaimed = text.find("--!>", index, found + 4) if found < self.size else -1
        if exclaimed >= 0:
            self.end = exclaimed + 4
            self.looked_at(found + 3)
        elif self.recovering and (found == self.size or recovery.swallows_markup(text, index, found)):
            self._end_with_line(index, "-->", self.end)

    def _end_with_line(self, index: int, terminator: str, reach: int) -> None:
        end = recovery.likely_comment_end(self.text, index)
        self.steps.clear()
        self._cut_short(end, terminator, end, reach)

    def _tag(self, index: i64, is_start: bool) -> None:
        text = self.text
        size = self.size
        name_start = index
        key: i64 = 0
        keyed = True
        character: i64 = 0
        while index < size:
            if index >= self.checkpoint:
                after: i64 = self.skip_in_name(index, index == name_start)
                if after < 0:
                    break
                if after > index:
                    index = after
                    keyed = False
                    self.has_dynamic_name = self.unusual = True
                    continue
            character = ord(text[index])
            if character <= GREATER_THAN:
                if character in (GREATER_THAN, SOLIDUS) or is_whitespace(character):
                    break
                if character == LESS_THAN and self.recovering:
                    break
            if character > 127 or index - name_start >= _LONGEST_KEYED_NAME:
                keyed = False
            else:
                key = key * 128 + character
            index += 1
        self.name_end = index
        # mypyc would box the result of `key if keyed else 0`.
        self.key = key
        if not keyed:
            self.key = 0
        self.self_closing = False
        if character == GREATER_THAN and index < size:
            self.end = index + 1
        elif is_start or not self.recovering or self.templated_tag_follows(index):
            self._attributes(index)
        else:
            end = recovery.end_tag_end(text, index)
            if end < 0:
                self._cut_short(index, ">", index, -end)
            else:
                self.end = end

    def _attributes(self, index: i64) -> None:
        text = self.text
        size = self.size
        after_name = False
        solid_end = index  # of the name or the last value: where a forgotten `>` most likely belongs
        value_start: i64 = -1  # of the last quoted value
        while index < size:
            if index >= self.checkpoint:
                after: i64 = self.skip_syntax(index, IN_TAG)
                if after > index:
                    index = solid_end = after
                    after_name = True
                    value_start = -1
                    continue
            character: i64 = ord(text[index])
            index += 1
            if character > GREATER_THAN:
                after_name = True
            elif character == GREATER_THAN:
                self.end = index
                return
            elif character == EQUALS and after_name:
                after_name = False
                while index < size and is_whitespace(ord(text[index])):
                    index += 1
                quote: i64 = ord(text[index]) if index < size else 0
                if quote == LESS_THAN and self.recovering and index + 1 < size and is_letter(ord(text[index + 1])):
                    # The value has yet to be typed, and this is the next tag.
                    solid_end = text.rfind("=", 0, index) + 1
                    value_start = -1
                    continue
                if quote != QUOTATION_MARK and quote != APOSTROPHE:
                    index = solid_end = self._unquoted_value_end(index)
                    value_start = -1
                    continue
                value_start = index + 1
                index = self.find_in_markup('"' if quote == QUOTATION_MARK else "'", value_start, IN_VALUE) + 1
                solid_end = index
                following: i64 = ord(text[index]) if index < size else 0
                if following != SPACE and following != GREATER_THAN and self.recovering:
                    index = self._recover_quote(value_start, index, index, index > size)
                    if index < 0:
                        return
            elif character == SOLIDUS:
                after_name = False
                self.self_closing = index < size and ord(text[index]) == GREATER_THAN
            elif not is_whitespace(character):
                after_name = True
                if self.recovering and (character in (LESS_THAN, QUOTATION_MARK, APOSTROPHE)):
                    if value_start >= 0:
                        resume: i64 = self._recover_quote(value_start, solid_end, index, True)
                        value_start = -1
                        if resume < 0:
                            return
                        if resume != index:
                            index = resume
                            continue
                    # Each branch of a template may start the same tag anew.
                    if character == LESS_THAN and not self.steps:
                        break
        self.end = size
        if self.printed_bracket > self.start:
            self.end = min(solid_end, size)
            self.looked_at(index)
        elif self.recovering:
            end = recovery.likely_tag_end(text, min(solid_end, size))
            self.self_closing = text[end - 1] == "/"
            self._cut_short(end, ">", end, index)
        else:
            self._cut_short(size, ">", size, size)

    def _unquoted_value_end(self, index: i64) -> i64:
        while index < self.size:
            if index >= self.checkpoint:
                after: i64 = self.skip_syntax(index, IN_TAG)
                if after > index:
                    index = after
                    if self.dialect.builds_dom and self.text.startswith("/>", index):
                        break
                    continue
            character: i64 = ord(self.text[index])
            if character == GREATER_THAN or is_whitespace(character):
                break
            if character == LESS_THAN and self.recovering and self.text.startswith("</", index):
                break
            index += 1
        return index

    def _recover_quote(self, value_start: int, value_end: int, index: int, tag_is_broken: bool) -> int:
        """Where to go on after a value that may lack its closing quote; -1 if that ends the tag."""
        text = self.text
        quote = text[value_start - 1]
        runs_into_attribute = recovery.ends_with_attribute_name(text, value_start, value_end - 1)
        if runs_into_attribute and not tag_is_broken and is_whitespace(ord(text[index]) if index < self.size else 32):
            return index
        is_doubled = index == value_end + 1 and text.startswith(quote, value_end)
        if not runs_into_attribute and (is_doubled or not tag_is_broken):
            return index
        steps = list(self.steps)
        self.rewind(value_start)
        bracket = self.find_in_markup(">", value_start, IN_VALUE)
        self.steps = steps
        holds_markup = text.find("<", value_start, bracket) >= 0
        if value_end > self.size or (bracket < value_end and not (holds_markup and text[value_end - 2] == ">")):
            at = recovery.likely_value_end(text, value_start, bracket)
            self.steps.clear()
            if bracket < self.size and not holds_markup:
                self.self_closing = text[bracket - 1] == "/" and at < bracket
                self._cut_short(bracket + 1, quote, at, index + 1)
            else:
                self._cut_short(at, quote + ">", at, min(index + 1, self.size))
            return -1
        if runs_into_attribute and not self.missing:
            at = recovery.likely_value_end(text, value_start, value_end)
            self._cut_short(at, quote, at, max(index, bracket) + 1)
            self.rewind(at)
            return at
        self.rewind(index)
        return index
