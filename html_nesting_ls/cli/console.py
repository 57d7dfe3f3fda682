"""The standard streams and the exit statuses."""

import io
import os
import sys
from typing import TextIO

from html_nesting_ls.workspace.errors import FileError, WorkspaceError
lazy from html_nesting_ls.workspace.finding import shown_path

CLEAN = 0
PROBLEMS = 1
FAILED = 2

_STAND_INS = {
    **{code: 0x2400 + code for code in range(0x20)},
    0x7F: 0x2421,
    **dict.fromkeys((*range(0x80, 0xA0), *range(0xD800, 0xE000), 0x2028, 0x2029, 0xFFFE, 0xFFFF), 0xFFFD),
    **dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)), 0xFFFD),
}


def printable(text: str) -> str:
    """The same length, with a visible stand-in for whatever could end a line, steer a terminal or break XML."""
    return text if text.isprintable() else text.translate(_STAND_INS)


def inert(line: str) -> str:
    return without_commands(printable(line))


def without_commands(line: str) -> str:
    """The same length, with nothing that GitHub Actions or Azure Pipelines would obey in a log."""
    line = line.replace("##[", "#\u266f[").replace("##vso[", "#\u266fvso[")
    # A style rule such as `::before {` lacks the second pair of colons that a command needs.
    if line.lstrip().startswith("::") and (line.count("::") > 1 or not line.rstrip().endswith(("{", ","))):
        return line.replace("::", "\u2236:", 1)
    return line


def complain(error: str | WorkspaceError) -> None:
    if isinstance(error, FileError) and os.path.isabs(error.path):
        error = f"{shown_path(error.path)}: {error.reason}"
    print(inert(f"error: {error}"), file=sys.stderr)


def remark(message: str) -> None:
    print(inert(f"note: {message}"), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def wants_colour(choice: str = "auto", stream: TextIO | None = None) -> bool:
    if choice != "auto":
        return choice == "always"
    # The old Windows console prints escape sequences as they are; its successors announce themselves.
    capable = os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM", "TERM"))
    return capable and is_terminal(stream or sys.stdout) and not os.environ.get("NO_COLOR")


def prepare_streams() -> None:
    """Reports are UTF-8 whatever the locale, and no character can fail to print."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def remark_on_skipped(files_by_language: dict[str, int]) -> None:
    for language, count in sorted(files_by_language.items()):
        remark(f"skipped {counted(count, language + ' file')}: that language is not supported")
