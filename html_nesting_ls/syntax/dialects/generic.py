"""For a file that does not show which language it is in: `{{ }}` is opaque, and `{% %}` means what it usually does."""

from html_nesting_ls.syntax.dialect import APART, SWITCH
from html_nesting_ls.syntax.dialects.django import add_django_tags
from html_nesting_ls.syntax.dialects.liquid import add_liquid_tags
from html_nesting_ls.syntax.dialects.twig import Twig


class Generic(Twig):
    def __init__(self) -> None:
        super().__init__("generic")
        self.comment = ("<!--", "-->")
        self.lone_delimiters_are_text = True
        add_django_tags(self)
        add_liquid_tags(self)
        # The languages disagree on whether these have a body.
        del self.opaque_tags["highlight"]
        self.add_blocks(SWITCH, "case", must_end=False)
        self.add_blocks(APART, "capture embed call set", must_end=False)

    def is_component(self, name: str) -> bool:
        return name.startswith(("twig:", "c-"))
