"""The disk behind link checking."""

import os
from collections.abc import Mapping

from html_nesting_ls.document.document import Document
from html_nesting_ls.links.extract import LinkCollector, Page
from html_nesting_ls.links.fragments import find_anchor, has_anchors, wanted_anchor
from html_nesting_ls.links.link import Link
from html_nesting_ls.links.locate import FOUND, locate
from html_nesting_ls.links.resolve import LOCAL, Site, Target
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.files import read_file
from html_nesting_ls.workspace.settings import Settings, SettingsFinder


def read_page(text: str, name: str = "", options: Options | None = None) -> tuple[Document, Page]:
    """One pass over the text gives both its nesting and its links."""
    collector = LinkCollector(text)
    document = Document(text, name, options, collector)
    document.problem_count()
    return document, collector.page(document.dialect)


def site_for(settings: Settings, assumed_root: str = "") -> Site:
    """`assumed_root` serves where the settings name none: good enough to follow a link, not to call it broken."""
    root = settings.site_root or (os.path.dirname(settings.path) if settings.site_url and settings.path else "")
    return Site(root or assumed_root, settings.site_url or "", settings.index_files, settings.clean_urls, not root)


class Sites:
    """One site for each set of settings, since a site remembers the links that it has resolved."""

    def __init__(self, assumed_root: str = "") -> None:
        self._assumed_root = assumed_root
        self._sites: dict[tuple[str | None, str | None, str | None], Site] = {}

    def __reduce__(self) -> tuple[type[Sites], tuple[str]]:
        """A worker starts afresh, as compiled objects do not pickle."""
        return Sites, (self._assumed_root,)

    def of(self, settings: Settings) -> Site:
        key = (settings.path, settings.site_root, settings.site_url)
        if key not in self._sites:
            self._sites[key] = site_for(settings, self._assumed_root)
        return self._sites[key]


class Disk:
    """Lists each folder and reads each page once, so make a new one when the files may have changed."""

    def __init__(self, settings: SettingsFinder | None = None) -> None:
        self._settings = settings or SettingsFinder()
        self._listings: dict[str, dict[str, bool] | None] = {}
        self._anchors: dict[str, Mapping[str, int] | None] = {}
        self._positions: dict[str, dict[str, tuple[int, int]]] = {}

    def entries(self, folder: str) -> Mapping[str, bool] | None:
        if folder not in self._listings:
            self._listings[folder] = _list(folder)
        return self._listings[folder]

    def anchors(self, path: str) -> Mapping[str, int] | None:
        if path not in self._anchors:
            read = self._read(path)
            self._anchors[path] = read[1].anchors if read is not None and read[1].anchors_known else None
        return self._anchors[path]

    def remember(self, path: str, anchors: Mapping[str, int] | None) -> None:
        """The anchors of a page that was read already, or that is open in an editor."""
        self._anchors[path] = anchors

    def file_behind(self, site: Site, target: Target, page_path: str) -> str | None:
        """The file that a server would send, if there is one."""
        location = locate(self, site, target.path, page_path) if target.kind == LOCAL else None
        return location.path if location is not None and location.status == FOUND else None

    def anchor_position(self, path: str, link: Link) -> tuple[int, int] | None:
        """The 0-based line and UTF-16 column, in the file at `path`, of the element that the link's fragment names."""
        fragment = wanted_anchor(link.url)
        if not fragment or not has_anchors(path):
            return None
        if path not in self._positions:
            read = self._read(path)
            self._positions[path] = (
                {name: read[0].position(offset, "utf-16") for name, offset in read[1].anchors.items()} if read else {}
            )
        positions = self._positions[path]
        return positions.get(find_anchor(fragment, positions) or "")

    def _read(self, path: str) -> tuple[Document, Page] | None:
        try:
            return read_page(read_file(path).text, path, self._settings.for_file(path).options_for(path))
        except FileError:
            return None


def _list(folder: str) -> dict[str, bool] | None:
    try:
        with os.scandir(folder) as listing:
            # A symlink that leads nowhere is as good as missing.
            return {
                entry.name: entry.is_dir() for entry in listing if not entry.is_symlink() or os.path.exists(entry.path)
            }
    except FileNotFoundError, NotADirectoryError, ValueError:
        return {}
    except OSError:
        return None
