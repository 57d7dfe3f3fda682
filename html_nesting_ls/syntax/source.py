"""Text that is read a slice at a time, so that an editor need not keep it in one string."""

from typing import Final

NOT_LEADING: Final = -1

_TAB_WIDTH: Final = 4
_DEEPEST_INDENT: Final = 400


class Source:
    def __init__(self, text: str) -> None:
        self._text = text
        self.length = len(text)

    def slice(self, start: int, end: int) -> str:
        """The text between two offsets; either may lie outside it."""
        return self._text[max(start, 0) : max(end, 0)]

    def window(self, start: int, end: int) -> tuple[str, int]:
        """A string that holds at least this range, and the offset at which it starts."""
        return self._text, 0

    def indent_at(self, offset: int) -> int:
        """The width of the blanks before `offset` on its line; NOT_LEADING if anything else stands there."""
        text, base = self.window(max(offset - _DEEPEST_INDENT, 0), offset)
        index = offset - base
        width = 0
        while index > 0 and width < _DEEPEST_INDENT:
            index -= 1
            character = text[index]
            if character == " ":
                width += 1
            elif character == "\t":
                width += _TAB_WIDTH
            else:
                return width if character in "\r\n\ufeff" else NOT_LEADING
        return width if width < _DEEPEST_INDENT else NOT_LEADING
