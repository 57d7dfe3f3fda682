"""A unified diff, made from the edits themselves: comparing the two texts would not be linear."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from html_nesting_ls.cli.console import inert, printable, without_commands
from html_nesting_ls.cli.formats.base import BLUE, BOLD, GREEN, RED, Format
from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.workspace.files import TextFile

CONTEXT = 3

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f]")


def unified_diff(path: str, file: TextFile, edits: Sequence[Edit], style: Format) -> bytes:
    """In UTF-8. `git apply` takes it if the file is in UTF-8, has LF or CRLF, and has no control characters."""
    if not edits:
        return b""
    bom = "\ufeff" if file.data.startswith(codecs.BOM_UTF8) else ""
    text = bom + file.text
    lines = _LINE.findall(text)
    shifted = [Edit(edit.start + len(bom), edit.end + len(bom), edit.text) for edit in edits]
    # The tab tells `patch` that the spaces belong to the name.
    name = inert(path) + ("\t" if " " in path else "")
    rows = [style.paint(BOLD, f"--- a/{name}") + "\n", style.paint(BOLD, f"+++ b/{name}") + "\n"]
    growth = 0
    for hunk in _hunks(_changes(text, lines, shifted)):
        first, end = max(hunk[0].first - CONTEXT, 0), min(hunk[-1].end + CONTEXT, len(lines))
        added = sum(len(change.lines) - (change.end - change.first) for change in hunk)
        header = f"@@ -{_range(first, end - first)} +{_range(first + growth, end - first + added)} @@"
        rows.append(style.paint(BLUE, header) + "\n")
        growth += added
        for change in hunk:
            rows += (_row(" ", line, style) for line in lines[first : change.first])
            rows += (_row("-", line, style) for line in lines[change.first : change.end])
            rows += (_row("+", line, style) for line in change.lines)
            first = change.end
        rows += (_row(" ", line, style) for line in lines[first:end])
    return "".join(rows).encode()


class _Change:
    """The old lines from `first` up to `end` become `lines`."""

    def __init__(self, first: int, old: list[str], new: list[str]) -> None:
        same_head = _common_start(old, new)
        same_tail = _common_start(old[same_head:][::-1], new[same_head:][::-1])
        self.first = first + same_head
        self.end = first + len(old) - same_tail
        self.lines = new[same_head : len(new) - same_tail]


def _changes(text: str, lines: list[str], edits: list[Edit]) -> Iterator[_Change]:
    starts = [0, *accumulate(map(len, lines))]

    def line_at(offset: int) -> int:
        return max(min(bisect_right(starts, offset), len(lines)) - 1, 0)

    index = 0
    while index < len(edits):
        first = last = line_at(edits[index].start)
        offset = starts[first]
        pieces: list[str] = []
        while index < len(edits) and line_at(edits[index].start) <= last:
            pieces += (text[offset : edits[index].start], edits[index].text)
            offset = edits[index].end
            last = line_at(offset)
            index += 1
        pieces.append(text[offset : starts[min(last + 1, len(lines))]])
        yield _Change(first, lines[first : last + 1], _LINE.findall("".join(pieces)))


def _hunks(changes: Iterator[_Change]) -> list[list[_Change]]:
    hunks: list[list[_Change]] = []
    for change in changes:
        if hunks and change.first - hunks[-1][-1].end <= 2 * CONTEXT:
            hunks[-1].append(change)
        else:
            hunks.append([change])
    return hunks


def _common_start(old: list[str], new: list[str]) -> int:
    most = min(len(old), len(new))
    return next((index for index in range(most) if old[index] != new[index]), most)


def _range(first: int, count: int) -> str:
    return f"{first + bool(count)},{count}"


def _row(sign: str, line: str, style: Format) -> str:
    content = line.rstrip("\r\n")
    ending = {"": "\n\\ No newline at end of file\n", "\r\n": "\r\n"}.get(line[len(content) :], "\n")
    shown = without_commands(sign + _CONTROL.sub(lambda match: printable(match[0]), content))
    return (shown if sign == " " else style.paint(RED if sign == "-" else GREEN, shown)) + ending
