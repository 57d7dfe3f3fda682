"""Django's template language."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import (
    APART,
    ELSE,
    ELSE_IF,
    IF,
    LOOP,
    REMARK,
    SCOPE,
    SELF_CLOSE_COMPONENTS,
    VERBATIM,
    Construct,
)
from html_nesting_ls.syntax.dialects.lexers.delimited import end_of, no_syntax
from html_nesting_ls.syntax.dialects.lexers.flow import Keyword
from html_nesting_ls.syntax.dialects.lexers.percent_tags import PercentTags

_REMARK_TEXT: Final = re.compile(r"(?:[^#{\n]++|#(?!\})|\{(?!#))*+")


class Django(PercentTags):
    def __init__(self) -> None:
        super().__init__("django", strings_hide_closer=False)
        self.lone_delimiters_are_text = True
        self.self_closing = SELF_CLOSE_COMPONENTS
        add_django_tags(self)

    def read_remark(self, text: str, start: int, where: int) -> Construct | None:
        """It cannot span lines."""
        stop = end_of(_REMARK_TEXT, text, start + 2)
        reach = min(stop + 2, len(text))
        if text.startswith("#}", stop):
            return Construct(REMARK, reach, reach)
        if text.startswith("{#", stop):  # the next opener reads on
            return Construct(REMARK, stop, reach)
        return no_syntax(start, reach)

    def is_component(self, name: str) -> bool:
        return name.startswith("c-")  # django-cotton


def add_django_tags(dialect: PercentTags) -> None:
    dialect.add_blocks(LOOP, "for")
    dialect.add_blocks(SCOPE, "block with autoescape filter spaceless localize localtime blocktrans blocktranslate")
    dialect.add_blocks(VERBATIM, "verbatim")
    dialect.keywords["elif"] = Keyword(ELSE_IF, "if")
    dialect.keywords["empty"] = dialect.keywords["plural"] = Keyword(ELSE)
    dialect.opaque_tags["comment"] = REMARK
    # From Django's own libraries and common ones. Another library may use the same word for a tag with no body.
    dialect.add_blocks(APART, "partialdef addtoblock fill", must_end=False)
    dialect.add_blocks(IF, "flag", must_end=False)
