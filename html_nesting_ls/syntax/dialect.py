"""What the tokenizer and the checker know of a template language."""

import re
from typing import Final

from html_nesting_ls.syntax.characters import ascii_lower

# Where template syntax stands.
IN_TEXT: Final = 0
IN_TAG: Final = 1  # in a tag's name, between attributes or in an unquoted value
IN_VALUE: Final = 2  # in a quoted attribute value
IN_RAW_TEXT: Final = 3  # in script, style, textarea and the like, or in an HTML comment
IN_VERBATIM: Final = 4  # after a VERBATIM step, where only its END is syntax

# What a construct is.
CODE: Final = 0  # an expression or a statement
REMARK: Final = 1  # a comment
LITERAL: Final = 2  # text that is not markup: front matter, a code fence, an escaped delimiter
UNFINISHED: Final = 3  # an opening delimiter that nothing ends

# What a step does to the flow. The first six open a block, which an END closes.
IF: Final = 0
SWITCH: Final = 1  # `condition` is the subject
LOOP: Final = 2
SCOPE: Final = 3  # printed once and in place: block, with, spaceless
APART: Final = 4  # printed elsewhere or inside unknown markup: macro, capture, a helper's block
VERBATIM: Final = 5  # markup in which template syntax is off
ELSE_IF: Final = 6  # in a SWITCH, a case
ELSE: Final = 7  # in a SWITCH, the default; in a LOOP, the arm for no items
END: Final = 8
EXIT: Final = 9  # return, exit, continue: the path ends here
BREAK: Final = 10  # an EXIT, except straight inside a SWITCH

# Which elements `/>` ends, beyond void and foreign ones.
SELF_CLOSE_NONE: Final = 0
SELF_CLOSE_COMPONENTS: Final = 1
SELF_CLOSE_ALL: Final = 2


class Step:
    """One move of control flow.

    `word` pairs an opening step with its END; an empty word pairs with any. `condition` is source
    text, negated when `negated` is set. `name` is that of a block, macro or capture. `terminator`
    is the text that ends the block; without one, a block that never ends is not reported.
    `prints` is markup that the same piece of code may print before this step.
    """

    def __init__(
        self,
        role: int,
        word: str = "",
        condition: str = "",
        negated: bool = False,
        name: str = "",
        terminator: str = "",
    ) -> None:
        self.role = role
        self.word = word
        self.condition = condition
        self.negated = negated
        self.name = name
        self.terminator = terminator
        self.prints = ""


class Construct:
    """One piece of template syntax, up to `end`.

    `reach` is the offset past the last character that was looked at: an edit before it reads the
    construct again, and so does a longer text when it is the text's length. `prints` is markup
    that the code may print after its last step. `terminator` is what an UNFINISHED construct lacks.
    """

    def __init__(
        self,
        kind: int,
        end: int,
        reach: int,
        steps: tuple[Step, ...] = (),
        prints: str = "",
        terminator: str = "",
    ) -> None:
        self.kind = kind
        self.end = end
        self.reach = reach
        self.steps = steps
        self.prints = prints
        self.terminator = terminator


class Dialect:
    """Plain HTML; a template language overrides what differs."""

    def __init__(self, name: str = "html", is_supported: bool = True) -> None:
        self.name = name
        # If not, its markup would be misread, and nothing is reported.
        self.is_supported = is_supported
        # Matches where syntax may start. It looks at most 16 characters ahead and 1 behind.
        self.opener: re.Pattern[str] | None = None
        # Every character that `opener` can start with.
        self.opener_initials = ""
        self.comment = ("<!--", "-->")
        self.xml = False
        self.self_closing = SELF_CLOSE_NONE
        # `<Input>` is a component, and not the element `<input>`.
        self.capitalised_components = False
        # The framework builds the DOM itself, so no browser moves what stands in the wrong parent.
        self.builds_dom = False
        # A block inside `<p>` ends it.
        self.blocks_end_paragraphs = True
        # `<T>` or `<your name>` is more likely prose than an element.
        self.unknown_tags_are_prose = False
        # Template syntax is off inside an element that has this attribute.
        self.verbatim_attribute = ""
        # `holds_other_language` applies.
        self.has_top_level_blocks = False

    def read(self, text: str, start: int, where: int) -> Construct | None:
        """The construct at `start`, where `opener` matched; None if there is none after all.

        It depends on `text[start - 1 : reach]` alone. None may rest on 16 characters at most.
        """
        return None

    def read_preamble(self, text: str) -> Construct | None:
        """Front matter, or whatever else counts only at the very start of a file."""
        return None

    def element_name(self, written: str) -> str:
        """The name under which a tag pairs with its partner."""
        return written if self.xml or self.capitalised_components else ascii_lower(written)

    def is_component(self, name: str) -> bool:
        """Whether the framework replaces this element with markup that we cannot see."""
        return False

    def holds_other_language(self, start_tag: str) -> bool:
        """Whether the top-level element that this tag opens holds something other than markup."""
        return False
