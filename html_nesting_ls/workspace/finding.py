"""Finds the files to check."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from html_nesting_ls.syntax.dialects.detection import is_checked_name, unsupported_language
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.ignore_files import IgnoreRules
from html_nesting_ls.workspace.patterns import Patterns
from html_nesting_ls.workspace.settings import Settings, SettingsFinder

SKIPPED_FOLDERS = frozenset((".git", ".hg", ".svn", ".jj", "node_modules"))
ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")


class Found:
    """A file to work on. `path` is absolute."""

    def __init__(self, path: str, settings: Settings) -> None:
        self.path = path
        self.settings = settings


class FileFinder:
    """Walks folders in a stable order. `exclude` is relative to the current folder."""

    def __init__(
        self, settings: SettingsFinder | None = None, exclude: Sequence[str] = (), gitignore: bool = True
    ) -> None:
        self.settings = settings or SettingsFinder()
        # What could not be searched. The rest is still found.
        self.errors: list[FileError] = []
        # How many files were passed over in each language that we do not know.
        self.unsupported: dict[str, int] = {}
        self._exclude = Patterns(os.getcwd(), exclude) if exclude else None
        self._gitignore = gitignore

    def find(self, paths: Iterable[str], force_exclude: bool = False) -> list[Found]:
        """Each file once. A file that is named is taken whatever it is, unless excluded and `force_exclude`."""
        found: dict[str, Found] = {}
        for path in map(os.path.abspath, paths):
            try:
                if os.path.isdir(path):
                    if not (force_exclude and self.is_excluded(path, is_folder=True)):
                        found.update((file.path, file) for file in self._walk(path))
                elif not (force_exclude and self.is_excluded(path)):
                    found[path] = Found(path, self.settings.for_file(path))
            except FileError as error:
                self.errors.append(error)
        return sorted(found.values(), key=lambda file: file.path.split(os.sep))

    def is_excluded(self, path: str, is_folder: bool = False) -> bool:
        """Whether `exclude` or the settings cover this absolute path. Raises FileError."""
        if self._exclude is not None and self._exclude.covers(path, is_folder):
            return True
        return self.settings.for_file(path).excludes(path, is_folder)

    def _walk(self, top: str) -> Iterator[Found]:
        pending = [(top, IgnoreRules.above(top) if self._gitignore else IgnoreRules())]
        while pending:
            folder, rules = pending.pop()
            try:
                with os.scandir(folder) as listing:
                    entries = {entry.name: entry for entry in listing}
                if folder != top and any(marker in entries for marker in ENVIRONMENT_MARKERS):
                    continue
                settings = self.settings.for_folder(folder)
            except (OSError, FileError) as error:
                self.errors.append(error if isinstance(error, FileError) else FileError(folder, error))
                continue
            if self._gitignore:
                rules = rules.inside(folder, entries)
            filters = [patterns for patterns in (self._exclude, settings.exclude) if patterns is not None]
            for name, entry in entries.items():
                # As in git, a link to a folder is not followed, so there are no loops.
                is_folder = entry.is_dir(follow_symlinks=False) and not _is_junction(entry)
                taken = not is_folder and is_page(entry.path, settings)
                language = None if is_folder or taken else _unsupported_markup(name)
                if not (taken or language or (is_folder and name not in SKIPPED_FOLDERS)):
                    continue
                if rules.ignores(entry.path, is_folder) or any(p.verdict(entry.path, is_folder) for p in filters):
                    continue
                if is_folder:
                    pending.append((entry.path, rules))
                elif language:
                    self.unsupported[language] = self.unsupported.get(language, 0) + 1
                elif os.path.isfile(entry.path) if entry.is_symlink() else entry.is_file():
                    yield Found(entry.path, settings)


def is_page(path: str, settings: Settings) -> bool:
    """Whether a folder walk takes a file of this name."""
    return is_checked_name(path) or settings.claims(path)


def without_aliases(files: Iterable[Found]) -> list[Found]:
    """Each real file under one name, so that it is written once. Its own name is preferred to a symlink's."""
    by_target: dict[str, Found] = {}
    for file in files:
        target = os.path.realpath(file.path)
        if target not in by_target or not os.path.islink(file.path):
            by_target[target] = file
    return list(by_target.values())


def shown_path(path: str) -> str:
    """Relative to the current folder where it can be, with `/` on every system."""
    current = os.getcwd()
    folder, name = os.path.split(path)
    if not name or current.startswith(path):
        return _relative(path, current)
    shown_folder = _relative(folder or current, current)
    return name if shown_folder == os.curdir else f"{shown_folder}/{name}"


@lru_cache(maxsize=1024)
def _relative(path: str, folder: str) -> str:
    try:
        path = os.path.relpath(path, folder)
    except ValueError:  # On another Windows drive.
        pass
    return path.replace(os.sep, "/")


def _unsupported_markup(name: str) -> str | None:
    """Nobody expects scripts to be checked, so passing them over needs no mention."""
    language = unsupported_language(name)
    return None if language in ("JavaScript", "TypeScript") else language


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """Windows' other kind of link to a folder."""
    return os.name == "nt" and getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == 0xA0000003
