"""What every output format provides."""

from abc import ABC, abstractmethod

lazy from html_nesting_ls.document.document import Document
lazy from html_nesting_ls.workspace.diagnostic import Diagnostic

BOLD = "1"
BLUE = "1;34"
GREEN = "32"
RED = "31"
SEVERITY_COLOURS = {"error": "1;31", "warning": "1;33", "info": "1;36"}


class Format(ABC):
    """A report is the opening, each file's rendering with the separator between them, and the closing.

    So workers render, and nobody holds more than a few files' output.
    """

    opening = ""
    separator = ""
    closing = ""
    # Fixes are costly, and are worked out only for a format that shows them.
    shows_fixes = False
    shows_rival_fixes = False
    has_summary = False

    def __init__(self, colour: bool = False) -> None:
        self.colour = colour

    @abstractmethod
    def render(self, diagnostics: list[Diagnostic], document: Document | None) -> str:
        """One file's diagnostics, of which there is at least one."""

    def render_clean(self, path: str) -> str:
        return ""

    def render_failure(self, path: str, reason: str) -> str:
        """A file that could not be checked. Standard error has been told."""
        return ""

    def paint(self, style: str, text: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and text else text


def location(diagnostic: Diagnostic) -> str:
    return f"{diagnostic['path']}:{diagnostic['line']}:{diagnostic['column']}"


def related_lines(diagnostic: Diagnostic) -> list[str]:
    return [f"line {r['line']}, column {r['column']}: {r['message']}" for r in diagnostic["related"]]
