"""What the stack checker finds. Who is to blame for it is decided later."""

from typing import Final

UNCLOSED: Final = 0  # `other` is what ended it
STRAY: Final = 1
MISMATCHED: Final = 2  # `other` is the opener
CROSSED: Final = 3  # `other` is the opener that is still open; `point` is after its closer
MISSING_SLASH: Final = 4  # `other` is the start tag that was meant to close it
SELF_CLOSING: Final = 5
VOID_END: Final = 6
MISPLACED: Final = 7  # `other` is the element it cannot stand in; `detail` says why
UNTERMINATED: Final = 8  # `detail` is missing at `point`
UNTERMINATED_BLOCK: Final = 9  # `detail` is missing
OPEN_ON_SOME_PATH: Final = 10  # `other` is a closer that serves on other paths
STRAY_ON_SOME_PATH: Final = 11  # `other` is an opener that serves on other paths
OMITTED: Final = 12  # the closer belongs at `point`
EXTRA_SLASH: Final = 13  # `other` is the closer of the element that it was meant to open
GAVE_UP: Final = 14
# The rest are notes, and no faults.
PAIR: Final = 15  # `openers` and `closers` belong together across branches
DIRECTIVE: Final = 16  # a comment addressed to us; `detail` is its text
OPENED_ALONE: Final = 17  # `html` or `body`: the file is the first half of a page
CLOSED_ALONE: Final = 18

# Why something is misplaced.
IN_TABLE: Final = "in-table"
IN_HEAD: Final = "in-head"
NO_ROW: Final = "no-row"
NO_TABLE: Final = "no-table"
NESTED: Final = "nested"
REPEATED: Final = "repeated"
AFTER_HEAD: Final = "after-head"
AFTER_BODY: Final = "after-body"
FRAMES: Final = "frames"

Span = tuple[int, int]


class Fault:
    def __init__(self, code: int, name: str, start: int, end: int, detail: str = "") -> None:
        self.code = code
        self.name = name
        self.start = start
        self.end = end
        self.detail = detail
        self.has_other = False
        self.other_name = ""
        self.other_start = start
        self.other_end = start
        self.point = end
        # The template syntax that starts the branch in question; empty if there is none.
        self.branch: Span = (start, start)
        # The file, or the block of this name, ends (or starts) there: it may be half of a pair.
        self.at_edge = False
        self.block_name = ""
        self.openers: tuple[Span, ...] = ()
        self.closers: tuple[Span, ...] = ()

    def against(self, name: str, start: int, end: int) -> Fault:
        self.has_other = True
        self.other_name = name
        self.other_start = start
        self.other_end = end
        return self

    def shifted(self, by: int) -> Fault:
        moved = Fault(self.code, self.name, self.start + by, self.end + by, self.detail)
        if self.has_other:
            moved.against(self.other_name, self.other_start + by, self.other_end + by)
        moved.point = self.point + by
        moved.branch = (self.branch[0] + by, self.branch[1] + by)
        moved.at_edge = self.at_edge
        moved.block_name = self.block_name
        if self.openers or self.closers:
            moved.openers = tuple([(start + by, end + by) for start, end in self.openers])
            moved.closers = tuple([(start + by, end + by) for start, end in self.closers])
        return moved
