"""All that the checker needs to know of the open elements, as the bits of one number.

Each element derives its context from its parent's, so no question about scope walks the stack, and
text that was checked once needs no second look while the bits that it asked about stay the same.
"""

from typing import Final

# What the innermost element is: the standard's insertion modes. Exactly one is set.
AT_FLOW: Final = 1 << 0
AT_UNKNOWN: Final = 1 << 1  # the top of a fragment, a template's or a component's content: anything goes
AT_ROOT: Final = 1 << 2
AT_HTML: Final = 1 << 3
AT_HEAD: Final = 1 << 4
AT_TABLE: Final = 1 << 5
AT_SECTION: Final = 1 << 6
AT_ROW: Final = 1 << 7
AT_COLUMN_GROUP: Final = 1 << 8
AT_FRAMESET: Final = 1 << 9
AT_SVG: Final = 1 << 10
AT_MATH: Final = 1 << 11
AT_ANYTHING: Final = (1 << 12) - 1
AT_FOREIGN: Final = AT_SVG | AT_MATH
AT_GRID: Final = AT_TABLE | AT_SECTION | AT_ROW | AT_COLUMN_GROUP
TEXT_MATTERS: Final = AT_ROOT | AT_HTML | AT_HEAD | AT_GRID | AT_FRAMESET

# More about the innermost element.
HEADING_ON_TOP: Final = 1 << 12
RUBY_PART_ON_TOP: Final = 1 << 13
MATH_TEXT_ON_TOP: Final = 1 << 14
ANNOTATION_ON_TOP: Final = 1 << 15
ROOT_ON_TOP: Final = 1 << 16
INTEGRATION_ON_TOP: Final = 1 << 39
FOREIGN_ON_TOP: Final = AT_FOREIGN | INTEGRATION_ON_TOP
ON_TOP: Final = ((1 << 17) - 1) | INTEGRATION_ON_TOP

# What is open within the scope in which a start tag would end it.
P_OPEN: Final = 1 << 17
LI_OPEN: Final = 1 << 18
TERM_OPEN: Final = 1 << 19
A_OPEN: Final = 1 << 20
BUTTON_OPEN: Final = 1 << 21
NOBR_OPEN: Final = 1 << 22
FORM_OPEN: Final = 1 << 23
SELECT_OPEN: Final = 1 << 24
OPTION_OPEN: Final = 1 << 25
OPTGROUP_OPEN: Final = 1 << 26
RTC_OPEN: Final = 1 << 27
CELL_OPEN: Final = 1 << 28
CAPTION_OPEN: Final = 1 << 29
ROW_OPEN: Final = 1 << 30
SECTION_OPEN: Final = 1 << 31
BODY_OPEN: Final = 1 << 32
# Inside content that has been reported as misplaced.
STRAYED: Final = 1 << 33
ANYTHING_OPEN: Final = (1 << 34) - (1 << 17)
TABLE_PART_OPEN: Final = CELL_OPEN | CAPTION_OPEN | ROW_OPEN | SECTION_OPEN

# About the document.
QUIRKS: Final = 1 << 34
DOCTYPE_SEEN: Final = 1 << 35
HEAD_SEEN: Final = 1 << 36
BODY_SEEN: Final = 1 << 37
VERBATIM: Final = 1 << 38

# Each name sets one of these while an element of that name is open. Names share bits, so only a
# clear bit proves anything.
FIRST_NAME_BIT: Final = 40
NAME_BITS: Final = 21

EVERYTHING: Final = (1 << (FIRST_NAME_BIT + NAME_BITS)) - 1
ANY_NAME: Final = EVERYTHING & ~((1 << FIRST_NAME_BIT) - 1)
ALWAYS_ASKED: Final = AT_ANYTHING | ANNOTATION_ON_TOP | INTEGRATION_ON_TOP | ROOT_ON_TOP | VERBATIM


def loosened(context: int) -> int:
    """The context where it depends on the path taken what is open."""
    return (context & ~(ON_TOP | ANYTHING_OPEN)) | (context & AT_FOREIGN or AT_UNKNOWN)
