"""The control flow and the strings of a piece of Ruby."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import APART, ELSE, ELSE_IF, END, EXIT, IF, LOOP, SCOPE, SWITCH, Construct, Step
from html_nesting_ls.syntax.dialects.lexers.brackets import REGULAR_EXPRESSION
from html_nesting_ls.syntax.dialects.lexers.flow import Flow

_TOKEN: Final = re.compile(
    r"""(?P<comment>\#[^\n]*+|\\\r?\n|^=begin\b.*?(?:^=end\b|\Z))"""
    r"""|(?P<string>"(?:[^"\\\#]++|\\.|\#\{[^{}]*+\}|\#)*+"?|'(?:[^'\\]++|\\.)*+'?"""
    r"""|<<[~-]?['"]?(?P<here>[A-Z_]{1,40}+)\b.*?(?:^[ \t]*+(?P=here)\b|\Z))"""
    r"""|(?P<label>\w++[?!]?:(?!:))|(?P<word>(?:&?\.\s*+|::?|@@?|\$)?\w++[?!]?)|^=end\b|\$\S|\.\.\.?|\S|\n""",
    re.DOTALL | re.MULTILINE,
)
# Literals that look like operators, and so count only where a value is due.
_LITERAL: Final = re.compile(
    REGULAR_EXPRESSION + r"|%[qQwWiIr]?(?:\((?:[^()]++|\([^()]*+\)?)*+\)?|\{(?:[^{}]++|\{[^{}]*+\}?)*+\}?"
    r"|\[(?:[^\[\]]++|\[[^\[\]]*+\]?)*+\]?|\|[^|]*+\|?|![^!]*+!?|/[^/]*+/?)"
)
_OPENERS: Final = {
    "if": IF,
    "unless": IF,
    "case": SWITCH,
    "while": LOOP,
    "until": LOOP,
    "for": LOOP,
    "begin": SCOPE,
    "def": APART,
    "class": APART,
    "module": APART,
}
_MODIFIERS: Final = ("if", "unless", "while", "until")
_EXITS: Final = ("return", "next", "break", "raise")
_OPERATORS: Final = ("and", "or", "not", "in", "rescue", "ensure")
_ITERATOR: Final = re.compile(r"\.(?:each\w*|\w+_each|map|collect|times|upto|downto|step|with_index|in_groups\w*)|loop")
_LONGEST_CONDITION: Final = 1000


class RubyCode:
    def __init__(self, code: str) -> None:
        self._code = code
        self._flow = Flow()
        self._after_value = False
        self._at_statement = True
        self._callee = ""
        self._brackets: list[str] = []  # for each open one, the callee before it
        self._header: Step | None = None  # the step whose condition is being read
        self._header_start = 0
        self._header_depth = 0
        self._exit_is_due = False
        self._read()

    def describe(self, construct: Construct) -> None:
        self._flow.describe(construct, self._code)

    def _read(self) -> None:
        code = self._code
        found = _TOKEN.search(code)
        while found is not None:
            start, end = found.span()
            token = found[0]
            kind = found.lastgroup
            literal = _LITERAL.match(code, start) if token in "/%" and self._value_is_due(start) else None
            if literal is not None:
                end = literal.end()
                kind = "string" if token == "%" else "word"
            if kind != "comment":
                self._token(kind or "", token, start, end)
            elif token.startswith("=begin") and not token.endswith("=end"):
                self._flow.add(Step(APART, "=end"))
            elif token.startswith("#") and self._after_value:
                self._end_statement(start)
            found = _TOKEN.search(code, end)
        self._end_statement(len(code))

    def _value_is_due(self, at: int) -> bool:
        """Also after a method's name, as in `split /,/`."""
        return not self._after_value or (self._code[at - 1] == " " and self._code[at + 1 : at + 2] not in " =")

    def _token(self, kind: str, token: str, start: int, end: int) -> None:
        after_value = self._after_value
        at_statement = self._at_statement
        if token == "\n" and (not after_value or self._brackets) and not self._exit_is_due:
            return
        self._after_value = kind in ("string", "word") and token not in _OPERATORS
        self._at_statement = False
        if token in ("\n", ";", "then"):
            self._end_statement(start)
        elif kind == "string":
            if self._header is None:
                self._flow.strings.append((start, end))
        elif token in _MODIFIERS and after_value:
            self._exit_is_due = self._after_value = False
        elif token in _OPENERS:
            role = _OPENERS[token]
            self._start_header(Step(role, "end", negated=token == "unless", terminator="<% end %>"), end)
            if token == "begin":
                self._end_statement(end)
        elif token in ("elsif", "when") or (token == "in" and at_statement):
            self._end_statement(start)
            self._start_header(Step(ELSE_IF, "end"), end)
        elif token == "else":
            self._end_statement(start)
            self._flow.add(Step(ELSE, "end"))
        elif token in ("end", "}", "=end"):
            self._end_statement(start)
            self._flow.add(Step(END, token))
            self._after_value = True
            self._at_statement = False
        elif token in ("do", "{"):
            self._open_block(token, start)
        elif token in _EXITS and at_statement:
            self._exit_is_due = True
        elif token in ("(", "["):
            self._brackets.append(self._callee)
        elif token in (")", "]"):
            self._callee = self._brackets.pop() if self._brackets else ""
            self._after_value = True
        elif kind == "word":
            self._callee = token.lstrip("&")

    def _open_block(self, token: str, start: int) -> None:
        header = self._header
        if token == "do" and header is not None and header.role == LOOP:
            self._end_statement(start)
            return
        closer = "end" if token == "do" else "}"
        role = LOOP if _ITERATOR.fullmatch(self._callee) else APART
        self._flow.add(Step(role, closer, terminator=f"<% {closer} %>"))
        self._after_value = False
        self._at_statement = True

    def _start_header(self, step: Step, end: int) -> None:
        self._flow.add(step)
        self._after_value = self._at_statement = False
        if self._header is None:
            self._header = step
            self._header_start = end
            self._header_depth = self._flow.depth()

    def _end_statement(self, at: int) -> None:
        header = self._header
        if header is not None and self._flow.depth() <= self._header_depth:
            source = self._code[self._header_start : min(at, self._header_start + _LONGEST_CONDITION)].strip()
            if header.role == APART:
                header.name = source.partition("(")[0]
            else:
                header.condition = source
            self._header = None
        if self._exit_is_due:
            self._flow.add(Step(EXIT))
        self._exit_is_due = self._after_value = False
        self._at_statement = True
