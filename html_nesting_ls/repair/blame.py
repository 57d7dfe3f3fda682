"""Lays the blame for each fault, and mends the tree so that the next is judged as if this one were put right."""

from typing import Final

from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.elements import OPTIONAL_END, PHRASING
from html_nesting_ls.nesting.fault import Fault, Span
from html_nesting_ls.nesting.tree import BLOCK, ELEMENT, END_TAG, SYNTAX, Node, Tree
from html_nesting_ls.repair import layout, mending
from html_nesting_ls.repair.content import Reader, is_open_ended
from html_nesting_ls.repair.cuts import Survey
from html_nesting_ls.repair.evidence import CLEAR_MARGIN, Effort
from html_nesting_ls.repair.extra_closer import closer_start, find_extra
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.halves import Halves, is_opened_by_include
from html_nesting_ls.repair.missing_closer import find_unclosed, has_twins
from html_nesting_ls.repair.missing_slash import find_slashless
from html_nesting_ls.repair.search import Suspect
from html_nesting_ls.syntax.source import NOT_LEADING

# The more faults have come before, the less each gets: that keeps a ruined file linear.
_THOROUGH: Final = Effort(80, 40, True)
_QUICK: Final = Effort(24, 6, False)
_CURSORY: Final = Effort(2, 0, False)
_MOST_THOROUGH: Final = 50
_MOST_QUICK: Final = 5000
# A fix is worked out only on demand, so it can read far more.
_HORIZON_FOR_FIX: Final = 3000
_MOST_SIBLINGS_BACK: Final = 40


class Blame:
    def __init__(self, tree: Tree, faults: list[Fault], halves: Halves) -> None:
        self.tree = tree
        self.findings: list[Finding] = []
        self._halves = halves
        # By name, the unclosed elements whose end nothing has needed yet.
        self._unplaced: dict[str, list[Finding]] = {}
        index = 0
        while index < len(faults):
            effort = _THOROUGH if index < _MOST_THOROUGH else _QUICK if index < _MOST_QUICK else _CURSORY
            finding = Finding(faults[index], effort)
            index += 1
            if index < len(faults) and (
                self._is_missing_slash(finding, faults[index]) or self._is_extra_slash(finding, faults[index])
            ):
                index += 1
            elif not self._holds(finding):
                continue
            self.findings.append(finding)

    def mend(self) -> None:
        for name in list(self._unplaced):
            self._place_all(name)

    def _holds(self, finding: Finding) -> bool:
        """Lay the blame. False if the fault turns out to be none."""
        fault = finding.fault
        if fault.code == f.UNCLOSED:
            return self._blame_unclosed(finding)
        if fault.code == f.STRAY:
            return self._blame_stray(finding)
        if fault.code == f.OPEN_ON_SOME_PATH:
            return not self._halves.may_stay_open(fault)
        if fault.code == f.STRAY_ON_SOME_PATH:
            return not self._halves.may_close_nothing(fault)
        if fault.code == f.MISPLACED and fault.detail in (f.NO_TABLE, f.NO_ROW):
            return not self._follows_code(fault.start)
        return True

    def _blame_unclosed(self, finding: Finding) -> bool:
        fault = finding.fault
        may_stay_open = self._halves.may_stay_open(fault)
        if finding.effort is not _CURSORY:
            self._place_all(fault.name)
        node = self._unclosed_node(fault)
        if node is None:
            return not may_stay_open
        finding.node = finding.noticed_at = node
        if may_stay_open or (finding.effort.rivals and has_twins(node, finding.effort.horizon)):
            verdict = find_unclosed(node, finding.judge)
            if may_stay_open and verdict.cost > -CLEAR_MARGIN and self._is_wrapper(node):
                return False
            finding.node = culprit = verdict.suspect.node
            finding.margin = verdict.margin
            if verdict.rival is not None and verdict.margin < CLEAR_MARGIN:
                finding.rival_cut = verdict.rival.node, self._survey(finding, verdict.rival.node).cuts()[0]
            if culprit is not node:
                finding.is_shifted = True
                finding.span = _opener_of(culprit)
                finding.other = (culprit.close_start, culprit.end)
        if not finding.is_shifted and node.parent is not None and node.parent.kind == BLOCK:
            finding.other = _end_of_arm(node.parent) if node.end == node.parent.close_start else finding.other
        self._unplaced.setdefault(fault.name, []).append(finding)
        return True

    def _is_wrapper(self, node: Node) -> bool:
        if self._halves.declared or node.name not in PHRASING:
            return True
        return layout.next_line_start(self.tree.source, node.open_end) >= 0

    def _is_missing_slash(self, finding: Finding, next_fault: Fault) -> bool:
        fault = finding.fault
        if not (fault.code == next_fault.code == f.UNCLOSED and fault.name == next_fault.name):
            return False
        if finding.effort is _CURSORY or self._halves.may_stay_open(fault):
            return False
        self._place_all(fault.name)
        inner, outer = self._unclosed_node(fault), self._unclosed_node(next_fault)
        if inner is None or outer is None or _twin_around(inner) is not outer:
            return False
        verdict = find_slashless(outer, inner, finding.judge)
        if verdict is None:
            return False
        bare, ended = verdict.suspect.node, verdict.suspect.outer.node
        finding.kind = f.MISSING_SLASH
        finding.span = _opener_of(ended)
        finding.other = (bare.start, bare.open_end)
        is_empty = layout.trimmed_end(self.tree.source, ended.open_end, bare.start) == ended.open_end
        # `<div><div>` may well be two elements that have only been started.
        is_plain = not is_empty or ended.open_end - ended.start > bare.open_end - bare.start
        finding.margin = min(verdict.margin, 2 * CLEAR_MARGIN - verdict.cost) if is_plain else 0.0
        mending.close_early(bare, bare.open_end, bare.open_end, inner)
        mending.remove(bare)
        mending.close_early(ended, bare.start, bare.open_end, outer)
        return True

    def _is_extra_slash(self, finding: Finding, next_fault: Fault) -> bool:
        """`</b>bold</b>`"""
        fault, source = finding.fault, self.tree.source
        if (
            not (fault.code == next_fault.code == f.STRAY and fault.name == next_fault.name)
            or finding.effort is _CURSORY
        ):
            return False
        first, second = self.tree.node_at(fault.start), self.tree.node_at(next_fault.start)
        if first.parent is None or first.parent is not second.parent or self._halves.may_close_nothing(fault):
            return False
        content = Reader(first.parent, first.end, second.start).take(1)
        has_attributes = "=" in source.slice(first.start, first.end)
        indent = source.indent_at(first.start)
        is_inline = (
            layout.on_one_line(source, first.end, second.start) and bool(content) and content[0].start == first.end
        )
        is_block = bool(content) and NOT_LEADING < indent == source.indent_at(second.start) < content[0].indent
        if not (has_attributes or is_inline or is_block):
            return False
        finding.kind = f.EXTRA_SLASH
        finding.other = (second.start, second.end)
        finding.margin = finding.margin if has_attributes else 0.0
        return True

    def _blame_stray(self, finding: Finding) -> bool:
        fault = finding.fault
        may_close_nothing = self._halves.may_close_nothing(fault)
        if finding.effort is _CURSORY:
            return not may_close_nothing
        self._place_all(fault.name)
        loose = self.tree.node_at(fault.start)
        if loose.kind != END_TAG or loose.parent is None:
            return not may_close_nothing
        finding.node = loose
        if fault.name in OPTIONAL_END:
            self._find_early_end(finding, loose)
            return finding.closed_early or not may_close_nothing
        if is_opened_by_include(loose):
            return False
        verdict = find_extra(loose, finding.judge)
        if may_close_nothing and (verdict.suspect.node is loose or verdict.margin < CLEAR_MARGIN):
            return not self._halves.declared and fault.name in PHRASING and self._is_in_text(loose)
        finding.margin = verdict.margin
        if verdict.rival is not None and verdict.margin < CLEAR_MARGIN:
            finding.rival = (closer_start(verdict.rival.node), verdict.rival.node.end)
        for suspect in _chain_to(verdict.suspect)[1:]:
            finding.node = loose = mending.close_late(suspect.node, loose)
            finding.is_shifted = True
            finding.other = _opener_of(suspect.node)
        finding.span = (loose.start, loose.end)
        return True

    def _is_in_text(self, node: Node) -> bool:
        return self.tree.source.indent_at(node.start) == NOT_LEADING

    def _find_early_end(self, finding: Finding, loose: Node) -> None:
        """`<p><div></div></p>`: the element was there, and a start tag ended it."""
        parent, following = loose.parent, loose
        assert parent is not None
        depth = 0
        for _ in range(_MOST_SIBLINGS_BACK):
            sibling = parent.child_before(following.start)
            if sibling is None:
                return
            if sibling.name == loose.name and sibling.kind == END_TAG:
                depth += 1
            elif (
                sibling.name == loose.name
                and sibling.implied_end
                and not sibling.implied_start
                and following is not loose
            ):
                if depth == 0:
                    finding.closed_early = True
                    finding.noticed_at = sibling
                    finding.other = _opener_of(following)
                    return
                depth -= 1
            following = sibling

    def _place_all(self, name: str) -> None:
        for finding in self._unplaced.pop(name, []):
            node, unclosed = finding.node, finding.noticed_at
            assert node is not None and unclosed is not None
            survey = self._survey(finding, node, _HORIZON_FOR_FIX if finding.effort is _THOROUGH else 0)
            finding.cuts = survey.cuts()[:4]
            # Handing a long tail on from one element to the next would be quadratic.
            if finding.effort is _THOROUGH or finding.is_shifted or (survey.is_whole and finding.effort is _QUICK):
                mending.close_early(node, finding.cuts[0].offset, finding.cuts[0].offset, unclosed)

    def _survey(self, finding: Finding, node: Node, horizon: int = 0) -> Survey:
        outer = node.parent if node is finding.noticed_at else _twin_around(node) or node.parent
        assert outer is not None
        judge = finding.judge
        return Survey(judge.holder(node), judge.holder(outer), horizon or finding.effort.horizon)

    def _unclosed_node(self, fault: Fault) -> Node | None:
        # Openers in every arm of a block add up to an element that starts after it.
        start = fault.point if fault.openers else fault.start
        node: Node | None = self.tree.node_at(start)
        while node is not None and node.start == start:
            if node.kind == ELEMENT and node.name == fault.name and node.implied_end:
                return node
            node = node.parent
        return None

    def _follows_code(self, start: int) -> bool:
        """Whether template code before a row or a cell may have printed its parent."""
        if self.tree.vocabulary.dialect.opener is None:
            return False
        parent = self.tree.node_at(start - 1)
        while parent.end <= start and parent.parent is not None:
            parent = parent.parent
        before = parent.child_before(start)
        return before is not None and before.kind in (SYNTAX, BLOCK)


def _opener_of(node: Node) -> Span:
    """For an element that every arm of a block opens, that of the last arm."""
    if node.implied_start and node.parent is not None:
        inner = node.parent.child_before(node.start)
        while inner is not None and inner.name != node.name:
            inner = inner.child_before(inner.end)
        node = inner or node
    return node.start, node.open_end


def _end_of_arm(arm: Node) -> Span:
    """The syntax that ends it, or starts the next."""
    following = arm.parent.child_from(arm.end) if arm.parent is not None and arm.close_start == arm.end else None
    return (arm.close_start, arm.end) if following is None else (following.start, following.open_end)


def _twin_around(node: Node) -> Node | None:
    """The next element out of the same name, if no closer stands between their ends."""
    outer = node.parent
    while outer is not None and outer.name != node.name and is_open_ended(outer):
        outer = outer.parent
    return outer if outer is not None and outer.name == node.name else None


def _chain_to(suspect: Suspect) -> list[Suspect]:
    chain = [suspect]
    while (above := chain[-1].above) is not None:
        chain.append(above)
    return chain[::-1]
