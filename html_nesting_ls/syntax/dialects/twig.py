"""Twig, with the tags of Symfony and Craft that have branches."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import APART, ELSE, ELSE_IF, IF, SCOPE, SELF_CLOSE_COMPONENTS, SWITCH, Step
from html_nesting_ls.syntax.dialects.jinja import Jinja
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword
from html_nesting_ls.syntax.dialects.lexers.printing import form_halves, markup_in

# `{% block title page.name %}` has no end. Jinja's modifiers stand in the same place.
_CONTENT_AFTER_NAME: Final = re.compile(r"\S++\s++(?!(?:scoped|required)\b)")


class Twig(Jinja):
    def __init__(self, name: str = "twig") -> None:
        super().__init__(name)
        self.self_closing = SELF_CLOSE_COMPONENTS
        self.add_blocks(SCOPE, "apply spaceless sandbox")
        self.add_blocks(APART, "embed")
        self.add_blocks(IF, "guard")
        self.add_blocks(SWITCH, "switch", must_end=False)
        self.keywords["case"] = Keyword(ELSE_IF, "switch")
        self.keywords["default"] = Keyword(ELSE, "switch")

    def steps_of(self, word: str, arguments: str) -> tuple[Step, ...]:
        if word == "block" and _CONTENT_AFTER_NAME.match(arguments):
            return ()
        return super().steps_of(word, arguments)

    def printed_by(self, code: str) -> str:
        return markup_in(code) + form_halves(code, r"\bform_start\(", r"\bform_end\(")

    def is_component(self, name: str) -> bool:
        return name.startswith("twig:")
