"""The options that say which files a command works on, and under which settings."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Collection
from functools import partial
lazy from glob import glob

from html_nesting_ls.cli.console import remark_on_skipped
from html_nesting_ls.repair.problem import CODES
from html_nesting_ls.syntax import dialects
from html_nesting_ls.workspace.errors import FileError, WorkspaceError
from html_nesting_ls.workspace.finding import FileFinder, Found, is_page, shown_path
from html_nesting_ls.workspace.settings import Settings, SettingsFinder
lazy from html_nesting_ls.workspace.settings_file import one_of, valid_site_url

STANDARD_INPUT = "-"


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files and folders, or - for standard input (default: .)"
    )
    group = parser.add_argument_group("files")
    group.add_argument(
        "--exclude", action="append", default=[], metavar="PATTERN", help="skip what matches, as in .gitignore"
    )
    group.add_argument("--force-exclude", action="store_true", help="apply excludes to files that are named, too")
    group.add_argument("--ignore-unknown", action="store_true", help="skip named files that a folder walk would skip")
    group.add_argument("--no-gitignore", action="store_true", help="also take the files that git ignores")
    group.add_argument("--stdin-filename", metavar="PATH", help="the file that standard input stands for")
    group.add_argument("--config", metavar="FILE", help="use this settings file in place of the nearest one")
    group.add_argument(
        "--dialect",
        type=partial(_one_of, dialects.NAMES, "dialect"),
        metavar="NAME",
        help=f"read every file as one of: {', '.join(dialects.NAMES)} (default: detected)",
    )
    group.add_argument("-j", "--jobs", type=_count, default=0, metavar="N", help="use at most N processes")


def add_problem_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="also ask for the end tags that HTML lets you omit")
    parser.add_argument(
        "--ignore", action="extend", type=_codes, default=[], metavar="CODES", help="turn off codes, comma-separated"
    )
    parser.add_argument(
        "--max-problems",
        type=_count,
        default=10_000,
        metavar="N",
        help="show at most N problems a file; 0 shows all (default: %(default)s)",
    )
    parser.add_argument(
        "--color", choices=("auto", "always", "never"), default="auto", help="(default: on a terminal, unless NO_COLOR)"
    )


def add_site_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("site")
    group.add_argument("--site-root", type=_folder, metavar="DIR", help="the folder that links from / lead into")
    group.add_argument("--site-url", type=_site_url, metavar="URL", help="where that folder is served")


class Selection:
    """The files that the arguments ask for. Raises WorkspaceError."""

    def __init__(self, arguments: Namespace) -> None:
        settings = SettingsFinder(arguments.config, partial(_override, arguments))
        self.settings = settings
        try:
            finder = FileFinder(settings, arguments.exclude, gitignore=not arguments.no_gitignore)
        except ValueError as error:
            raise WorkspaceError(f"--exclude: {error}") from None
        named = arguments.paths or [STANDARD_INPUT if arguments.stdin_filename else os.curdir]
        self.piped: Found | None = None
        self.piped_is_excluded = False
        if STANDARD_INPUT in named:
            path = os.path.abspath(arguments.stdin_filename or STANDARD_INPUT)
            self.piped = Found(path, settings.for_file(path))
            self.piped_is_excluded = arguments.force_exclude and finder.is_excluded(path)
        paths = [match for path in named if path != STANDARD_INPUT for match in _expanded(path)]
        self.files = finder.find(paths, arguments.force_exclude)
        if arguments.ignore_unknown:
            self.files = [file for file in self.files if is_page(file.path, file.settings)]
        self.errors = [FileError(*each) for each in sorted({(shown_path(e.path), e.reason) for e in finder.errors})]
        remark_on_skipped(finder.unsupported)
        # A hook that passes only excluded files has asked for nothing.
        all_excluded = (arguments.force_exclude or arguments.ignore_unknown) and not any(map(os.path.isdir, paths))
        if not (self.files or self.piped or self.errors or all_excluded):
            reason = "no file to check; excluded files and those that git ignores are skipped"
            self.errors.append(FileError(", ".join(named), reason))


def _override(arguments: Namespace, settings: Settings) -> None:
    settings.forced_dialect = arguments.dialect or ""
    settings.disabled |= set(getattr(arguments, "ignore", ()))
    settings.strict |= getattr(arguments, "strict", False)
    settings.links |= getattr(arguments, "links", False)
    settings.site_root = getattr(arguments, "site_root", None) or settings.site_root
    settings.site_url = getattr(arguments, "site_url", None) or settings.site_url


def _expanded(path: str) -> list[str]:
    """Windows shells, and quotes anywhere, leave wildcards to the program."""
    if ("*" in path or "?" in path) and not os.path.lexists(path):
        return glob(path, recursive=True) or [path]
    return [path]


def _codes(listed: str) -> list[str]:
    return [_one_of(CODES, "code", code) for code in listed.replace(",", " ").split()]


def _one_of(valid: Collection[str], what: str, value: str) -> str:
    if value in valid:
        return value
    try:
        return one_of(value, valid, what)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _site_url(url: str) -> str:
    try:
        return valid_site_url(url)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _folder(path: str) -> str:
    if not os.path.isdir(path):
        raise ArgumentTypeError(f"{path!r} is not a folder")
    return os.path.abspath(path)


def _count(word: str) -> int:
    if not word.isdecimal():
        raise ArgumentTypeError(f"expected a whole number, not {word!r}")
    return int(word)
