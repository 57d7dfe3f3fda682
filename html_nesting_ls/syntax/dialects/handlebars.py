"""Handlebars."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import (
    APART,
    CODE,
    ELSE,
    ELSE_IF,
    END,
    IF,
    IN_VERBATIM,
    LITERAL,
    LOOP,
    REMARK,
    SCOPE,
    VERBATIM,
    Construct,
    Dialect,
    Step,
)
from html_nesting_ls.syntax.dialects.lexers.delimited import Code, read_comment, read_until
from html_nesting_ls.syntax.dialects.lexers.front_matter import read_front_matter
from html_nesting_ls.syntax.dialects.lexers.printing import markup_in

_ESCAPED: Final = Code("{{", "}}", strings_hide_closer=True)
_UNESCAPED: Final = Code("{{", "}}}", strings_hide_closer=True)
_RAW_BLOCK: Final = Code("{{", "}}}}", strings_hide_closer=True)
_COMMENT: Final = re.compile(r"\{\{~?!(--)?")
_PADDING: Final = "~ \t\r\n"


class Handlebars(Dialect):
    def __init__(self, name: str = "handlebars") -> None:
        super().__init__(name)
        self.opener = re.compile(r"\{\{")
        self.opener_initials = "{"
        self.comment = ("{{!--", "--}}")

    def read(self, text: str, start: int, where: int) -> Construct | None:
        if where == IN_VERBATIM and not text.startswith("{{{{/", start):
            return None
        if start > 0 and text[start - 1] == "\\":
            return Construct(LITERAL, start + 2, start + 2)
        comment = _COMMENT.match(text, start)
        if comment is not None and comment[1]:
            return read_until(REMARK, text, comment.end() - 2, "!--", r"--~?\}\}", "--}}")
        if comment is not None:
            return read_comment(text, comment.end(), "{{!", "}}")
        if text.startswith("{{{{", start):
            construct = _RAW_BLOCK.read(text, start + 4)
            if construct.kind == CODE:
                construct.steps = (Step(END if text[start + 4] == "/" else VERBATIM, "{{{{"),)
            return construct
        if text.startswith("{{{", start):
            construct = _UNESCAPED.read(text, start + 3)
        else:
            construct = _ESCAPED.read(text, start + 2)
        if construct.kind == CODE:
            code = text[start + 2 : construct.end - 2].strip(_PADDING)
            construct.steps = self._steps_of(code)
            construct.prints = "" if construct.steps or self.builds_dom else markup_in(code)
        return construct

    def read_preamble(self, text: str) -> Construct | None:
        return read_front_matter(text)

    def _steps_of(self, code: str) -> tuple[Step, ...]:
        if code in ("else", "^"):
            return (Step(ELSE),)
        if code.startswith("else") and code[4].isspace():
            chained = self._open(code[4:].lstrip())
            return (Step(ELSE_IF, "", chained.condition or code, chained.negated),)
        sigil = code[:1]
        call = code[1:].lstrip()
        if sigil == "/":
            return (Step(END, _first_word(call)),)
        if sigil == "^":
            step = self._open(call)
            return (Step(IF, step.word, step.condition, not step.negated, "", step.terminator),)
        if sigil in ("<", "$"):  # Mustache's inheritance
            return (Step(APART, _first_word(call), name=call),)
        if sigil != "#":
            return ()
        if call.startswith((">", "*")):
            word = _first_word(call[1:])
            name = _first_word(call[1:].lstrip()[len(word) :]) if call[0] == "*" else ""
            return (Step(APART, word, name=name, terminator=f"{{{{/{word}}}}}"),)
        return (self._open(call),)

    def _open(self, call: str) -> Step:
        helper = _first_word(call)
        arguments = call[len(helper) :].strip()
        terminator = f"{{{{/{helper}}}}}"
        if helper in ("if", "unless", "with"):
            return Step(IF, helper, arguments, helper == "unless", "", terminator)
        if helper == "let":
            return Step(SCOPE, helper, terminator=terminator)
        if helper in ("each", "each-in", "foreach"):
            return Step(LOOP, helper, arguments, terminator=terminator)
        # A Mustache section, or a helper: most decide whether their body is printed, and any may have an `else`.
        return Step(IF, helper, call, terminator=terminator)


def _first_word(call: str) -> str:
    words = call.partition("(")[0].split(None, 1)
    return words[0].strip("\"'") if words else ""
