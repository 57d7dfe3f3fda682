"""Reads and validates a settings file."""

import os
import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from urllib.parse import urlsplit

from html_nesting_ls.repair.problem import CODES
from html_nesting_ls.syntax.dialects import NAMES
from html_nesting_ls.workspace.errors import SettingsError
from html_nesting_ls.workspace.patterns import Patterns
from html_nesting_ls.workspace.settings import LINK_CODES, PYPROJECT_NAME, TOOL_NAME, Settings

KEYS = (
    "clean-urls",
    "dialect",
    "dialects",
    "exclude",
    "ignore",
    "index-files",
    "links",
    "select",
    "self-closing",
    "severity",
    "site-root",
    "site-url",
    "strict",
    "void",
)
SEVERITIES = ("error", "warning", "info")


def parse_settings(path: str, data: bytes) -> Settings | None:
    """None for a pyproject.toml without our table. Raises SettingsError."""
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise SettingsError(path, "a TOML file must be saved as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise SettingsError(path, f"not valid TOML: {error}") from None
    tools = table.get("tool")
    ours = tools.get(TOOL_NAME) if isinstance(tools, dict) else None
    if ours is None and os.path.basename(path) == PYPROJECT_NAME:
        return None
    try:
        if os.path.basename(path) == PYPROJECT_NAME:
            table = _table(f"tool.{TOOL_NAME}", ours)
        elif ours is not None:
            raise ValueError(f"[tool.{TOOL_NAME}] belongs in {PYPROJECT_NAME}; here the keys stand at the top")
        return _settings(path, table)
    except ValueError as error:
        raise SettingsError(path, str(error)) from None


def one_of(value: str, valid: Collection[str], what: str) -> str:
    """Raises ValueError, naming the nearest valid value."""
    if value not in valid:
        nearest = get_close_matches(value.lower(), valid, n=1, cutoff=0)[0]
        raise ValueError(f"unknown {what} {value!r}; the nearest valid one is {nearest!r}")
    return value


def valid_site_url(url: str) -> str:
    """Raises ValueError."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.netloc)
    except ValueError:
        valid = False
    if not (valid or url.startswith("/")):
        raise _wrong_type("site-url", 'a URL such as "https://example.org/docs/" or a path such as "/docs/"', url)
    return url


def _settings(path: str, table: dict[str, object]) -> Settings:
    folder = os.path.dirname(path)
    settings = Settings(path)
    for key in table:
        one_of(key, KEYS, "key")

    selected = _choices("select", table.get("select", []), CODES, "code")
    ignored = _choices("ignore", table.get("ignore", []), CODES, "code")
    settings.disabled = ignored | (frozenset(CODES) - selected if "select" in table else frozenset())
    settings.strict = _flag("strict", table.get("strict", "omitted-end-tag" in selected))
    settings.links = _flag("links", table.get("links", bool(selected & LINK_CODES)))
    for code, severity in _table("severity", table.get("severity", {})).items():
        _choice("severity", code, CODES, "code")
        settings.severity[code] = _choice(f"severity.{code}", severity, SEVERITIES, "severity")

    if excluded := _strings("exclude", table.get("exclude", [])):
        settings.exclude = _patterns("exclude", folder, excluded)
    if "dialect" in table:
        settings.dialect = _choice("dialect", table["dialect"], NAMES, "dialect")
    for pattern, dialect in _table("dialects", table.get("dialects", {})).items():
        name = _choice(f'dialects."{pattern}"', dialect, NAMES, "dialect")
        settings.dialects.append((_patterns("dialects", folder, [pattern]), name))
        if extension := os.path.splitext(pattern)[1]:
            settings.extensions += (extension,)
    settings.void = _element_names("void", table.get("void", []))
    settings.self_closing = _element_names("self-closing", table.get("self-closing", []))

    if "site-root" in table:
        settings.site_root = os.path.normpath(os.path.join(folder, _string("site-root", table["site-root"])))
    if "site-url" in table:
        settings.site_url = valid_site_url(_string("site-url", table["site-url"]))
    if "index-files" in table:
        settings.index_files = tuple(_strings("index-files", table["index-files"]))
    settings.clean_urls = _flag("clean-urls", table.get("clean-urls", True))
    return settings


def _flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong_type(key, "true or false", value)
    return value


def _string(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise _wrong_type(key, "a string", value)
    return value


def _strings(key: str, value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise _wrong_type(key, "a list of strings", value)
    return value


def _table(key: str, value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _wrong_type(key, "a table", value)
    return value


def _choice(key: str, value: object, valid: Collection[str], what: str) -> str:
    name = _string(key, value)
    try:
        return one_of(name, valid, what)
    except ValueError as error:
        raise ValueError(f"in '{key}': {error}") from None


def _choices(key: str, value: object, valid: Collection[str], what: str) -> frozenset[str]:
    return frozenset(_choice(key, item, valid, what) for item in _strings(key, value))


def _patterns(key: str, folder: str, lines: list[str]) -> Patterns:
    try:
        return Patterns(folder, lines)
    except ValueError as error:
        raise ValueError(f"in '{key}': {error}") from None


def _element_names(key: str, value: object) -> frozenset[str]:
    names = _strings(key, value)
    for name in names:
        if not name or any(character in "<>/" or character.isspace() for character in name):
            raise _wrong_type(key, 'a list of bare element names such as "my-icon"', name)
    # HTML compares names in lower case; XML and component frameworks compare them as written.
    return frozenset((*names, *(name.lower() for name in names)))


def _wrong_type(key: str, expected: str, value: object) -> ValueError:
    return ValueError(f"'{key}' must be {expected}, not {value!r}")
