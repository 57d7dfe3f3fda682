"""The features that come from knowing which tags belong together."""

import pytest

BRANCHES = "{% if a %}<div class=a>{% else %}<div class=b>{% endif %}\n<div></div>\n</d¦iv>"
BROKEN = "<main>\n  <d¦iv id=outer>\n    <div>\n      <p>a</p>\n  </div>\n</main>\n"


def lines_and_texts(buffer, ranges):
    return [(each["start"]["line"], buffer.slice(each)) for each in ranges]


@pytest.mark.parametrize(("text", "lines"), [(BRANCHES, [0, 0, 2]), (BROKEN, [1, 4])])
def test_highlights_and_linked_editing_show_the_pair_that_the_author_meant(editor, text, lines):
    buffer = editor.open(text)
    expected = [(line, "div") for line in lines]
    assert lines_and_texts(buffer, [each["range"] for each in buffer.request("documentHighlight")]) == expected
    assert lines_and_texts(buffer, buffer.request("linkedEditingRange")["ranges"]) == expected


@pytest.mark.parametrize("text", ["<p>te¦xt</p>", "<p cla¦ss=a></p>", "<b¦r>", "<D¦IV></div>", "<!-- <¦p></p> -->"])
def test_nothing_is_linked_but_names_that_are_alike(editor, text):
    assert editor.open(text).request("linkedEditingRange") is None


@pytest.mark.parametrize(("text", "lines"), [(BRANCHES, [0, 0]), (BROKEN, [4]), ("<b>\n¦</b>", [0])])
def test_definition_goes_to_the_other_end(editor, text, lines):
    assert [each["range"]["start"]["line"] for each in editor.open(text).request("definition")] == lines


def test_rename_changes_every_opener_of_a_shared_closer(editor):
    buffer = editor.open(BRANCHES)
    assert lines_and_texts(buffer, [buffer.request("prepareRename")["range"]]) == [(2, "div")]
    renamed = buffer.apply(buffer.request("rename", newName="my-card"))
    assert renamed == "{% if a %}<my-card class=a>{% else %}<my-card class=b>{% endif %}\n<div></div>\n</my-card>"


@pytest.mark.parametrize("name", ["", "a b", "a>", "1a", "<a"])
def test_rename_refuses_what_is_no_name(editor, name):
    error = editor.error("textDocument/rename", editor.open("<¦b></b>").params(newName=name))
    assert "cannot be the name" in error["message"]


@pytest.mark.parametrize(
    ("text", "completed"),
    [
        ("<div><span>a</span></¦", "<div><span>a</span></div>"),
        ("<div><B>a</¦></div>", "<div><B>a</B></div>"),
        ("<section></se¦\n<p>b</p>", "<section></section>\n<p>b</p>"),
        ("<div><b>a</¦ and more</div>", "<div><b>a</b> and more</div>"),
        ("<nav>{% if a %}<b>{% else %}<b>{% endif %}</b></¦", "<nav>{% if a %}<b>{% else %}<b>{% endif %}</b></nav>"),
    ],
)
def test_completion_names_the_element_that_is_open(editor, text, completed):
    buffer = editor.open(text)
    (item,) = buffer.request("completion")
    assert buffer.apply([item["textEdit"]]) == completed


@pytest.mark.parametrize("text", ["<p>a/¦</p>", "<div><!-- </¦ --></div>", "<p></p></¦", '<b><i title="</¦">'])
def test_there_is_no_completion_elsewhere(editor, text):
    assert editor.open(text).request("completion") == []


@pytest.mark.parametrize(
    ("text", "closer"),
    [
        ("<div>\n  <div class=a>¦\n</div>", "</div>"),
        ("<div>¦</div>", None),
        ("<br>¦", None),
        ("<div>a >¦</div>", None),
        ('<div title="a >¦"></div>', None),
        ("<div {% if a >¦ b %}hidden{% endif %}></div>", None),
    ],
)
def test_the_closer_is_written_where_one_is_missing(editor, text, closer):
    buffer = editor.open(text)
    edits = buffer.request("onTypeFormatting", ch=">", options={"tabSize": 2, "insertSpaces": True})
    assert edits == (closer and [{"range": buffer.range(buffer.cursor, buffer.cursor), "newText": closer}])


def test_folds_leave_the_closer_in_sight(editor):
    text = "<ul>\n<li>a\nb\n\n<li>c\n</ul>\n<!-- a\nb -->\n{% if a %}\n<p>\n</p>\n{% else %}\nb\n{% endif %}\n"
    folds = [tuple(each.values()) for each in editor.open(text).request("foldingRange")]
    assert folds == [(0, 4), (1, 2), (6, 7, "comment"), (8, 10), (11, 12)]


def test_a_selection_grows_from_the_value_to_the_page(editor):
    buffer = editor.open('<p>a <b class="x¦y">b</b></p>\n')
    (chain,) = buffer.request("selectionRange", positions=[buffer.position(buffer.cursor)])
    grown = []
    while chain:
        grown.append(buffer.slice(chain["range"]))
        chain = chain.get("parent")
    element = '<b class="xy">b</b>'
    assert grown == ["xy", 'class="xy"', '<b class="xy">', element, f"a {element}", f"<p>a {element}</p>", buffer.text]


def names(symbols):
    return [(each["name"], *names(each["children"])) for each in symbols]


def test_the_outline_names_elements_like_selectors(editor):
    text = (
        '<div class="card wide" id=main>{% if a %}<p class="x y-{{ b }}"></p>{% endif %}<table><tr></table></div><hr>'
    )
    outline = [("div#main.card.wide", ("p.x",), ("table", ("tr",))), ("hr",)]
    assert names(editor.open(text).request("documentSymbol")) == outline


def test_an_editors_limits_are_kept(launch):
    editor = launch().initialize({"textDocument": {"foldingRange": {"rangeLimit": 2}}})
    buffer = editor.open("<div>\n<p>\na\n</p>\n</div>\n<nav>\nb\n</nav>")
    assert [each["startLine"] for each in buffer.request("foldingRange")] == [0, 5]
    flat = [(each["name"], each["location"]["range"]["start"]["line"]) for each in buffer.request("documentSymbol")]
    assert flat == [("div", 0), ("p", 1), ("nav", 5)]


def test_a_hint_says_what_a_distant_closer_closes(editor):
    buffer = editor.open("<div id=main>\n<div>\n" + "<p>a</p>\n" * 20 + "</div>\n</div>\n")

    def hints(start, end):
        found = buffer.request("inlayHint", range=buffer.range(start, end))
        return sorted((*each["position"].values(), each["label"]) for each in found)

    assert hints(0, len(buffer.text)) == [(22, 6, "from line 2"), (23, 6, "div#main")]
    assert hints(len(buffer.text) - 3, len(buffer.text)) == [(23, 6, "div#main")]
    assert hints(0, 50) == []
