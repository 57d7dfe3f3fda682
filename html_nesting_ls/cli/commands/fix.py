"""Repair the problems whose fix is certain, and list those that are left. No other byte changes."""

import sys
from argparse import ArgumentParser, Namespace
from io import BytesIO

from html_nesting_ls.cli.console import CLEAN, PROBLEMS, counted, inert, wants_colour
from html_nesting_ls.cli.diff import unified_diff
from html_nesting_ls.cli.file_job import FileJob
from html_nesting_ls.cli.formats.base import BOLD, GREEN
from html_nesting_ls.cli.formats.concise import Concise
from html_nesting_ls.cli.report import Printer, Report
from html_nesting_ls.cli.selection import Selection, add_file_arguments, add_problem_arguments
from html_nesting_ls.document.document import Document
from html_nesting_ls.document.fixing import fix_all
from html_nesting_ls.repair.problem import Fix, Problem
from html_nesting_ls.workspace.files import SIZE_LIMIT, TextFile, read_stream, write_file
from html_nesting_ls.workspace.finding import Found, shown_path, without_aliases


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--guess", action="store_true", help="apply the best fix of every problem that has one")
    parser.add_argument("--diff", action="store_true", help="show the changes, and write nothing")
    add_problem_arguments(parser)
    add_file_arguments(parser)


def run(arguments: Namespace) -> int:
    selection = Selection(arguments)
    selection.files = without_aliases(selection.files)
    if selection.piped_is_excluded and not arguments.diff:
        sys.stdout.buffer.write(sys.stdin.buffer.read())
    # A diff or a fixed page must reach its reader unmixed.
    to_stderr = arguments.diff or selection.piped is not None
    printer = Repair(arguments, wants_colour(arguments.color, sys.stderr if to_stderr else sys.stdout)).run(
        selection, to_stderr
    )
    printer.summarise(*_summary(printer, arguments))
    return max(printer.status(), PROBLEMS if arguments.diff and printer.total.fixed else CLEAN)


class Repair(FileJob):
    def __init__(self, arguments: Namespace, colour: bool) -> None:
        super().__init__(Concise(colour), arguments)
        self._guess: bool = arguments.guess
        self._diff: bool = arguments.diff
        self._diff_style = Concise(wants_colour(arguments.color))
        self._taken = b""

    def read_piped(self, path: str) -> TextFile:
        self._taken = sys.stdin.buffer.read(SIZE_LIMIT + 1)
        return read_stream(path, BytesIO(self._taken))

    def __call__(self, found: Found, piped: bool = False) -> Report:
        report = super().__call__(found, piped)
        # An editor that filters its buffer through this command must get it back.
        if piped and report.failure and not self._diff:
            report.payload = self._taken + sys.stdin.buffer.read()
        return report

    def work(self, found: Found, file: TextFile, piped: bool) -> Report:
        path = shown_path(found.path)
        document = Document(file.text, found.path, found.settings.options_for(found.path))
        outcome = fix_all(document, self._guess, found.settings.wants)
        report = self.report(path, outcome.document, *found.settings.problems(outcome.document, self.limit))
        data = file.edited(outcome.edits) if outcome.edits else file.data
        if self._diff:
            report.payload = unified_diff(path, file, outcome.edits, self._diff_style)
        elif piped:
            report.payload = data
        elif data != file.data:
            write_file(file, data)
        report.fixed = len(outcome.applied)
        listed = [] if self._diff else outcome.applied if self.limit < 0 else outcome.applied[: self.limit]
        report.text = "".join(self._change(path, document, *each) for each in listed) + report.text
        return report

    def _change(self, path: str, document: Document, problem: Problem, fix: Fix) -> str:
        line, column = document.position(problem.start)
        place = self.style.paint(BOLD, inert(f"{path}:{line + 1}:{column + 1}:"))
        return f"{place} {self.style.paint(GREEN, 'fixed:')} {inert(fix.title)} [{problem.code}]\n"


def _summary(printer: Printer, arguments: Namespace) -> list[str]:
    total = printer.total
    if not (total.fixed or total.problems):
        return [printer.findings()]
    verb = "Would fix" if arguments.diff else "Fixed"
    done = f"{verb} {counted(total.fixed, 'problem')} in {counted(printer.files_fixed, 'file')}."
    left = f"{counted(total.problems, 'problem')} left." if total.problems else "None left."
    advice = "--guess also applies the fixes that are not certain." if total.problems and not arguments.guess else ""
    return [done if total.fixed else "Nothing to fix." if arguments.guess else "No fix is certain.", left, advice]
