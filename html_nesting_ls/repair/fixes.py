"""The fixes that might mend a finding, best first. They are rechecked before anyone sees them."""

from collections.abc import Callable
from typing import Final

from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.elements import HEADINGS, KNOWN
from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.nesting.spelling import is_slip_for
from html_nesting_ls.nesting.tree import BLOCK, Node, Tree
from html_nesting_ls.repair import edits, layout
from html_nesting_ls.repair.content import LOOSE, Item, Reader, content_of
from html_nesting_ls.repair.cuts import Cut, Survey
from html_nesting_ls.repair.evidence import CLEAR_MARGIN, Judge
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.messages import quote
from html_nesting_ls.repair.problem import Edit, Fix
from html_nesting_ls.syntax.source import NOT_LEADING

_TWIN_BRANCH_DISTANCE: Final = 20_000


class Fixer:
    def __init__(self, tree: Tree, position: Callable[[int], tuple[int, int]]) -> None:
        self._tree = tree
        self._source = tree.source
        self._position = position

    def propose(self, finding: Finding) -> list[Fix]:
        kind = finding.kind
        if kind == f.UNCLOSED:
            return self._insert_closer(finding)
        if kind == f.MISSING_SLASH and finding.other is not None:
            slash = edits.insertion(finding.other[0] + 1, "/")
            title = f"Add the missing / on line {self._line(slash.start)}"
            return [Fix(title, (slash,), finding.margin >= CLEAR_MARGIN)]
        if kind == f.STRAY:
            return self._close_before_block(finding) if finding.closed_early else self._drop_closer(finding)
        if kind == f.MISMATCHED:
            return self._rename(finding)
        if kind == f.CROSSED:
            return self._reorder(finding)
        if kind == f.SELF_CLOSING:
            return self._write_pair(finding)
        if kind == f.VOID_END:
            return self._drop_void_closer(finding)
        if kind == f.MISPLACED:
            return self._place(finding)
        if kind == f.UNTERMINATED:
            return self._terminate(finding)
        if kind == f.UNTERMINATED_BLOCK:
            return self._end_block(finding)
        if kind in (f.OPEN_ON_SOME_PATH, f.STRAY_ON_SOME_PATH):
            return self._move_out_of_branch(finding)
        if kind == f.OMITTED:
            return [self._at_end(finding, finding.span, finding.fault.point, True)]
        return []

    def _insert_closer(self, finding: Finding) -> list[Fix]:
        node, cuts, fault = finding.node, finding.cuts, finding.fault
        if node is None or not cuts:
            return [self._at_end(finding, finding.span, fault.other_start, False)]
        closer = self._closer_for(finding.span[0], fault.name)
        margin = min(finding.margin, cuts[1].cost - cuts[0].cost if len(cuts) > 1 else finding.margin)
        # A file that ends with a wrapper open may be the first half of a page.
        may_be_half = finding.may_be_half() and cuts[0].following is None
        is_clear = margin >= (CLEAR_MARGIN if cuts[0].is_tidy else 2 * CLEAR_MARGIN) and not cuts[0].defies_layout
        # An element that is left empty may as well be a start tag too many.
        fixes = [self._at_cut(node, cuts[0], closer, is_clear and not may_be_half and cuts[0].offset > node.open_end)]
        in_twin_branch = self._in_twin_branch(finding, node, closer)
        if in_twin_branch:
            fixes[0].certain = False
            fixes = in_twin_branch + fixes
        if finding.rival_cut is not None:
            fixes.append(self._at_cut(finding.rival_cut[0], finding.rival_cut[1], closer, False))
        fixes += [self._at_cut(node, cut, closer, False) for cut in cuts[1:] if cut.cost < cuts[0].cost + CLEAR_MARGIN]
        return fixes

    def _in_twin_branch(self, finding: Finding, node: Node, closer: str) -> list[Fix]:
        """A wrapper opened under a condition is closed under the same one, in a branch that prints only closers."""
        source, (start, end) = self._source, finding.fault.branch
        if start == end or finding.is_shifted or finding.cuts[0].following is not None:
            return []
        found = source.slice(node.end, node.end + _TWIN_BRANCH_DISTANCE).find(source.slice(start, end))
        twin = self._tree.node_at(node.end + found)
        items = content_of(twin).take(8) if found >= 0 and twin.kind == BLOCK else None
        if items is None or any(item.signature != LOOSE for item in items):
            return []
        indent = layout.line_indent(source, node.start)
        offset = max([twin.open_end, *[item.end for item in items if item.indent > indent]])
        cut = Cut(offset, 0.0, layout.next_line_start(source, offset) >= 0, None)
        return [self._at_cut(node, cut, closer, False)]

    def _at_cut(self, node: Node, cut: Cut, closer: str, certain: bool) -> Fix:
        source = self._source
        if cut.on_own_line:
            edit = edits.line_after(source, cut.offset, layout.margin(source, node.start), closer)
            return Fix(f"Insert {closer} after line {self._line(cut.offset)}", (edit,), certain)
        before = source.slice(max(cut.offset - 24, 0), cut.offset)
        last_word = before[max(before.rfind("<" if before.endswith(">") else ">"), 0) :].lstrip(">").split()[-1:]
        where = "after the start tag" if cut.offset == node.open_end else f"after “{''.join(last_word)}”"
        title = f"Insert {closer} {where} on line {self._line(cut.offset)}"
        return Fix(title, (edits.insertion(cut.offset, closer),), certain)

    def _at_end(self, finding: Finding, opener: Span, end: int, certain: bool) -> Fix:
        """Close an element after all that it holds."""
        source = self._source
        closer = self._closer_for(opener[0], finding.fault.name)
        offset = layout.trimmed_end(source, opener[1], end)
        title = f"Insert {closer} on line {self._line(offset)}"
        if offset > opener[1] and min(layout.next_line_start(source, at) for at in (opener[1], offset)) >= 0:
            edit = edits.line_after(source, offset, layout.margin(source, opener[0]), closer)
            return Fix(title.replace(" on line ", " after line "), (edit,), certain)
        return Fix(title, (edits.insertion(offset, closer),), certain)

    def _drop_closer(self, finding: Finding) -> list[Fix]:
        source, (start, _) = self._source, finding.span
        closer = quote(source, finding.span)
        lost_content = (
            self._lost_content(finding.node, 2 * finding.effort.horizon) if finding.node is not None else None
        )
        is_indented = lost_content is not None and source.indent_at(start) != NOT_LEADING
        is_plain = finding.node is not None and not (is_indented or finding.may_be_half() or finding.is_shifted)
        fixes = [
            Fix(f"Remove {closer}", (edits.removal(source, finding.span),), is_plain and finding.margin >= CLEAR_MARGIN)
        ]
        if finding.rival is not None:
            title = f"Remove the {closer} on line {self._line(finding.rival[0])} instead"
            fixes.append(Fix(title, (edits.removal(source, finding.rival),)))
        if lost_content is not None:
            opener = f"<{edits.written_name(source, start, finding.fault.name)}>"
            edit = edits.insertion(lost_content.start, opener)
            if is_indented:
                edit = edits.line_before(source, lost_content.start, layout.margin(source, start), opener)
            fixes.append(
                Fix(f"Insert {opener} {'before' if is_indented else 'on'} line {self._line(edit.start)}", (edit,))
            )
        return fixes

    def _lost_content(self, loose: Node, horizon: int) -> Item | None:
        """The first item that the closer's element held, as far as the layout shows."""
        assert loose.parent is not None
        reader = Reader(loose.parent, loose.parent.open_end, loose.start)
        reader.skip_to_last(horizon)
        items = reader.take(4 * horizon)
        indent = self._source.indent_at(loose.start)
        if indent == NOT_LEADING:
            return items[-1] if items and items[-1].name != loose.name else None
        first: Item | None = None
        for item in items[::-1]:
            if NOT_LEADING < item.indent <= indent:
                break
            first = first if item.indent == NOT_LEADING else item
        return first

    def _close_before_block(self, finding: Finding) -> list[Fix]:
        element = finding.noticed_at
        assert element is not None
        removal = edits.removal(self._source, finding.span)
        closing = self._at_end(finding, (element.start, element.open_end), element.end, False).edits[0]
        closer = quote(self._source, finding.span)
        title = f"Move {closer} to before the block on line {self._line(element.end)}"
        fixes = [Fix(title, (closing, removal)), Fix(f"Remove {closer}", (removal,))]
        is_bare = element.open_end - element.start == len(element.name) + 2
        if is_bare and closing.start == element.open_end:
            both = (edits.removal(self._source, (element.start, element.open_end)), removal)
            fixes.insert(0, Fix(f"Remove the empty <{element.name}> and its {closer}", both))
        return fixes

    def _rename(self, finding: Finding) -> list[Fix]:
        source, fault = self._source, finding.fault
        typed, meant = fault.name, fault.other_name
        closer, opener = edits.name_span(source, fault.start, typed), edits.name_span(source, fault.other_start, meant)
        opener_name, closer_name = source.slice(*opener), source.slice(*closer)
        is_slip = is_slip_for(typed, meant) and not (typed in HEADINGS and meant in HEADINGS)
        opener_is_wrong = typed in KNOWN and meant not in KNOWN and is_slip
        closer_is_wrong = is_slip and typed not in KNOWN and (meant in KNOWN or self._is_used_elsewhere(opener))
        fixes = [
            Fix(f"Change </{closer_name}> to </{opener_name}>", (Edit(*closer, opener_name),), closer_is_wrong),
            Fix(f"Change <{opener_name}> to <{closer_name}>", (Edit(*opener, closer_name),), opener_is_wrong),
        ]
        return fixes[::-1] if opener_is_wrong else fixes

    def _is_used_elsewhere(self, name: Span) -> bool:
        return f"</{self._source.slice(*name)}>" in self._source.slice(name[0] - 20_000, name[1] + 20_000)

    def _reorder(self, finding: Finding) -> list[Fix]:
        source, fault = self._source, finding.fault
        early = source.slice(fault.start, fault.end)
        late_start = fault.point - len(source.slice(fault.point - 200, fault.point).rpartition("<")[2]) - 1
        late = source.slice(late_start, fault.point)
        if layout.trimmed_end(source, fault.end, late_start) == fault.end:
            swap = (Edit(fault.start, fault.end, late), Edit(late_start, fault.point, early))
            return [Fix(f"Swap {quote(source, finding.span)} and {' '.join(late.split())}", swap, True)]
        removal = edits.removal(source, finding.span)
        later = edits.insertion(fault.point, early)
        if removal.end > fault.end and layout.next_line_start(source, fault.point) >= 0:
            later = edits.line_after(source, fault.point, layout.margin(source, fault.start), early)
        earlier = (edits.insertion(fault.start, late), edits.removal(source, (late_start, fault.point)))
        early, late = " ".join(early.split()), " ".join(late.split())
        return [Fix(f"Move {early} to after {late}", (removal, later)), Fix(f"Move {late} to before {early}", earlier)]

    def _write_pair(self, finding: Finding) -> list[Fix]:
        start, end = finding.span
        closer = self._closer_for(start, finding.fault.name)
        slash = layout.trimmed_end(self._source, start, end - 2)
        return [
            Fix(f"Write <{closer[2:]}{closer}", (Edit(slash, end, ">" + closer),), True),
            Fix("Remove the /", (Edit(slash, end - 1, ""),)),
        ]

    def _drop_void_closer(self, finding: Finding) -> list[Fix]:
        source, (start, _) = self._source, finding.span
        remove = Fix(f"Remove {quote(source, finding.span)}", (edits.removal(source, finding.span),), True)
        if finding.fault.name != "br":
            return [remove]
        # A browser reads `</br>` as a line break, which is what is meant unless it follows one.
        follows_break = source.slice(start - 8, start).lower().endswith(("<br>", "<br/>", "<br />"))
        rewrite = Fix("Write <br>", (Edit(start + 1, start + 2, ""),), not follows_break)
        remove.certain = follows_break
        return [remove, rewrite] if follows_break else [rewrite, remove]

    def _place(self, finding: Finding) -> list[Fix]:
        source, fault = self._source, finding.fault
        if fault.detail == f.NO_ROW or (fault.detail == f.NO_TABLE and fault.name in ("td", "th")):
            row = "<TR>" if source.slice(fault.start + 1, fault.start + 2).isupper() else "<tr>"
            opening = edits.insertion(fault.start, row)
            fixes = [Fix(f"Insert {row} before the cell", (opening,))]
            cell = self._tree.node_at(fault.start)
            if (
                fault.detail == f.NO_ROW
                and cell.parent is not None
                and cell.parent.implied_end
                and not cell.implied_end
            ):
                closing = edits.insertion(layout.trimmed_end(source, fault.end, cell.parent.end), f"</{row[1:]}")
                fixes.insert(0, Fix(f"Wrap the cells in {row}", (opening, closing)))
            return fixes
        if fault.detail == f.REPEATED and (not fault.name or fault.end - fault.start == len(fault.name) + 2):
            return [Fix(f"Remove {quote(source, finding.span)}", (edits.removal(source, finding.span),))]
        return []

    def _terminate(self, finding: Finding) -> list[Fix]:
        source, fault = self._source, finding.fault
        missing = fault.detail
        is_tag = missing.endswith(">") and bool(fault.name) and missing[0] not in "'\""
        is_closer = is_tag and source.slice(fault.start, fault.start + 2) == "</"
        ends_before_markup = source.slice(fault.point, fault.point + 200).lstrip().startswith("<")
        certain = missing == ">" and (is_closer or (is_tag and ends_before_markup))
        opening = source.slice(fault.start, fault.start + 6)
        is_padded = not fault.name and " " in opening and not source.slice(fault.point - 1, fault.point).isspace()
        edit = edits.insertion(fault.point, " " + missing if is_padded else missing)
        fixes = [Fix(f"Insert {missing} on line {self._line(fault.point)}", (edit,), certain)]
        if fault.name and missing.endswith(">") and not is_closer:
            # A start tag that is still being typed has no closer yet.
            whole = missing + self._closer_for(fault.start, fault.name)
            fixes.append(
                Fix(f"Insert {whole} on line {self._line(fault.point)}", (edits.insertion(fault.point, whole),))
            )
        return fixes

    def _end_block(self, finding: Finding) -> list[Fix]:
        fault = finding.fault
        arm = self._tree.node_at(fault.start)
        while arm.kind == BLOCK and arm.end < fault.point and arm.parent is not None:
            following = arm.parent.child_from(arm.end)
            if following is None:
                break
            arm = following
        if arm.kind != BLOCK or arm.parent is None:
            return [Fix(f"Insert {fault.detail}", (edits.insertion(fault.point, fault.detail),))]
        judge = Judge(finding.effort, arm.start)
        cuts = Survey(judge.holder(arm), judge.holder(arm.parent), finding.effort.horizon).cuts()
        return [
            self._at_cut(arm, cut, fault.detail, False) for cut in cuts[:3] if cut.cost < cuts[0].cost + CLEAR_MARGIN
        ]

    def _move_out_of_branch(self, finding: Finding) -> list[Fix]:
        """Where the partner comes last in a block that prints other things too, the block ends too late."""
        source, (start, end) = self._source, finding.other or finding.span
        arm = self._tree.node_at(start).parent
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

    def _closer_for(self, opener_start: int, name: str) -> str:
        return f"</{edits.written_name(self._source, opener_start, name)}>"

    def _line(self, offset: int) -> int:
        return self._position(offset)[0] + 1
