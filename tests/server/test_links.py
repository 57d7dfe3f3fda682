import pytest

GUIDE = '<h1>Guide</h1>\n<p>😀</p><h2 id="set up">Set up</h2>\n'
SITE = {"docs/guide.html": GUIDE, "docs/index.html": "", "my logo.png": ""}


def targets(buffer):
    return {buffer.slice(link["range"]): link["target"] for link in buffer.request("documentLink")}


def test_links_lead_where_a_browser_would_go(launch, write, tmp_path):
    write(SITE)
    editor, root = launch().initialize(), tmp_path.as_uri()
    expected = {
        "guide.html?a=1&amp;b=2": f"{root}/docs/guide.html",
        "guide": f"{root}/docs/guide.html",
        "/docs/": f"{root}/docs/index.html",
        "../my%20logo.png": f"{root}/my%20logo.png",
        "new.html": f"{root}/docs/new.html",
        "https://example.org/?a&amp;b#c": "https://example.org/?a&b#c",
        "//example.org/a": "https://example.org/a",
        "mailto:a@example.org": "mailto:a@example.org",
    }
    unlinked = ["javascript:go()", "command:workbench.action.quit", "{{ url }}", "#", ""]
    page = "".join(f'<a href="{url}">😀</a>\n' for url in (*expected, *unlinked)) + '<!-- <a href="no.html"> -->'
    assert targets(editor.open(page, "docs/page.html")) == expected
    assert targets(editor.open('<img src="a.png"><base href="docs/">'))["a.png"] == f"{root}/docs/a.png"


def test_a_fragment_leads_to_its_element(launch, write, tmp_path):
    write(SITE)
    editor, guide = launch().initialize(), (tmp_path / "docs/guide.html").as_uri()
    buffer = editor.open(
        '<a href="docs/gu¦ide.html#set%20up"></a><a href="#b"></a><a href="docs/guide#no"></a>\n<i id=b></i>'
    )

    def resolved():
        return [editor.request("documentLink/resolve", link)["target"] for link in buffer.request("documentLink")]

    assert resolved() == [f"{guide}#L2,10", f"{buffer.uri}#L2,1", guide]
    (place,) = buffer.request("definition")
    assert (place["uri"], place["range"]["start"]) == (guide, {"line": 1, "character": 9})
    editor.open("\n\n" + GUIDE, "docs/guide.html")
    assert resolved()[0] == f"{guide}#L4,10"


def test_links_are_not_checked_unless_asked(editor):
    assert editor.open('<a href="missing.html"></a>').problems() == []


@pytest.mark.parametrize("padding", ["", "<p>A long page.</p>\n" * 2000], ids=["short", "long"])
def test_broken_links_are_reported_fixed_and_follow_the_disk(launch, write, padding):
    write(SITE)
    editor = launch().initialize(initializationOptions={"links": True})
    buffer = editor.open('<a href="docs/gi¦ude.html"></a><a href="docs/guide.html#use"></a>' + padding)
    fragment = ("broken-fragment", "docs/guide.html#use")
    if padding:
        assert buffer.problems() == []
    assert buffer.problems() == [("broken-link", "docs/giude.html"), fragment]

    fix, _ignore = buffer.actions()
    assert buffer.apply(fix["edit"]).startswith('<a href="docs/guide.html">')
    assert buffer.problems() == [fragment]
    buffer.edit(0, 0, "\n")
    assert buffer.problems() == [fragment]

    write({"docs/guide.html": '<h2 id="use"></h2>'})
    editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
    assert buffer.comes_to([])


def test_a_move_mends_the_links_in_open_and_closed_pages(launch, write, tmp_path):
    legacy = '<meta charset="windows-1252">é<a href="docs/guide.html">'.encode("cp1252")
    closed = '<p>😀</p><a href="/docs/guide.html#a">'
    write(SITE | {"open.html": "", "closed.html": closed, "legacy.html": legacy, "docs/guide.html": '<img src="../a">'})
    editor = launch().initialize()
    buffer = editor.open("<a href='docs/guide.html?q'>", "open.html")
    move = {"oldUri": (tmp_path / "docs/guide.html").as_uri(), "newUri": (tmp_path / "manual.html").as_uri()}
    edit = editor.request("workspace/willRenameFiles", {"files": [move]})

    assert [each["textDocument"]["version"] for each in edit["documentChanges"]] == [None, None, 1]
    assert buffer.apply(edit) == "<a href='manual.html?q'>"
    assert editor.open(closed, "closed.html").apply(edit) == '<p>😀</p><a href="/manual.html#a">'
    assert editor.open('<img src="../a">', "docs/guide.html").apply(edit) == '<img src="a">'
    assert "legacy.html: is not UTF-8" in editor.sent("window/showMessage")["message"]
