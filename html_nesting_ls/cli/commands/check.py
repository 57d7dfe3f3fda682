"""Report unclosed, stray and misplaced tags in HTML, templates and Markdown."""

from argparse import ArgumentParser, Namespace

from html_nesting_ls.cli import formats
from html_nesting_ls.cli.console import wants_colour
from html_nesting_ls.cli.file_job import FileJob
from html_nesting_ls.cli.report import Report
from html_nesting_ls.cli.selection import Selection, add_file_arguments, add_problem_arguments
from html_nesting_ls.document.document import Document
from html_nesting_ls.workspace.files import TextFile
from html_nesting_ls.workspace.finding import Found, shown_path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=formats.NAMES, default="full", metavar="F", help="%(choices)s (default: %(default)s)"
    )
    parser.add_argument("--links", action="store_true", help="also check links to local files and their fragments")
    add_problem_arguments(parser)
    add_file_arguments(parser)


def run(arguments: Namespace) -> int:
    style = formats.format_named(arguments.format, wants_colour(arguments.color))
    printer = Check(style, arguments).run(Selection(arguments))
    printer.summarise(printer.findings(), _advice(printer.total))
    return printer.status()


class Check(FileJob):
    def work(self, found: Found, file: TextFile, piped: bool) -> Report:
        document = Document(file.text, found.path, found.settings.options_for(found.path))
        return self.report(shown_path(found.path), document, *found.settings.problems(document, self.limit))


def _advice(total: Report) -> str:
    if total.certain and total.guessable:
        return f"`html-nesting-ls fix` repairs {total.certain:,}, and {total.guessable:,} more with --guess."
    if total.certain:
        return f"`html-nesting-ls fix` repairs {total.certain:,}."
    return f"`html-nesting-ls fix --guess` repairs {total.guessable:,}." if total.guessable else ""
