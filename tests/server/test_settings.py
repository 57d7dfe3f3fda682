PAGE = "<ul><li>a</ul>\n¦<div>\n"
UNCLOSED, OMITTED = ("unclosed-tag", "<div>"), ("omitted-end-tag", "<li>")


def test_a_settings_file_takes_effect_as_it_comes_changes_and_goes(launch, write, tmp_path):
    editor = launch().initialize()
    buffer = editor.open(PAGE, "deep/page.html")
    assert buffer.problems() == [UNCLOSED]

    # Nothing tells the server of this one.
    write({"html-nesting.toml": "strict = true"})
    assert buffer.comes_to([OMITTED, UNCLOSED])

    write({"deep/pyproject.toml": '[tool.html-nesting-ls]\nselect = ["omitted-end-tag"]'})
    editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
    assert buffer.comes_to([OMITTED])
    assert buffer.actions() == []

    (tmp_path / "deep/pyproject.toml").unlink()
    editor.notify("textDocument/didSave", buffer.params())
    assert buffer.comes_to([OMITTED, UNCLOSED])


def test_severities_and_excludes_apply(launch, write):
    write({"html-nesting.toml": 'severity.unclosed-tag = "warning"\nexclude = ["vendor"]'})
    editor = launch().initialize()
    assert [each["severity"] for each in editor.open(PAGE).diagnostics()] == [2]
    excluded = editor.open(PAGE, "vendor/page.html")
    assert excluded.diagnostics() == excluded.actions() == []


def test_a_faulty_settings_file_is_named_once_and_the_defaults_apply(launch, write):
    write({"html-nesting.toml": "strickt = true"})
    editor = launch().initialize()
    assert editor.open(PAGE).problems() == editor.open(PAGE).problems() == [UNCLOSED]
    message = editor.sent("window/showMessage")["message"]
    assert all(word in message for word in ("html-nesting.toml", "'strickt'", "'strict'"))
    assert editor.received == []


def test_the_editors_settings_take_effect(launch):
    editor = launch().initialize(initializationOptions={"strict": True})
    buffer = editor.open(PAGE)
    assert buffer.problems() == [OMITTED, UNCLOSED]
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    editor.notify("workspace/didChangeConfiguration", {"settings": {"strict": "no"}})
    assert "'strict' must be true or false" in editor.sent("window/showMessage")["message"]
    assert editor.open(PAGE).problems() == [OMITTED, UNCLOSED]
    editor.notify("workspace/didChangeConfiguration", {"settings": {"html-nesting-ls": {"strict": False}}})
    assert buffer.problems() == [UNCLOSED]
