"""Fixes for an element without its closer."""

from typing import Final

from html_nesting_ls.nesting.spelling import is_prose, stands_in_sentence
from html_nesting_ls.nesting.tree import BLOCK, Node
from html_nesting_ls.repair import layout
from html_nesting_ls.repair.content import LOOSE, content_of
from html_nesting_ls.repair.cuts import Cut
from html_nesting_ls.repair.evidence import CLEAR_MARGIN
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.fixes.drafting import Draft
from html_nesting_ls.repair.problem import Fix
from html_nesting_ls.syntax.patterns import Pattern

_TWIN_BRANCH_DISTANCE: Final = 20_000
_GARBLE_DISTANCE: Final = 2000
# Each choice starts with a plain character, so that the search skips all others.
_GARBLED_CLOSER: Final = Pattern(r"(?:<(?:[ \t]*\\[ \t]*|[ \t]+/[ \t]*|/[ \t]+|//)|/(?<![</]/))([\w-]+)[ \t]*>")


def insert_closer(draft: Draft, finding: Finding) -> list[Fix]:
    node, fault = finding.node, finding.fault
    if node is None or not finding.cuts:
        return [draft.at_end(fault.name, finding.span, fault.other_start)]
    closer = draft.closer_for(finding.span[0], fault.name)
    fixes = _at_cuts(draft, finding, node, closer)
    likelier = _mend_garbled(draft, node, closer) + _in_twin_branch(draft, finding, node, closer)
    if is_prose(fault.name, draft.tree.vocabulary.dialect):
        likelier.append(draft.escaping(finding.span[0]))
    elif stands_in_sentence(draft.source, finding.span, fault.name):
        fixes.append(draft.escaping(finding.span[0]))
    return likelier + fixes


def insert_omitted(draft: Draft, finding: Finding) -> list[Fix]:
    return [draft.at_end(finding.fault.name, finding.span, finding.fault.point, True)]


def _at_cuts(draft: Draft, finding: Finding, node: Node, closer: str) -> list[Fix]:
    best, others = finding.cuts[0], finding.cuts[1:]
    margin = min(finding.margin, others[0].cost - best.cost) if others else finding.margin
    is_clear = margin >= (CLEAR_MARGIN if best.is_tidy else 2 * CLEAR_MARGIN) and not best.defies_layout
    may_be_half = finding.may_be_half() and best.following is None
    # An element that is left empty may as well be a start tag too many.
    fixes = [draft.at_cut(node, best, closer, is_clear and not may_be_half and best.offset > node.open_end)]
    if finding.rival_cut is not None:
        fixes.append(draft.at_cut(finding.rival_cut[0], finding.rival_cut[1], closer))
    return fixes + [draft.at_cut(node, cut, closer) for cut in others if cut.cost < best.cost + CLEAR_MARGIN]


def _mend_garbled(draft: Draft, node: Node, closer: str) -> list[Fix]:
    """The closer is there, but typed so that it is text: `< /b>`."""
    for match in _GARBLED_CLOSER.re.finditer(draft.source.slice(node.open_end, node.open_end + _GARBLE_DISTANCE)):
        start, end = node.open_end + match.start(), node.open_end + match.end()
        holder = draft.tree.node_at(start)
        if match.group(1).lower() == node.name.lower() and (holder.start == start or holder.open_end <= start):
            return [draft.replacing((start, end), closer, match.group().startswith("<"))]
    return []


def _in_twin_branch(draft: Draft, finding: Finding, node: Node, closer: str) -> list[Fix]:
    """A wrapper opened under a condition is closed under the same one, in a branch that prints only closers."""
    source, (start, end) = draft.source, finding.fault.branch
    if start == end or finding.is_shifted or finding.cuts[0].following is not None:
        return []
    found = source.slice(node.end, node.end + _TWIN_BRANCH_DISTANCE).find(source.slice(start, end))
    twin = draft.tree.node_at(node.end + found)
    items = content_of(twin).take(8) if found >= 0 and twin.kind == BLOCK else None
    if items is None or any(item.signature != LOOSE for item in items):
        return []
    indent = layout.line_indent(source, node.start)
    offset = max([twin.open_end, *[item.end for item in items if item.indent > indent]])
    return [draft.at_cut(node, Cut(offset, 0.0, layout.next_line_start(source, offset) >= 0, None), closer)]
