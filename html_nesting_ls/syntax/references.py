"""Character references, and the line ends and NULs that the standard normalises."""

from re import Match
from typing import Final

from html_nesting_ls.syntax.patterns import Pattern

_REFERENCE: Final = Pattern(r"&(?:#[xX]([0-9a-fA-F]+);?|#([0-9]+);?|([a-zA-Z][a-zA-Z0-9]{1,31};?))")
_REPLACEMENT: Final = "\ufffd"


def decode_text(raw: str) -> str:
    raw = normalise_line_ends(raw)
    return _REFERENCE.re.sub(_in_text, raw) if "&" in raw else raw


def decode_attribute(raw: str) -> str:
    raw = normalise_line_ends(raw).replace("\0", _REPLACEMENT)
    return _REFERENCE.re.sub(_in_attribute, raw) if "&" in raw else raw


def normalise_line_ends(raw: str) -> str:
    return raw.replace("\r\n", "\n").replace("\r", "\n") if "\r" in raw else raw


def _in_text(match: Match[str]) -> str:
    return _decode(match, False)


def _in_attribute(match: Match[str]) -> str:
    return _decode(match, True)


def _decode(match: Match[str], in_attribute: bool) -> str:
    hexadecimal, decimal, name = match.groups()
    if name is None:
        digits = (hexadecimal or decimal).lstrip("0")[:9] or "0"
        return _character(int(digits, 16 if hexadecimal else 10))
    if name == "amp;":
        return "&"
    from html.entities import html5  # a large table, which few attributes need

    for length in range(len(name), 1, -1):
        if name[:length] in html5:
            following = match.string[match.end() : match.end() + 1] if length == len(name) else name[length]
            # `?a=1&copy=2` is a query, and holds no copyright sign.
            continues = following == "=" or (following.isascii() and following.isalnum())
            if in_attribute and name[length - 1] != ";" and continues:
                break
            return html5[name[:length]] + str(name[length:])
    return match.group()


def _character(code: int) -> str:
    if code == 0 or code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return _REPLACEMENT
    if 0x80 <= code <= 0x9F:
        return bytes([code]).decode("cp1252", "ignore") or chr(code)
    return chr(code)
