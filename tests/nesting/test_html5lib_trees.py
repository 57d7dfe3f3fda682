import re

from html5lib_suite import SUITE, needs_suite

from html_nesting_ls.document.document import Document
from html_nesting_ls.nesting.options import Options
from html_nesting_ls.nesting.tree import ELEMENT

# The suite lists no error, but the tags are crossed: `</font>` comes before `</select>`.
CROSSED = "<font><select><option>a</option></font></select>"


def valid_tests():
    for path in sorted((SUITE / "tree-construction").glob("*.dat")):
        for test in re.split(r"(?:\A|\n)#data\n", path.read_bytes().decode())[1:]:
            text, *rest = re.split(
                r"(?:\A|\n)#(errors|new-errors|document-fragment|script-o(?:n|ff)|document)(?=\n)", test
            )
            sections = dict(zip(rest[::2], rest[1::2], strict=True))
            errors = (sections["errors"] + sections.get("new-errors", "")).strip().splitlines()
            if "document-fragment" in sections or "script-on" in sections or "selectedcontent" in text:
                continue
            if all("doctype" in error.lower() for error in errors):
                yield text, sections["document"]


def expected_elements(dump):
    elements, contents = [], []
    for indent, line in re.findall(r"^\| ( *)(.*)$", dump, re.M):
        depth = len(indent) // 2
        contents = [outer for outer in contents if outer < depth]
        if line == "content":
            contents.append(depth)
        elif match := re.fullmatch(r"<(?:(svg|math) )?([^!].*)>", line):
            elements.append((depth - len(contents), match.group(1) or "html", match.group(2).lower()))
    return elements


def elements(document):
    depths = {document.tree.root: -1}
    for node in document.tree.walk():
        if node.kind == ELEMENT:
            depths[node] = depths[node.parent] + 1
            yield depths[node], node.namespace, node.name


@needs_suite
def test_valid_documents_are_silent_and_get_the_browsers_tree(record_property):
    run, wrong = 0, []
    for text, dump in valid_tests():
        document = Document(text, options=Options(dialect="html"))
        problems = [problem.message for problem in document.problems()]
        if text == CROSSED:
            assert [problem.code for problem in document.problems()] == ["crossed-tags"]
            continue
        if re.search("</html>.*<noframes>", text):
            # A browser moves it back into `html`; in a tree of offsets it stays where it is written.
            assert problems == []
            continue
        run += 1
        if problems or list(elements(document)) != expected_elements(dump):
            wrong.append((text, problems))
    record_property("run", run)
    assert run > 400
    assert wrong == []
