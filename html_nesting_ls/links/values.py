"""Where the URLs stand in a decoded attribute value, by the standard's grammar for that attribute."""

import re
from typing import Final

from html_nesting_ls.syntax.characters import SPACE

_WORD: Final = re.compile(r"[^\t\n\f\r ]+")
_CANDIDATE: Final = re.compile(r"[^\t\n\f\r ,][^\t\n\f\r ]*")
_DESCRIPTORS: Final = re.compile(r"(?:[^,(]++|\([^)]*+\)?)*+")
_REFRESH: Final = re.compile(r"\s*+[0-9.]++(?=[;,\s])\s*+[;,]?\s*+(?:url\s*+=\s*+)?(['\"]?)", re.ASCII | re.IGNORECASE)


def single_url(value: str, start: int, end: int) -> tuple[int, int]:
    """Browsers drop the spaces and control characters around a URL."""
    while start < end and ord(value[start]) <= SPACE:
        start += 1
    while start < end and ord(value[end - 1]) <= SPACE:
        end -= 1
    return start, end


def spaced_urls(value: str) -> list[tuple[int, int]]:
    return [(word.start(), word.end()) for word in _WORD.finditer(value)]


def srcset_urls(value: str) -> list[tuple[int, int]]:
    """A URL runs to whitespace, so a comma inside it belongs to it; only trailing commas separate."""
    spans: list[tuple[int, int]] = []
    position = 0
    while (candidate := _CANDIDATE.search(value, position)) is not None:
        start, position = candidate.start(), candidate.end()
        end = start + len(candidate.group().rstrip(","))
        spans.append((start, end))
        if end == position and (descriptors := _DESCRIPTORS.match(value, position)) is not None:
            position = descriptors.end()
    return spans


def refresh_urls(value: str) -> list[tuple[int, int]]:
    """The URL after the delay, if there is one."""
    delay = _REFRESH.match(value)
    if delay is None:
        return []
    quote = delay.group(1)
    closed_at = value.find(quote, delay.end()) if quote else -1
    start, end = single_url(value, delay.end(), closed_at if closed_at >= 0 else len(value))
    return [(start, end)] if start < end else []
