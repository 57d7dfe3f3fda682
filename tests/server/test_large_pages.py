import pytest

CONTENT_MODIFIED, CANCELLED = -32801, -32800
SLOW_PAGE = '<div>\n  <a href="a.html">\n    a\n  </a>\n</div>\n' * 6000


def test_50000_problems_give_a_bounded_list_that_says_how_many_more(editor):
    *shown, remark = editor.open("<p>a</p></b>\n" * 50_000).diagnostics()
    assert [each["code"] for each in shown] == ["stray-end-tag"] * 200
    assert remark["message"].startswith("49,800 more problems are not shown.")


def test_a_file_over_100_mb_is_refused_until_it_shrinks(launch):
    buffer = launch().initialize().open("<div>\n" + "x" * 100_000_000)
    (remark,) = buffer.diagnostics()
    assert remark["message"] == "This file is larger than 100 MB, so it is not checked."
    assert buffer.request("foldingRange") is None
    rest = {"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}}
    buffer.send_changes({"range": rest, "text": ""})
    buffer.text = "<div>\n"
    assert buffer.problems() == [("unclosed-tag", "<div>")]


def depth_of(chain, key):
    depth = 0
    while chain:
        chain = chain[0].get(key) if isinstance(chain, list) else chain.get(key)
        depth += 1
    return depth


def test_a_deep_document_gets_every_answer(editor):
    buffer = editor.open("<div>\n" * 3000 + "¦<b></b>" + "</div>\n" * 3000)
    assert buffer.diagnostics() == []
    assert depth_of(buffer.request("documentSymbol"), "children") == 50
    (chain,) = buffer.request("selectionRange", positions=[buffer.position(buffer.cursor)])
    assert buffer.slice(chain["range"]) == "<b>"
    assert 50 < depth_of(chain, "parent") <= 101
    assert len(buffer.request("foldingRange")) == 2999


@pytest.mark.parametrize("feature", ["documentLink", "documentSymbol", "foldingRange"])
def test_a_keystroke_is_served_in_the_middle_of_a_slow_request(editor, feature):
    buffer = editor.open(SLOW_PAGE)
    assert buffer.diagnostics() == []
    with editor.one_write():
        slow = editor.ask(f"textDocument/{feature}", buffer.params())
        buffer.edit(0, 0, "</b>")
    assert buffer.problems() == [("stray-end-tag", "</b>")]
    assert editor.reply(slow)["error"]["code"] == CONTENT_MODIFIED


def test_a_slow_request_can_be_cancelled_or_run_to_its_end(editor):
    buffer = editor.open(SLOW_PAGE)
    with editor.one_write():
        slow = editor.ask("textDocument/documentLink", buffer.params())
        editor.notify("$/cancelRequest", {"id": slow})
    assert editor.reply(slow)["error"]["code"] == CANCELLED
    assert [link["range"]["start"]["line"] for link in buffer.request("documentLink")] == list(range(1, 30_000, 5))
