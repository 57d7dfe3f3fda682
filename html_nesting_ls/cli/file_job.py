"""What `check` and `fix` share: reading each selected file, and surviving whatever it holds."""

import gc
import sys
from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Iterable

from html_nesting_ls.cli.formats.base import Format
from html_nesting_ls.cli.progress import Progress
from html_nesting_ls.cli.report import Printer, Report
from html_nesting_ls.cli.selection import Selection
from html_nesting_ls.cli.workers import run_job
from html_nesting_ls.document.document import Document
from html_nesting_ls.repair.problem import Fix, Problem
from html_nesting_ls.syntax.dialects.detection import unsupported_language
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.files import TextFile, read_file, read_stream
from html_nesting_ls.workspace.finding import Found, shown_path
lazy from html_nesting_ls.workspace.diagnostic import describe

# Checking makes few cycles, so the default only walks the same live objects again and again.
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000


class FileJob(ABC):
    def __init__(self, style: Format, arguments: Namespace) -> None:
        self.style = style
        self.limit: int = arguments.max_problems or -1
        self._most_workers: int = arguments.jobs

    @abstractmethod
    def work(self, found: Found, file: TextFile, piped: bool) -> Report:
        """May raise FileError."""

    def run(self, selection: Selection, to_stderr: bool = False) -> Printer:
        """Work on every file and print its report. The result holds the totals."""
        gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
        with Printer(self.style, len(selection.files), to_stderr) as printer:
            for error in selection.errors:
                printer.fail(error)
            if selection.piped is not None and not selection.piped_is_excluded:
                printer.add(self(selection.piped, piped=True))
            for report in self.reports(selection.files, printer.progress):
                printer.add(report)
        return printer

    def reports(self, files: list[Found], progress: Progress) -> Iterable[Report]:
        return run_job(self, files, self._most_workers)

    def read_piped(self, path: str) -> TextFile:
        return read_stream(path, sys.stdin.buffer)

    def __call__(self, found: Found, piped: bool = False) -> Report:
        try:
            language = unsupported_language(found.path)
            if language and not found.settings.dialect_for(found.path):
                raise FileError(found.path, f"{language} is not supported; --dialect reads it as another language")
            file = self.read_piped(found.path) if piped else read_file(found.path)
            return self.work(found, file, piped)
        except FileError as error:
            reason = error.reason
        except MemoryError:
            reason = "not enough memory to check it"
        except Exception as error:  # One file must not stop the others.
            reason = f"a bug in html-nesting-ls; please report it with this file: {error!r}"
        return Report(shown_path(found.path), reason)

    def report(self, path: str, document: Document, problems: list[Problem], hidden: int) -> Report:
        if not document.dialect.is_supported:
            return Report(path, skipped=document.dialect.name)
        if not problems:
            return Report.of(path, self.style, [])
        diagnostics = [describe(path, document, problem, self._fixes(document, problem)) for problem in problems]
        return Report.of(path, self.style, diagnostics, document, hidden)

    def _fixes(self, document: Document, problem: Problem) -> list[Fix]:
        if self.style.shows_rival_fixes:
            return document.fixes(problem)
        best = document.best_fix(problem) if self.style.shows_fixes else None
        return [best] if best else []


class Check(FileJob):
    def __call__(self, found: Found, piped: bool = False) -> Report:
        # Collecting in the middle of a large template takes a quarter of its time, so it is done between files.
        gc.disable()
        if gc.get_count()[0] > ALLOCATIONS_BETWEEN_COLLECTIONS:
            gc.collect(0)
        return super().__call__(found, piped)

    def work(self, found: Found, file: TextFile, piped: bool) -> Report:
        document = Document(file.text, found.path, found.settings.options_for(found.path))
        return self.report(shown_path(found.path), document, *found.settings.problems(document, self.limit))
