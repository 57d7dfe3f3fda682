"""What the user is told about a link, and the edits that mend it."""

from collections.abc import Collection, Mapping

from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.link import Link
from html_nesting_ls.links.locate import folded, near_miss
from html_nesting_ls.links.urls import decode, encode, path_end
from html_nesting_ls.repair.problem import Edit, Fix, Problem, Related

# Each search for a near miss goes through a whole folder, or all the anchors of a page.
MAX_SUGGESTIONS = 25


class Finding:
    def __init__(self, problem: Problem, fixes: tuple[Fix, ...] = ()) -> None:
        self.problem = problem
        self.fixes = fixes


def broken_link(page: Page, link: Link, message: str, severity: str = "error") -> Finding:
    return Finding(_problem("broken-link", page, link, message, severity))


def malformed_link(page: Page, link: Link) -> Finding:
    return broken_link(page, link, f"`{shortened(link.url)}` is not a valid URL.")


def missing_file(page: Page, link: Link, respellings: Mapping[str, str]) -> Finding:
    path = link.url[: path_end(link.url)]
    edits: list[Edit] = []
    mended: list[str] = []
    start = 0
    for written in path.replace("\\", "/").split("/"):
        right = respellings.get(decode(written))
        if right is not None:
            edits.append(link.edit(start, start + len(written), encode(right)))
        mended.append(written if right is None else right)
        start += len(written) + 1
    if len(edits) < len(respellings) or not edits:
        return broken_link(page, link, f"There is no file at `{shortened(path or link.url)}`.")
    suggestion = "/".join(mended)
    certain = all(folded(wrong) == folded(right) for wrong, right in respellings.items())
    if certain:
        message = f"`{shortened(path)}` is spelt `{suggestion}` on disk, and most servers tell the two apart."
    else:
        message = f"There is no file at `{shortened(path)}`. Did you mean `{suggestion}`?"
    fix = Fix(f"Link to `{suggestion}`", tuple(edits), certain)
    return Finding(_problem("broken-link", page, link, message), (fix,))


def slash_after_file(page: Page, link: Link) -> Finding:
    path = link.url[: path_end(link.url)]
    name = path.rstrip("/\\")
    problem = _problem("broken-link", page, link, f"`{shortened(name)}` is a file, so no `/` may follow it.")
    fix = Fix("Remove the `/`", (link.edit(len(name), len(path), ""),), True)
    return Finding(problem, (fix,) if name != path and not name.endswith(".") else ())


def missing_anchor(page: Page, link: Link, fragment: str, where: str, candidates: Collection[str]) -> Finding:
    """`where` names the page that was searched, and `candidates` are the anchors to suggest from."""
    name = decode(fragment)
    message = f"No element in {where} has the id `{shortened(name)}`."
    nearest = near_miss(name, candidates)
    start = link.url.find("#") + 1
    if nearest is None or not link.url.startswith(fragment, start):
        return Finding(_problem("broken-fragment", page, link, message))
    edit = link.edit(start, start + len(fragment), encode(nearest, ":/"))
    fix = Fix(f"Link to `#{nearest}`", (edit,), folded(nearest) == folded(name))
    return Finding(_problem("broken-fragment", page, link, f"{message} Did you mean `{nearest}`?"), (fix,))


def shortened(text: str) -> str:
    return text if len(text) <= 200 else text[:199] + "…"


def _problem(code: str, page: Page, link: Link, message: str, severity: str = "error") -> Problem:
    base = page.base
    related: tuple[Related, ...] = ()
    if base is not None and ":" not in link.url[: path_end(link.url)] and not link.url.startswith("/"):
        message += f' The link is relative to `<base href="{shortened(base.url)}">`.'
        related = (Related(base.start, base.end, "relative links start from here"),)
    return Problem(code, link.start, link.end, message, link.tag, related, severity)
