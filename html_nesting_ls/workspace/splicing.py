"""Applies edits of a text to the bytes that it was decoded from.

Encoding the whole text again would not do: Shift_JIS spells some characters in two ways, and
bytes that do not decode have all become U+FFFD.
"""

from bisect import bisect_right
from collections.abc import Sequence

from w3lib.encoding import read_bom, to_unicode

from html_nesting_ls.repair.problem import Edit

# A shift sequence of ISO-2022-JP and the character after it.
_MOST_BYTES_PER_CHARACTER = 5
_CONTROLS_AS_BYTES = {code: 0xDC00 + code for code in range(0x80, 0xA0)}


def splice(data: bytes, encoding: str, text: str, edits: Sequence[Edit]) -> bytes:
    """Raises ValueError where the result would not read as the edited text, or would lose a byte."""
    bom = read_bom(data)[1] or b""
    new_bytes: list[bytes] = []
    new_text: list[str] = []
    byte, offset = len(bom), 0
    for edit in edits:
        kept, replaced = text[offset : edit.start], text[edit.start : edit.end]
        start = _end_of(kept, data, byte, encoding)
        end = _end_of(replaced, data, start, encoding)
        if "\ufffd" in edit.text and data[start:end] != replaced.encode(encoding):
            raise ValueError("the edit moves bytes that do not decode")
        new_bytes += (data[byte:start], _encoded(edit.text, encoding))
        new_text += (kept, edit.text)
        byte, offset = end, edit.end
    body = b"".join((*new_bytes, data[byte:]))
    if to_unicode(body, encoding) != "".join((*new_text, text[offset:])):
        raise ValueError("the edit changes how its neighbours decode")
    return bom + body


def _encoded(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        # Browsers read the gaps in Windows' code pages as the controls of the same number. Python's codecs do not.
        return text.translate(_CONTROLS_AS_BYTES).encode(encoding, "surrogateescape")


def _end_of(piece: str, data: bytes, start: int, encoding: str) -> int:
    """Where the bytes end that start at `start` and decode to `piece`."""
    usual = piece.encode(encoding, "replace")
    if data.startswith(usual, start):
        return start + len(usual)
    ends = range(start, min(len(data), start + _MOST_BYTES_PER_CHARACTER * len(piece)) + 1)
    return ends[bisect_right(ends, len(piece), key=lambda end: len(to_unicode(data[start:end], encoding))) - 1]
