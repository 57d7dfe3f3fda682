"""The settings that govern a file, and their effect on it: the same in the editor and on the command line."""

import os
from collections.abc import Callable, Iterable

from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.repair.problem import Problem
from html_nesting_ls.workspace.errors import SettingsError
from html_nesting_ls.workspace.files import read_bytes
from html_nesting_ls.workspace.patterns import Patterns
lazy from html_nesting_ls.workspace.settings_file import parse_settings

SETTINGS_NAME = "html-nesting.toml"
PYPROJECT_NAME = "pyproject.toml"
TOOL_NAME = "html-nesting-ls"
LINK_CODES = frozenset(("broken-link", "broken-fragment"))
INDEX_FILES: tuple[str, ...] = ("index.html", "index.htm", "index.xhtml", "index.shtml", "index.php", "index.md")


class Settings:
    """The defaults, until a settings file fills them in. Paths are absolute."""

    def __init__(self, path: str | None = None) -> None:
        self.path = path
        self.strict = False
        self.links = False
        self.disabled: frozenset[str] = frozenset()
        self.severity: dict[str, str] = {}
        self.exclude: Patterns | None = None
        self.dialect = ""
        self.dialects: list[tuple[Patterns, str]] = []
        self.forced_dialect = ""
        # The extensions that `dialects` spells out, such as ".tpl".
        self.extensions: tuple[str, ...] = ()
        self.void: frozenset[str] = frozenset()
        self.self_closing: frozenset[str] = frozenset()
        self.site_root: str | None = None
        self.site_url: str | None = None
        self.index_files = INDEX_FILES
        self.clean_urls = True

    def options_for(self, path: str, language_id: str = "") -> Options:
        """How to read the file at `path`."""
        return Options(self.dialect_for(path) or self.dialect, self.strict, self.void, self.self_closing, language_id)

    def dialect_for(self, path: str) -> str:
        """The dialect that was chosen for this file in particular, or "". The last pattern that matches wins."""
        if self.forced_dialect:
            return self.forced_dialect
        for patterns, dialect in reversed(self.dialects):
            if patterns.covers(os.path.abspath(path)):
                return dialect
        return ""

    def claims(self, path: str) -> bool:
        """Whether a pattern of `dialects` makes a page of this file, whatever its extension."""
        return path.endswith(self.extensions) and any(patterns.covers(path) for patterns, _ in self.dialects)

    def excludes(self, path: str, is_folder: bool = False) -> bool:
        return self.exclude is not None and self.exclude.covers(os.path.abspath(path), is_folder)

    def wants(self, problem: Problem) -> bool:
        return problem.code not in self.disabled

    def apply(self, problems: Iterable[Problem]) -> list[Problem]:
        """Those whose code is on, each with the severity that was set for it."""
        return [self._graded(problem) for problem in problems if problem.code not in self.disabled]

    def problems(self, document: Document, limit: int = -1) -> tuple[list[Problem], int]:
        """The first `limit` nesting problems with the settings applied, and how many more there are."""
        if self.disabled:
            wanted = self.apply(document.problems())
            shown = wanted if limit < 0 else wanted[:limit]
            return shown, len(wanted) - len(shown)
        shown = self.apply(document.problems(limit))
        return shown, document.problem_count() - limit if len(shown) == limit else 0

    def _graded(self, problem: Problem) -> Problem:
        severity = self.severity.get(problem.code, problem.severity)
        # What could not be verified stays a remark, whatever its code's severity.
        if problem.severity in (severity, "info"):
            return problem
        return Problem(
            problem.code,
            problem.start,
            problem.end,
            problem.message,
            problem.tag,
            problem.related,
            severity,
            problem.fault,
        )


class SettingsFinder:
    """Finds the nearest settings file, and remembers each folder's. Its methods raise FileError.

    The file `chosen` governs every folder. `override` has the last word on each Settings.
    """

    def __init__(self, chosen: str | None = None, override: Callable[[Settings], None] | None = None) -> None:
        self._by_folder: dict[str, Settings] = {}
        self._override = override
        self._chosen = None if chosen is None else _chosen_settings(os.path.abspath(chosen))

    def for_file(self, path: str) -> Settings:
        return self.for_folder(os.path.dirname(os.path.abspath(path)))

    def for_folder(self, folder: str) -> Settings:
        """`folder` is absolute."""
        passed: list[str] = []
        while (settings := self._by_folder.get(folder)) is None:
            passed.append(folder)
            settings = self._chosen or _settings_in(folder)
            parent = os.path.dirname(folder)
            if settings is not None or parent == folder:
                settings = settings or Settings()
                if self._override is not None:
                    self._override(settings)
                break
            folder = parent
        self._by_folder.update(dict.fromkeys(passed, settings))
        return settings


def settings_for(path: str) -> Settings:
    """The settings of the file at `path`, read afresh. Raises FileError."""
    return SettingsFinder().for_file(path)


def _chosen_settings(path: str) -> Settings:
    if (settings := parse_settings(path, read_bytes(path))) is None:
        raise SettingsError(path, f"has no [tool.{TOOL_NAME}] table")
    return settings


def _settings_in(folder: str) -> Settings | None:
    for name in (SETTINGS_NAME, PYPROJECT_NAME):
        path = os.path.join(folder, name)
        if not os.path.isfile(path):
            continue
        data = read_bytes(path)
        # Most pyproject.toml files are none of our business, and are not worth loading a TOML parser for.
        is_ours = name == SETTINGS_NAME or TOOL_NAME.encode() in data
        if is_ours and (settings := parse_settings(path, data)) is not None:
            return settings
    return None
