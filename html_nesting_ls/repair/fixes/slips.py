"""Fixes for a pair of tags that are both there, but mistyped."""

from html_nesting_ls.nesting.elements import HEADINGS, KNOWN
from html_nesting_ls.nesting.fault import Span
from html_nesting_ls.nesting.spelling import is_slip_for, lacks_space
from html_nesting_ls.repair import edits, layout
from html_nesting_ls.repair.evidence import CLEAR_MARGIN
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.fixes.drafting import Draft
from html_nesting_ls.repair.messages import quote
from html_nesting_ls.repair.problem import Edit, Fix


def add_slash(draft: Draft, finding: Finding) -> list[Fix]:
    assert finding.other is not None
    start, end = finding.other
    certain = finding.margin >= CLEAR_MARGIN
    if draft.source.slice(end - 2, end) == "/>":
        return [draft.replacing(finding.other, draft.closer_for(start, finding.fault.name), certain)]
    return [Fix(f"Add the missing / on line {draft.line(start)}", (edits.insertion(start + 1, "/"),), certain)]


def drop_slash(draft: Draft, finding: Finding) -> list[Fix]:
    start = finding.span[0]
    return [Fix("Remove the /", (Edit(start + 1, start + 2, ""),), finding.margin >= CLEAR_MARGIN)]


def rename(draft: Draft, finding: Finding) -> list[Fix]:
    source, fault = draft.source, finding.fault
    typed, meant = fault.name, fault.other_name
    closer, opener = edits.name_span(source, fault.start, typed), edits.name_span(source, fault.other_start, meant)
    opener_name, closer_name = source.slice(*opener), source.slice(*closer)
    if lacks_space(typed, meant):
        return [Fix(f"Insert a space after <{closer_name}", (edits.insertion(opener[0] + len(typed), " "),), True)]
    is_slip = is_slip_for(typed, meant) and not (typed in HEADINGS and meant in HEADINGS)
    opener_is_wrong = typed in KNOWN and meant not in KNOWN and is_slip
    closer_is_wrong = is_slip and typed not in KNOWN and (meant in KNOWN or _is_used_elsewhere(draft, opener))
    fixes = [
        Fix(f"Change </{closer_name}> to </{opener_name}>", (Edit(*closer, opener_name),), closer_is_wrong),
        Fix(f"Change <{opener_name}> to <{closer_name}>", (Edit(*opener, closer_name),), opener_is_wrong),
    ]
    return fixes[::-1] if opener_is_wrong else fixes


def reorder(draft: Draft, finding: Finding) -> list[Fix]:
    source, fault = draft.source, finding.fault
    early = source.slice(fault.start, fault.end)
    late_start = fault.point - len(source.slice(fault.point - 200, fault.point).rpartition("<")[2]) - 1
    late = source.slice(late_start, fault.point)
    if layout.trimmed_end(source, fault.end, late_start) == fault.end:
        swap = (Edit(fault.start, fault.end, late), Edit(late_start, fault.point, early))
        return [Fix(f"Swap {quote(source, finding.span)} and {' '.join(late.split())}", swap, True)]
    removal = edits.removal(source, finding.span)
    later = edits.insertion(fault.point, early)
    if removal.end > fault.end and layout.next_line_start(source, fault.point) >= 0:
        later = edits.line_after(source, fault.point, layout.margin(source, fault.start), early)
    earlier = (edits.insertion(fault.start, late), edits.removal(source, (late_start, fault.point)))
    early, late = " ".join(early.split()), " ".join(late.split())
    return [Fix(f"Move {early} to after {late}", (removal, later)), Fix(f"Move {late} to before {early}", earlier)]


def write_pair(draft: Draft, finding: Finding) -> list[Fix]:
    start, end = finding.span
    closer = draft.closer_for(start, finding.fault.name)
    slash = layout.trimmed_end(draft.source, start, end - 2)
    return [
        Fix(f"Write <{closer[2:]}{closer}", (Edit(slash, end, ">" + closer),), True),
        Fix("Remove the /", (Edit(slash, end - 1, ""),)),
    ]


def _is_used_elsewhere(draft: Draft, name: Span) -> bool:
    return f"</{draft.source.slice(*name)}>" in draft.source.slice(name[0] - 20_000, name[1] + 20_000)
