"""The markup that code may print."""

import re
from typing import Final

_STRING: Final = r"""(?s)"(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?|`[^`]*+`?"""

# What stands before a string that is only compared, looked for or cut out.
_ONLY_READS: Final = (
    r"(?ai)(?:(?<![a-z])(?:cut|remove\w*|replace\w*|g?sub|split|explode|contains|includes?|indexof|match\w*|findre|trim"
    r"|str(?:r?i?pos|i?str)|strip_?tags|(?:starts?|ends?)_?with|has(?:prefix|suffix))\b[?!]?\s*+[(:]?[^()|;]*+"
    r"|[=!]=\s*+|\b(?:case|when)\s++)\Z"
)
_LONGEST_CALL: Final = 80


def markup_in(code: str) -> str:
    """The strings of an expression, if any of them has a tag."""
    if "<" not in code:
        return ""
    return markup_of_strings(code, [found.span() for found in re.finditer(_STRING, code)])


def markup_of_strings(code: str, strings: list[tuple[int, int]]) -> str:
    """`strings` are the spans of the literals in `code`, with their quotes. A tag may be spread over several."""
    pieces: list[str] = []
    previous_end = 0
    for start, end in strings:
        piece = code[start + 1 : end - 1]
        if "<" in piece or ">" in piece:
            if not re.search(_ONLY_READS, code[max(previous_end, start - _LONGEST_CALL) : start]):
                pieces.append(piece)
        elif pieces:
            pieces.append(piece)
        previous_end = end
    return " ".join(pieces).replace('\\"', '"').replace("\\'", "'").replace("\\/", "/")


def form_halves(code: str, opens: str, closes: str) -> str:
    """What the form helpers of a framework print; `opens` and `closes` are patterns of their calls."""
    if "form" not in code and "Form" not in code:
        return ""
    return ("<form>" if re.search(opens, code) else "") + ("</form>" if re.search(closes, code) else "")
