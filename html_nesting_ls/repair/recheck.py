"""Tries edits out: a fix must remove its fault and add none."""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import accumulate

from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.checker import check
from html_nesting_ls.nesting.fault import Fault
from html_nesting_ls.nesting.pieces import Piece, faults_in
from html_nesting_ls.nesting.reuse import Reuse
from html_nesting_ls.nesting.vocabulary import Vocabulary
from html_nesting_ls.repair.edits import apply
from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.syntax.source import Source


class Recheck:
    def __init__(self, source: Source, vocabulary: Vocabulary, strict: bool, root: Piece) -> None:
        self._source = source
        self._vocabulary = vocabulary
        self._strict = strict
        self._root = root

    def mends(self, edits: list[Edit]) -> bool:
        """Faults are compared by kind and name, as one that is left may surface at another tag."""
        after = self._faults_after(edits)
        if not after:
            return True
        if len(after) >= self._root.fault_count:
            return False
        return not _tally(after) - _tally(faults_in(self._root))

    def offsets_at_fault(self, edits: list[Edit]) -> list[int]:
        """Where in the text as it is the faults stand that are there after the edits, in order."""
        growth = list(accumulate([len(edit.text) - (edit.end - edit.start) for edit in edits], initial=0))
        new_starts = [edit.start + growth[index] for index, edit in enumerate(edits)]
        offsets: list[int] = []
        for fault in self._faults_after(edits):
            count = bisect_right(new_starts, fault.start)
            offsets.append(max(fault.start - growth[count], edits[count - 1].start if count else 0))
        return sorted(offsets)

    def _faults_after(self, edits: list[Edit]) -> list[Fault]:
        start, end = edits[0].start, edits[-1].end
        text = apply(self._source.slice(start, end), edits, start)
        reuse = Reuse(self._root, start, end, start + len(text))
        return faults_in(check(_Edited(self._source, start, end, text), self._vocabulary, self._strict, reuse))


def any_between(offsets: list[int], start: int, end: int) -> bool:
    return bisect_left(offsets, start) < bisect_right(offsets, end)


class _Edited(Source):
    """Another source with one stretch replaced; nothing is copied until it is read."""

    def __init__(self, original: Source, start: int, end: int, text: str) -> None:
        super().__init__(text)
        self._original = original
        self._start = start
        self._growth = len(text) - (end - start)
        self.length = original.length + self._growth

    def slice(self, start: int, end: int) -> str:
        start, new_end = max(start, 0), self._start + len(self._text)
        if end <= start:
            return ""
        before = self._original.slice(start, min(end, self._start))
        middle = self._text[max(start - self._start, 0) : max(end - self._start, 0)]
        after = self._original.slice(max(start, new_end) - self._growth, end - self._growth) if end > new_end else ""
        return before + middle + after

    def window(self, start: int, end: int) -> tuple[str, int]:
        if self._start <= start and end <= self._start + len(self._text):
            return self._text, self._start
        return self.slice(start, end), start


def _tally(faults: list[Fault]) -> Counter[tuple[int, str]]:
    return Counter([(f.UNCLOSED if fault.code == f.MISSING_SLASH else fault.code, fault.name) for fault in faults])
