"""Mustache, whose sections Handlebars reads too."""

from html_nesting_ls.syntax.dialects.handlebars import Handlebars


class Mustache(Handlebars):
    def __init__(self) -> None:
        super().__init__("mustache")
        self.comment = ("{{!", "}}")
