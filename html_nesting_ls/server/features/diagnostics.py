"""Diagnostics: pulled by an editor that can, pushed to any other."""

import gc

from lsprotocol import types

from html_nesting_ls.repair.problem import Problem
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.features.link_check import check_links, needs_link_check
from html_nesting_ls.server.jobs import Job
from html_nesting_ls.server.replies import Json, Steps
from html_nesting_ls.server.state import Server
from html_nesting_ls.workspace.settings import TOOL_NAME

MOST_DIAGNOSTICS = 200
# The links of a longer page are checked after its nesting has been reported.
_LONGEST_CHECKED_AT_ONCE = 20_000

_MOST_ALLOCATIONS_UNCOLLECTED = 1_000_000
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error.value,
    "warning": types.DiagnosticSeverity.Warning.value,
    "info": types.DiagnosticSeverity.Information.value,
}


def pull(server: Server, params: types.DocumentDiagnosticParams) -> Json:
    buffer = server.buffers.get(params.text_document.uri)
    return {"kind": "full", "items": [] if buffer is None else _diagnostics(server, buffer)}


def publish_next(server: Server) -> None:
    """For the buffer that was touched last."""
    _, buffer = server.unpublished.popitem()
    if not server.client.pulls:
        published = {"uri": buffer.uri, "version": buffer.version, "diagnostics": _diagnostics(server, buffer)}
        server.connection.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, published)
    if needs_link_check(buffer):
        server.jobs.start(Job(_check_links_later(server, buffer), buffer.uri))


def announce(server: Server, buffer: Buffer) -> None:
    """The diagnostics have changed, though the text has not."""
    server.unpublished[buffer.uri] = buffer
    if server.client.pulls and server.client.refreshes_diagnostics:
        server.connection.request(types.WORKSPACE_DIAGNOSTIC_REFRESH)


def clear(server: Server, uri: str) -> None:
    if not server.client.pulls:
        server.connection.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": uri, "diagnostics": []})


def diagnostic(buffer: Buffer, problem: Problem) -> Json:
    related = [
        {"location": {"uri": buffer.uri, "range": buffer.range(each.start, each.end)}, "message": each.message}
        for each in problem.related
    ]
    return {
        "range": buffer.range(problem.start, problem.end),
        "severity": _SEVERITIES[problem.severity],
        "code": problem.code,
        "source": TOOL_NAME,
        "message": problem.message,
        "relatedInformation": related,
    }


def _diagnostics(server: Server, buffer: Buffer) -> list[Json]:
    if buffer.is_excluded:
        return []
    if buffer.refusal:
        return [_remark(buffer, 0, buffer.refusal)]
    if needs_link_check(buffer) and buffer.document.source.length <= _LONGEST_CHECKED_AT_ONCE:
        for _ in check_links(server, buffer):
            pass
    # A page with many faults would spend most of its time in the collector.
    gc.disable()
    try:
        problems, hidden = buffer.settings.problems(buffer.document, MOST_DIAGNOSTICS)
    finally:
        # The last version of so ruined a page is as much garbage, which the collector would leave for too long.
        if gc.get_count()[0] > _MOST_ALLOCATIONS_UNCOLLECTED:
            gc.collect()
        gc.enable()
    if buffer.link_findings:
        problems = sorted(problems + [each.problem for each in buffer.link_findings], key=lambda each: each.start)
        hidden += len(problems[MOST_DIAGNOSTICS:])
    shown = [diagnostic(buffer, problem) for problem in problems[:MOST_DIAGNOSTICS]]
    if hidden:
        more = "1 more problem is" if hidden == 1 else f"{hidden:,} more problems are"
        message = f"{more} not shown. `{TOOL_NAME} check` lists them."
        shown.append(_remark(buffer, problems[MOST_DIAGNOSTICS - 1].end, message))
    return shown


def _check_links_later(server: Server, buffer: Buffer) -> Steps[None]:
    before = _summary(buffer)
    yield from check_links(server, buffer)
    if _summary(buffer) != before:
        announce(server, buffer)


def _summary(buffer: Buffer) -> list[tuple[int, str, int]]:
    return [(each.problem.start, each.problem.message, len(each.problem.related)) for each in buffer.link_findings]


def _remark(buffer: Buffer, offset: int, message: str) -> Json:
    span = buffer.range(offset, offset)
    return {"range": span, "severity": _SEVERITIES["info"], "source": TOOL_NAME, "message": message}
