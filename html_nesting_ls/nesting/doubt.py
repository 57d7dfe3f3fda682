"""What is known of a tag that is there on some paths only."""

from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.nesting.guards import Guard
from html_nesting_ls.nesting.vocabulary import Tag


class Doubt:
    """An element that is open, or a closer that is printed, where `guard` holds."""

    def __init__(self, tag: Tag, guard: Guard) -> None:
        self.tag = tag
        self.flags = tag.flags
        self.guard = guard
        self.openers: list[Span] = []
        self.closers: list[Span] = []
        # By a tag's start, the template syntax that starts its branch.
        self.branches: dict[int, Span] = {}
        self.block_name = ""
        # It was opened in a block that has ended.
        self.carried = False
        # Openers in all the arms of a block add up to it.
        self.shared = False
        # We cannot tell when it is printed (in some passes of a loop, say), so any partner will do.
        self.tolerant = False
        # It has met a closer of which we cannot tell when it is printed.
        self.may_be_closed = False
        # A closer that an inner element may have taken: it ends nothing that another element covers.
        self.spilled = False
        # The first closer that it let an outer element of the same name have.
        self.passed_over: Span | None = None
        # The tags to blame in place of its own, where the doubt came from an inner element of the same name.
        self.inner_opener: Span | None = None
        self.inner_closer: Span | None = None

    def is_quiet(self) -> bool:
        return self.guard.unknown or self.guard.is_never() or self.may_be_closed
