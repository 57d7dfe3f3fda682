"""Embedded JavaScript, and the templates of Underscore and Lodash."""

from html_nesting_ls.syntax.dialect import Construct
from html_nesting_ls.syntax.dialects.lexers.javascript import describe_javascript
from html_nesting_ls.syntax.dialects.lexers.scriptlets import Scriptlets


class Ejs(Scriptlets):
    def __init__(self) -> None:
        super().__init__("ejs")

    def read_code(self, code: str, construct: Construct) -> None:
        describe_javascript(code, "<%", "%>", construct)
