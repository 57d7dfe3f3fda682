"""One URL in an attribute, and the way from its decoded text back to the page's own."""

import re
from typing import Final

from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.syntax.references import decode_attribute

# The `=` belongs to the match because it keeps a reference without `;` from being decoded.
_MAY_SHRINK: Final = re.compile(r"&#?[0-9A-Za-z]+[;=]?|\r\n")


class Link:
    """`url` is decoded and trimmed; `written` is the same URL as it stands in the text, from `start` to `end`.

    `checked` is off for what is no request for a resource: a form's action, a base, an origin to warm up.
    """

    def __init__(self, tag: str, attribute: str, url: str, written: str, start: int, checked: bool = True) -> None:
        self.tag = tag
        self.attribute = attribute
        self.url = url
        self.written = written
        self.start = start
        self.end = start + len(written)
        self.checked = checked

    def edit(self, start: int, end: int, text: str) -> Edit:
        """Replaces `url[start:end]` in the page, and leaves the references around it as they are written."""
        if self.written == self.url:
            return Edit(self.start + start, self.start + end, text)
        offsets = written_offsets(self.written, len(self.url))
        return Edit(self.start + offsets[start], self.start + offsets[end], text)


def written_offsets(written: str, decoded_length: int) -> list[int]:
    """For each offset in the decoded value, its end included, the offset in `written`."""
    offsets: list[int] = []
    done = 0
    for match in _MAY_SHRINK.finditer(written):
        piece = match.group()
        decoded = decode_attribute(piece) if piece != "\r\n" else "\n"
        if decoded == piece:
            continue
        # What follows the reference inside the match is literal.
        literal = 0
        while literal < len(decoded) - 1 and decoded[-1 - literal] == piece[-1 - literal]:
            literal += 1
        offsets.extend(range(done, match.start()))
        offsets.extend([match.start()] * (len(decoded) - literal))
        done = match.end() - literal
    offsets.extend(range(done, len(written)))
    return offsets[:decoded_length] + [len(written)] * max(decoded_length - len(offsets), 0) + [len(written)]
