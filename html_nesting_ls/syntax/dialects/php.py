"""PHP."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import CODE, REMARK, Construct, Dialect
from html_nesting_ls.syntax.dialects.lexers.braces import STRING, BraceFlow
from html_nesting_ls.syntax.dialects.lexers.delimited import end_of, forgiven, read_until, unfinished
from html_nesting_ls.syntax.dialects.lexers.javascript import describe_javascript
from html_nesting_ls.syntax.dialects.lexers.printing import form_halves
from html_nesting_ls.syntax.patterns import Pattern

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
_TAG_HELPER: Final = Pattern(r"""\b(begin|open|end|close)Tag\(\s*+["']([\w-]++)""")
_CLOSES_FORM: Final = r"(?i)form(?:::|->|\(\)->)(?:close|end)|form_close|(?:end|close(?:Model)?)Form|form(?:_end|Close)"


class Php(Dialect):
    def __init__(self) -> None:
        super().__init__("php")
        self.opener = re.compile(r"<\?(?!xml)|<#\s")
        self.opener_initials = "<"
        self.comment = ("<?php /*", "*/ ?>")

    def read(self, text: str, start: int, where: int) -> Construct | None:
        if text[start + 1] == "#":
            return _read_browser_code(text, start + 2)
        return read_php(text, end_of(_OPENING_TAG, text, start))


def read_php(text: str, body: int) -> Construct:
    """The code from `body` to its `?>`, or to the end of the text, which ends it too."""
    flow = BraceFlow(text, "<?php", "?>", has_colon_blocks=True)
    end = len(text)
    has_code = has_comment = False
    for found in _TOKEN.finditer(text, body):
        kind = found.lastgroup
        if kind == "comment":
            has_comment = True
            continue
        token = STRING if kind == "string" else found[0].lower()
        if token == "?>":
            end = found.end()
            flow.feed(";", found.start(), end)
            break
        if token in ("<?php", "<?="):
            return unfinished(text, body, found.end(), "<?", "?>")
        has_code = True
        flow.feed(token, found.start(), found.end())
    construct = Construct(REMARK if has_comment and not has_code else CODE, end, end)
    flow.describe(construct)
    construct.prints += helper_halves(text[body:end])
    return construct


def _read_browser_code(text: str, body: int) -> Construct:
    """WordPress prints templates for the browser, with JavaScript in `<# #>`."""
    construct = forgiven(read_until(CODE, text, body, "<#", "#>", "#>"))
    if construct.kind == CODE:
        describe_javascript(text[body : construct.end - 2], "<#", "#>", construct)
    return construct


def helper_halves(code: str) -> str:
    """The lone tags that the helpers of frameworks print."""
    named = _TAG_HELPER.re.findall(code) if "Tag" in code else []
    tags = [f"</{name}>" if half in ("end", "close") else f"<{name}>" for half, name in named]
    return form_halves(code, _OPENS_FORM, _CLOSES_FORM) + "".join(tags)
