"""Finds the file that a web server would send for a path.

Names are compared with the folder's listing, so that the wrong letter case fails on every system.
"""

import os
import unicodedata
from collections.abc import Collection, Mapping
from typing import Final, Protocol

from html_nesting_ls.links.resolve import Site

FOUND: Final = 0
MISSING: Final = 1
NO_INDEX: Final = 2
NOT_A_FOLDER: Final = 3  # `page.html/`
UNKNOWN: Final = 4  # a folder on the way cannot be listed

_NO_DIGITS: Final = str.maketrans("", "", "0123456789")


class FileSystem(Protocol):
    def entries(self, folder: str) -> Mapping[str, bool] | None:
        """Each name in the folder, and whether it is a folder itself. Empty if there is none; None if unreadable."""

    def anchors(self, path: str) -> Mapping[str, int] | None:
        """The page's anchors with their offsets; None if they cannot all be known."""


class Location:
    """`path` is the file that was FOUND; otherwise, what was asked for."""

    def __init__(self, status: int, path: str) -> None:
        self.status = status
        self.path = path


def locate(files: FileSystem, site: Site, path: str, page_path: str) -> Location:
    """The folders that `path` shares with the linking page are taken as they are spelt."""
    folder, names = _steps(path, page_path)
    wants_folder = path.endswith(os.sep) or not names
    for index, name in enumerate(names):
        entries = files.entries(folder)
        if entries is None:
            return Location(UNKNOWN, path)
        is_folder = entries.get(name)
        is_last = index == len(names) - 1
        if is_last and is_folder is False:
            return Location(NOT_A_FOLDER if wants_folder else FOUND, os.path.join(folder, name))
        if is_last and not wants_folder and site.clean_urls and entries.get(name + ".html") is False:
            return Location(FOUND, os.path.join(folder, name + ".html"))
        if not is_folder:
            return Location(MISSING, path)
        folder = os.path.join(folder, name)
    entries = files.entries(folder)
    if entries is None:
        return Location(UNKNOWN, path)
    for name in site.index_files:
        if entries.get(name) is False:
            return Location(FOUND, os.path.join(folder, name))
    return Location(NO_INDEX, path)


def respellings(files: FileSystem, site: Site, path: str, page_path: str) -> dict[str, str]:
    """The names in a MISSING path that are near misses, each with the true one; empty unless that finds a file."""
    folder, names = _steps(path, page_path)
    right: dict[str, str] = {}
    for index, name in enumerate(names):
        entries = files.entries(folder) or {}
        if index < len(names) - 1 or path.endswith(os.sep):
            candidates = [entry for entry in entries if entries[entry]]
        elif site.clean_urls and "." not in name:
            candidates = [entry.removesuffix(".html") for entry in entries]
        else:
            candidates = list(entries)
        nearest = name if name in candidates else near_miss(name, candidates)
        if nearest is None:
            return {}
        if nearest != name:
            right[name] = nearest
        folder = os.path.join(folder, nearest)
    mended = os.path.join(folder, "") if path.endswith(os.sep) else folder
    return right if locate(files, site, mended, page_path).status == FOUND else {}


def near_miss(name: str, candidates: Collection[str]) -> str | None:
    """The candidate that differs in letter case alone, or else the one that is most alike, if any is close."""
    from difflib import get_close_matches

    wanted = folded(name)
    rivals = {folded(rival): rival for rival in sorted(candidates, reverse=True) if abs(len(rival) - len(name)) <= 5}
    if wanted in rivals:
        return rivals[wanted]
    # `figure-2` is another thing than `figure-20`, not another spelling of it.
    letters = wanted.translate(_NO_DIGITS)
    others = [rival for rival in rivals if rival.translate(_NO_DIGITS) != letters]
    closest = get_close_matches(wanted, others, n=1, cutoff=0.8) if len(name) <= 255 else []
    return rivals[closest[0]] if closest else None


def folded(name: str) -> str:
    """What macOS and Windows see in a name."""
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).casefold()


def _steps(path: str, page_path: str) -> tuple[str, list[str]]:
    """The nearest folder around the page that also holds `path`, and the names that lead on from it."""
    shared = page_path
    while shared:
        shared = shared[: shared.rfind(os.sep, 0, len(shared) - 1) + 1]
        if path.startswith(shared):
            break
    shared = shared or path[: path.find(os.sep) + 1]
    return os.path.dirname(shared), [name for name in path[len(shared) :].split(os.sep) if name]
