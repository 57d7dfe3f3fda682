"""How the text is laid out in lines. No question reads far, so a minified page costs no more."""

from typing import Final

from html_nesting_ls.syntax.source import NOT_LEADING, Source

LONGEST_LINE: Final = 1000


def line_start(source: Source, offset: int) -> int:
    """-1 on a line too long to have been written by hand."""
    earliest = max(offset - LONGEST_LINE, 0)
    text, base = source.window(earliest, offset)
    found = text.rfind("\n", earliest - base, offset - base)
    found = max(found, text.rfind("\r", max(found, earliest - base), offset - base))
    return base + found + 1 if found >= 0 else 0 if earliest == 0 else -1


def margin(source: Source, offset: int) -> str:
    """The blanks at the start of the line that holds `offset`."""
    start = line_start(source, offset)
    if start < 0:
        return ""
    line = source.slice(start, offset).lstrip("\ufeff")
    return line[: len(line) - len(line.lstrip(" \t"))]


def line_indent(source: Source, offset: int) -> int:
    """The indent of the line that holds `offset`; NOT_LEADING on a minified line."""
    indent = source.indent_at(offset)
    if indent != NOT_LEADING:
        return indent
    start = line_start(source, offset)
    return NOT_LEADING if start < 0 else source.indent_at(start + len(margin(source, offset)))


def on_one_line(source: Source, start: int, end: int) -> bool:
    first = source.slice(start, min(end, start + LONGEST_LINE))
    return "\n" not in first and "\r" not in first and line_start(source, end) <= start


def next_line_start(source: Source, offset: int) -> int:
    """Where the next line starts, if only blanks stand between; else -1. The end of the text counts as one."""
    rest = source.slice(offset, offset + 80)
    after_blanks = rest.lstrip(" \t")
    blanks_end = offset + len(rest) - len(after_blanks)
    if after_blanks.startswith(("\r", "\n")):
        return blanks_end + (2 if after_blanks.startswith("\r\n") else 1)
    return blanks_end if blanks_end == source.length else -1


def blank_lines(source: Source, start: int, end: int) -> int:
    """In the white space between the offsets."""
    blanks = source.slice(start, min(end, start + LONGEST_LINE))
    return max(blanks.count("\n"), blanks.count("\r"), 1) - 1


def trimmed_end(source: Source, start: int, end: int) -> int:
    """`end`, moved back over white space."""
    start = max(start, end - LONGEST_LINE)
    return start + len(source.slice(start, end).rstrip(" \t\r\n\f"))


def line_ending(source: Source, offset: int) -> str:
    """The one in use around `offset`."""
    near = source.slice(offset - 4 * LONGEST_LINE, offset + 4 * LONGEST_LINE)
    index = near.find("\n", min(offset, 4 * LONGEST_LINE))
    if index < 0:
        index = near.rfind("\n")
    if index < 0:
        return "\r" if "\r" in near[:-1] or near.endswith("\r") else "\n"
    return "\r\n" if near[index - 1 : index] == "\r" else "\n"
