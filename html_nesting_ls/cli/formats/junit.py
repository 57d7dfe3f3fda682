"""JUnit XML: a test suite a file, and a failed test case a problem."""

from xml.etree.ElementTree import Element, SubElement, tostring

from html_nesting_ls.cli.console import inert
from html_nesting_ls.cli.formats.base import Format, location, related_lines
from html_nesting_ls.document.document import Document
from html_nesting_ls.workspace.diagnostic import Diagnostic


class Junit(Format):
    opening = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="html-nesting-ls">\n'
    closing = "</testsuites>\n"

    def render(self, diagnostics: list[Diagnostic], document: Document | None) -> str:
        cases = []
        for diagnostic in diagnostics:
            case = _case(diagnostic["path"], f"{diagnostic['code']} at {diagnostic['line']}:{diagnostic['column']}")
            message = inert(diagnostic["message"])
            if diagnostic["severity"] == "info":
                outcome = SubElement(case, "skipped", message=message)
            else:
                outcome = SubElement(case, "failure", message=message, type=diagnostic["code"])
            outcome.text = "\n".join(map(inert, [f"{location(diagnostic)}: {message}", *related_lines(diagnostic)]))
            cases.append(case)
        return _suite(diagnostics[0]["path"], cases)

    def render_clean(self, path: str) -> str:
        return _suite(path, [_case(path, "nesting")])

    def render_failure(self, path: str, reason: str) -> str:
        case = _case(path, "nesting")
        SubElement(case, "error", message=inert(reason), type="not-checked")
        return _suite(path, [case])


def _case(path: str, name: str) -> Element:
    return Element("testcase", classname=inert(path), name=name)


def _suite(path: str, cases: list[Element]) -> str:
    suite = Element("testsuite", name=inert(path), tests=str(len(cases)))
    for attribute, outcome in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(attribute, str(sum(case.find(outcome) is not None for case in cases)))
    suite.extend(cases)
    return tostring(suite, encoding="unicode") + "\n"
