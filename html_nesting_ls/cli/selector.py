"""The `--select` option of `links` and `tree`."""

from argparse import ArgumentParser, ArgumentTypeError


def add_selector_argument(parser: ArgumentParser, summary: str) -> None:
    parser.add_argument("--select", type=_valid_selector, metavar="CSS", help=summary)


def _valid_selector(css: str) -> str:
    from html_nesting_ls.api.selection import Selector

    try:
        Selector(css)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    return css
