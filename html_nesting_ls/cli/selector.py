"""The `--select` option of `links` and `tree`."""

from argparse import ArgumentParser, ArgumentTypeError

lazy from html_nesting_ls.api.selection import Selector


def add_selector_argument(parser: ArgumentParser, summary: str) -> None:
    parser.add_argument("--select", type=_valid_selector, metavar="CSS", help=summary)


def _valid_selector(css: str) -> str:
    try:
        Selector(css)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    return css
