"""Embedded JavaScript, and the templates of Underscore and Lodash."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import Construct
from html_nesting_ls.syntax.dialects.lexers.braces import BraceFlow
from html_nesting_ls.syntax.dialects.lexers.brackets import REGULAR_EXPRESSION
from html_nesting_ls.syntax.dialects.lexers.printing import markup_of_strings
from html_nesting_ls.syntax.dialects.lexers.scriptlets import Scriptlets

_MAY_MATTER: Final = re.compile(r"[<{}]|\b(?:return|throw|break|continue|case|default)\b")
_TOKEN: Final = re.compile(
    rf"""(?P<comment>//[^\n]*+|/\*.*?(?:\*/|\Z))|(?P<operator>[(,=:!&|?])\s*+{REGULAR_EXPRESSION}"""
    r"""|(?P<string>"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?)|\.?[\w$]++|=>|\S""",
    re.DOTALL,
)


class Ejs(Scriptlets):
    def __init__(self) -> None:
        super().__init__("ejs")

    def read_code(self, code: str, construct: Construct) -> None:
        if _MAY_MATTER.search(code) is None:
            return
        flow = BraceFlow(code, "<%", "%>", has_colon_blocks=False)
        strings: list[tuple[int, int]] = []
        for found in _TOKEN.finditer(code):
            kind = found.lastgroup
            if kind == "string" and not flow.in_condition():
                strings.append(found.span())
            if kind == "operator":
                flow.feed(found["operator"], found.start(), found.start() + 1)
            elif kind != "comment":
                flow.feed(kind or found[0].lower(), found.start(), found.end())
        construct.steps = flow.finish()
        construct.prints = markup_of_strings(code, strings)
