"""Fixes for a tag in the wrong place, where one is plain."""

from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.tree import BLOCK
from html_nesting_ls.repair import edits, layout
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.fixes.drafting import Draft
from html_nesting_ls.repair.messages import quote
from html_nesting_ls.repair.problem import Fix


def place(draft: Draft, finding: Finding) -> list[Fix]:
    source, fault = draft.source, finding.fault
    if fault.detail == f.NO_ROW or (fault.detail == f.NO_TABLE and fault.name in ("td", "th")):
        row = "<TR>" if source.slice(fault.start + 1, fault.start + 2).isupper() else "<tr>"
        opening = edits.insertion(fault.start, row)
        fixes = [Fix(f"Insert {row} before the cell", (opening,))]
        cell = draft.tree.node_at(fault.start)
        if fault.detail == f.NO_ROW and cell.parent is not None and cell.parent.implied_end and not cell.implied_end:
            closing = edits.insertion(layout.trimmed_end(source, fault.end, cell.parent.end), f"</{row[1:]}")
            fixes.insert(0, Fix(f"Wrap the cells in {row}", (opening, closing)))
        return fixes
    if fault.detail == f.REPEATED and (not fault.name or fault.end - fault.start == len(fault.name) + 2):
        return [draft.removing(finding.span)]
    return []


def move_out_of_branch(draft: Draft, finding: Finding) -> list[Fix]:
    """Where the partner comes last in a block that prints other things too, the block ends too late."""
    source, (start, end) = draft.source, finding.other or finding.span
    arm = draft.tree.node_at(start).parent
    if arm is None or arm.kind != BLOCK or arm.close_start == arm.end:
        return []
    if layout.trimmed_end(source, end, arm.close_start) > end or not source.slice(arm.open_end, start).strip():
        return []
    tag = source.slice(start, end)
    removal, moved = edits.removal(source, (start, end)), edits.insertion(arm.end, tag)
    if removal.end > end and layout.next_line_start(source, arm.end) >= 0:
        moved = edits.line_after(source, arm.end, layout.margin(source, start), tag)
    title = f"Move {quote(source, (start, end))} to after {quote(source, (arm.close_start, arm.end))}"
    return [Fix(title, (removal, moved))]
