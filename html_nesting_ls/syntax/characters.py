"""The characters that the standard names, as code points."""

from typing import Final

TAB: Final = 9
LINE_FEED: Final = 10
FORM_FEED: Final = 12
CARRIAGE_RETURN: Final = 13
SPACE: Final = 32
EXCLAMATION_MARK: Final = 33
QUOTATION_MARK: Final = 34
APOSTROPHE: Final = 39
SOLIDUS: Final = 47
LESS_THAN: Final = 60
EQUALS: Final = 61
GREATER_THAN: Final = 62
QUESTION_MARK: Final = 63

WHITESPACE: Final = "\t\n\f\r "

_ASCII_LOWER: Final = {capital: capital + 32 for capital in range(65, 91)}


def ascii_lower(name: str) -> str:
    return name.lower() if name.isascii() else name.translate(_ASCII_LOWER)
