"""One line a problem, as compilers print them."""

from html_nesting_ls.cli.console import inert
from html_nesting_ls.cli.formats.base import BOLD, SEVERITY_COLOURS, Format, location
lazy from html_nesting_ls.document.document import Document
lazy from html_nesting_ls.workspace.diagnostic import Diagnostic


class Concise(Format):
    has_summary = True

    def render(self, diagnostics: list[Diagnostic], document: Document | None) -> str:
        return "".join(self.headline(diagnostic) + "\n" for diagnostic in diagnostics)

    def headline(self, diagnostic: Diagnostic) -> str:
        severity = diagnostic["severity"]
        place = self.paint(BOLD, inert(location(diagnostic) + ":"))
        kind = self.paint(SEVERITY_COLOURS[severity], severity + ":")
        return f"{place} {kind} {inert(diagnostic['message'])} [{diagnostic['code']}]"
