"""Workflow commands, which GitHub Actions shows as annotations."""

from html_nesting_ls.cli.console import inert
from html_nesting_ls.cli.formats.base import Format, location, related_lines
from html_nesting_ls.document.document import Document
from html_nesting_ls.workspace.diagnostic import Diagnostic

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_MESSAGE_ESCAPES = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_PROPERTY_ESCAPES = {ord(character): f"%{ord(character):02X}" for character in "%\r\n:,"}


class Github(Format):
    def render(self, diagnostics: list[Diagnostic], document: Document | None) -> str:
        return "".join(map(_annotation, diagnostics))

    def render_failure(self, path: str, reason: str) -> str:
        return _command("error", {"file": path, "title": "html-nesting-ls"}, [f"{path}: {reason}"])


def _annotation(diagnostic: Diagnostic) -> str:
    properties: dict[str, object] = {
        "file": diagnostic["path"],
        "line": diagnostic["line"],
        "endLine": diagnostic["end_line"],
    }
    # GitHub takes columns only for an annotation on one line.
    if diagnostic["line"] == diagnostic["end_line"]:
        properties |= {"col": diagnostic["column"], "endColumn": diagnostic["end_column"]}
    properties["title"] = f"html-nesting-ls ({diagnostic['code']})"
    # The log shows the message alone, so it repeats the place.
    lines = [f"{location(diagnostic)}: {diagnostic['message']}", *related_lines(diagnostic)]
    return _command(_COMMANDS[diagnostic["severity"]], properties, lines)


def _command(name: str, properties: dict[str, object], lines: list[str]) -> str:
    listed = ",".join(f"{key}={str(value).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items())
    message = "\n".join(map(inert, lines)).translate(_MESSAGE_ESCAPES)
    return f"::{name} {inert(listed)}::{message}\n"
