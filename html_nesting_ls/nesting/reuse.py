"""Finds the pieces of the last analysis that an edit has left good."""

from typing import Final

from html_nesting_ls.nesting.pieces import RUN, Piece
from html_nesting_ls.syntax.window import MARGIN

# Reading a shorter run again lets it merge with its neighbours.
_SHORTEST_RUN: Final = 128


class Reuse:
    """The text between `start` and `old_end` became that between `start` and `new_end`."""

    def __init__(self, root: Piece, start: int, old_end: int, new_end: int) -> None:
        self._start = start
        self._old_end = old_end
        self._new_end = new_end
        self._pieces = [root]
        self._starts = [0]

    def piece_at(self, position: int, context: int) -> Piece | None:
        """The longest good piece that starts here. Positions must not decrease from call to call."""
        if position >= self._new_end:
            position += self._old_end - self._new_end
        elif position >= self._start:
            return None
        while self._starts and self._starts[-1] <= position:
            piece = self._pieces.pop()
            start = self._starts.pop()
            if start + piece.length <= position:
                continue
            if start == position and self._is_good(piece, start, context):
                return piece
            for index in range(len(piece.parts) - 1, -1, -1):
                part = piece.parts[index]
                if start + piece.offsets[index] + part.length <= position or piece.kind == RUN:
                    break
                self._pieces.append(part)
                self._starts.append(start + piece.offsets[index])
        return None

    def _is_good(self, piece: Piece, start: int, context: int) -> bool:
        return (
            piece.reusable
            and (piece.context ^ context) & piece.asks == 0
            and (start + piece.reach + MARGIN < self._start or start - MARGIN > self._old_end)
            and (piece.kind != RUN or piece.length >= _SHORTEST_RUN)
        )
