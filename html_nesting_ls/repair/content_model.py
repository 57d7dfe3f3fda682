"""What an element is meant to hold, as a cost: the standard's content models, softened to how people write."""

from typing import Final

from html_nesting_ls.nesting.elements import BLOCKS, HEADINGS, KNOWN, PHRASING, SVG_ONLY
from html_nesting_ls.nesting.tree import ELEMENT, Node
from html_nesting_ls.repair.content import MORE_TEXT, TEXT, Item

_WRONG: Final = 4.0
_ODD: Final = 1.5

_LISTS: Final = ("ul", "ol", "menu", "dir")
_HOLDS_ONLY: Final[dict[str, tuple[str, ...]]] = {
    **dict.fromkeys(_LISTS, ("li",)),
    **dict.fromkeys(("select", "datalist", "optgroup"), ("option", "optgroup", "hr")),
    "dl": ("dt", "dd", "div"),
    "picture": ("source", "img"),
    "table": ("caption", "colgroup", "thead", "tbody", "tfoot", "tr"),
    **dict.fromkeys(("circle", "ellipse", "line", "path", "polygon", "polyline", "rect", "stop", "use"), ("title",)),
}
_STANDS_ONLY_IN: Final[dict[str, tuple[str, ...]]] = {
    "li": _LISTS,
    **dict.fromkeys(("dt", "dd"), ("dl", "div")),
    **dict.fromkeys(("option", "optgroup"), ("select", "datalist", "optgroup")),
    **dict.fromkeys(("source", "track"), ("audio", "video", "picture")),
    **dict.fromkeys(("caption", "colgroup", "thead", "tbody", "tfoot"), ("table",)),
    **dict.fromkeys(SVG_ONLY, ("svg", "a", *SVG_ONLY)),
    "area": ("map",),
    "figcaption": ("figure",),
    "legend": ("fieldset",),
    "summary": ("details",),
}
_HOLDS_PHRASING: Final = (PHRASING | HEADINGS | {"p", "pre", "legend", "summary"}) - {"a", "del", "ins", "font"}
_NEVER_NESTED: Final = (PHRASING | {"footer", "header", "main", "nav", "pre"}) - {"span", "font", "sub", "sup"}
_SECTIONING: Final = ("article", "div", "section")


def misfit(parent: Node, parent_rank: int, item: Item) -> float:
    """The cost of `item` standing straight in `parent`."""
    name = item.name
    if parent.is_raw_text and item.node is not None:
        return 2 * _WRONG
    if parent.kind != ELEMENT or (item.node is not None and item.node.kind != ELEMENT):
        return 0.0
    if parent.name == "svg" and name in KNOWN and name not in ("a", "script", "style", "svg", "title"):
        return _WRONG
    if name == "script":
        return 0.0 if parent.name in ("body", "head") else 0.6
    if name == "template" or (item.node is not None and "-" in name):
        return 0.0
    allowed = _HOLDS_ONLY.get(parent.name)
    if allowed is not None:
        return 0.0 if name in allowed else _ODD if name in _LISTS or name == "p" else _WRONG
    if name in (TEXT, MORE_TEXT):
        return 0.0
    homes = _STANDS_ONLY_IN.get(name)
    if homes is not None and parent.name not in homes:
        return _WRONG
    if name in BLOCKS and parent.name in _HOLDS_PHRASING:
        return _WRONG
    if (name in BLOCKS and parent.name in PHRASING) or (name == parent.name and name in _NEVER_NESTED):
        return _ODD
    if parent_rank and item.node is not None and name == parent.name and 0 < rank_of(item.node) <= parent_rank:
        return _ODD
    return 0.0


def rank_of(node: Node) -> int:
    """The level of the heading that a section starts with; 0 if there is none."""
    if node.name not in _SECTIONING:
        return 0
    child = node.child_from(node.open_end)
    for _ in range(3):
        if child is None or child.name in HEADINGS or child.name in BLOCKS:
            break
        child = node.child_from(child.start + 1)
    return int(child.name[1]) if child is not None and child.kind == ELEMENT and child.name in HEADINGS else 0
