"""What is known of one version of a text: its problems, and on demand their fixes."""

from typing import Final

from html_nesting_ls.document.directives import Directives, declaring_partial
from html_nesting_ls.document.history import History
from html_nesting_ls.document.rope import CODE_POINTS, Rope
from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.fault import Fault
from html_nesting_ls.nesting.pieces import Piece, faults_in
from html_nesting_ls.nesting.tree import Tree
from html_nesting_ls.nesting.vocabulary import Vocabulary
from html_nesting_ls.repair import layout
from html_nesting_ls.repair.blame import Blame
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.fixes.drafting import Draft
from html_nesting_ls.repair.fixes.proposing import propose
from html_nesting_ls.repair.halves import Halves
from html_nesting_ls.repair.messages import describe
from html_nesting_ls.repair.problem import Edit, Fix, Problem
from html_nesting_ls.repair.recheck import Recheck, any_between

# With more faults than this, the best fixes are rechecked all at once: one by one would be quadratic.
MOST_RECHECKED_ALONE: Final = 100
_MOST_FIXES: Final = 3


class Analysis:
    """Looks into the first `limit` faults; into all, if that is negative."""

    def __init__(
        self,
        root: Piece,
        rope: Rope,
        vocabulary: Vocabulary,
        name: str,
        strict: bool,
        directives: Directives,
        limit: int,
    ) -> None:
        faults = faults_in(root, False, limit)
        self.unread = root.fault_count - len(faults)
        self._rope = rope
        self._recheck = Recheck(rope, vocabulary, strict, root)
        self._is_crowded = root.fault_count > MOST_RECHECKED_ALONE
        halves = Halves(name, faults_in(root, True) if faults else [], directives.is_partial, vocabulary.dialect)
        self._blame = Blame(Tree(root, rope, vocabulary), faults, halves)
        self._findings: dict[Fault, Finding] = {}
        self._crowd_fixes: dict[Fault, Fix] | None = None
        self.problems: list[Problem] = []
        for finding in sorted(self._blame.findings, key=_start_of):
            problem = describe(finding, rope, vocabulary.dialect)
            if not directives.hide(problem):
                self._findings[finding.fault] = finding
                self.problems.append(problem)

    def tree(self) -> Tree:
        self._blame.mend()
        return self._blame.tree

    def repairs(self, problem: Problem, history: History, most: int) -> list[Fix]:
        """The fixes that change the markup."""
        finding = self._findings.get(problem.fault) if problem.fault is not None else None
        if finding is None:
            return []
        if self._is_crowded:
            best = self._rechecked_together().get(finding.fault)
            return [] if best is None else [best]
        fixes: list[Fix] = []
        for index, fix in enumerate(propose(self._draft(), finding)):
            is_new = not any(self._same_but_for_blanks(fix, other) for other in fixes)
            if is_new and len(fixes) < most and self._recheck.mends(list(fix.edits)):
                fix.certain = fix.certain and index == 0
                fixes.append(fix)
        return self._with_history(finding, fixes, history) if finding.kind == f.UNCLOSED else fixes

    def fixes(self, problem: Problem, history: History) -> list[Fix]:
        fixes = self.repairs(problem, history, _MOST_FIXES)
        finding = self._findings.get(problem.fault) if problem.fault is not None else None
        if finding is not None and finding.may_be_half() and fixes and not fixes[0].certain:
            fixes.insert(1, declaring_partial(self._blame.tree.root))
        return fixes

    def _with_history(self, finding: Finding, fixes: list[Fix], history: History) -> list[Fix]:
        fault = finding.fault
        for edit in history.restorations(fault.name, fault.end, fault.other_start):
            if self._recheck.mends([edit]):
                line = self._position(edit.start)[0] + 1
                restoring = Fix(f"Insert {edit.text.strip()} where it stood, on line {line}", (edit,))
                others = [fix for fix in fixes if not self._same_but_for_blanks(fix, restoring)]
                restoring.certain = bool(fixes) and fixes[0].certain and fixes[0] not in others
                for fix in others:
                    fix.certain = False
                return [restoring, *others]
        return fixes

    def _rechecked_together(self) -> dict[Fault, Fix]:
        if self._crowd_fixes is None:
            self._crowd_fixes = {}
            if self._blame.findings[-1].kind == f.GAVE_UP:
                return self._crowd_fixes
            draft = self._draft()
            proposed = [(fault, propose(draft, finding)) for fault, finding in self._findings.items()]
            best = [(fault, fixes[0]) for fault, fixes in proposed if fixes]
            chosen, edits = compatible([fix for _, fix in best])
            at_fault = self._recheck.offsets_at_fault(edits) if edits else []
            for index in chosen:
                fault, fix = best[index]
                if not any_between(
                    at_fault, min(fault.start, fix.edits[0].start), max(fault.start, fix.edits[-1].end - 1)
                ):
                    self._crowd_fixes[fault] = fix
        return self._crowd_fixes

    def _same_but_for_blanks(self, one: Fix, other: Fix) -> bool:
        if len(one.edits) != 1 or len(other.edits) != 1:
            return False
        first, second = sorted([one.edits[0], other.edits[0]], key=_edit_start)
        if second.start - first.end > layout.LONGEST_LINE:
            return False
        start, end = first.start, max(first.end, second.end)
        results = [
            self._rope.slice(start, edit.start) + edit.text + self._rope.slice(edit.end, end)
            for edit in (first, second)
        ]
        return "".join(results[0].split()) == "".join(results[1].split())

    def _draft(self) -> Draft:
        return Draft(self.tree(), self._position)

    def _position(self, offset: int) -> tuple[int, int]:
        return self._rope.position(offset, CODE_POINTS)


def compatible(fixes: list[Fix]) -> tuple[list[int], list[Edit]]:
    """Of fixes in the order of their problems: the indexes of those that do not overlap, and their edits in order."""
    # At one offset, the closer of the later element goes first.
    keys = sorted(
        [(edit.start, edit.end, -index, at) for index, fix in enumerate(fixes) for at, edit in enumerate(fix.edits)]
    )
    dropped: set[int] = set()
    position = 0
    for start, end, negated_index, _ in keys:
        if start < position:
            dropped.add(-negated_index)
        elif -negated_index not in dropped:
            position = end
    edits = [fixes[-negated_index].edits[at] for _, _, negated_index, at in keys if -negated_index not in dropped]
    return [index for index in range(len(fixes)) if index not in dropped], edits


def _start_of(finding: Finding) -> int:
    return finding.span[0]


def _edit_start(edit: Edit) -> int:
    return edit.start
