"""Where the author meant a token to end, when by the standard it swallows what follows."""

from typing import Final

from html_nesting_ls.syntax.patterns import Pattern

_BOOLEAN_ATTRIBUTES: Final = Pattern(
    r"(?i)(?:[ \t]+(?:async|autofocus|checked|controls|defer|disabled|hidden|multiple|novalidate|open|readonly"
    r"|required|selected)(?![\w-]))*+(?:[ \t]*/(?=\s|<|\Z))?"
)
_END_TAG_REST: Final = Pattern(r"""(?:[\s/]++|[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+))*+""")
_STRAY_WORD: Final = Pattern(r"[\w.#-]{1,20}+(?=>)")
_ATTRIBUTE_NAME: Final = Pattern(r"\s+[\w:@.-]+=\Z")
_VALUE_END: Final = Pattern(r"""(?<!\s)(?:\s++[\w:@.-]++=["']|\s*+(?:/?>|[<\r\n]|\Z))""")
_BEGUN_COMMENT: Final = Pattern(r"-?\s*+</?[a-zA-Z]")
_PROSE: Final = Pattern(r"[ \t]*+[^<\s](?:[ \t]*+[^<\s])*+")
_LINE: Final = Pattern(r"(?:[ \t]*+[^\s])*+")
_TAG_NAME: Final = Pattern(r"<(/?)([a-zA-Z][\w-]*)")
_INTERNAL_SUBSET: Final = Pattern(r"""(?s)[^\[]*+\[(?:[^\]"'<]++|"[^"]*+"?|'[^']*+'?|<!--.*?(?:-->|\Z)|<)*+[^>]*+>?""")


def likely_tag_end(text: str, last_value_end: int) -> int:
    return _BOOLEAN_ATTRIBUTES.end(text, last_value_end)


def end_tag_end(text: str, name_end: int) -> int:
    """The index after the end tag's `>`; or, if words or markup come first, minus the index after them."""
    index = _END_TAG_REST.end(text, name_end)
    index = _STRAY_WORD.end(text, index)
    if text.startswith(">", index):
        return index + 1
    bracket = text.find("<", index)
    return -(bracket + 1 if bracket >= 0 else len(text))


def ends_with_attribute_name(text: str, value_start: int, value_end: int) -> bool:
    """`href="a class="b"`: what looks like the closing quote opens the next value."""
    if not text.startswith("=", value_end - 1):
        return False
    return _ATTRIBUTE_NAME.re.search(text, max(value_start, value_end - 64), value_end) is not None


def likely_value_end(text: str, value_start: int, limit: int) -> int:
    match = _VALUE_END.re.search(text, value_start, limit + 1)
    return match.start() if match else min(limit, len(text))


def is_only_begun(text: str, index: int) -> bool:
    """Whether the next tag follows straight on `<!` or `<!-`."""
    return _BEGUN_COMMENT.re.match(text, index) is not None


def likely_comment_end(text: str, start: int) -> int:
    """After the words on the comment's first line; after the whole line if it is commented-out markup."""
    end = _PROSE.end(text, start)
    return end if end > start else _LINE.end(text, start)


def swallows_markup(text: str, start: int, end: int) -> bool:
    """Whether a remark runs on into the next comment, and takes half an element with it."""
    nested = text.find("<!--", start, end)
    if nested < 0 or text.startswith("[", start) or _PROSE.end(text, start) == start:
        return False
    surplus: dict[str, int] = {}
    closed = {"div"}
    for slash, name in _TAG_NAME.re.findall(text, start, nested):
        surplus[name] = surplus.get(name, 0) + (-1 if slash else 1)
        if slash:
            closed.add(name)
    return any(surplus.get(name, 0) for name in closed - {"p", "li", "td", "tr"})


def internal_subset_end(text: str, start: int) -> int:
    """The end of an XML doctype that holds declarations between `[` and `]`."""
    return _INTERNAL_SUBSET.end(text, start)
