"""The control flow and the strings of a piece of JavaScript."""

from typing import Final

from html_nesting_ls.syntax.dialect import Construct
from html_nesting_ls.syntax.dialects.lexers.braces import STRING, BraceFlow
from html_nesting_ls.syntax.dialects.lexers.brackets import REGULAR_EXPRESSION
from html_nesting_ls.syntax.patterns import Pattern

_MAY_MATTER: Final = Pattern(r"""[<{}]|>["']|\b(?:return|throw|break|continue|case|default)\b""")
_TOKEN: Final = Pattern(
    rf"""(?s)(?P<comment>//[^\n]*+|/\*.*?(?:\*/|\Z))|(?P<operator>[(,=:!&|?])\s*+{REGULAR_EXPRESSION}"""
    r"""|(?P<string>"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?)|\.?[\w$]++|=>|\S"""
)


def describe_javascript(code: str, opener: str, closer: str, construct: Construct) -> None:
    """`opener` and `closer` are the delimiters around the code."""
    if _MAY_MATTER.re.search(code) is None:
        return
    flow = BraceFlow(code, opener, closer, has_colon_blocks=False)
    for found in _TOKEN.re.finditer(code):
        kind = found.lastgroup
        if kind == "operator":
            flow.feed(found["operator"], found.start(), found.start() + 1)
        elif kind != "comment":
            flow.feed(STRING if kind == "string" else found[0].lower(), found.start(), found.end())
    flow.describe(construct)
