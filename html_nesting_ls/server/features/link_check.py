"""Checks a buffer's links against the files on disk, where the `links` setting asks for it."""

from html_nesting_ls.links.check import LinkChecker, Verdict
from html_nesting_ls.server.buffer import Buffer
from html_nesting_ls.server.elements import page_of
from html_nesting_ls.server.replies import Steps
from html_nesting_ls.server.state import Server
from html_nesting_ls.workspace.link_check import wanted_findings
from html_nesting_ls.workspace.site import site_for


def needs_link_check(buffer: Buffer) -> bool:
    return buffer.settings.links and not (buffer.links_are_checked or buffer.is_excluded or buffer.refusal)


def check_links(server: Server, buffer: Buffer) -> Steps[None]:
    page = yield from page_of(buffer)
    disk = server.disk
    verdict = Verdict()
    yield from LinkChecker(site_for(buffer.settings), disk).steps(page, buffer.path, verdict)
    # If files have changed meanwhile, a later check is under way.
    if disk is server.disk:
        buffer.link_findings = wanted_findings(buffer.document, verdict.findings, buffer.settings)
        buffer.links_are_checked = True
