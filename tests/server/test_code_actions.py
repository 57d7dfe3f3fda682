import pytest

CONTENT_MODIFIED = -32801
PAGE = "<main>\n  ¦<div>\n    <p>😀</p>\n</main>\n"
FIXED = "<main>\n  <div>\n    <p>😀</p>\n  </div>\n</main>\n"
RESOLVING = {
    "textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}},
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_the_first_action_inserts_the_closer_with_the_files_line_ending(editor, ending):
    buffer = editor.open(PAGE.replace("\n", ending))
    best, *others = buffer.actions()
    assert (best["kind"], best["isPreferred"], best["diagnostics"]) == ("quickfix", True, buffer.diagnostics())
    assert not any(each.get("isPreferred") for each in others)
    assert best["edit"]["documentChanges"][0]["textDocument"] == {"uri": buffer.uri, "version": 1}
    assert buffer.apply(best["edit"]) == FIXED.replace("\n", ending)
    assert buffer.diagnostics() == []


def test_the_last_action_ignores_the_problem(editor):
    buffer = editor.open(PAGE)
    assert "html-nesting: ignore" in buffer.apply(buffer.actions()[-1]["edit"])
    assert buffer.diagnostics() == []


def test_a_fix_is_offered_from_anywhere_on_its_line(editor):
    buffer = editor.open(PAGE.replace("  ¦", "¦  "))
    assert buffer.apply(buffer.actions()[0]["edit"]) == FIXED


def test_there_is_no_action_away_from_a_problem_or_of_another_kind(editor):
    assert editor.open("<p>fi¦ne</p>\n<div>").actions() == []
    assert editor.open(PAGE).actions(only=["refactor"]) == []


@pytest.mark.parametrize("kind", ["source", "source.fixAll", "source.fixAll.html-nesting-ls"])
def test_fix_all_does_what_the_fix_command_does(editor, cli, kind):
    buffer = editor.open(PAGE + "<p><span>a</sapn></p>\n<p>some <b>bold text. More text</p>\n")
    fixed = cli("fix", "-", stdin=buffer.text).stdout
    assert buffer.text != fixed
    (action,) = buffer.actions(only=[kind])
    assert buffer.apply(action["edit"]) == fixed
    assert buffer.actions(only=[kind]) == []


def test_a_fix_for_an_older_version_is_refused(launch):
    editor = launch().initialize(RESOLVING)
    buffer = editor.open(PAGE + "<p><span>a</sapn></p>\n")
    outdated = buffer.actions()
    buffer.edit(len(buffer.text), len(buffer.text), "\n")
    assert outdated[0]["edit"]["documentChanges"][0]["textDocument"]["version"] == buffer.version - 1
    assert {editor.error("codeAction/resolve", action)["code"] for action in outdated} == {CONTENT_MODIFIED}

    (fix_all,) = (action for action in buffer.actions() if action["kind"].startswith("source.fixAll"))
    assert buffer.apply(editor.request("codeAction/resolve", fix_all)["edit"]) == FIXED + "<p><span>a</span></p>\n\n"
    buffer = editor.open(PAGE)
    assert buffer.apply(editor.request("codeAction/resolve", buffer.actions()[0])["edit"]) == FIXED


def test_an_editor_that_knows_no_versions_gets_plain_changes(launch):
    buffer = launch().initialize({}).open(PAGE)
    assert buffer.apply(buffer.actions()[0]["edit"]["changes"][buffer.uri]) == FIXED
