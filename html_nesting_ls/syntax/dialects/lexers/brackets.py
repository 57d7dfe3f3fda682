"""Where the bracket that opens a JavaScript or PHP expression is closed."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import CODE, Construct
from html_nesting_ls.syntax.dialects.lexers.delimited import end_of, unfinished

# A slash starts a regular expression only where a value is due.
REGULAR_EXPRESSION: Final = r"/(?![/*])(?:[^/\\\n\[]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\]?)*+/?"

_PLAIN: Final = re.compile(
    r"""(?:[^'"`(){}/<,=:!&|?\[;]++|'(?:[^'\\]++|\\.)*+'?|"(?:[^"\\]++|\\.)*+"?|//[^\n]*+|/\*.*?(?:\*/|\Z)"""
    rf"""|(?:=>|[,=:!&|?\[;])\s*+{REGULAR_EXPRESSION}|<(?!/[a-zA-Z][\w.:-]{{0,40}}+>)|[/,=:!&|?\[;])*+""",
    re.DOTALL,
)
_REGULAR_EXPRESSION: Final = re.compile(rf"\s*+{REGULAR_EXPRESSION}")
_TEMPLATE_TEXT: Final = re.compile(r"(?:[^`\\$]++|\\.?|\$(?!\{))*+", re.DOTALL)
_END_TAG_LOOKAHEAD: Final = 44


def read_brackets(text: str, start: int) -> Construct:
    """From the `(` or `{` at `start`. An end tag outside strings shows that the code was left unfinished."""
    opener = text[start]
    closer = ")" if opener == "(" else "}"
    inside = [opener]
    at = start + 1
    while inside:
        in_template = inside[-1] == "`"
        at = end_of(_TEMPLATE_TEXT if in_template else _PLAIN, text, at)
        if at == len(text) or text[at] == "<":
            return unfinished(text, start + 1, min(at + _END_TAG_LOOKAHEAD, len(text)), opener, closer)
        character = text[at]
        at += 1
        if in_template and character == "$":
            inside.append("{")
            at += 1
        elif in_template or character == ("}" if inside[-1] == "{" else ")"):
            inside.pop()
        elif character in ("`", "{", opener):
            inside.append(character)
        if character == "(":
            at = end_of(_REGULAR_EXPRESSION, text, at)
    return Construct(CODE, at, at)
