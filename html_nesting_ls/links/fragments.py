"""Which element a URL's fragment stands for."""

from collections.abc import Container
from typing import Final

from html_nesting_ls.links.urls import decode, split_fragment

_WITH_ANCHORS: Final = (".html", ".htm", ".shtml", ".xhtml", ".svg")
# Routes of a script, and the views and media fragments of an image.
_NOT_ANCHORS: Final = ("/", "!", "svgView(", "xpointer(", "xywh=", "t=")


def wanted_anchor(url: str) -> str:
    """The fragment that must name an element, as written; "" where none has to."""
    fragment = split_fragment(url)[1]
    if ":" in fragment:
        fragment = fragment.partition(":~:")[0]
    return "" if fragment.startswith(_NOT_ANCHORS) else fragment


def find_anchor(fragment: str, anchors: Container[str]) -> str | None:
    """The anchor that a browser scrolls to: "" for the top of the page, None if there is none."""
    if fragment in anchors:
        return fragment
    decoded = decode(fragment)
    if decoded in anchors:
        return decoded
    return "" if decoded.lower() in ("", "top") else None


def has_anchors(path: str) -> bool:
    """In other files a fragment means something else, such as a page of a PDF."""
    return path.lower().endswith(_WITH_ANCHORS)
