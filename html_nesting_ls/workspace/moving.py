"""Files and folders that move, and what that asks of each page."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from html_nesting_ls.document.document import Document
from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.locate import MISSING, locate
from html_nesting_ls.links.resolve import LOCAL, Resolver, Site
from html_nesting_ls.links.rewrite import Relinker
from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.settings import Settings
from html_nesting_ls.workspace.site import Disk, Sites, read_page


class Mending(NamedTuple):
    """`strays` counts the links from `/` that find no file, which suggests that the assumed root is the wrong one."""

    document: Document
    edits: list[Edit]
    strays: int


class Move:
    """`moves` are absolute paths, old and new. `done` says whether the disk shows them moved.

    `assumed_root` is what `/` stands for where no setting says.
    """

    def __init__(self, moves: Sequence[tuple[str, str]], done: bool, assumed_root: str = "") -> None:
        self.done = done
        self.assumed_root = assumed_root
        self._moves = moves
        self._sites = Sites(assumed_root)
        self._disk = Disk()
        self._relinkers: dict[Site, Relinker] = {}

    def mend(self, text: str, path: str, settings: Settings) -> Mending:
        """Of the page that the disk now shows at `path`."""
        site = self._sites.of(settings)
        if site not in self._relinkers:
            self._relinkers[site] = Relinker(site, self._disk, self._moves, self.done)
        document, page = read_page(text, path, settings.options_for(path))
        edits = self._relinkers[site].edits(page, path)
        return Mending(document, edits, self._strays(site, page, path, edits) if site.assumed else 0)

    def _strays(self, site: Site, page: Page, path: str, edits: list[Edit]) -> int:
        edited = {edit.start for edit in edits}
        resolver = Resolver(site, site.page_url(path), page)
        rooted = (link for link in page.links if link.checked and link.url.startswith("/"))
        targets = (resolver.resolve(link) for link in rooted if link.start not in edited)
        return sum(
            each.kind == LOCAL and locate(self._disk, site, each.path, path).status == MISSING for each in targets
        )


def move_on_disk(old: str, new: str, searched: Sequence[str]) -> Move:
    """It has been made if `new` exists. `searched` are the paths whose pages are to be mended. Raises FileError."""
    names_a_folder = new.endswith(("/", os.sep))
    old, new = os.path.abspath(old), os.path.abspath(new)
    inside = os.path.join(new, os.path.basename(old))
    # As in `mv page.html folder`.
    if os.path.isdir(new) and (os.path.isfile(old) or os.path.isfile(inside) or (names_a_folder and _exists(inside))):
        new = inside
    if new == old:
        raise FileError(old, "the old and the new path are the same")
    if not (_exists(old) or _exists(new)):
        raise FileError(new, "neither the old nor the new path exists")
    root = searched[0] if len(searched) == 1 and os.path.isdir(searched[0]) else os.curdir
    return Move([(old, new)], _exists(new), os.path.abspath(root))


def _exists(path: str) -> bool:
    """In this very letter case, which is all that differs when `Page.html` becomes `page.html`."""
    return os.path.basename(path) in (Disk().entries(os.path.dirname(path)) or ())
