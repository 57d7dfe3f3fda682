"""Where closers stood before they were deleted: the best evidence for where one goes back."""

from typing import Final

from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import Source

_CLOSER: Final = Pattern(r"</([^\s<>/]{1,40})>")
_LONGEST_CLOSER: Final = 44
_LONGEST_DELETION: Final = 2000
_MOST_REMEMBERED: Final = 8


class Deleted:
    def __init__(self, name: str, offset: int, text: str) -> None:
        self.name = name
        self.offset = offset
        self.text = text


class History:
    def __init__(self) -> None:
        self._deleted: list[Deleted] = []

    def record(self, source: Source, start: int, end: int, text: str) -> None:
        """Call before the edit is made."""
        for deleted in self._deleted:
            if deleted.offset > start:
                deleted.offset = deleted.offset + len(text) - (end - start) if deleted.offset >= end else start
        if not 0 < end - start <= _LONGEST_DELETION:
            return
        base = max(start - _LONGEST_CLOSER, 0)
        around = source.slice(base, end + _LONGEST_CLOSER)
        removed = around[start - base : end - base]
        for match in _CLOSER.re.finditer(around):
            closer = match.group()
            if match.start() + base < end and match.end() + base > start and closer not in text:
                restored = removed if removed.strip() == closer and not text else closer
                self._deleted.append(Deleted(match.group(1).lower(), min(match.start() + base, start), restored))
        del self._deleted[:-_MOST_REMEMBERED]

    def restorations(self, name: str, start: int, end: int) -> list[Edit]:
        """Of the closers of this name that stood between the offsets, latest first."""
        return [
            Edit(deleted.offset, deleted.offset, deleted.text)
            for deleted in self._deleted[::-1]
            if deleted.name == name.lower() and start <= deleted.offset <= end
        ]
