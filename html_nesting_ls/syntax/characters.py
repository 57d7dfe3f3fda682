"""The characters that the standard names, as code points."""

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

TAB: Final = 9
LINE_TABULATION: Final = 11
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


def is_letter(character: i64) -> bool:
    return 97 <= (character | 32) <= 122


def is_whitespace(character: i64) -> bool:
    return character == SPACE or (TAB <= character <= CARRIAGE_RETURN and character != LINE_TABULATION)
