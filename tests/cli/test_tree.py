import json


def outline(nodes):
    return [node["text"] if "text" in node else (node["element"], outline(node["children"])) for node in nodes]


def test_json_nests_elements_and_text(cli):
    result = cli("tree", "-", "--format", "json", stdin="<p>a<br>b<b><i></i></b>\n<p ID=x hidden>")
    (html,) = tree = json.loads(result.stdout)
    first = ("p", ["a", ("br", []), "b", ("b", [("i", [])]), "\n"])
    assert outline(tree) == [("html", [("head", []), ("body", [first, ("p", [])])])]
    last = html["children"][1]["children"][1]
    assert last["attributes"] == [{"name": "id", "value": "x"}, {"name": "hidden", "value": ""}]
    assert (last["line"], last["column"], last["implied_start"], last["implied_end"]) == (2, 1, False, True)


def test_select_gives_every_match_or_none(cli):
    page = "<div>a<div>b</div></div>"
    assert outline(json.loads(cli("tree", "-", "--format", "json", "--select", "div", stdin=page).stdout)) == [
        ("div", ["a", ("div", ["b"])]),
        ("div", ["b"]),
    ]
    assert json.loads(cli("tree", "-", "--format", "json", "--select", "p", stdin=page).stdout) == []


def test_text_is_inert_and_a_mended_tree_says_so(write, cli):
    write({"a.xml": '<A b="\x1b"><c>one\ntwo</c><d></A>'})
    result = cli("tree", "a.xml")
    assert result.stdout == '<A b="\\u001b">\n  <c>\n    "one\\ntwo"\n  <d> (implied end)\n'
    assert (result.returncode, "1 nesting problem" in result.stderr) == (0, True)


def test_a_deep_page_prints_in_linear_space(cli):
    page = "<div>" * 3000 + "</div>" * 3000
    assert len(cli("tree", "-", stdin=page).stdout) < 3000 * 200
    assert cli("tree", "-", "--format", "json", stdin=page).stdout.endswith("]}" * 3002 + "\n]\n")


def test_a_missing_file_is_an_error(cli):
    result = cli("tree", "gone.html")
    assert (result.returncode, result.stdout, result.stderr.startswith("error: gone.html: ")) == (2, "", True)
