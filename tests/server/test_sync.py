"""The server's text stays the editor's, and what it reports is what `check` reports."""

import json
import random

import pytest

PUBLISH = "textDocument/publishDiagnostics"
PULLING = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}
PAGE = """<!doctype html>
<title>Café 😀</title>
<main id="top">
  <div class="card">
    <p>Text <b>bold 😀</b> <a href="#top">up</a> <a href="#none">lost</a></p>
    <!-- <div> -->
    <ul><li>one<li><img src="missing.png"></ul>
    <script>if (a < b) write("</div>")</script>
  </div>
  <table><tr><td>é</td></tr></table>
</main>
"""
PIECES = [
    *"<>/\"'\n\r😀é x\f\u2028",
    "\r\n",
    "<div>",
    "</div>",
    "</p>",
    "<b>",
    "<!--",
    "-->",
    "{% if a %}",
    "{% endif %}",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_after_any_edits_the_server_and_check_agree(launch, write, cli, encoding):
    write({"html-nesting.toml": "links = true"})
    editor = launch().initialize({"general": {"positionEncodings": [encoding]}})
    assert editor.encoding == encoding
    chance = random.Random(encoding)
    reported = {}
    for number in range(12):
        suffix = chance.choice([".html", ".html", ".jinja", ".xhtml"])
        buffer = editor.open(PAGE.replace("\n", chance.choice(["\n", "\r\n", "\r"])), f"edited-{number}{suffix}")
        for step in range(8):
            start = chance.randrange(len(buffer.text) + 1)
            ends = start, min(start + chance.choice([0, 0, 1, 6, 20]), len(buffer.text))
            # No position stands for the middle of a CRLF.
            buffer.edit(*(end - (buffer.text[end - 1 : end + 1] == "\r\n") for end in ends), chance.choice(PIECES))
            name = f"saved-{number}-{step}{suffix}"
            write({name: buffer.text})
            pushed = buffer.diagnostics()
            reported[name] = [(*buffer.span(each["range"]), each["code"], each["message"]) for each in pushed]
        buffer.close()

    checked = {name: [] for name in reported}
    buffer.editor.encoding = "utf-32"
    for each in json.loads(cli("check", "--format", "json").stdout):
        buffer.text = (editor.root / each["path"]).read_bytes().decode()
        start = buffer.offset({"line": each["line"] - 1, "character": each["column"] - 1})
        end = buffer.offset({"line": each["end_line"] - 1, "character": each["end_column"] - 1})
        checked[each["path"]].append((start, end, each["code"], each["message"]))
    for name, found in checked.items():
        assert reported[name] == found, (editor.root / name).read_bytes().decode()
    assert len({code for found in checked.values() for _, _, code, _ in found}) > 4


@pytest.mark.parametrize("separator", "\f\v\x1c\x85\u2028\u2029")
def test_only_cr_and_lf_end_a_line(editor, separator):
    buffer = editor.open(f"<p>a{separator}b</p>\n<main><div></div></main>\n")
    buffer.replace("</div>", "")
    (found,) = buffer.diagnostics()
    assert found["range"]["start"] == {"line": 1, "character": 6}


def test_a_lone_cr_ends_no_line_in_neovim(launch):
    buffer = launch().initialize(clientInfo={"name": "Neovim"}).open("<p>a\rb</p>\n<main><div></div></main>\n")
    closer = {"start": {"line": 1, "character": 11}, "end": {"line": 1, "character": 17}}
    buffer.send_changes({"range": closer, "text": "\r"})
    (found,) = buffer.diagnostics()
    assert (found["code"], found["range"]["start"]) == ("unclosed-tag", {"line": 1, "character": 6})


@pytest.mark.parametrize("column", [7, 99, 2**53])
def test_a_column_past_the_end_is_the_end_of_its_line(editor, column):
    buffer = editor.open("<div>a\r\n<p>b</p>")
    place = {"line": 0, "character": column}
    buffer.send_changes({"range": {"start": place, "end": place}, "text": "</div></b>"})
    buffer.text = "<div>a</div></b>\r\n<p>b</p>"
    assert buffer.problems() == [("stray-end-tag", "</b>")]


def test_a_line_past_the_end_is_the_end_of_the_text(editor):
    buffer = editor.open("<div>a\n")
    place = {"line": 50, "character": 3}
    buffer.send_changes({"range": {"start": place, "end": place}, "text": "</div>"})
    assert buffer.problems() == []


def test_the_changes_of_one_message_follow_each_other(editor):
    buffer = editor.open("<p>fine</p>")
    buffer.text = "<div>\n</div>"
    buffer.send_changes({"text": buffer.text}, {"range": buffer.range(6, 12), "text": ""})
    assert buffer.problems() == [("unclosed-tag", "<div>")]


@pytest.mark.parametrize(
    "uri",
    [
        "untitled:Untitled-1",
        "file://",
        "file:///c%3A/My%20Site/caf%C3%A9.html",
        "file:///tmp/%FF%00;a%2520.html",
        "file://host/share/page.html",
        "vscode-vfs://github/owner/page.html?ref=main",
        "http://[",
    ],
)
def test_any_uri_is_served_and_sent_back_as_it_came(editor, uri):
    buffer = editor.open('<a href="next.html"></a><a href="https://example.org/"></a><div>', uri=uri)
    assert buffer.problems() == [("unclosed-tag", "<div>")]
    assert buffer.request("documentLink")[-1]["target"] == "https://example.org/"
    buffer.close()


def test_a_buffer_with_no_name_is_read_in_the_editors_language(editor):
    text = "<% if a %><div><% else %><div><% end %></div><%# <b> %>"
    assert editor.open(text, uri="untitled:a", language="erb").problems() == []
    assert editor.open("`<div>`\n", uri="untitled:b", language="markdown").problems() == []
    assert editor.open("`<div>`\n", uri="untitled:c").problems() == [("unclosed-tag", "<div>")]


def test_a_diagnostic_shows_the_other_end(editor):
    buffer = editor.open("<span>text</sapn>")
    (found,) = buffer.diagnostics()
    assert (found["severity"], found["source"], found["code"]) == (1, "html-nesting-ls", "mismatched-tag")
    assert [buffer.slice(each["location"]["range"]) for each in found["relatedInformation"]] == ["<span>"]


def test_closing_clears_the_diagnostics(editor):
    buffer = editor.open("<div>")
    assert buffer.diagnostics()
    buffer.close()
    push = editor.take(lambda message: message.get("params", {}).get("uri") == buffer.uri)
    assert push["params"]["diagnostics"] == []


def test_an_editor_that_pulls_is_never_pushed_to(launch, editor):
    assert "diagnosticProvider" not in editor.offered
    pulling = launch().initialize(PULLING)
    buffer = pulling.open("<ul><li>a</ul><div>")
    assert [each["code"] for each in buffer.request("diagnostic")["items"]] == ["unclosed-tag"]
    pulling.notify("workspace/didChangeConfiguration", {"settings": {"strict": True}})
    pulling.sent("workspace/diagnostic/refresh")
    assert [each["code"] for each in buffer.request("diagnostic")["items"]] == ["omitted-end-tag", "unclosed-tag"]
    buffer.close()
    assert buffer.request("diagnostic") == {"kind": "full", "items": []}
    pulling.request("shutdown")
    assert "diagnosticProvider" in pulling.offered
    assert [each for each in pulling.received if each.get("method") == PUBLISH] == []


def test_a_language_that_would_be_misread_is_not_checked(editor):
    (remark,) = editor.open("<div>", "page.cshtml").diagnostics()
    assert (remark["severity"], remark["message"]) == (3, "Razor is not supported, so this file is not checked.")
    assert editor.open("name: <div>", "config.yml.j2", language="jinja").diagnostics() == []
    (remark,) = editor.open("{if $a}<div>{/if}", "smarty.html").diagnostics()
    assert remark["message"] == "Smarty is not supported, so this file is not checked."
