"""The control flow of PHP and JavaScript, from their tokens."""

from typing import Final

from html_nesting_ls.syntax.dialect import (
    APART,
    BREAK,
    ELSE,
    ELSE_IF,
    END,
    EXIT,
    IF,
    LOOP,
    SCOPE,
    SWITCH,
    Construct,
    Step,
)
from html_nesting_ls.syntax.dialects.lexers.flow import Flow

STRING: Final = '""'

# Words that take a header in parentheses. A `}` before one marks it as going on from the block just closed.
_HEADERS: Final = {
    "if": IF,
    "elseif": IF,
    "}elseif": ELSE_IF,
    "switch": SWITCH,
    "for": LOOP,
    "foreach": LOOP,
    "while": LOOP,
    "catch": APART,
}
_ENDS: Final = {"endif": "if", "endswitch": "switch", "endfor": "for", "endforeach": "foreach", "endwhile": "while"}
_EXITS: Final = {"return": EXIT, "exit": EXIT, "die": EXIT, "throw": EXIT, "continue": EXIT, "break": BREAK}
_ITERATORS: Final = (".foreach", ".each", ".map", ".times", ".forown", ".flatmap", "each", "array_map", "array_walk")
_LONGEST_CONDITION: Final = 1000


class BraceFlow:
    """Is fed each token of one piece of code, comments left out, words in lower case and strings as STRING."""

    def __init__(self, text: str, opener: str, closer: str, has_colon_blocks: bool) -> None:
        self._text = text
        self._opener = opener
        self._closer = closer
        self._has_colon_blocks = has_colon_blocks
        self._flow = Flow()
        self._previous = ";"
        self._calls: list[tuple[str, int]] = []  # for each open parenthesis, the token before it and its end
        self._open_headers = 0
        self._condition = ""
        self._function: str | None = None  # the name of a function whose body is due
        self._case = -1  # where the value of a `case` starts
        self._last_case: Step | None = None

    def feed(self, token: str, start: int, end: int) -> None:
        token = self._after_brace(token)
        previous = self._previous
        if token == STRING:
            if not self._open_headers:
                self._flow.strings.append((start, end))
        elif token == "(":
            self._calls.append((previous, end))
            self._open_headers += previous in _HEADERS
        elif token == ")" and self._calls:
            callee, opened = self._calls.pop()
            if callee in _HEADERS:
                self._open_headers -= 1
                self._condition = self._text[opened : min(start, opened + _LONGEST_CONDITION)].strip()
                token = ")" + callee
        elif token == "{":
            self._flow.add(self._brace_step())
            self._function = None
        elif token == ":":
            token = ";" if self._colon(start) else token
        elif token == "function":
            self._function = ""
        elif token == ";":
            self._function = None
            if self._case >= 0 or previous == "default:":
                self._colon(start)
        elif previous == "function":
            self._function = token
        elif previous in (";", "{", "}"):
            token = self._statement(token, end)
        self._previous = token

    def describe(self, construct: Construct) -> None:
        self._after_brace("")
        self._flow.describe(construct, self._text)

    def _after_brace(self, token: str) -> str:
        """A `}` ends its block only once it is clear that no `else {` follows."""
        previous = self._previous
        if previous == "}" and token in ("else", "elseif"):
            return "}" + token
        if previous == "}else" and token == "if":
            return "}elseif"
        if previous == "}" or (previous in ("}else", ")}elseif") and token != "{"):
            self._flow.add(Step(END, "}"))
        return token

    def _statement(self, token: str, end: int) -> str:
        if token in _EXITS:
            self._flow.add(Step(_EXITS[token]))
        elif token in _ENDS and self._has_colon_blocks:
            self._flow.add(Step(END, _ENDS[token]))
        elif token == "case":
            self._case = end
        elif token == "default":
            return "default:"
        return token

    def _brace_step(self) -> Step:
        previous = self._previous
        terminator = f"{self._opener} }} {self._closer}"
        if previous == "}else":
            return Step(ELSE, "}")
        if previous[1:] in _HEADERS and previous[0] == ")":
            return Step(_HEADERS[previous[1:]], "}", self._condition, terminator=terminator)
        if previous == "else":
            return Step(IF, "}", terminator=terminator)
        if previous == "do":
            return Step(LOOP, "}", terminator=terminator)
        if self._function is None and previous != "=>":
            return Step(SCOPE, "}", terminator=terminator)
        if self._calls:
            role = LOOP if self._calls[-1][0] in _ITERATORS else APART
            return Step(role, "}", terminator=f"{self._opener} }}) {self._closer}")
        return Step(APART, "}", name=self._function or "", terminator=terminator)

    def _colon(self, start: int) -> bool:
        """Whether the colon belongs to a statement, and not to an expression."""
        previous = self._previous.replace("}", "")
        if previous == "default:":
            self._add_case(Step(ELSE))
        elif self._case >= 0:
            self._add_case(Step(ELSE_IF, condition=self._text[self._case : start].strip()))
            self._case = -1
        elif not self._has_colon_blocks:
            return False
        elif previous == "else":
            self._flow.add(Step(ELSE, "if"))
        elif previous == ")elseif":
            self._flow.add(Step(ELSE_IF, "if", self._condition))
        elif previous[:1] == ")" and "end" + previous[1:] in _ENDS:
            word = previous[1:]
            terminator = f"{self._opener} end{word}; {self._closer}"
            self._flow.add(Step(_HEADERS[word], word, self._condition, terminator=terminator))
        else:
            return False
        return True

    def _add_case(self, step: Step) -> None:
        """Cases that fall through to one another are one arm."""
        steps = self._flow.steps
        if steps and steps[-1] is self._last_case:
            first = steps[-1]
            both = f"{first.condition}, {step.condition}"[:_LONGEST_CONDITION]
            steps[-1] = Step(ELSE) if ELSE in (first.role, step.role) else Step(ELSE_IF, condition=both)
        else:
            self._flow.add(step)
        self._last_case = steps[-1]
