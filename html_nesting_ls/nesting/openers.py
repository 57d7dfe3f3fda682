"""Makes room for a start tag or text that cannot simply go where the checker stands."""

from typing import Final

from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import elements, page, tables
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.conflicts import end_open
from html_nesting_ls.nesting.state import State
from html_nesting_ls.nesting.vocabulary import (
    DYNAMIC,
    ENDS_OPTIONAL_CHILDREN,
    MATH,
    NO_TAG,
    SELF_CLOSES,
    SVG,
    TABLE_PART,
    UNCERTAIN,
    VOID,
    Tag,
)
from html_nesting_ls.syntax.attributes import attribute_value

# In place of flags: the start tag was taken for a closer.
WAS_CLOSER: Final = -1


def make_room(state: State) -> int:
    """End and imply what the subject calls for. Returns the flags of its element."""
    stack, tag = state.stack, state.subject
    namespace = _foreign_namespace(state, tag)
    if namespace:
        return namespace | SELF_CLOSES | ENDS_OPTIONAL_CHILDREN | (tag.flags & (UNCERTAIN | DYNAMIC))
    if stack.top.context & c.AT_FOREIGN:
        if not end_open(state, c.AT_FOREIGN):
            return WAS_CLOSER
        if stack.top.context & c.AT_FOREIGN:
            return tag.flags
    if tag.name == "body" or tag.name == "frameset":
        page.leave_strayed(state)
    if stack.top.context & c.AT_HEAD & _not_at_home(tag) and tag.name != "noscript" and not page.place_in_head(state):
        return WAS_CLOSER
    if stack.top.context & (c.AT_ROOT | c.AT_HTML):
        page.place_outside_body(state)
    elif tag.name in page.FRAME_NAMES and not page.place_frame_again(state):
        return WAS_CLOSER
    if tag.flags & TABLE_PART:
        tables.place_table_part(state)
        return tag.flags
    if stack.top.context & c.AT_GRID & _not_at_home(tag) and not tables.place_in_grid(state):
        return WAS_CLOSER
    if _misplaced_among_frames(stack.top.context, tag):
        state.report_misplaced(f.FRAMES)
        state.stray_into()
    ends = tag.ends
    if tag.name == "table" and stack.top.context & c.QUIRKS:
        ends &= ~c.P_OPEN
    if not end_open(state, ends):
        return WAS_CLOSER
    if stack.top.context & c.AT_UNKNOWN and tag.name in elements.SVG_ONLY and not tag.flags & UNCERTAIN:
        return SVG | SELF_CLOSES | ENDS_OPTIONAL_CHILDREN
    return tag.flags


def inner_context(state: State, tag: Tag, flags: int) -> int:
    """The context of the content of an element that needed room made."""
    outer = state.stack.top.context
    context = outer & tag.keeps
    if flags & (SVG | MATH):
        return _foreign_context(state, tag, flags, context | tag.name_bit)
    if tag.name == "noscript" and outer & c.AT_HEAD and not page.may_be_in_body(state):
        return context | c.AT_HEAD | tag.name_bit
    if tag.name in page.FRAME_NAMES and outer & c.STRAYED:
        return c.loosened(context) | c.STRAYED | tag.name_bit
    return context | tag.sets


def _not_at_home(tag: Tag) -> int:
    return c.AT_ANYTHING if tag is NO_TAG else tag.watch


def _misplaced_among_frames(context: int, tag: Tag) -> bool:
    if context & c.AT_FRAMESET:
        return bool(_not_at_home(tag) & c.AT_FRAMESET)
    return bool(context & c.AT_FLOW) and tag.name in ("frame", "frameset")


def _foreign_namespace(state: State, tag: Tag) -> int:
    context = state.stack.top.context
    if context & c.MATH_TEXT_ON_TOP and tag.name in ("mglyph", "malignmark"):
        return MATH
    if not context & c.AT_FOREIGN or tag.name in elements.LEAVES_FOREIGN_CONTENT:
        return 0
    # The standard stays in foreign content for these, but they can only mean that it was not closed.
    if tag.flags & TABLE_PART or (tag.name == "input" and tag.flags & VOID and not state.token.self_closing):
        return 0
    if tag.name == "font" and any(_attribute(state, name) is not None for name in ("color", "face", "size")):
        return 0
    return SVG if context & c.AT_SVG or (tag.name == "svg" and context & c.ANNOTATION_ON_TOP) else MATH


def _foreign_context(state: State, tag: Tag, flags: int, context: int) -> int:
    as_html = (context & ~c.ANYTHING_OPEN) | (context & (c.TABLE_PART_OPEN | c.FORM_OPEN | c.BODY_OPEN))
    as_html |= c.AT_FLOW | c.INTEGRATION_ON_TOP
    if flags & SVG:
        return as_html if tag.name.lower() in elements.SVG_INTEGRATION_POINTS else context | c.AT_SVG
    if tag.name in elements.MATH_TEXT_INTEGRATION_POINTS:
        return as_html | c.MATH_TEXT_ON_TOP
    if tag.name != "annotation-xml":
        return context | c.AT_MATH
    if (_attribute(state, "encoding") or "").lower() in ("text/html", "application/xhtml+xml"):
        return as_html
    return context | c.AT_MATH | c.ANNOTATION_ON_TOP


def _attribute(state: State, name: str) -> str | None:
    return attribute_value(state.token.slice(state.token.start, state.token.end), name, state.vocabulary.dialect)
