"""Vue's single-file components."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import IN_TEXT, SELF_CLOSE_ALL, Construct, Dialect
from html_nesting_ls.syntax.dialects.lexers.interpolation import read_interpolation

_TEMPLATE_IN_OTHER_LANGUAGE: Final = re.compile(r"""\slang\s*+=\s*+["']?+(?!html\b)\w""")


class Vue(Dialect):
    def __init__(self) -> None:
        super().__init__("vue")
        self.opener = re.compile(r"\{\{")
        self.opener_initials = "{"
        self.self_closing = SELF_CLOSE_ALL
        self.capitalised_components = True
        self.builds_dom = True
        self.blocks_end_paragraphs = False
        self.verbatim_attribute = "v-pre"
        self.has_top_level_blocks = True

    def read(self, text: str, start: int, where: int) -> Construct | None:
        return read_interpolation(text, start) if where == IN_TEXT else None

    def is_component(self, name: str) -> bool:
        return name[:1].isupper() or "-" in name or name in ("component", "slot", "template", "transition", "teleport")

    def holds_other_language(self, start_tag: str) -> bool:
        if start_tag.startswith("<template"):
            return _TEMPLATE_IN_OTHER_LANGUAGE.search(start_tag) is not None
        return True
