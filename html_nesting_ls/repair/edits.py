"""The smallest edits that add or remove a tag, in the file's own indentation, letter case and line endings."""

from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.nesting.spelling import shared_length
from html_nesting_ls.repair import layout
from html_nesting_ls.repair.problem import Edit
from html_nesting_ls.syntax.source import NOT_LEADING, Source


def name_span(source: Source, tag_start: int, name: str) -> Span:
    """Where the name stands in the start or end tag at `tag_start`."""
    text = source.slice(tag_start, tag_start + len(name) + 200)
    start = 2 if text.startswith("</") else 1
    end = start
    # A name with template code in it is kept without its blanks.
    for character in name:
        while end < len(text) and text[end] in " \t" and not character.isspace():
            end += 1
        end += 1
    # A Blade slot pairs under less than its written name.
    while end < len(text) and (text[end].isalnum() or text[end] in ":.-_") and ":" in text[start : end + 1]:
        end += 1
    return tag_start + start, tag_start + min(end, len(text))


def written_name(source: Source, tag_start: int, name: str) -> str:
    start, end = name_span(source, tag_start, name)
    return source.slice(start, end)


def insertion(offset: int, text: str) -> Edit:
    return Edit(offset, offset, text)


def replacement(source: Source, span: Span, text: str) -> Edit:
    """Without what the old and the new text share at either end."""
    old = source.slice(span[0], span[1])
    same = shared_length(old, text)
    same_at_end = shared_length(old[same:][::-1], text[same:][::-1])
    return Edit(span[0] + same, span[1] - same_at_end, text[same : len(text) - same_at_end])


def line_after(source: Source, offset: int, margin: str, text: str) -> Edit:
    """Put `text` on a line of its own after the one that ends at `offset`."""
    next_line = layout.next_line_start(source, offset)
    if margin and source.slice(next_line, next_line + len(margin) + 1) in (margin + "\n", margin + "\r"):
        # The blanks of the line that it was deleted from are still there.
        return insertion(next_line + len(margin), text)
    blanks = source.slice(offset, next_line).rstrip("\r\n")
    return insertion(offset + len(blanks), layout.line_ending(source, offset) + margin + text)


def line_before(source: Source, offset: int, margin: str, text: str) -> Edit:
    """Put `text` on a line of its own before the one that holds `offset`."""
    start = max(layout.line_start(source, offset), 0)
    start += source.slice(start, start + 1) == "\ufeff"
    return insertion(start, margin + text + layout.line_ending(source, offset))


def removal(source: Source, span: Span) -> Edit:
    """With its line, if it stands alone there."""
    start, end = span
    next_line = layout.next_line_start(source, end)
    if next_line < 0 or source.indent_at(start) == NOT_LEADING:
        return Edit(start, end, "")
    return Edit(start - len(layout.margin(source, start)), next_line, "")


def apply(text: str, edits: list[Edit], base: int = 0) -> str:
    """`text` starts at offset `base`."""
    parts: list[str] = []
    position = 0
    for edit in edits:
        parts.append(text[position : edit.start - base])
        parts.append(edit.text)
        position = edit.end - base
    parts.append(text[position:])
    return "".join(parts)
