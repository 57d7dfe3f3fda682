"""A document as the editor knows it: by URI, version and position."""

import os
import re
from collections.abc import Iterable
from typing import cast

from lsprotocol import types

from html_nesting_ls.document.document import Document
from html_nesting_ls.links.extract import Page
from html_nesting_ls.links.findings import Finding
from html_nesting_ls.repair.problem import Edit, Problem
from html_nesting_ls.server.client import Client
from html_nesting_ls.server.replies import Json, Steps, outdated
from html_nesting_ls.server.uris import name_of, path_of
from html_nesting_ls.syntax.dialects.detection import is_checked_name, unsupported_language
from html_nesting_ls.workspace.files import SIZE_LIMIT, TOO_LARGE
from html_nesting_ls.workspace.finding import is_page
from html_nesting_ls.workspace.settings import Settings

_LONE_CR = re.compile(r"\r(?!\n)")


class Buffer:
    """`path` is "" where no file on this machine stands behind it. `version` is None for a file that is not open."""

    def __init__(
        self, client: Client, settings: Settings, uri: str, text: str, language_id: str = "", version: int | None = None
    ) -> None:
        self.uri = uri
        self.path = path_of(uri)
        self.version = version
        self._language_id = language_id
        self._encoding = client.encoding
        self._hides_lone_cr = client.ignores_lone_cr and ("\n" in text or "\r" not in text)
        self.configure(settings, self._as_shown(text))

    def configure(self, settings: Settings, text: str) -> None:
        name = self.path or name_of(self.uri)
        self.settings = settings
        self.document = Document(text, name, settings.options_for(name, self._language_id))
        self.is_excluded = (bool(self.path) and settings.excludes(self.path)) or _prints_another_language(
            name, settings
        )
        self._unsupported = None if settings.dialect_for(name) else unsupported_language(name)
        # The links of the present text, once they have been asked for.
        self.page: Page | None = None
        self.link_findings: list[Finding] = []
        self.links_are_checked = False

    @property
    def refusal(self) -> str:
        """Why nothing is said about this text, or ""."""
        if self.document.source.length > SIZE_LIMIT:
            return f"This file is {TOO_LARGE}."
        dialect = self.document.dialect
        language = self._unsupported or ("" if dialect.is_supported else dialect.name)
        return f"{language} is not supported, so this file is not checked." if language else ""

    def change(self, span: types.Range | None, text: str) -> None:
        start, end = (0, self.document.source.length) if span is None else self.span(span)
        self.document.edit(start, end, self._as_shown(text))
        self.page = None
        self.links_are_checked = False
        if self.link_findings:
            self.link_findings = _carried_over(self.link_findings, start, end, len(text))

    def while_unchanged[Result](self, steps: Steps[Result]) -> Steps[Result]:
        """For work that is not tied to this buffer from its start, and so is not ended by an edit."""
        version, document = self.version, self.document
        while self.version == version and self.document is document:
            try:
                next(steps)
            except StopIteration as done:
                return cast(Result, done.value)
            yield
        raise outdated()

    def offset(self, position: types.Position) -> int:
        return self.document.offset(position.line, position.character, self._encoding)

    def span(self, span: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(span.start), self.offset(span.end)))
        return start, end

    def line(self, offset: int) -> int:
        return self.document.position(offset)[0]

    def position(self, offset: int) -> Json:
        line, character = self.document.position(offset, self._encoding)
        return {"line": line, "character": character}

    def range(self, start: int, end: int) -> Json:
        return {"start": self.position(start), "end": self.position(end)}

    def text_edits(self, edits: Iterable[Edit]) -> list[Json]:
        return [{"range": self.range(edit.start, edit.end), "newText": edit.text} for edit in edits]

    def _as_shown(self, text: str) -> str:
        """A form feed is as blank and as long as a CR, and ends no line."""
        return _LONE_CR.sub("\f", text) if self._hides_lone_cr and "\r" in text else text


def _prints_another_language(name: str, settings: Settings) -> bool:
    """As `config.yml.j2` does. An editor opens it as a template like any other."""
    return is_checked_name("page" + os.path.splitext(name)[1]) and not is_page(name, settings)


def _carried_over(findings: list[Finding], start: int, end: int, new_length: int) -> list[Finding]:
    """Those that an edit leaves alone, to be shown until the links are checked again. Their fixes are out of date."""
    carried = []
    for old in (finding.problem for finding in findings):
        if old.end < start or old.start > end:
            shift = new_length - (end - start) if old.start > end else 0
            moved = Problem(old.code, old.start + shift, old.end + shift, old.message, old.tag, (), old.severity)
            carried.append(Finding(moved))
    return carried
