"""The standard's rules for each element, as tables."""

from typing import Final

from html_nesting_ls.nesting import context as c


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID: Final = _names(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr"
)
RAW_TEXT: Final = _names("iframe noembed noframes plaintext script style textarea title xmp")
ESCAPABLE_RAW_TEXT: Final = _names("textarea title")
OPTIONAL_END: Final = _names(
    "body caption colgroup dd dt head html li optgroup option p plaintext rb rp rt rtc tbody td tfoot th thead tr"
)
HEADINGS: Final = _names("h1 h2 h3 h4 h5 h6")
CELLS: Final = _names("td th")
TABLE_SECTIONS: Final = _names("tbody tfoot thead")
TABLE_PARTS: Final = CELLS | TABLE_SECTIONS | _names("caption col colgroup tr")
# Optional closers that get written for each other.
COUNTERPARTS: Final[dict[str, tuple[str, ...]]] = {
    "dd": ("dt",),
    "dt": ("dd",),
    "td": ("th",),
    "th": ("td",),
    "tbody": ("thead", "tfoot"),
    "tfoot": ("tbody", "thead"),
    "thead": ("tbody", "tfoot"),
}
METADATA: Final = _names("base basefont bgsound link meta noframes noscript script style template title")

_GROUPING: Final = _names(
    "address article aside blockquote center details dialog dir div dl fieldset figcaption figure footer form header"
    " hgroup listing main menu nav ol pre search section summary ul"
)
ENDS_PARAGRAPH: Final = _GROUPING | HEADINGS | _names("dd dt hr li p plaintext table xmp")
# Their end tag "generates implied end tags". Any other leaves a `p`, `li`, `dd` or `dt` inside it unclosed.
ENDS_OPTIONAL_CHILDREN: Final = (
    _GROUPING
    | HEADINGS
    | TABLE_PARTS
    | _names("applet body button dd dt head html li marquee object p select table template")
)
NEEDS_END_IN_PHRASING: Final = _names("dd dt li p")
BLOCKS: Final = ENDS_PARAGRAPH | TABLE_PARTS | _names("body head html legend optgroup option")
PHRASING: Final = _names(
    "a abbr acronym b bdi bdo big button cite code data del dfn em font i ins kbd label mark meter nobr output"
    " progress q ruby s samp small span strike strong sub sup time tt u var"
)
_SCOPE_BOUNDARIES: Final = CELLS | _names("applet caption html marquee object select table template")
_SPECIAL: Final = (BLOCKS | _SCOPE_BOUNDARIES | _names("button noscript")) - _names("dialog legend optgroup option")

LEAVES_FOREIGN_CONTENT: Final = HEADINGS | _names(
    "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta nobr ol p pre ruby"
    " s small span strike strong sub sup table tt u ul var"
)
SVG_INTEGRATION_POINTS: Final = _names("desc foreignobject title")
MATH_TEXT_INTEGRATION_POINTS: Final = _names("mi mn mo ms mtext")
# At the top of a fragment, these show that the missing ancestor is an `svg`.
SVG_ONLY: Final = _names(
    "circle clippath defs ellipse g line lineargradient mask path polygon polyline radialgradient rect stop symbol use"
)
KNOWN: Final = (
    VOID
    | RAW_TEXT
    | OPTIONAL_END
    | METADATA
    | BLOCKS
    | PHRASING
    | _SCOPE_BOUNDARIES
    | _names("audio canvas datalist frameset map math picture selectedcontent slot svg video")
)

# The context that an element gives its content.
SETS: Final[dict[str, int]] = {
    "a": c.A_OPEN,
    "body": c.BODY_OPEN,
    "button": c.BUTTON_OPEN,
    "caption": c.CAPTION_OPEN,
    "colgroup": c.AT_COLUMN_GROUP,
    "form": c.FORM_OPEN,
    "frameset": c.AT_FRAMESET,
    "head": c.AT_HEAD,
    "html": c.AT_HTML,
    "li": c.LI_OPEN,
    "math": c.AT_MATH,
    "nobr": c.NOBR_OPEN,
    "optgroup": c.OPTGROUP_OPEN,
    "option": c.OPTION_OPEN,
    "p": c.P_OPEN,
    "rtc": c.RTC_OPEN,
    "select": c.SELECT_OPEN,
    "svg": c.AT_SVG,
    "table": c.AT_TABLE,
    "template": c.AT_UNKNOWN,
    "tr": c.AT_ROW | c.ROW_OPEN,
    **dict.fromkeys(CELLS, c.CELL_OPEN),
    **dict.fromkeys(HEADINGS, c.HEADING_ON_TOP),
    **dict.fromkeys(TABLE_SECTIONS, c.AT_SECTION | c.SECTION_OPEN),
    **dict.fromkeys(("dd", "dt"), c.TERM_OPEN),
    **dict.fromkeys(("rb", "rp", "rt"), c.RUBY_PART_ON_TOP),
}

# The open elements that a start tag ends, besides a paragraph.
ENDS: Final[dict[str, int]] = {
    "a": c.A_OPEN,
    "button": c.BUTTON_OPEN,
    "col": c.TABLE_PART_OPEN,
    "form": c.FORM_OPEN,
    "hr": c.OPTION_OPEN | c.OPTGROUP_OPEN,
    "input": c.SELECT_OPEN,
    "li": c.LI_OPEN,
    "nobr": c.NOBR_OPEN,
    "optgroup": c.OPTION_OPEN | c.OPTGROUP_OPEN,
    "option": c.OPTION_OPEN,
    "select": c.SELECT_OPEN,
    "tr": c.CELL_OPEN | c.CAPTION_OPEN | c.ROW_OPEN | c.AT_COLUMN_GROUP,
    **dict.fromkeys(CELLS, c.CELL_OPEN | c.CAPTION_OPEN | c.AT_COLUMN_GROUP),
    **dict.fromkeys(HEADINGS, c.HEADING_ON_TOP),
    **dict.fromkeys(TABLE_SECTIONS | {"caption", "colgroup"}, c.TABLE_PART_OPEN | c.AT_COLUMN_GROUP),
    **dict.fromkeys(("dd", "dt"), c.TERM_OPEN),
    **dict.fromkeys(("rb", "rtc"), c.RUBY_PART_ON_TOP | c.RTC_OPEN),
    **dict.fromkeys(("rp", "rt"), c.RUBY_PART_ON_TOP),
}

# Where an element stands with no further ado, if not in flow content.
AT_HOME: Final[dict[str, int]] = {
    "col": c.AT_COLUMN_GROUP,
    "frame": c.AT_FRAMESET,
    "frameset": c.AT_FRAMESET,
    "tr": c.AT_SECTION,
    **dict.fromkeys(METADATA, c.AT_FLOW | c.AT_HEAD),
    **dict.fromkeys(("body", "head", "html"), 0),
    **dict.fromkeys(("script", "style", "template"), c.AT_FLOW | c.AT_HEAD | c.AT_GRID),
    **dict.fromkeys(CELLS, c.AT_ROW),
    **dict.fromkeys(TABLE_SECTIONS | {"caption", "colgroup"}, c.AT_TABLE),
    "noframes": c.AT_FLOW | c.AT_HEAD | c.AT_FRAMESET,
    "noscript": c.AT_FLOW,
}


def hidden_by(name: str) -> int:
    """The open elements that start tags inside this one do not see: the standard's scopes."""
    if name == "template":
        return c.ANYTHING_OPEN
    hidden = 0
    if name in _SCOPE_BOUNDARIES:
        hidden |= c.P_OPEN | c.BUTTON_OPEN | c.NOBR_OPEN | c.SELECT_OPEN | c.OPTION_OPEN | c.OPTGROUP_OPEN | c.RTC_OPEN
        hidden |= c.STRAYED if name in ("select", "table") else c.STRAYED | c.A_OPEN
    if name in _SPECIAL and name not in ("address", "div", "p"):
        hidden |= c.LI_OPEN | c.TERM_OPEN
    if name in TABLE_PARTS:
        hidden |= c.STRAYED
    extra = {"button": c.P_OPEN, "ruby": c.RTC_OPEN, "table": c.TABLE_PART_OPEN, "datalist": c.OPTION_OPEN}
    return hidden | extra.get(name, 0)
