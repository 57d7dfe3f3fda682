"""Says what is wrong in a web author's words."""

from typing import Final

from html_nesting_ls.nesting import fault as f
from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.nesting.spelling import is_prose, lacks_space
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.problem import Problem, Related
from html_nesting_ls.syntax.dialect import Dialect
from html_nesting_ls.syntax.source import Source

_CODES: Final = {
    f.UNCLOSED: "unclosed-tag",
    f.MISSING_SLASH: "unclosed-tag",
    f.STRAY: "stray-end-tag",
    f.EXTRA_SLASH: "stray-end-tag",
    f.MISMATCHED: "mismatched-tag",
    f.CROSSED: "crossed-tags",
    f.SELF_CLOSING: "self-closing-tag",
    f.VOID_END: "void-end-tag",
    f.MISPLACED: "misplaced-tag",
    f.UNTERMINATED: "unterminated",
    f.UNTERMINATED_BLOCK: "unterminated",
    f.GAVE_UP: "unterminated",
    f.OPEN_ON_SOME_PATH: "unbalanced-branch",
    f.STRAY_ON_SOME_PATH: "unbalanced-branch",
    f.OMITTED: "omitted-end-tag",
}
_WHY_MISPLACED: Final = {
    f.IN_TABLE: "cannot stand straight in {other}: a browser moves it out of the table. Put it in a cell.",
    f.IN_HEAD: "cannot stand in <head>: a browser ends the head here and starts the body.",
    f.NO_ROW: "has no row: put it in a <tr>.",
    f.NO_TABLE: "stands outside any table, so a browser drops the tag.",
    f.NESTED: "cannot stand inside {other}: a browser will not nest them.",
    f.REPEATED: "cannot stand here: a page has only one, and a browser drops this tag.",
    f.AFTER_HEAD: "stands between </head> and <body>: a browser moves it into the head.",
    f.AFTER_BODY: "stands after the end of the page: a browser moves it back into <body>.",
    f.FRAMES: "cannot stand here: frames and other content do not mix, and a browser drops it.",
}
_LONGEST_QUOTE: Final = 48


def describe(finding: Finding, source: Source, dialect: Dialect) -> Problem:
    fault = finding.fault
    message, about_other = _words(finding, source, dialect)
    related: list[Related] = []
    if finding.other is not None and about_other:
        related.append(Related(finding.other[0], finding.other[1], about_other))
    if fault.branch[1] > fault.branch[0] and not finding.closed_early:
        related.append(Related(fault.branch[0], fault.branch[1], "That part of the template starts here."))
    code = "closed-early" if finding.closed_early else _CODES[finding.kind]
    severity = "warning" if finding.kind == f.OMITTED else "error"
    return Problem(code, finding.span[0], finding.span[1], message, fault.name, tuple(related), severity, fault)


def quote(source: Source, span: Span) -> str:
    """The text on one line, cut short if it is long."""
    return _shortened(" ".join(source.slice(span[0], min(span[1], span[0] + 4 * _LONGEST_QUOTE)).split()))


def _words(finding: Finding, source: Source, dialect: Dialect) -> tuple[str, str]:
    """The message, and what to say at the other end."""
    fault, kind = finding.fault, finding.kind
    name = _shortened(fault.name)
    opener, closer, other = f"<{name}>", f"</{name}>", f"<{_shortened(fault.other_name)}>"
    in_branch = f" in {quote(source, fault.branch)}" if fault.branch[1] > fault.branch[0] else ""
    if kind == f.UNCLOSED and is_prose(fault.name, dialect):
        return f"{opener} is read as a tag, so a browser hides it: write &lt; for the < to show it.", ""
    if kind == f.MISMATCHED and lacks_space(fault.name, fault.other_name):
        return f"{closer} does not match {other}: a space is missing after <{name}.", "The start tag is here."
    if kind == f.UNCLOSED:
        return f"{opener} is never closed{in_branch}: it needs a {closer}.", _where_still_open(finding, source, closer)
    if kind == f.MISSING_SLASH and finding.other is not None:
        slip = "has its / in the wrong place" if quote(source, finding.other).endswith("/>") else "lacks the /"
        return f"{opener} is never closed: its closing tag {slip}.", f"This should be {closer}."
    if kind == f.EXTRA_SLASH:
        return f"{closer} closes nothing: to open the element, write {opener} without the /.", "The element ends here."
    if finding.closed_early and finding.other is not None:
        block = _tag_at(source, finding.other[0])
        message = f"{closer} comes too late: {opener} cannot hold {block}, so it has already ended."
        return message, f"{opener} is closed here by this {block}."
    if kind == f.STRAY and finding.is_shifted:
        return f"{closer} is one too many: it has no {opener} of its own.", f"It ends this {opener} too early."
    if kind == f.STRAY:
        return f"{closer}{in_branch} closes nothing: no {opener} is open here.", ""
    if kind == f.MISMATCHED:
        return f"{closer} does not match {other}, the tag that it closes.", f"{other} is opened here."
    if kind == f.CROSSED:
        return f"{closer} comes too early: close the {other} inside it first.", f"This {other} is still open."
    if kind == f.SELF_CLOSING:
        return f"<{name}/> stays open, because HTML ignores that /: write {opener}{closer}.", ""
    if kind == f.VOID_END:
        return f"{closer} closes nothing: {opener} never has a closing tag.", ""
    if kind == f.MISPLACED:
        subject = opener if name else "This doctype" if fault.detail == f.REPEATED else "This text"
        reason = _WHY_MISPLACED[fault.detail].replace("{other}", other if fault.has_other else "a table")
        return f"{subject} {reason}", f"{other} is opened here."
    if kind == f.UNTERMINATED:
        return _what_never_ends(finding, source), ""
    if kind == f.UNTERMINATED_BLOCK:
        return f"{quote(source, finding.span)} is never ended: it needs {fault.detail}.", ""
    if kind == f.OPEN_ON_SOME_PATH:
        message = f"{opener} is not always closed: its {closer} is printed only{in_branch or ' on some paths'}."
        return message, f"This {closer} is not always printed."
    if kind == f.STRAY_ON_SOME_PATH:
        depends = f"that depends on {quote(source, fault.branch)}" if in_branch else "it is opened on some paths only"
        return f"{closer} does not always have a {opener} to close: {depends}.", f"This is its {opener}."
    if kind == f.OMITTED:
        return f"{opener} has no {closer}. HTML allows that, but strict checking asks for it.", ""
    return "There are too many problems above, or tags nested too deep, so the rest of the file is not checked.", ""


def _where_still_open(finding: Finding, source: Source, closer: str) -> str:
    if finding.is_shifted:
        return f"This {closer} is not its own: the element around it needs it."
    start, end = finding.other or (source.length, source.length)
    if start >= source.length:
        return "It is still open at the end of the file."
    is_tag = start == finding.fault.other_start and finding.fault.other_name
    return f"It is still open at this {_tag_at(source, start) if is_tag else quote(source, (start, end)) or 'point'}."


def _what_never_ends(finding: Finding, source: Source) -> str:
    missing, start = finding.fault.detail, finding.span[0]
    if missing == "-->":
        return "This comment never ends: it needs -->."
    if missing.startswith(("'", '"')):
        return f"An attribute value in {_tag_at(source, start)} never ends: it needs its closing {missing[0]}."
    if missing.endswith(">") and (finding.fault.name or missing == ">"):
        return f"{_tag_at(source, start)[:-1]} never ends: it needs {'its >' if missing == '>' else missing}."
    return f"{quote(source, (start, min(finding.span[1], start + 12)))} never ends: it needs {missing}."


def _tag_at(source: Source, start: int) -> str:
    """The tag without its attributes."""
    text = source.slice(start, start + _LONGEST_QUOTE)
    end = 2 if text.startswith("</") else 1
    while end < len(text) and text[end] not in " \t\r\n\f/<>":
        end += 1
    return text[:end] + ">"


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
