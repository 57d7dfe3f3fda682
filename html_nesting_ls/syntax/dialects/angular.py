"""Angular's templates."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import (
    CODE,
    ELSE,
    ELSE_IF,
    END,
    IF,
    IN_TEXT,
    LOOP,
    SCOPE,
    SELF_CLOSE_COMPONENTS,
    Construct,
    Dialect,
    Step,
)
from html_nesting_ls.syntax.dialects.lexers.brackets import read_brackets
from html_nesting_ls.syntax.dialects.lexers.delimited import Code, end_of, forgiven, no_syntax
from html_nesting_ls.syntax.dialects.lexers.interpolation import read_interpolation

_LET: Final = Code("@let", ";", strings_hide_closer=True, raw_quote="`")
_BLOCK: Final = re.compile(r"@(else\s++if|[a-z]++)\s*+")
_SPACE: Final = re.compile(r"\s*+")
_ARMS: Final = {"else if": ELSE_IF, "else": ELSE, "empty": ELSE}
_LONGEST_WORD: Final = len("@placeholder ")


class Angular(Dialect):
    def __init__(self) -> None:
        super().__init__("angular")
        self.opener = re.compile(
            r"[{}]|@(?:if|else|for|empty|switch|case|default|defer|placeholder|loading|error|let)\b"
        )
        self.opener_initials = "{}@"
        self.self_closing = SELF_CLOSE_COMPONENTS
        self.builds_dom = True

    def read(self, text: str, start: int, where: int) -> Construct | None:
        if where != IN_TEXT:
            return None
        if text[start] == "}":
            return _read_closer(text, start)
        if text.startswith("{{", start) and not text.startswith("{{{", start):
            value = read_interpolation(text, start)
            return None if value is None else forgiven(value)
        if text[start] == "{":  # an ICU message, or one of its cases
            return Construct(CODE, start + 1, min(start + 3, len(text)), (Step(SCOPE, "}"),))
        if text.startswith("@let", start):
            return forgiven(_LET.read(text, start + len("@let")))
        construct = _read_block_start(text, start, is_arm=False)
        return construct if construct.steps or construct.end > start else no_syntax(start, construct.reach)

    def is_component(self, name: str) -> bool:
        return "-" in name or ":" in name


def _read_closer(text: str, start: int) -> Construct:
    """With the `@else` or `@empty` that follows it."""
    following = end_of(_SPACE, text, start + 1)
    reach = min(following + _LONGEST_WORD, len(text))
    if text.startswith(("@else", "@empty"), following):
        arm = _read_block_start(text, following, is_arm=True)
        if arm.steps:
            return arm
        reach = max(reach, arm.reach)
    return Construct(CODE, start + 1, reach, (Step(END, "}"),))


def _read_block_start(text: str, start: int, is_arm: bool) -> Construct:
    """Up to the block's brace. Without one, it has no steps and holds only the parameters."""
    found = _BLOCK.match(text, start)
    word = "" if found is None else " ".join(found[1].split())
    at = start if found is None else found.end()
    end = start
    condition = ""
    if text.startswith("(", at):
        parameters = read_brackets(text, at)
        if parameters.kind != CODE:
            return parameters
        condition = text[at + 1 : parameters.end - 1].partition(";")[0].strip()
        end = parameters.end
        at = end_of(_SPACE, text, end)
    if not text.startswith("{", at):
        return Construct(CODE, end, min(at + 2, len(text)))
    # Any other block has braces of its own, and is shown or not.
    role = _ARMS.get(word, ELSE) if is_arm else LOOP if word == "for" else SCOPE if word == "switch" else IF
    return Construct(CODE, at + 1, at + 1, (Step(role, "}", condition, terminator="}"),))
