"""The stretch of a source that the tokenizer has at hand, and the template syntax in it."""

from typing import TYPE_CHECKING, Final

from html_nesting_ls.syntax.dialect import (
    CODE,
    IN_TAG,
    IN_TEXT,
    IN_VERBATIM,
    Construct,
    Dialect,
    Step,
)
from html_nesting_ls.syntax.source import Source

if TYPE_CHECKING:
    from mypy_extensions import i64

# Any token may depend on this many characters on either side of it. Beyond that, it sets `reach`.
MARGIN: Final = 24

_FIRST_SIZE: Final = 1024
_SEARCH_STRIDE: Final = 2048
# How often template syntax may hide what a token is waiting for, so that unterminated tokens stay linear.
_MOST_HIDDEN: Final = 200
_NEVER: Final = 1 << 40


class Window:
    """Indexes count from `base`, the offset of `text` in the source."""

    def __init__(self, source: Source, dialect: Dialect) -> None:
        self.source = source
        self.dialect = dialect
        self.templated = dialect.opener is not None
        self.verbatim = False
        self.text = ""
        self.base: i64 = 0
        self.size: i64 = -1
        self.complete = False
        # No template syntax starts between the last token and this index.
        self.checkpoint: i64 = 0 if self.templated else _NEVER
        # Set when the token looked far ahead, holds control flow or is broken.
        self.unusual = False
        self.reach: i64 = 0
        # The control flow that stands inside the token.
        self.steps: list[Step] = []
        # Where the last code ended that may print a tag's `>`.
        self.printed_bracket: i64 = -1
        # Remembering failed searches keeps a run of unterminated tokens linear.
        self.absent_after: dict[str, int] = {}

    def move_to(self, position: i64) -> None:
        index = position - self.base
        if index > self.size or (index < MARGIN and self.base > 0):
            self._load(position, _FIRST_SIZE)
        elif self.checkpoint < index:
            self.checkpoint = index

    def widen(self, position: int) -> None:
        self._load(position, 4 * (self.base + self.size - position) + _FIRST_SIZE)

    def restart(self) -> None:
        """Allow the next token to lie before the last."""
        self.rewind(0)

    def rewind(self, index: int) -> None:
        if self.templated:
            self.checkpoint = index

    def slice(self, start: int, end: int) -> str:
        """By offsets of the source."""
        if self.base <= start and end <= self.base + self.size:
            return self.text[start - self.base : end - self.base]
        return self.source.slice(start, end)

    def looked_at(self, reach: int) -> None:
        self.unusual = True
        self.reach = max(self.reach, reach)

    def construct_at(self, index: int, where: int) -> Construct | None:
        """The construct that starts at `index`, if any. Moves the checkpoint past it."""
        opener = self.dialect.opener
        assert opener is not None
        match = opener.search(self.text, index, index + _SEARCH_STRIDE + MARGIN)
        if match is None or match.start() > index:
            self.checkpoint = min(match.start() if match else _NEVER, index + _SEARCH_STRIDE)
            return None
        construct = self.dialect.read(self.text, index, IN_VERBATIM if self.verbatim else where)
        if construct is None or construct.end <= index:
            self.checkpoint = index + 1
            return None
        if construct.reach > construct.end + MARGIN // 2:
            self.looked_at(construct.reach)
        self.checkpoint = construct.end
        return construct

    def skip_syntax(self, index: int, where: int) -> int:
        """The index after the construct at `index` inside another token; `index` if there is none."""
        construct = self.construct_at(index, where)
        if construct is None:
            return index
        if construct.steps:
            self.steps.extend(construct.steps)
            self.unusual = True
        if ">" in construct.prints:
            self.printed_bracket = construct.end
            self.unusual = True
        return construct.end

    def skip_in_name(self, index: int, is_first: bool) -> int:
        """As `skip_syntax`, but -1 where the construct starts the attributes: `<td{% if x %} hidden`."""
        construct = self.construct_at(index, IN_TAG)
        self.checkpoint = index
        if construct is None:
            return self.skip_syntax(index, IN_TAG)
        stem = self.text[index - 2 : index]
        if is_first or self.steps or (construct.kind == CODE and (stem in ("<h", "/h", "<t", "/t") or stem[1] in "-:")):
            return self.skip_syntax(index, IN_TAG)
        return -1

    def names_a_tag(self, index: int) -> bool:
        """Whether code that prints a tag's name starts at `index`, just after a `<` or `</`."""
        checkpoint = self.checkpoint
        construct = self.construct_at(index, IN_TAG)
        self.checkpoint = checkpoint
        if construct is None or construct.kind != CODE:
            return False
        self.looked_at(construct.reach)
        # In Svelte and the like, `<{x}` is an error and no tag.
        return not self.dialect.builds_dom and self.dialect.read(self.text, index, IN_TEXT) is not None

    def templated_tag_follows(self, index: int) -> bool:
        """Whether template syntax is the next thing in this tag."""
        opener = self.dialect.opener
        if opener is None or opener.match(self.text, index) is None:
            return False
        bracket = self.find_ahead(">", index)
        self.looked_at(bracket + 1)
        return self.text.find("\n", index, bracket) < 0 and self.text.find("<", index + 1, bracket) < 0

    def find_ahead(self, wanted: str, index: int) -> int:
        """As `find_in_markup`, leaving no trace."""
        checkpoint, count = self.checkpoint, len(self.steps)
        self.rewind(index)
        found = self.find_in_markup(wanted, index, IN_TAG)
        self.checkpoint = checkpoint
        del self.steps[count:]
        return found

    def find_in_markup(self, wanted: str, index: i64, where: i64) -> i64:
        """The next `wanted` outside template syntax; the window's size if there is none."""
        found = self._find(wanted, index)
        hidden = 0
        while self.checkpoint <= found and found < self.size and hidden < _MOST_HIDDEN:
            index = max(index, self.checkpoint)
            if index > found:
                break
            after: i64 = self.skip_syntax(index, where)
            if after > found:
                found = self._find(wanted, after)
                hidden += 1
        return found

    def _find(self, wanted: str, index: i64) -> i64:
        if self.absent_after and index >= self.absent_after.get(wanted, _NEVER):
            return self.size
        found: i64 = self.text.find(wanted, index)
        if found >= 0:
            return found
        self.absent_after[wanted] = index
        return self.size

    def _load(self, position: int, length: int) -> None:
        self.text, self.base = self.source.window(max(position - MARGIN, 0), position + length)
        self.size = len(self.text)
        self.complete = self.base + self.size >= self.source.length
        self.absent_after.clear()
        self.rewind(position - self.base)
