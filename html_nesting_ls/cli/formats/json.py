"""A JSON array of the diagnostics, one a line."""

import json
from collections.abc import Iterable

from html_nesting_ls.cli.formats.base import Format
from html_nesting_ls.document.document import Document
from html_nesting_ls.workspace.diagnostic import Diagnostic


class Json(Format):
    opening = "["
    separator = ","
    closing = "\n]\n"
    shows_fixes = shows_rival_fixes = True

    def render(self, diagnostics: list[Diagnostic], document: Document | None) -> str:
        return array_items(diagnostics)


def array_items(items: Iterable[object]) -> str:
    return ",".join("\n" + to_json(item) for item in items)


def to_json(value: object) -> str:
    """Printable ASCII, in which no CI runner finds a command."""
    return json.dumps(value).replace("##", "#\\u0023")
