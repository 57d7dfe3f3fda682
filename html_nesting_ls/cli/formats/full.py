"""The default: each problem with a frame of the source that shows both its ends and its fix."""

from html_nesting_ls.cli.formats.concise import Concise
lazy from html_nesting_ls.cli.formats.frame import Frame
lazy from html_nesting_ls.document.document import Document
lazy from html_nesting_ls.workspace.diagnostic import Diagnostic


class Full(Concise):
    shows_fixes = True

    def render(self, diagnostics: list[Diagnostic], document: Document | None) -> str:
        if document is None:
            return super().render(diagnostics, document)
        return "".join(f"{self.headline(each)}\n{Frame(self, document, each).draw()}\n" for each in diagnostics)
