"""`check` with links on. A fragment may lie in a page not yet read, so nothing is printed until all are."""

from argparse import Namespace
from collections.abc import Iterable

from html_nesting_ls.cli.console import remark
from html_nesting_ls.cli.file_job import Check
from html_nesting_ls.cli.formats.base import Format
from html_nesting_ls.cli.progress import Progress
from html_nesting_ls.cli.report import Printer, Report
from html_nesting_ls.cli.selection import Selection
from html_nesting_ls.workspace.files import TextFile
from html_nesting_ls.workspace.finding import Found, shown_path
from html_nesting_ls.workspace.link_check import KnownAnchors, LinkPass, PageProblems, pages_to_recheck, unrooted_remark
from html_nesting_ls.workspace.settings import SettingsFinder
from html_nesting_ls.workspace.site import read_page


class LinkCheck(Check):
    def __init__(self, style: Format, arguments: Namespace, settings: SettingsFinder) -> None:
        super().__init__(style, arguments)
        self._settings = settings
        self._links = LinkPass(settings)
        self._known: dict[str, KnownAnchors] = {}

    def run(self, selection: Selection, to_stderr: bool = False) -> Printer:
        printer = super().run(selection, to_stderr)
        if printer.total.unrooted:
            remark(unrooted_remark(printer.total.unrooted))
        return printer

    def reports(self, files: list[Found], progress: Progress) -> Iterable[Report]:
        reports: dict[str, Report] = {}
        for file, report in zip(files, super().reports(files, progress), strict=True):
            reports[file.path] = report
            progress.advance()
        surveys = {path: report.survey for path, report in reports.items() if report.survey is not None}
        self._known = pages_to_recheck(surveys, self._settings)
        again = [file for file in files if file.path in self._known]
        reports.update(zip((file.path for file in again), super().reports(again, progress), strict=True))
        return reports.values()

    def work(self, found: Found, file: TextFile, piped: bool) -> Report:
        settings = found.settings
        if not settings.links:
            return super().work(found, file, piped)
        document, page = read_page(file.text, found.path, settings.options_for(found.path))
        if not document.dialect.is_supported:
            return self.report(shown_path(found.path), document, [], 0)
        # What a pass has seen cannot be sent to a worker, so standard input gets one of its own.
        links, known = (LinkPass(self._settings), {}) if piped else (self._links, self._known.get(found.path))
        findings, survey = links.check(document, page, found.path, settings, known)
        problems = PageProblems(document, findings, settings, self.limit)
        path = shown_path(found.path)
        diagnostics = problems.diagnostics(path, self.style.shows_fixes)
        report = Report.of(path, self.style, diagnostics, document, problems.hidden)
        report.survey = survey
        report.unrooted = survey.unrooted
        return report
