"""Report unclosed, stray and misplaced tags in HTML, templates and Markdown."""

from argparse import ArgumentParser, Namespace

from html_nesting_ls.cli import formats
from html_nesting_ls.cli.console import wants_colour
from html_nesting_ls.cli.file_job import Check
from html_nesting_ls.cli.report import Report
from html_nesting_ls.cli.selection import Selection, add_file_arguments, add_problem_arguments, add_site_arguments
lazy from html_nesting_ls.cli.link_job import LinkCheck


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=formats.NAMES, default="full", metavar="F", help="%(choices)s (default: %(default)s)"
    )
    parser.add_argument("--links", action="store_true", help="also check links to local files and their fragments")
    add_problem_arguments(parser)
    add_file_arguments(parser)
    add_site_arguments(parser)


def run(arguments: Namespace) -> int:
    style = formats.format_named(arguments.format, wants_colour(arguments.color))
    selection = Selection(arguments)
    job = Check(style, arguments)
    if any(file.settings.links for file in (selection.piped, *selection.files) if file is not None):
        job = LinkCheck(style, arguments, selection.settings)
    printer = job.run(selection)
    printer.summarise(printer.findings(), _advice(printer.total))
    return printer.status()


def _advice(total: Report) -> str:
    if total.certain and total.guessable:
        return f"`html-nesting-ls fix` repairs {total.certain:,}, and {total.guessable:,} more with --guess."
    if total.certain:
        return f"`html-nesting-ls fix` repairs {total.certain:,}."
    return f"`html-nesting-ls fix --guess` repairs {total.guessable:,}." if total.guessable else ""
