"""Fixes for a closer that closes nothing."""

from typing import Final

from html_nesting_ls.nesting.elements import OPTIONAL_END
from html_nesting_ls.nesting.tree import Node
from html_nesting_ls.repair import edits, layout
from html_nesting_ls.repair.content import Item, Reader, is_open_ended
from html_nesting_ls.repair.evidence import CLEAR_MARGIN
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.fixes.drafting import Draft
from html_nesting_ls.repair.messages import quote
from html_nesting_ls.repair.problem import Edit, Fix
from html_nesting_ls.syntax.patterns import Pattern
from html_nesting_ls.syntax.source import NOT_LEADING

_GARBLE_DISTANCE: Final = 500
_GARBLED_OPENER: Final = Pattern(r"""(?<![^\s>])(<[ \t]+)?([\w-]+)(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'))*>""")


def drop_closer(draft: Draft, finding: Finding) -> list[Fix]:
    if finding.closed_early:
        return _close_before_block(draft, finding)
    loose, name = finding.node, finding.fault.name
    if loose is None:
        return [draft.removing(finding.span)]
    content = _lost_content(loose, 2 * finding.effort.horizon)
    # Removing it hides the mistake, unless it has nothing before it to close and nothing in it to lose.
    is_plain = content is None and loose.end - loose.start == len(name) + 3 and finding.margin >= CLEAR_MARGIN
    fixes = [draft.removing(finding.span, is_plain and not finding.may_be_half() and not finding.is_shifted)]
    if finding.rival is not None:
        title = f"Remove the {quote(draft.source, finding.span)} on line {draft.line(finding.rival[0])} instead"
        fixes.append(Fix(title, (edits.removal(draft.source, finding.rival),)))
    if content is None:
        return fixes
    # What stands loose in a list or a table needs its item.
    fixes.insert(0 if name in OPTIONAL_END and name != "p" else len(fixes), _insert_opener(draft, loose, content))
    return _mend_garbled(draft, loose) + _rename(draft, loose, content) + fixes


def drop_void_closer(draft: Draft, finding: Finding) -> list[Fix]:
    start = finding.span[0]
    if finding.fault.name != "br":
        return [draft.removing(finding.span, True)]
    # A browser reads `</br>` as a line break, which is what is meant unless it follows one.
    follows_break = draft.source.slice(start - 8, start).lower().endswith(("<br>", "<br/>", "<br />"))
    remove = draft.removing(finding.span, follows_break)
    rewrite = Fix("Write <br>", (Edit(start + 1, start + 2, ""),), not follows_break)
    return [remove, rewrite] if follows_break else [rewrite, remove]


def _lost_content(loose: Node, horizon: int) -> Item | None:
    """The first item that the closer's element held, as far as the layout shows."""
    assert loose.parent is not None
    reader = Reader(loose.parent, loose.parent.open_end, loose.start)
    reader.skip_to_last(horizon)
    items = reader.take(4 * horizon)
    indent = loose.tree.source.indent_at(loose.start)
    if indent == NOT_LEADING:
        return items[-1] if items and items[-1].name != loose.name else None
    first: Item | None = None
    for item in items[::-1]:
        if NOT_LEADING < item.indent <= indent:
            break
        first = first if item.indent == NOT_LEADING else item
    return first


def _insert_opener(draft: Draft, loose: Node, content: Item) -> Fix:
    source = draft.source
    opener = f"<{edits.written_name(source, loose.start, loose.name)}>"
    if source.indent_at(loose.start) == NOT_LEADING:
        return Fix(f"Insert {opener} on line {draft.line(content.start)}", (edits.insertion(content.start, opener),))
    edit = edits.line_before(source, content.start, layout.margin(source, loose.start), opener)
    return Fix(f"Insert {opener} before line {draft.line(edit.start)}", (edit,))


def _mend_garbled(draft: Draft, loose: Node) -> list[Fix]:
    """The opener is there, but typed so that it is text: `< a href="">` or `h2>`."""
    base = max(loose.start - _GARBLE_DISTANCE, 0)
    for match in list(_GARBLED_OPENER.re.finditer(draft.source.slice(base, loose.start)))[::-1]:
        start = base + match.start()
        if match.group(2).lower() == loose.name.lower() and draft.tree.node_at(start).open_end <= start:
            title = f"Mend the start tag on line {draft.line(start)}"
            return [Fix(title, (edits.replacement(draft.source, (start, base + match.start(2)), "<"),))]
    return []


def _rename(draft: Draft, loose: Node, content: Item) -> list[Fix]:
    """`<li>text</ul>` amid a list: it stands just where the item's closer would."""
    ended = content.node
    if ended is None or not is_open_ended(ended) or ended.implied_start or content.end != loose.start:
        return []
    return [draft.replacing((loose.start, loose.end), draft.closer_for(ended.start, ended.name))]


def _close_before_block(draft: Draft, finding: Finding) -> list[Fix]:
    element = finding.noticed_at
    assert element is not None
    opener, closer = (element.start, element.open_end), quote(draft.source, finding.span)
    remove = draft.removing(finding.span)
    closing = draft.at_end(element.name, opener, element.end).edits[0]
    fixes = [
        Fix(f"Move {closer} to before the block on line {draft.line(element.end)}", (closing, *remove.edits)),
        remove,
    ]
    if closing.start == element.open_end == element.start + len(element.name) + 2:
        both = (edits.removal(draft.source, opener), *remove.edits)
        fixes.insert(0, Fix(f"Remove the empty <{element.name}> and its {closer}", both))
    return fixes
