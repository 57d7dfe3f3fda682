"""The YAML or TOML that a site generator reads from the top of a file."""

import re
from typing import Final

from html_nesting_ls.syntax.dialect import LITERAL, Construct

_OPENER: Final = re.compile(r"\ufeff?(---|\+\+\+)(?:js|json|yaml|toml)?[ \t]{0,4}(?=\r?\n)")


def read_front_matter(text: str) -> Construct | None:
    """It ends before the line break after its closing fence."""
    opener = _OPENER.match(text)
    if opener is None:
        return None
    fence = r"(?:---|\.\.\.)" if opener[1] == "---" else r"\+\+\+"
    closer = re.compile(rf"\n{fence}[ \t]*+(?![^\r\n])").search(text, opener.end())
    if closer is None:
        return Construct(LITERAL, opener.end(), len(text))
    return Construct(LITERAL, closer.end(), min(closer.end() + 1, len(text)))
