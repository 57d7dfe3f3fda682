"""A fault, with the blame laid."""

from html_nesting_ls.nesting.fault import STRAY, UNCLOSED, Fault, Span
from html_nesting_ls.nesting.tree import Node
from html_nesting_ls.repair.cuts import Cut
from html_nesting_ls.repair.evidence import Effort, Judge
from html_nesting_ls.repair.search import NO_RIVAL


class Finding:
    def __init__(self, fault: Fault, effort: Effort) -> None:
        self.fault = fault
        self.effort = effort
        self.judge = Judge(effort, fault.start)
        self.kind = fault.code
        self.span: Span = (fault.start, fault.end)
        self.other: Span | None = (fault.other_start, fault.other_end) if fault.has_other else None
        # The element or the loose closer at fault, and the one at which the stack noticed.
        self.node: Node | None = None
        self.noticed_at: Node | None = None
        self.is_shifted = False
        self.closed_early = False
        # By how much the blame leads that of the next suspect.
        self.margin = NO_RIVAL
        self.rival: Span | None = None
        # Where a missing closer may go, best first; and where it goes if the rival is at fault.
        self.cuts: list[Cut] = []
        self.rival_cut: tuple[Node, Cut] | None = None

    def may_be_half(self) -> bool:
        """Whether the tag would be right in a file that is one half of a page."""
        return self.fault.at_edge and self.kind in (UNCLOSED, STRAY) and not self.is_shifted and not self.closed_early
