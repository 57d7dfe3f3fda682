"""What may stand in a table, and which of its parts go without saying."""

from html_nesting_ls.nesting import context as c
from html_nesting_ls.nesting import elements
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.conflicts import closes_without_slash, end_open
from html_nesting_ls.nesting.lookahead import FAR
from html_nesting_ls.nesting.pieces import BLOCK, GROUP, ROOT
from html_nesting_ls.nesting.state import State
from html_nesting_ls.nesting.vocabulary import OPTIONAL_END, TABLE_PART
from html_nesting_ls.syntax.attributes import attribute_value


def place_table_part(state: State) -> None:
    stack, tag = state.stack, state.subject
    top = stack.top
    if top.kind == GROUP and top.context & c.STRAYED and stack.frames[stack.depth - 1].context & c.AT_GRID:
        state.end_top()
    end_open(state, tag.ends)
    context = stack.top.context
    if context & c.AT_UNKNOWN:
        # A section makes the rest of a template's content that of a table.
        is_template = stack.top.tag.name == "template" and tag.name in elements.TABLE_SECTIONS
        if tag.watch & c.AT_UNKNOWN:
            stack.change_context(
                stack.depth, context ^ (c.AT_UNKNOWN | c.AT_TABLE) if is_template else context, state.at
            )
        return
    if not context & tag.watch & c.AT_ANYTHING or context & c.STRAYED:
        return
    is_cell = tag.name in elements.CELLS
    if not context & c.AT_GRID:
        state.report_misplaced(f.NO_TABLE)
        state.stray_into(state.vocabulary.named("tr" if is_cell else "table"))
        return
    if context & c.AT_TABLE and stack.top.kind != BLOCK:
        state.imply("colgroup" if tag.name == "col" else "tbody")
    if is_cell:
        state.report_misplaced(f.NO_ROW)
        state.imply("tr")


def place_in_grid(state: State) -> bool:
    """For other content, straight in a table, a section or a row. False if the subject turns out to be a closer."""
    stack = state.stack
    if stack.top.context & c.AT_COLUMN_GROUP:
        end_open(state, c.AT_COLUMN_GROUP)
    if not stack.top.context & c.AT_GRID or _is_harmless_input(state) or state.is_at_placeholder():
        return True
    depth = stack.depth
    while stack.frames[depth].flags & OPTIONAL_END and stack.frames[depth].context & c.AT_GRID:
        depth -= 1
    table = stack.frames[depth]
    stack.consult(depth)
    if table.tag.name == "table" and closes_without_slash(state, depth):
        return False
    in_row = bool(stack.top.context & c.AT_ROW)
    lookahead = state.look_ahead(state.token.start, FAR)
    following = state.next_closer(lookahead, True)
    ends_outer_cell = following.name in elements.CELLS and not (in_row or lookahead.found_opener)
    table_goes_on = following.name == "table" or (following.flags & TABLE_PART != 0 and not ends_outer_cell)
    if table_goes_on or (table.kind not in (BLOCK, ROOT) and table.tag.name != "table") or state.token.missing:
        state.report_misplaced(f.IN_TABLE, _innermost_written(state))
        if following.name in elements.CELLS and not lookahead.found_opener:
            state.stray_into(following)
        else:
            state.stray_into()
    elif table.kind in (BLOCK, ROOT):
        stack.change_context(stack.depth, c.loosened(stack.top.context), state.at)
    else:
        state.end_down_to(depth - 1)
    return True


def _is_harmless_input(state: State) -> bool:
    """A browser leaves a hidden input where it stands, and templates rely on that."""
    if state.subject.name != "input" or state.vocabulary.implies_page:
        return False
    start_tag = state.token.slice(state.token.start, state.token.end)
    return (attribute_value(start_tag, "type", state.vocabulary.dialect) or "").lower() == "hidden"


def _innermost_written(state: State) -> int:
    depth = state.stack.depth
    while depth > max(state.stack.depth - 8, 0):
        frame = state.stack.frames[depth]
        if frame.open_end > frame.start and frame.kind != BLOCK:
            return depth
        depth -= 1
    return -1
