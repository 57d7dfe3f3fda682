"""Text that is read a slice at a time, so that an editor need not keep it in one string."""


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
