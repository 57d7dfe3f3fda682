"""Run the language server on standard input and output."""

from argparse import ArgumentParser, Namespace

lazy from html_nesting_ls.server.main import serve


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = None
    parser.add_argument("--stdio", action="store_true", help="the only transport; accepted because editors pass it")


def run(arguments: Namespace) -> int:
    return serve()
