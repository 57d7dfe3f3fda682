"""Finds elements of the same signature by searching the text, so that the rest of the tree stays folded."""

from typing import Final

from html_nesting_ls.nesting.tree import Node
from html_nesting_ls.repair.content import signature_of

_SEARCH_DISTANCE: Final = 20_000
_MOST_EACH_WAY: Final = 3
_MOST_TRIES: Final = 10


def look_alikes(node: Node, one_for_each_parent: bool) -> list[Node]:
    """The nearest before it and after it."""
    signature, needle = signature_of(node), _needle(node)
    if len(needle) < 3:
        return []
    earliest, latest = max(node.start - _SEARCH_DISTANCE, 0), node.open_end + _SEARCH_DISTANCE
    text, base = node.tree.source.window(earliest, latest)
    found: list[Node] = []
    for forward in (False, True):
        offset = node.open_end if forward else node.start
        most = len(found) + _MOST_EACH_WAY
        for _ in range(_MOST_TRIES):
            if forward:
                index = text.find(needle, offset - base, latest - base)
            else:
                index = text.rfind(needle, earliest - base, max(offset - base, 0))
            if index < 0:
                break
            other = node.tree.node_at(index + base)
            offset = index + base + forward
            if index + base < other.open_end and signature_of(other) == signature:
                found.append(other)
                if len(found) == most:
                    break
                if one_for_each_parent and other.parent is not None:
                    offset = other.parent.end if forward else other.parent.start
    return found


def _needle(node: Node) -> str:
    """Text that the start tag of any look-alike is likely to hold."""
    opener = node.tree.source.slice(node.start, min(node.open_end, node.start + 400))
    first_class = signature_of(node).partition(" ")[2]
    if not first_class:
        return opener[: len(node.name) + 2]
    at = opener.find(first_class, max(opener.find("class="), opener.find("=")))
    return opener[max(at - 3, 0) : at + len(first_class)]
