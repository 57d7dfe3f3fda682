"""The `{{ expression }}` of a framework that runs in the browser."""

from typing import Final

from html_nesting_ls.syntax.dialect import Construct
from html_nesting_ls.syntax.dialects.lexers.delimited import Code

_INTERPOLATION: Final = Code("{{", "}}", strings_hide_closer=True, braces_nest=True, raw_quote="`")


def read_interpolation(text: str, start: int) -> Construct | None:
    """Its value is escaped, so it prints no markup. Braces just before a tag are being shown."""
    return None if text.startswith("<", start + 2) else _INTERPOLATION.read(text, start + 2)
