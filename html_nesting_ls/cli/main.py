"""Picks the command, and imports that one alone."""

import argparse
import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

from html_nesting_ls.cli.console import FAILED, complain, prepare_streams
from html_nesting_ls.version import VERSION
from html_nesting_ls.workspace.errors import WorkspaceError
lazy from html_nesting_ls.syntax import source

PROGRAM = "html-nesting-ls"

# Each is a module of html_nesting_ls.cli.commands.
COMMANDS = {
    "check": "Report unclosed, stray and misplaced tags",
    "fix": "Repair the problems whose fix is certain",
    "links": "List the links of pages",
    "tree": "Print a page's element tree",
    "crawl": "Walk a site, and check each page's nesting and links",
    "relink": "Mend the links to a file or folder that has moved",
    "serve": "Run the language server on standard input and output",
}

_EXIT_STATUSES = "exit status: 0 nothing wrong, 1 problems found or left, 2 the job could not be done in full"


def run() -> NoReturn:
    """The executable."""
    prepare_streams()
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(str(error))
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = FAILED
    # This spares the collection at exit, which takes a tenth of a short run.
    gc.freeze()
    sys.exit(status)


def main(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        _explain(words)
    name = words[0]
    command = import_module(f"html_nesting_ls.cli.commands.{name}")
    parser = _parser(f"{PROGRAM} {name}", command.__doc__)
    command.add_arguments(parser)
    try:
        status: int = command.run(parser.parse_intermixed_args(words[1:]))
    except WorkspaceError as error:
        complain(error)
        return FAILED
    return status


def _explain(words: list[str]) -> NoReturn:
    """Answer --help, --version, or a command that does not exist."""
    build = "uncompiled" if str(source.__file__).endswith(".py") else "compiled"
    parser = _parser(PROGRAM, "Tells which HTML tag is unclosed or mismatched, and puts it right.")
    parser.add_argument("-V", "--version", action="version", version=f"{PROGRAM} {VERSION} ({build})")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(words)
    parser.print_help(sys.stderr)
    sys.exit(FAILED)


def _parser(program: str, description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        program,
        description=description,
        epilog=_EXIT_STATUSES,
        allow_abbrev=False,
        # Measuring the terminal would import shutil on every run.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, max_help_position=28, width=100),
    )
