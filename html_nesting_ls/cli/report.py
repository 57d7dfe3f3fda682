"""What became of one file, and the printing of a run of those."""

import sys

from html_nesting_ls.cli.console import CLEAN, FAILED, PROBLEMS, complain, counted, remark, remark_on_skipped
from html_nesting_ls.cli.progress import Progress
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.settings import LINK_CODES
lazy from html_nesting_ls.cli.formats.base import Format
lazy from html_nesting_ls.document.document import Document
lazy from html_nesting_ls.workspace.diagnostic import Diagnostic
lazy from html_nesting_ls.workspace.link_check import Survey


class Report:
    """Plain data, so that a worker can send it. `path` is as shown, and `skipped` is a language that we do not know."""

    def __init__(self, path: str, failure: str = "", skipped: str = "") -> None:
        self.path = path
        self.failure = failure
        self.skipped = skipped
        self.text = ""
        # Errors and warnings, shown or not.
        self.problems = 0
        self.remarks = 0
        self.hidden = 0
        self.certain = 0
        self.guessable = 0
        self.fixed = 0
        self.unrooted = 0
        # A diff or a fixed page, which has standard output to itself.
        self.payload = b""
        self.survey: Survey | None = None

    @staticmethod
    def of(
        path: str, style: Format, diagnostics: list[Diagnostic], document: Document | None = None, hidden: int = 0
    ) -> Report:
        report = Report(path)
        report.text = style.render(diagnostics, document) if diagnostics else style.render_clean(path)
        report.remarks = sum(diagnostic["severity"] == "info" for diagnostic in diagnostics)
        report.problems = len(diagnostics) - report.remarks + hidden
        report.hidden = hidden
        # `fix` leaves links alone.
        best_fixes = [each["fixes"][0] for each in diagnostics if each["fixes"] and each["code"] not in LINK_CODES]
        report.certain = sum(fix["certain"] for fix in best_fixes)
        report.guessable = len(best_fixes) - report.certain
        return report


class Printer:
    """Prints reports as they come, and adds them up. Leaving its `with` block ends the format."""

    def __init__(self, style: Format, expected: int | None = None, to_stderr: bool = False) -> None:
        self.total = Report("")
        self.files = 0
        self.files_with_problems = 0
        self.files_fixed = 0
        self.failures = 0
        self._skipped: dict[str, int] = {}
        self._style = style
        self._stream = sys.stderr if to_stderr else sys.stdout
        self.progress = Progress(expected)
        self._separator = ""

    def __enter__(self) -> Printer:
        self._stream.write(self._style.opening)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.progress.hide()
        if kind is None:
            self._stream.write(self._style.closing)
            self._stream.flush()
            remark_on_skipped(self._skipped)

    def add(self, report: Report) -> None:
        if report.failure:
            self.fail(FileError(report.path, report.failure))
        elif report.skipped:
            self._skipped[report.skipped] = self._skipped.get(report.skipped, 0) + 1
        else:
            self._write(report.text)
            self._count(report)
        if report.payload:
            self.progress.hide()
            sys.stdout.buffer.write(report.payload)
            sys.stdout.buffer.flush()
        if report.hidden:
            self._stream.flush()
            remark(f"{report.path}: {report.hidden:,} more not shown; --max-problems 0 shows all")
        self.progress.advance()

    def fail(self, error: FileError) -> None:
        self.failures += 1
        self.progress.hide()
        self._stream.flush()
        complain(error)
        self._write(self._style.render_failure(error.path, error.reason))

    def findings(self, noun: str = "file") -> str:
        """The sentence that sums up a check."""
        checked = counted(self.files, noun)
        remarks = f", and {counted(self.total.remarks, 'remark')}" if self.total.remarks else ""
        if not self.total.problems:
            return f"No problems in {checked}{remarks}."
        share = f"{self.files_with_problems:,} of " if self.files_with_problems < self.files else ""
        return f"Found {counted(self.total.problems, 'problem')} in {share}{checked}{remarks}."

    def summarise(self, *sentences: str) -> None:
        if self._style.has_summary and self.files:
            print(*filter(None, sentences), file=self._stream)

    def status(self) -> int:
        return FAILED if self.failures else PROBLEMS if self.total.problems else CLEAN

    def _write(self, text: str) -> None:
        if text:
            self.progress.hide()
            self._stream.write(self._separator + text)
            self._separator = self._style.separator

    def _count(self, report: Report) -> None:
        self.files += 1
        self.files_with_problems += bool(report.problems)
        self.files_fixed += bool(report.fixed)
        self.total.problems += report.problems
        self.total.remarks += report.remarks
        self.total.certain += report.certain
        self.total.guessable += report.guessable
        self.total.fixed += report.fixed
        self.total.unrooted += report.unrooted
