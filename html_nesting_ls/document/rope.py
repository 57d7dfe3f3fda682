"""A text kept in chunks, so that an edit or a position costs the same in any size of file."""

from bisect import bisect_right
from typing import Final

from html_nesting_ls.document.sums import Sums
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import Source

# What a chunk is measured in. The first three are the protocol's position encodings.
CODE_POINTS: Final = "utf-32"
_UTF_16: Final = "utf-16"
_UTF_8: Final = "utf-8"
_LINE_BREAKS: Final = "line-breaks"

_CHUNK_LENGTH: Final = 8192
_LINE_BREAK: Final = Pattern(r"\r\n?|\n")


class Rope(Source):
    """No chunk ends between a CR and its LF. A text that is only read is never cut up."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        # `_text` is the stretch last asked for, and starts here.
        self._base = 0
        self._chunks: list[str] = []
        self._sizes: dict[str, list[int]] = {}
        self._sums: dict[str, Sums] = {}
        self._line_starts: dict[str, list[int]] = {}

    def slice(self, start: int, end: int) -> str:
        start = max(start, 0)
        if end <= start:
            return ""
        text, base = self.window(start, end)
        return text[start - base : end - base]

    def window(self, start: int, end: int) -> tuple[str, int]:
        end = min(end, self.length)
        if start < self._base or end > self._base + len(self._text):
            first = self._chunk_at(start)
            self._text = "".join(self._chunks[first : self._chunk_at(end - 1) + 1])
            self._base = self._sum(CODE_POINTS).before(first)
        return self._text, self._base

    def replace(self, start: int, end: int, text: str) -> None:
        first, last = self._chunk_at(start - 1), self._chunk_at(end)
        base = self._sum(CODE_POINTS).before(first)
        old = "".join(self._chunks[first : last + 1])
        self._text, self._base = old[: start - base] + text + old[end - base :], base
        chunks = _cut(self._text)
        for chunk in self._chunks[first : last + 1]:
            self._line_starts.pop(chunk, None)
        self._chunks[first : last + 1] = chunks
        for unit, sizes in self._sizes.items():
            new_sizes = [_measure(chunk, unit) for chunk in chunks]
            if len(chunks) != last + 1 - first:
                self._sums.pop(unit, None)
            elif unit in self._sums:
                for index in range(first, last + 1):
                    self._sums[unit].grow(index, new_sizes[index - first] - sizes[index])
            sizes[first : last + 1] = new_sizes
        self.length += len(text) - (end - start)

    def position(self, offset: int, unit: str) -> tuple[int, int]:
        offset = max(0, min(offset, self.length))
        index = self._chunk_at(offset)
        chunk, within = self._chunks[index], offset - self._sum(CODE_POINTS).before(index)
        starts = self._starts_in(chunk)
        breaks = bisect_right(starts, within)
        line = self._sum(_LINE_BREAKS).before(index) + breaks
        if breaks:
            return line, _measure(chunk[starts[breaks - 1] : within], unit)
        return line, self._units_before(offset, unit) - self._units_before(self._line_start(line), unit)

    def offset(self, line: int, column: int, unit: str) -> int:
        """A column past the end of its line means that end; one inside a character, its start."""
        breaks = self._sum(_LINE_BREAKS).whole()
        if line < 0 or line > breaks:
            return 0 if line < 0 else self.length
        end = self.length
        if line < breaks:
            end = self._line_start(line + 1)
            end -= 2 if self.slice(end - 2, end) == "\r\n" else 1
        wanted = self._units_before(self._line_start(line), unit) + max(column, 0)
        if unit == CODE_POINTS:
            return min(wanted, end)
        sums = self._sum(unit)
        index = min(sums.last_within(wanted), len(self._chunks) - 1)
        return min(
            self._sum(CODE_POINTS).before(index)
            + _code_points_in(self._chunks[index], wanted - sums.before(index), unit),
            end,
        )

    def _line_start(self, line: int) -> int:
        if line == 0:
            return 0
        sums = self._sum(_LINE_BREAKS)
        index = sums.last_within(line - 1)
        return (
            self._sum(CODE_POINTS).before(index) + self._starts_in(self._chunks[index])[line - sums.before(index) - 1]
        )

    def _starts_in(self, chunk: str) -> list[int]:
        starts = self._line_starts.get(chunk)
        if starts is None:
            if len(self._line_starts) >= 64:
                del self._line_starts[next(iter(self._line_starts))]
            starts = self._line_starts[chunk] = _line_starts(chunk)
        else:
            # The least recently used goes first.
            self._line_starts[chunk] = self._line_starts.pop(chunk)
        return starts

    def _units_before(self, offset: int, unit: str) -> int:
        if unit == CODE_POINTS:
            return offset
        index = self._chunk_at(offset)
        chunk, within = self._chunks[index], offset - self._sum(CODE_POINTS).before(index)
        before = self._sum(unit).before(index)
        return before + (within if self._sizes[unit][index] == len(chunk) else _measure(chunk[:within], unit))

    def _chunk_at(self, offset: int) -> int:
        return max(min(self._sum(CODE_POINTS).last_within(offset), len(self._chunks) - 1), 0)

    def _sum(self, unit: str) -> Sums:
        """How many of `unit` come before each chunk."""
        sums = self._sums.get(unit)
        if sums is None:
            if not self._chunks:
                self._chunks = _cut(self._text)
            if unit not in self._sizes:
                self._sizes[unit] = [_measure(chunk, unit) for chunk in self._chunks]
            sums = self._sums[unit] = Sums(self._sizes[unit])
        return sums


def _cut(text: str) -> list[str]:
    chunks: list[str] = []
    start = 0
    while len(text) - start > _CHUNK_LENGTH * 3 // 2:
        end = start + _CHUNK_LENGTH + (text[start + _CHUNK_LENGTH] == "\n")
        chunks.append(text[start:end])
        start = end
    return [*chunks, text[start:]]


def _measure(text: str, unit: str) -> int:
    if unit == _LINE_BREAKS:
        return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)
    if unit == CODE_POINTS or text.isascii():
        return len(text)
    if unit == _UTF_16:
        return len(text.encode("utf-16-le", "surrogatepass")) // 2
    return len(text.encode(_UTF_8, "surrogatepass"))


def _code_points_in(chunk: str, units: int, unit: str) -> int:
    """How many characters at the start of the chunk fit in so many units."""
    low, high = 0, min(units, len(chunk))
    if _measure(chunk[:high], unit) <= units:
        return high
    while high - low > 1:
        middle = (low + high) // 2
        size = _measure(chunk[low:middle], unit)
        if size <= units:
            low, units = middle, units - size
        else:
            high = middle
    return low


def _line_starts(chunk: str) -> list[int]:
    if "\r" in chunk:
        return [match.end() for match in _LINE_BREAK.re.finditer(chunk)]
    starts: list[int] = []
    start = chunk.find("\n") + 1
    while start:
        starts.append(start)
        start = chunk.find("\n", start) + 1
    return starts
