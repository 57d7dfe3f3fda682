"""Which fixes go with which kind of finding."""

from collections.abc import Callable
from typing import Final

from html_nesting_ls.nesting import fault as f
from html_nesting_ls.repair.finding import Finding
from html_nesting_ls.repair.fixes import misplaced, slips, stray, unclosed, unterminated
from html_nesting_ls.repair.fixes.drafting import Draft
from html_nesting_ls.repair.problem import Fix

_BY_KIND: Final[dict[int, Callable[[Draft, Finding], list[Fix]]]] = {
    f.UNCLOSED: unclosed.insert_closer,
    f.OMITTED: unclosed.insert_omitted,
    f.STRAY: stray.drop_closer,
    f.VOID_END: stray.drop_void_closer,
    f.MISSING_SLASH: slips.add_slash,
    f.EXTRA_SLASH: slips.drop_slash,
    f.MISMATCHED: slips.rename,
    f.CROSSED: slips.reorder,
    f.SELF_CLOSING: slips.write_pair,
    f.MISPLACED: misplaced.place,
    f.OPEN_ON_SOME_PATH: misplaced.move_out_of_branch,
    f.STRAY_ON_SOME_PATH: misplaced.move_out_of_branch,
    f.UNTERMINATED: unterminated.terminate,
    f.UNTERMINATED_BLOCK: unterminated.end_block,
}


def propose(draft: Draft, finding: Finding) -> list[Fix]:
    return [] if finding.kind == f.GAVE_UP else _BY_KIND[finding.kind](draft, finding)
