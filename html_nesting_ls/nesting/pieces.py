"""What checking leaves behind: a tree of lengths, whose untouched pieces serve again after an edit."""

from typing import TYPE_CHECKING, Final

from html_nesting_ls.nesting.fault import PAIR, Fault
from html_nesting_ls.nesting.vocabulary import NO_TAG, Tag

if TYPE_CHECKING:
    from mypy_extensions import i64

ROOT: Final = 0
ELEMENT: Final = 1
END_TAG: Final = 2  # a closer that ends no element in the tree: stray, or in another branch than its opener
COMMENT: Final = 3
DOCTYPE: Final = 4
CDATA: Final = 5
SYNTAX: Final = 6
BLOCK: Final = 7  # one arm of a template block
# The rest are no nodes of the document.
GROUP: Final = 8  # siblings, bundled so that they can be skipped together
RUN: Final = 9  # faultless siblings, of which only the extent is kept until someone asks
MARK: Final = 10  # the place where a fault was found or the context changed

NO_PARTS: Final[list[Piece]] = []
NO_OFFSETS: Final[list[int]] = []

_GROUP_SIZE: Final = 12


class Piece:
    """Offsets count from the piece's own start."""

    def __init__(self, kind: i64, length: i64) -> None:
        self.kind = kind
        self.length = length
        self.tag: Tag = NO_TAG
        self.flags: i64 = 0
        self.open_length = length
        self.close_length: i64 = 0
        self.parts = NO_PARTS
        self.offsets = NO_OFFSETS
        self.height: i64 = 0
        self.fault: Fault | None = None
        self.fault_count: i64 = 0
        self.note_count: i64 = 0
        # It stands for its text as long as nothing before `reach` changes, and `context` agrees in `asks`.
        self.reusable = False
        self.reach = length
        self.context: i64 = 0
        self.asks: i64 = 0
        # What its look-alikes share with it, once blame has asked.
        self.signature = ""

    def adopt(self, parts: list[Piece], starts: list[int], own_start: int) -> None:
        self.parts = parts
        self.offsets = [start - own_start for start in starts]
        for part in parts:
            self.fault_count += part.fault_count
            self.note_count += part.note_count


def bundle(parts: list[Piece], starts: list[int]) -> tuple[list[Piece], list[int]]:
    """Group a long list of siblings into a short, roughly balanced one."""
    height = 0
    while len(parts) > 2 * _GROUP_SIZE:
        fewer: list[Piece] = []
        fewer_starts: list[int] = []
        first = 0
        while first < len(parts):
            last = first
            while last < len(parts) and last - first < _GROUP_SIZE and parts[last].height <= height:
                last += 1
            if last - first > _GROUP_SIZE // 2:
                fewer.append(_group(parts[first:last], starts[first:last], height + 1))
            else:
                last = first + 1
                fewer.append(parts[first])
            fewer_starts.append(starts[first])
            first = last
        parts, starts = fewer, fewer_starts
        height += 1
    return parts, starts


def faults_in(root: Piece, notes: bool = False, limit: int = -1) -> list[Fault]:
    """The faults, or else the notes, in the order they were found and with offsets of the document."""
    found: list[Fault] = []
    pending = [(root, 0)]
    while pending and len(found) != limit:
        piece, start = pending.pop()
        if piece.fault is not None and (piece.fault.code >= PAIR) == notes:
            found.append(piece.fault.shifted(start))
        for index in range(len(piece.parts) - 1, -1, -1):
            part = piece.parts[index]
            if part.note_count if notes else part.fault_count:
                pending.append((part, start + piece.offsets[index]))
    return found


def _group(parts: list[Piece], starts: list[int], height: int) -> Piece:
    group = Piece(GROUP, starts[-1] + parts[-1].length - starts[0])
    group.adopt(parts, starts, starts[0])
    group.open_length = 0
    group.height = height
    group.reusable = True
    for index, part in enumerate(parts):
        # Reused parts remember contexts that differ in bits they never asked about.
        group.context |= part.context & part.asks
        group.asks |= part.asks
        group.reach = max(group.reach, group.offsets[index] + part.reach)
        group.reusable = group.reusable and part.reusable
    return group
