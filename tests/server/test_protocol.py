"""Whatever an editor sends, it gets an answer and the server lives on."""

import subprocess
import sys

import pytest

UNCLOSED = "<main>\n  ¦<div>\n</main>\n"
FOUND = [("unclosed-tag", "<div>")]
PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS, NOT_INITIALIZED = -32700, -32600, -32601, -32602, -32002


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b'{"id": 1, "method"', PARSE_ERROR),
        (b'"\xff"', PARSE_ERROR),
        (b"[" * 100_000, PARSE_ERROR),
        (b"[]", INVALID_REQUEST),
        (b"7", INVALID_REQUEST),
        (b'{"jsonrpc": "2.0"}', INVALID_REQUEST),
        (b'{"jsonrpc": "2.0", "id": [], "method": "shutdown"}', INVALID_REQUEST),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_message_gets_an_error(editor, body, code):
    editor.write(body)
    assert editor.reply(None)["error"]["code"] == code
    assert editor.open(UNCLOSED).problems() == FOUND


@pytest.mark.parametrize(
    "params",
    [None, [], {}, {"textDocument": {"uri": None}, "position": {"line": 0, "character": 0}}, {"position": "x"}],
)
def test_bad_params_get_an_error(editor, params):
    assert editor.error("textDocument/documentHighlight", params)["code"] == INVALID_PARAMS


def test_an_unknown_method_gets_an_error(editor):
    assert editor.error("textDocument/colour", {})["code"] == NO_METHOD


def test_a_faulty_notification_changes_nothing(editor):
    buffer = editor.open(UNCLOSED)
    editor.notify("textDocument/didChange", buffer.params(contentChanges=[{"text": None}]))
    editor.notify("$/unheardOf", {"jsonrpc": "nested"})
    editor.notify("$/cancelRequest", {"id": 987654})
    buffer.send_changes({"text": None})
    buffer.edit(0, 0, " ")
    assert buffer.problems() == FOUND


def test_unknown_enum_values_are_let_through(launch):
    capabilities = {"general": {"positionEncodings": ["utf-7"]}, "textDocument": {"foldingRange": []}}
    editor = launch().initialize(capabilities, trace="loud")
    buffer = editor.open(UNCLOSED)
    odd = {"range": buffer.range(0, 1), "message": "", "severity": 0, "tags": [99]}
    assert buffer.actions(diagnostics=[odd], triggerKind=77) == buffer.actions() != []
    assert buffer.request("completion", context={"triggerKind": 77}) == []


def test_a_document_that_is_not_open_is_not_read_from_disk(editor):
    page = editor.root / "unopened.html"
    page.write_text("<div>\n</div>")
    assert editor.request("textDocument/documentSymbol", {"textDocument": {"uri": page.as_uri()}}) is None


def test_the_order_of_life(launch):
    editor = launch()
    assert editor.error("shutdown")["code"] == NOT_INITIALIZED
    assert editor.error("initialize")["code"] == INVALID_PARAMS
    editor.initialize()
    assert editor.error("initialize", {"capabilities": {}})["code"] == INVALID_REQUEST
    buffer = editor.open(UNCLOSED)
    assert editor.request("shutdown") is None
    assert editor.error("textDocument/foldingRange", buffer.params())["code"] == INVALID_REQUEST
    editor.notify("exit")
    assert (editor.process.wait(60), editor.log()) == (0, "")


@pytest.mark.parametrize("end", [lambda editor: editor.notify("exit"), lambda editor: editor.process.stdin.close()])
def test_ending_without_shutdown_is_status_1(launch, end):
    editor = launch().initialize()
    end(editor)
    assert (editor.process.wait(60), editor.log()) == (1, "")


@pytest.mark.skipif(sys.platform == "win32", reason="there the end of the input is the only sign")
def test_the_server_ends_with_its_editor(launch):
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as parent:
        editor = launch().initialize(processId=parent.pid)
        assert editor.open(UNCLOSED).problems() == FOUND
    assert editor.process.wait(60) == 1


def serving_with(statements):
    """A command that runs the server with a `probe` request added, whose handler is `probe` in the statements."""
    script = f"""{statements}
from lsprotocol import types
from html_nesting_ls.server import main, routes
routes.REQUESTS[types.WORKSPACE_SYMBOL] = lambda server, params: probe()
raise SystemExit(main.serve())"""
    return [sys.executable, "-c", script]


def test_a_stray_print_goes_to_the_log(launch):
    editor = launch(serving_with("import os\ndef probe(): print('stray', flush=True); return os.write(1, b'raw')"))
    assert editor.initialize().request("workspace/symbol", {"query": ""}) == 3
    assert editor.log().split() == ["stray", "raw"]


def test_edits_leave_nothing_behind(launch):
    # The interpreter's own cache of attribute names fills slowly, and would look like a leak.
    probe = "def probe(): sys._clear_internal_caches(); gc.collect(); return sys.getallocatedblocks()"
    editor = launch(serving_with(f"import gc, sys\n{probe}"))
    buffer = editor.initialize().open("<p>text</p>")

    def blocks_after(edits):
        for _ in range(edits):
            buffer.edit(3, 4, "x")
            buffer.diagnostics()
        return editor.request("workspace/symbol", {"query": ""})

    before = blocks_after(100)
    assert blocks_after(1000) - before < 100
