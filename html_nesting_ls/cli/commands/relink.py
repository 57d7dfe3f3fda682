"""Mend the links to a file or folder that has moved or is about to, and the moved pages' own. It moves nothing."""

import sys
from argparse import ArgumentParser, Namespace

from html_nesting_ls.cli.console import CLEAN, PROBLEMS, counted, inert, remark, wants_colour
from html_nesting_ls.cli.diff import unified_diff
from html_nesting_ls.cli.file_job import FileJob
from html_nesting_ls.cli.formats.concise import Concise
from html_nesting_ls.cli.report import Report
from html_nesting_ls.cli.selection import STANDARD_INPUT, Selection, add_file_arguments, add_site_arguments
from html_nesting_ls.workspace.errors import WorkspaceError
from html_nesting_ls.workspace.files import TextFile, write_file
from html_nesting_ls.workspace.finding import Found, shown_path, without_aliases
from html_nesting_ls.workspace.moving import Move, move_on_disk


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="where the file or folder was")
    parser.add_argument("new", metavar="NEW", help="where it is now")
    parser.add_argument("--diff", action="store_true", help="show the changes, and write nothing")
    add_file_arguments(parser)
    add_site_arguments(parser)
    parser.set_defaults(max_problems=0)


def run(arguments: Namespace) -> int:
    if STANDARD_INPUT in arguments.paths or arguments.stdin_filename:
        raise WorkspaceError("relink works on files, not on standard input")
    move = move_on_disk(arguments.old, arguments.new, arguments.paths)
    selection = Selection(arguments)
    selection.files = without_aliases(selection.files)
    printer = Relinking(move, arguments).run(selection, to_stderr=arguments.diff)
    total = printer.total
    changes = f"{counted(total.fixed, 'link')} in {counted(printer.files_fixed, 'file')}"
    verb = "Would change" if arguments.diff else "Changed"
    printer.summarise(
        f"{verb} {changes}." if total.fixed else f"No link to change in {counted(printer.files, 'file')}."
    )
    sys.stdout.flush()
    if total.unrooted:
        links = counted(total.unrooted, "link")
        remark(
            f"{links} from / found no file under {shown_path(move.assumed_root)}; --site-root names the right folder"
        )
    if total.fixed and not (move.done or arguments.diff):
        remark(f"nothing was moved; now move {arguments.old} to {arguments.new}")
    return max(printer.status(), PROBLEMS if arguments.diff and total.fixed else CLEAN)


class Relinking(FileJob):
    def __init__(self, move: Move, arguments: Namespace) -> None:
        super().__init__(Concise(wants_colour()), arguments)
        self._move = move
        self._diff: bool = arguments.diff

    def work(self, found: Found, file: TextFile, piped: bool) -> Report:
        report = Report(shown_path(found.path))
        _, edits, report.unrooted = self._move.mend(file.text, found.path, found.settings)
        if edits:
            data = file.edited(edits)
            if self._diff:
                report.payload = unified_diff(report.path, file, edits, self.style)
            else:
                write_file(file, data)
                report.text = inert(f"{report.path}: {counted(len(edits), 'link')}") + "\n"
            report.fixed = len(edits)
        return report
