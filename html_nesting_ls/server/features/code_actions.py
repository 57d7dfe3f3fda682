"""Quick-fixes, "fix all" and "ignore this"."""

from collections.abc import Sequence

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from html_nesting_ls.document.fixing import Outcome, fix_in_steps
from html_nesting_ls.repair.problem import Fix, Problem
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.features.diagnostics import diagnostic
from html_nesting_ls.server.replies import Json, Steps, outdated
from html_nesting_ls.server.state import Server
from html_nesting_ls.workspace.settings import TOOL_NAME

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.{TOOL_NAME}"
KINDS = [QUICK_FIX, FIX_ALL]

_FIX_ALL_TITLE = "Fix all tag problems whose fix is certain"
# A selection may cover thousands of problems; no menu can.
_MOST_PROBLEMS = 10
_NEARBY = 120


def actions(server: Server, buffer: Buffer, params: types.CodeActionParams) -> Steps[list[Json]]:
    if buffer.is_excluded:
        return []
    only = params.context.only
    fixes: list[Json] = []
    ignores: list[Json] = []
    any_certain = False
    if not only or _is_asked(QUICK_FIX, only):
        start, end = buffer.span(params.range)
        problems = _problems_in(buffer, start, end) or _problems_in(buffer, *_rest_of_line(buffer, start))
        for problem, known_fixes in problems[:_MOST_PROBLEMS]:
            for rank, fix in enumerate(buffer.document.fixes(problem) if known_fixes is None else known_fixes):
                fixes.append(_quick_fix(server, buffer, problem, fix) | {"isPreferred": rank == 0})
                any_certain = any_certain or (fix.certain and known_fixes is None)
            ignores.append(_quick_fix(server, buffer, problem, buffer.document.ignore_fix(problem)))
            yield
    if only and _is_asked(FIX_ALL, only):
        if edit := (yield from _fix_all(server, buffer)):
            fixes.append(_action(buffer, _FIX_ALL_TITLE, FIX_ALL, edit))
    elif not only and any_certain and server.client.resolves_edits and buffer.document.problem_count() > 1:
        # Editors ask at every move of the cursor, so this one is worked out only if it is chosen.
        fixes.append(_action(buffer, _FIX_ALL_TITLE, FIX_ALL, None))
    return fixes + ignores


def resolve(server: Server, action: types.CodeAction) -> Steps[Json]:
    if not isinstance(action.data, dict) or not isinstance(action.data.get("uri"), str):
        raise JsonRpcInvalidParams("This action is not one of ours.")
    buffer = server.buffers.get(action.data["uri"])
    if buffer is None or buffer.version != action.data.get("version"):
        raise outdated()
    edit: object = action.edit
    if edit is None and action.kind == FIX_ALL:
        edit = yield from buffer.while_unchanged(_fix_all(server, buffer))
    return _action(buffer, action.title, action.kind or QUICK_FIX, edit or server.workspace_edit([]))


def _rest_of_line(buffer: Buffer, offset: int) -> tuple[int, int]:
    """People ask for a fix from anywhere on its line. A minified line has no end in sight."""
    line, column = buffer.document.position(offset)
    return offset - min(column, _NEARBY), buffer.document.offset(line, column + _NEARBY)


def _problems_in(buffer: Buffer, start: int, end: int) -> list[tuple[Problem, tuple[Fix, ...] | None]]:
    """Each with its fixes, if they are known already."""
    nesting = buffer.settings.apply(buffer.document.problems_between(start, end))
    links = [each for each in buffer.link_findings if each.problem.start <= end and start <= each.problem.end]
    return [*((problem, None) for problem in nesting), *((each.problem, each.fixes) for each in links)]


def _quick_fix(server: Server, buffer: Buffer, problem: Problem, fix: Fix) -> Json:
    edit = server.workspace_edit([(buffer.uri, buffer.version, buffer.text_edits(fix.edits))])
    return _action(buffer, fix.title, QUICK_FIX, edit) | {"diagnostics": [diagnostic(buffer, problem)]}


def _fix_all(server: Server, buffer: Buffer) -> Steps[Json | None]:
    outcome = Outcome(buffer.document)
    yield from fix_in_steps(outcome, False, buffer.settings.wants)
    edits = outcome.edits
    return server.workspace_edit([(buffer.uri, buffer.version, buffer.text_edits(edits))]) if edits else None


def _action(buffer: Buffer, title: str, kind: str, edit: object) -> Json:
    action: Json = {"title": title, "kind": kind, "data": {"uri": buffer.uri, "version": buffer.version}}
    return action if edit is None else action | {"edit": edit}


def _is_asked(kind: str, only: Sequence[str]) -> bool:
    return any(f"{kind}.".startswith(asked + ".") for asked in only)
