"""A module an output format; only the chosen one is imported."""

from importlib import import_module

from html_nesting_ls.cli.formats.base import Format

NAMES = ("full", "concise", "json", "github", "gitlab", "sarif", "junit")


def format_named(name: str, colour: bool = False) -> Format:
    chosen: Format = getattr(import_module(f"{__name__}.{name}"), name.capitalize())(colour)
    return chosen
