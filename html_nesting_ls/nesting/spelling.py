"""Whether one tag name is a slip for another."""

from html_nesting_ls.nesting.elements import HEADINGS


def is_slip_for(typed: str, meant: str) -> bool:
    """Another heading level, other letter case, or one letter swapped, dropped, added or wrong."""
    typed, meant = typed.lower(), meant.lower()
    if typed == meant or (typed in HEADINGS and meant in HEADINGS):
        return True
    if abs(len(typed) - len(meant)) > 1 or max(len(typed), len(meant)) < 2:
        return False
    same = 0
    while same < min(len(typed), len(meant)) and typed[same] == meant[same]:
        same += 1
    typed, meant = typed[same:], meant[same:]
    swapped = typed[1::-1] == meant[:2] and typed[2:] == meant[2:]
    return swapped or typed[1:] == meant[1:] or typed[1:] == meant or typed == meant[1:]
