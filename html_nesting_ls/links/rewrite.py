"""The edits that keep a page's links working when files move."""

import os
from collections.abc import Sequence

from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.link import Link
from html_nesting_ls.links.locate import FOUND, NO_INDEX, FileSystem, locate
from html_nesting_ls.links.resolve import LOCAL, Resolver, Site, file_url, is_served_elsewhere
from html_nesting_ls.links.urls import decode, encode, is_relative, path_end, path_of, scheme_of
from html_nesting_ls.repair.problem import Edit


class Relinker:
    """`moves` are absolute paths of files or folders, old and new. `done` says whether `files` shows them moved."""

    def __init__(self, site: Site, files: FileSystem, moves: Sequence[tuple[str, str]], done: bool) -> None:
        self._files = files
        self._forth = sorted(moves, key=lambda move: -len(move[0]))
        self._back = sorted(((new, old) for old, new in moves), key=lambda move: -len(move[0]))
        self._done = done
        # The root itself may be among what moves.
        self._old_site = site.with_root(_moved(site.root, self._back)) if done else site
        self._site = site.with_root(_moved(self._old_site.root, self._forth))

    def edits(self, page: Page, path: str) -> list[Edit]:
        """For the page that `files` now shows at `path`. Each replaces the path of one URL, and nothing else."""
        old_path = _moved(path, self._back) if self._done else path
        new_path = path if self._done else _moved(path, self._forth)
        before = Resolver(self._old_site, self._old_site.page_url(old_path), page)
        after = Resolver(self._site, self._site.page_url(new_path), page)
        edits: list[Edit] = []
        if page.base is not None:
            base = page.base
            written = self._mended(base, old_path, new_path, before, after, new_path)
            if written is not None:
                edits.append(base.edit(0, path_end(base.url), written))
                mended = Page(page.dialect)
                mended.base = Link(base.tag, base.attribute, written, written, base.start)
                after = Resolver(self._site, self._site.page_url(new_path), mended)
        old_base, new_base = self._old_site.target(before.base).path, self._site.target(after.base).path
        is_placeless = is_served_elsewhere(page, old_path)
        for link in page.links:
            if link.tag == "base" or link.attribute == "itemtype":
                continue
            written = self._mended(link, old_base, new_base, before, after, new_path)
            if written is None:
                continue
            is_doubtful = is_placeless and is_relative(link.url)
            if not is_doubtful or self._names_a_file(self._destination(before.resolve(link).path), new_path):
                edits.append(link.edit(0, path_end(link.url), written))
        return sorted(edits, key=lambda edit: edit.start)

    def _mended(
        self, link: Link, old_base: str, new_base: str, before: Resolver, after: Resolver, new_page: str
    ) -> str | None:
        """What the link's path must become; None if it can stay."""
        written = link.url[: path_end(link.url)]
        target = before.resolve(link)
        if not written or target.kind != LOCAL:
            return None
        wanted = self._destination(target.path)
        reached = after.resolve(link).path
        # A link that was the shortest way stays so, which lets a move be undone exactly.
        if reached == wanted and not (
            _detour(written, old_base, target.path) <= 0 < _detour(written, new_base, wanted)
        ):
            return None
        # A link that works must not be traded for one that does not, as it would be on a second run.
        if reached and self._works(reached, new_page) and not self._works(wanted, new_page):
            return None
        spellings = {decode(name): name for name in written.replace("\\", "/").split("/") if _is_plain(name)}
        if not is_relative(written):
            url = file_url(wanted) if target.url.startswith("file:") else self._site.served_url(wanted)
            if url is not None:
                return _authority(written) + _spelt(decode(path_of(url)).split("/"), spellings)
        names = _relative(written, old_base, target.path, new_base, wanted) if new_base else None
        return None if names is None else _spelt(names, spellings)

    def _destination(self, path: str) -> str:
        """Where a link to `path` must lead, still short of its index file or `.html` if that can be."""
        moved = _moved(path, self._forth)
        if moved != path:
            return moved
        for old, new in self._forth:
            if self._site.clean_urls and old == path + ".html":
                return new.removesuffix(".html")
            folder, name = os.path.split(old)
            if name in self._site.index_files and os.path.join(folder, "") == os.path.join(path, ""):
                if os.path.basename(new) not in self._site.index_files:
                    return new
                return os.path.join(os.path.dirname(new), "") if path.endswith(os.sep) else os.path.dirname(new)
        return path

    def _works(self, path: str, page_path: str) -> bool:
        """Whether anything is at `path` once the files have moved."""
        if not self._done:
            source = _moved(path, self._back)
            for old, new in self._forth:
                if self._site.clean_urls and new == path + ".html":
                    source = old
            if source == path and self._destination(path) != path:
                return False
            path = source
        location = locate(self._files, self._site, path, page_path if self._done else _moved(page_path, self._back))
        return location.status == FOUND or (location.status == NO_INDEX and not self._lost_index(path))

    def _names_a_file(self, path: str, page_path: str) -> bool:
        """In a template, `../` is a route even though such a folder exists."""
        return "." in os.path.basename(path) and self._works(path, page_path)

    def _lost_index(self, folder: str) -> bool:
        return _moved(folder, self._forth) == folder and self._destination(folder) != folder


def _moved(path: str, moves: list[tuple[str, str]]) -> str:
    for old, new in moves:
        if path.startswith(old) and path[len(old) : len(old) + 1] in ("", os.sep):
            return new + path[len(old) :]
    return path


def _relative(written: str, old_base: str, old_target: str, base: str, target: str) -> list[str] | None:
    """The names that lead from `base` to `target`, in the manner of `written`. None if they are on two drives."""
    folders, names = base.split(os.sep)[:-1], target.split(os.sep)
    shared = _shared(folders, names[:-1])
    if not shared:
        return None
    steps = written.replace("\\", "/").split("/")
    # Generators often climb to the site's top and come down again; between two files that move together, keep that.
    old_folders, old_names = old_base.split(os.sep)[:-1], old_target.split(os.sep)
    old_shared = _shared(old_folders, old_names[:-1])
    detour = _detour(written, old_base, old_target)
    if (
        0 < detour < shared
        and old_folders[old_shared:] == folders[shared:]
        and old_names[old_shared:] == names[shared:]
    ):
        shared -= detour
    climb = [".."] * (len(folders) - shared)
    if not climb and (steps[0] == "." or names[shared:] == [""]):
        climb = ["."]
    return climb + names[shared:]


def _detour(written: str, base: str, target: str) -> int:
    """By how many folders a link climbs higher than it has to."""
    climb = written.replace("\\", "/").split("/").count("..")
    folders = base.split(os.sep)[:-1]
    return climb and climb - len(folders) + _shared(folders, target.split(os.sep)[:-1])


def _shared(first: list[str], second: list[str]) -> int:
    count = 0
    while count < min(len(first), len(second)) and first[count] == second[count]:
        count += 1
    return count


def _authority(written: str) -> str:
    """The scheme and host as they are written, if they are."""
    rest = written.replace("\\", "/")
    scheme = rest[: rest.find(":") + 1] if scheme_of(rest) else ""
    rest = rest[len(scheme) :]
    return scheme + "//" + encode(rest[2:].partition("/")[0], "%:[]") if rest.startswith("//") else scheme


def _spelt(names: list[str], spellings: dict[str, str]) -> str:
    """A name that the link already had keeps its spelling."""
    return "/".join(spellings.get(name) or encode(name) for name in names)


def _is_plain(name: str) -> bool:
    """Whether it can be written anywhere in a URL without a character reference."""
    return name.isprintable() and not any(character in name for character in "\"&':<>")
