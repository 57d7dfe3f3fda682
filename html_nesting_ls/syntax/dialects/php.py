"""PHP."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import CODE, REMARK, Construct, Dialect
from html_nesting_ls.syntax.dialects.lexers.braces import BraceFlow
from html_nesting_ls.syntax.dialects.lexers.delimited import end_of, unfinished
from html_nesting_ls.syntax.dialects.lexers.printing import form_halves, markup_of_strings

_OPENING_TAG: Final = re.compile(r"<\?(?:=|(?i:php))?")
_TOKEN: Final = re.compile(
    r"""(?P<comment>(?://|\#(?!\[))(?:[^\n?]++|\?(?!>))*+|/\*.*?(?:\*/|\Z))"""
    r"""|(?P<string>"(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?"""
    r"""|<<<[ \t]*+['"]?(?P<here>\w{1,80}+).*?(?:\n[ \t]*+(?P=here)\b|\Z))"""
    r"""|(?:\$|->|::|\\)?\w++|\?>|<\?(?:=|php)|\S""",
    re.DOTALL,
)
# The helpers of Laravel, CodeIgniter, Yii, CakePHP and Laminas.
_OPENS_FORM: Final = (
    r"(?i)form(?:::|->|\(\)->)(?:open|model|begin|create|start)|form_open|beginForm|form(?:_start|Open)|>open\(\)"
)
_CLOSES_FORM: Final = r"(?i)form(?:::|->|\(\)->)(?:close|end)|form_close|(?:end|close(?:Model)?)Form|form(?:_end|Close)"


class Php(Dialect):
    def __init__(self) -> None:
        super().__init__("php")
        self.opener = re.compile(r"<\?(?!xml)")
        self.opener_initials = "<"
        self.comment = ("<?php /*", "*/ ?>")

    def read(self, text: str, start: int, where: int) -> Construct | None:
        return read_php(text, end_of(_OPENING_TAG, text, start))


def read_php(text: str, body: int) -> Construct:
    """The code from `body` to its `?>`, or to the end of the text, which ends it too."""
    flow = BraceFlow(text, "<?php", "?>", has_colon_blocks=True)
    strings: list[tuple[int, int]] = []
    end = len(text)
    has_code = has_comment = False
    for found in _TOKEN.finditer(text, body):
        kind = found.lastgroup
        if kind == "comment":
            has_comment = True
            continue
        token = kind or found[0].lower()
        if token == "?>":
            end = found.end()
            flow.feed(";", found.start(), end)
            break
        if token in ("<?php", "<?="):
            return unfinished(text, body, found.end(), "<?", "?>")
        has_code = True
        if kind == "string" and not flow.in_condition():
            strings.append(found.span())
        flow.feed(token, found.start(), found.end())
    prints = markup_of_strings(text, strings, body) + php_form_halves(text[body:end])
    return Construct(REMARK if has_comment and not has_code else CODE, end, end, flow.finish(), prints)


def php_form_halves(code: str) -> str:
    return form_halves(code, _OPENS_FORM, _CLOSES_FORM)
