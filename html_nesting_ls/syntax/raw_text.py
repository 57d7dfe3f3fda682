"""Where the text of `script`, `style`, `textarea` and the like ends."""

from typing import Final

from html_nesting_ls.syntax.characters import ascii_lower
from html_nesting_ls.syntax.dialect import IN_RAW_TEXT
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.window import Window

# The standard's script data states.
_UNESCAPED: Final = 0
_ESCAPED: Final = 1
_DOUBLE_ESCAPED: Final = 2

_AFTER_NAME: Final = ("\t", "\n", "\f", "\r", " ", "/", ">")
_STRING_OR_COMMENT_OR_TAG: Final = Pattern(
    r"""(?s)"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?|/\*.*?(?:\*/|\Z)"""
    r"""|(?<![:\\])//(?![ \t]*+(?:--|\]\])>)[^\n]*+|(</?[a-zA-Z]|<!--)"""
)
_TAG: Final = Pattern(r"(</?[a-zA-Z]|<!--)")


def raw_text_end(window: Window, start: int, name: str, recovering: bool) -> int:
    """The index of the end tag. When `recovering` and that is missing, of the first markup swallowed."""
    if name == "plaintext":
        return window.size
    end = _end_tag_index(window, start, name, recovering)
    while window.checkpoint <= end and window.checkpoint < window.size:
        after = window.skip_syntax(max(start, window.checkpoint), IN_RAW_TEXT)
        if after > end:
            end = _end_tag_index(window, after, name, recovering)
    if not recovering or _stands_at(window.text, end, "</", name):
        return end
    window.looked_at(end + len(name) + 2)
    window.steps.clear()
    window.rewind(start)
    markup = _first_markup(window.text, start, name)
    while window.checkpoint <= markup and window.checkpoint < window.size:
        after = window.skip_syntax(max(start, window.checkpoint), IN_RAW_TEXT)
        if after > markup:
            markup = _first_markup(window.text, after, name)
    return min(markup, end)


def _end_tag_index(window: Window, start: int, name: str, recovering: bool) -> int:
    """When `recovering`, a second start tag that cannot be content stops the search too."""
    text = window.text
    if start >= window.absent_after.get("</" + name, window.size):
        return window.size
    state = _UNESCAPED
    first_markup = -1
    saw_end_tag = False
    index = start
    while (bracket := text.find("<", index)) >= 0:
        if state != _UNESCAPED and text.find("-->", index, bracket) >= 0:
            state = _UNESCAPED
        index = bracket + 1
        if _stands_at(text, bracket, "</", name):
            if state != _DOUBLE_ESCAPED:
                return bracket
            state = _ESCAPED
            saw_end_tag = True
        elif _stands_at(text, bracket, "<", name):
            if state != _UNESCAPED:
                state = _DOUBLE_ESCAPED if name == "script" else state
            elif recovering and name != "template" and _follows_statement(text, start, bracket):
                if first_markup < 0:
                    first_markup = _first_markup(text, start, name)
                    window.looked_at(first_markup)
                if first_markup <= bracket:
                    return bracket
        elif state == _UNESCAPED and text.startswith("<!--", bracket):
            state = _ESCAPED
    if not saw_end_tag:
        window.absent_after["</" + name] = start
    return window.size


def _stands_at(text: str, index: int, prefix: str, name: str) -> bool:
    after = index + len(prefix) + len(name)
    return (
        after < len(text)
        and ord(text[after - 1]) | 32 == ord(name[-1]) | 32
        and text.startswith(prefix, index)
        and ascii_lower(text[index + len(prefix) : after]) == name
        and text[after] in _AFTER_NAME
    )


def _follows_statement(text: str, start: int, index: int) -> bool:
    """Whether a tag at `index` starts a line or follows a finished statement, as no operator does."""
    while index > start and text[index - 1] in " \t":
        index -= 1
    return index == start or text[index - 1] in "\r\n>;})"


def _first_markup(text: str, start: int, name: str) -> int:
    is_code = name in ("script", "style")
    for match in (_STRING_OR_COMMENT_OR_TAG if is_code else _TAG).re.finditer(text, start):
        found = match.group(1)
        if not found or (found == "<!--" and is_code and not text[start : match.start()].strip()):
            continue
        if found[1] == "/" and is_code:
            # Its start tag did not look like markup, but is.
            opener = text.rfind(f"<{found[2]}", max(start, match.start() - 200), match.start())
            return opener if opener >= 0 and text[opener + 1 : opener + 7] != "script" else match.start()
        if not is_code or _follows_statement(text, start, match.start()):
            return match.start()
    return len(text)
