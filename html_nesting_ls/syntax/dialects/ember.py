"""Ember's Handlebars, which has components and builds the DOM itself."""

from html_nesting_ls.syntax.dialect import SELF_CLOSE_ALL
from html_nesting_ls.syntax.dialects.handlebars import Handlebars


class Ember(Handlebars):
    def __init__(self) -> None:
        super().__init__("ember")
        self.self_closing = SELF_CLOSE_ALL
        self.capitalised_components = True
        self.builds_dom = True
        self.blocks_end_paragraphs = False

    def is_component(self, name: str) -> bool:
        return name[:1].isupper() or "." in name
