"""Draws the source around a problem. Its cost does not depend on the length of a line."""

import re
from unicodedata import combining, east_asian_width

from html_nesting_ls.cli.console import inert
from html_nesting_ls.cli.formats.base import BLUE, BOLD, GREEN, RED, SEVERITY_COLOURS, Format
from html_nesting_ls.document.document import Document
from html_nesting_ls.workspace.diagnostic import Diagnostic, EditRecord, FixRecord, RelatedRecord

WIDTH = 100
# How much of a long line is kept before the place of interest.
LEAD = 40
MOST_CHANGED_LINES = 4
CUT = "…"

_LINE_BREAK = re.compile(r"\r\n?|\n")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


class Frame:
    def __init__(self, style: Format, document: Document, diagnostic: Diagnostic) -> None:
        self._paint = style.paint
        self._document = document
        self._diagnostic = diagnostic
        self._edits = diagnostic["fixes"][0]["edits"] if diagnostic["fixes"] else []
        places: list[Diagnostic | RelatedRecord | EditRecord] = [diagnostic, *diagnostic["related"], *self._edits]
        self._gutter = len(str(max(place["line"] for place in places) + MOST_CHANGED_LINES)) + 1

    def draw(self) -> str:
        rows = self._marked_source()
        if fixes := self._diagnostic["fixes"]:
            rows.append(self._title(fixes[0]))
            rows += (row for edits in _neighbours(self._edits) for row in self._change(edits))
        return "".join(row + "\n" for row in rows)

    def _marked_source(self) -> list[str]:
        diagnostic = self._diagnostic
        marks: list[tuple[Diagnostic | RelatedRecord, str, str, str]] = [
            (diagnostic, "^", SEVERITY_COLOURS[diagnostic["severity"]], ""),
            *((related, "-", BLUE, related["message"]) for related in diagnostic["related"]),
        ]
        rows: list[str] = []
        line, first_column, text = 0, 0, ""
        for place, symbol, colour, label in sorted(marks, key=lambda mark: (mark[0]["line"], mark[0]["column"])):
            if place["line"] != line or place["column"] > first_column + WIDTH - 10:
                if 0 < line < place["line"] - 1:
                    rows.append(self._row("", ":", ""))
                line = place["line"]
                before = self._before(line, place["column"])
                first_column = place["column"] - len(before)
                text = before + self._after(line, place["column"], WIDTH - len(before))
                rows.append(self._row(line, "|", _displayed(text)))
            start = place["column"] - first_column
            end = place["end_column"] - first_column if place["end_line"] == line else len(text)
            underline = symbol * max(_width(text[start:end]), 1)
            caption = self._paint(colour, f"{underline} {inert(label)}".rstrip())
            rows.append(self._row("", "|", " " * _width(text[:start]) + caption))
        return rows

    def _title(self, fix: FixRecord) -> str:
        kind = "fix" if fix["certain"] else "likely fix"
        return self._row("", "=", f"{self._paint(BOLD, kind + ':')} {inert(fix['title'])}")

    def _change(self, edits: list[EditRecord]) -> list[str]:
        """The lines that these edits take away and add."""
        first, last = edits[0], edits[-1]
        start = position = self._offset(first["line"], first["column"])
        changed = ""
        for edit in edits:
            changed += self._document.source.slice(position, self._offset(edit["line"], edit["column"])) + edit["text"]
            position = self._offset(edit["end_line"], edit["end_column"])
        before = self._before(first["line"], first["column"])
        after = self._after(last["end_line"], last["end_column"], max(WIDTH - len(before + changed), LEAD // 2))
        old = _LINE_BREAK.split(before + self._document.source.slice(start, position) + after)
        new = _LINE_BREAK.split(before + changed + after)
        line = first["line"]
        while old and new and old[0] == new[0]:
            old, new, line = old[1:], new[1:], line + 1
        while old and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        return [
            self._row(line + index, sign, self._paint(colour, _displayed(_shortened(text, 2 * WIDTH))))
            for sign, colour, texts in (("-", RED, old), ("+", GREEN, new))
            for index, text in enumerate(texts[:MOST_CHANGED_LINES])
        ]

    def _before(self, line: int, column: int) -> str:
        offset = self._offset(line, column)
        if column <= WIDTH - LEAD // 2:
            return self._document.source.slice(offset - column + 1, offset)
        return CUT + self._document.source.slice(offset - LEAD, offset)

    def _after(self, line: int, column: int, most: int) -> str:
        offset = self._offset(line, column)
        return _shortened(_LINE_BREAK.split(self._document.source.slice(offset, offset + most + 1), 1)[0], most)

    def _offset(self, line: int, column: int) -> int:
        return self._document.offset(line - 1, column - 1)

    def _row(self, line: int | str, bar: str, content: str) -> str:
        return f"{self._paint(BLUE, f'{line:>{self._gutter}} {bar}')} {content}".rstrip(" ")


def _neighbours(edits: list[EditRecord]) -> list[list[EditRecord]]:
    """Edits that are near each other on a line are shown as one change."""
    groups: list[list[EditRecord]] = []
    for edit in edits:
        last = groups[-1][-1] if groups else None
        if last is not None and edit["line"] == last["end_line"] and edit["column"] - last["end_column"] < WIDTH:
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + CUT


def _displayed(text: str) -> str:
    return inert(text.replace("\t", "    "))


def _width(text: str) -> int:
    """In terminal cells."""
    text = _displayed(text)
    return len(text) + sum(
        -1 if combining(each) else east_asian_width(each) in "WF" for each in _NOT_ASCII.findall(text)
    )
