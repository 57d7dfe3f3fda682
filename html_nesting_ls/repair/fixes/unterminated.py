"""Fixes for a tag, a quote, a comment or a template block that never ends."""

from typing import Final

from html_nesting_ls.nesting.tree import BLOCK, SYNTAX
from html_nesting_ls.repair import edits
from html_nesting_ls.repair.content import sample
from html_nesting_ls.repair.cuts import Survey
from html_nesting_ls.repair.evidence import CLEAR_MARGIN
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.fixes.drafting import Draft
from html_nesting_ls.repair.messages import quote
from html_nesting_ls.repair.problem import Fix
from html_nesting_ls.syntax.patterns import Pattern

_END: Final = Pattern(r"(?:@|\{%\W*|<\?php )end[a-z]+\W*|\{+~?/[\w-]+\W*")


def terminate(draft: Draft, finding: Finding) -> list[Fix]:
    source, fault = draft.source, finding.fault
    missing = fault.detail
    if missing in ("'", '"') and source.slice(fault.point - 1, fault.point) in ("'", '"'):
        return [draft.replacing((fault.point - 1, fault.point), missing), *_insert(draft, finding)]
    fixes = _insert(draft, finding)
    # `a<b then c`
    if source.slice(fault.start - 1, fault.start).isalnum() and quote(source, finding.span)[1:].isalnum():
        fixes.insert(0, draft.escaping(fault.start))
    return fixes


def end_block(draft: Draft, finding: Finding) -> list[Fix]:
    fault = finding.fault
    arm = draft.tree.node_at(fault.start)
    while arm.kind == BLOCK and arm.end < fault.point and arm.parent is not None:
        following = arm.parent.child_from(arm.end)
        if following is None or following.end <= arm.end:
            break
        arm = following
    if arm.kind != BLOCK or arm.parent is None:
        return [Fix(f"Insert {fault.detail}", (edits.insertion(fault.point, fault.detail),))]
    for item in sample(arm, arm.close_start, finding.effort.horizon):
        if (
            item.node is not None
            and item.node.kind == SYNTAX
            and _END.re.fullmatch(quote(draft.source, (item.start, item.end)))
        ):
            # It ends no block, so it is meant for this one.
            return [draft.replacing((item.start, item.end), fault.detail)]
    judge = finding.judge
    cuts = Survey(judge.holder(arm), judge.holder(arm.parent), finding.effort.horizon).cuts()
    return [draft.at_cut(arm, cut, fault.detail) for cut in cuts[:3] if cut.cost < cuts[0].cost + CLEAR_MARGIN]


def _insert(draft: Draft, finding: Finding) -> list[Fix]:
    source, fault = draft.source, finding.fault
    missing = fault.detail
    is_tag = missing.endswith(">") and bool(fault.name) and missing[0] not in "'\""
    is_closer = is_tag and source.slice(fault.start, fault.start + 2) == "</"
    ends_before_markup = source.slice(fault.point, fault.point + 200).lstrip().startswith("<")
    certain = missing == ">" and (is_closer or (is_tag and ends_before_markup))
    opening = source.slice(fault.start, fault.start + 6)
    is_padded = not fault.name and " " in opening and not source.slice(fault.point - 1, fault.point).isspace()
    edit = edits.insertion(fault.point, " " + missing if is_padded else missing)
    fixes = [Fix(f"Insert {missing} on line {draft.line(fault.point)}", (edit,), certain)]
    if fault.name and missing.endswith(">") and not is_closer:
        # A start tag that is still being typed has no closer yet.
        whole = missing + draft.closer_for(fault.start, fault.name)
        fixes.append(Fix(f"Insert {whole} on line {draft.line(fault.point)}", (edits.insertion(fault.point, whole),)))
    return fixes
