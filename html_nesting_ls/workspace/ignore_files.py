"""What git would ignore."""

import os
from collections.abc import Container

from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.files import read_bytes
from html_nesting_ls.workspace.patterns import Patterns


class IgnoreRules:
    """The ignore files in force in one folder, nearest first."""

    def __init__(self, files: tuple[Patterns, ...] = ()) -> None:
        self._files = files

    @staticmethod
    def above(top: str) -> IgnoreRules:
        """Those that `top` inherits within its repository; none if they ignore `top`, which was asked for."""
        folders = [top]
        while not _is_repository(folders[-1]):
            parent = os.path.dirname(folders[-1])
            if parent == folders[-1]:
                return IgnoreRules()
            folders.append(parent)
        rules = IgnoreRules()
        while len(folders) > 1:
            folder = folders.pop()
            rules = rules.inside(folder, [".gitignore", *([".git"] if _is_repository(folder) else [])])
            if rules.ignores(folders[-1], is_folder=True):
                return IgnoreRules()
        return rules

    def inside(self, folder: str, names: Container[str]) -> IgnoreRules:
        """The rules for a subfolder that holds `names`."""
        rules = self
        if ".git" in names:
            rules = IgnoreRules(_read(folder, ".git", "info", "exclude"))
        if ".gitignore" in names:
            rules = IgnoreRules(_read(folder, ".gitignore") + rules._files)
        return rules

    def ignores(self, path: str, is_folder: bool) -> bool:
        for patterns in self._files:
            if (verdict := patterns.verdict(path, is_folder)) is not None:
                return verdict
        return False


def _is_repository(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def _read(folder: str, *names: str) -> tuple[Patterns, ...]:
    try:
        text = read_bytes(os.path.join(folder, *names)).decode("utf-8-sig", "surrogateescape")
    except FileError:
        return ()
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    # Git passes over a malformed line.
    return (Patterns(folder, lines, lenient=True),) if lines else ()
