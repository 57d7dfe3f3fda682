"""The attributes of a start tag, read only when something asks for them."""

from html_nesting_ls.syntax.characters import (
    EQUALS,
    GREATER_THAN,
    SOLIDUS,
    ascii_lower,
    is_whitespace,
)
from html_nesting_ls.syntax.dialect import IN_TAG, IN_VALUE, UNFINISHED, Dialect
from html_nesting_ls.syntax.references import decode_attribute


class Attribute:
    """The value's range lies inside its quotes; with no value, it is empty and at `end`."""

    def __init__(self, name: str, start: int, end: int) -> None:
        self.name = name
        self.start = start
        self.end = end
        self.raw_value = ""
        self.value_start = end
        self.value_end = end
        self.quote = ""
        self.templated = False

    @property
    def value(self) -> str:
        return decode_attribute(self.raw_value)


def read_attributes(text: str, start: int, end: int, dialect: Dialect) -> list[Attribute]:
    """Of the start tag `text[start:end]`, in order. A browser drops a repeated name; this keeps it."""
    reader = _Reader(text, end, dialect)
    attributes: list[Attribute] = []
    index = reader.word_end(start + 1, True, False)
    while True:
        while index < end and (is_whitespace(ord(text[index])) or ord(text[index]) == SOLIDUS):
            index += 1
        if index >= end or ord(text[index]) == GREATER_THAN:
            return attributes
        reader.saw_syntax = False
        name_end = reader.word_end(index + 1 if ord(text[index]) == EQUALS else index, True, True)
        name = text[index:name_end].replace("\0", "\ufffd")
        attribute = Attribute(name if dialect.xml else ascii_lower(name), index, name_end)
        index = reader.skip_whitespace(name_end)
        if index < end and ord(text[index]) == EQUALS:
            index = reader.read_value(attribute, reader.skip_whitespace(index + 1))
        attribute.templated = reader.saw_syntax
        attributes.append(attribute)


def attribute_value(start_tag: str, name: str, dialect: Dialect) -> str | None:
    for attribute in read_attributes(start_tag, 0, len(start_tag), dialect):
        if attribute.name == name:
            return attribute.value
    return None


class _Reader:
    def __init__(self, text: str, end: int, dialect: Dialect) -> None:
        self.text = text
        self.end = end
        self.dialect = dialect
        self.saw_syntax = False

    def read_value(self, attribute: Attribute, index: int) -> int:
        quote = self.text[index] if index < self.end else ""
        if quote == '"' or quote == "'":
            attribute.quote = quote
            attribute.value_start = index + 1
            attribute.value_end = self._closing_quote(index + 1, quote)
            attribute.end = min(attribute.value_end + 1, self.end)
        else:
            attribute.value_start = index
            attribute.value_end = attribute.end = self.word_end(index, False, False)
        attribute.raw_value = self.text[attribute.value_start : attribute.value_end]
        return attribute.end

    def skip_whitespace(self, index: int) -> int:
        while index < self.end and is_whitespace(ord(self.text[index])):
            index += 1
        return index

    def word_end(self, index: int, ends_at_solidus: bool, ends_at_equals: bool) -> int:
        initials = self.dialect.opener_initials
        while index < self.end:
            if initials and self.text[index] in initials and (after := self._skip_syntax(index, IN_TAG)) > index:
                index = after
                continue
            character = ord(self.text[index])
            if character <= GREATER_THAN and (
                character == GREATER_THAN
                or is_whitespace(character)
                or (ends_at_solidus and character == SOLIDUS)
                or (ends_at_equals and character == EQUALS)
            ):
                break
            index += 1
        return index

    def _closing_quote(self, index: int, quote: str) -> int:
        opener = self.dialect.opener
        found = self.text.find(quote, index, self.end)
        while found >= 0 and opener is not None and (match := opener.search(self.text, index, found + 1)):
            index = max(self._skip_syntax(match.start(), IN_VALUE), match.start() + 1)
            if index > found:
                found = self.text.find(quote, index, self.end)
        if found >= 0:
            return found
        # The tokenizer ends a tag whose closing quote is missing at the next `>`.
        return max(self.end - 1, index) if self.text.startswith(">", self.end - 1) else self.end

    def _skip_syntax(self, index: int, where: int) -> int:
        opener = self.dialect.opener
        construct = self.dialect.read(self.text, index, where) if opener and opener.match(self.text, index) else None
        if construct is None or construct.kind == UNFINISHED:
            return index
        self.saw_syntax = True
        return min(construct.end, self.end)
