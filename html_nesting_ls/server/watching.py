"""Notices changed files by looking, since many editors cannot watch files for a server."""

import os
from collections.abc import Mapping

from html_nesting_ls.workspace.settings import SettingsFinder
from html_nesting_ls.workspace.site import Disk


class Watch:
    """Files and folders, which need not exist."""

    def __init__(self) -> None:
        self._stamps: dict[str, tuple[int, ...]] = {}

    def add(self, path: str) -> None:
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)

    def has_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())


class WatchedDisk(Disk):
    """Knows when what it remembers is out of date."""

    def __init__(self, settings: SettingsFinder) -> None:
        super().__init__(settings)
        self.watch = Watch()

    def entries(self, folder: str) -> Mapping[str, bool] | None:
        self.watch.add(folder)
        return super().entries(folder)

    def anchors(self, path: str) -> Mapping[str, int] | None:
        self.watch.add(path)
        return super().anchors(path)


def _stamp(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError, ValueError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
