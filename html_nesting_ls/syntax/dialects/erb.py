"""Embedded Ruby."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import Construct
from html_nesting_ls.syntax.dialects.lexers.ruby import RubyCode
from html_nesting_ls.syntax.dialects.lexers.scriptlets import Scriptlets

_MAY_MATTER: Final = re.compile(
    r"[<{}]|>[\"']|\b(?:if|unless|els(?:e|if)|case|when|in|while|until|for|do|end|begin|def|return|next|break|raise|form_tag|tag)\b"
)
_OPEN_TAG: Final = r"""\btag[( ]\s*+[:"'](\w++)[^\n]{0,200}?,\s*+true\b"""


class Erb(Scriptlets):
    def __init__(self) -> None:
        super().__init__("erb")

    def read_code(self, code: str, construct: Construct) -> None:
        if _MAY_MATTER.search(code) is None:
            return
        RubyCode(code).describe(construct)
        if not construct.steps and "tag" in code:  # without a block, these helpers of Rails print a start tag alone
            names = ["form"] if "form_tag" in code else re.findall(_OPEN_TAG, code)
            construct.prints += "".join([f"<{name}>" for name in names])
