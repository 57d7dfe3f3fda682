import os

import pytest

from html_nesting_ls import check_links

SITE = {
    "index.html": "<p id=home>",
    "about.html": '<h1 id="Team"></h1><a name="old"></a><p id="café"><p id="a%20b">',
    "a b.html": "",
    "é.html": "",
    "100%20.html": "",
    "logo@2x.png": "",
    "guide/index.html": "<p id=start>",
    "both.html": "",
    "both/file.txt": "",
    "empty/file.txt": "",
    "paper.pdf": "",
    "icons.svg": '<svg><symbol id="star"/></svg>',
    "layout.html": "{% extends 'base.html' %}{% block a %}{% endblock %}",
}


@pytest.fixture
def check(tmp_path, write, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(SITE)

    def check_page(text, name="page.html", **site):
        write({name: text})
        return check_links(name, **site)

    return check_page


@pytest.mark.parametrize(
    "url",
    [
        *("about.html", " about.html ", "ab\nout.html", "guide\\index.html", "./guide/../about.html", "logo@2x.png"),
        *("a%20b.html", "a b.html", "%C3%A9.html", "é.html", "100%2520.html", "about.html?a=1&b=2#Team", "", "?q"),
        *("guide", "guide/", "guide/?q", "guide#start", "guide/#start", ".", "about", "about#Team", "both"),
        *("#", "#top", "#TOP", "#here", "#/route", "#!route", "#:~:text=any", "about.html#Team:~:text=any"),
        *("about.html#old", "about.html#caf%C3%A9", "about.html#café", "about.html#a%20b", "page.html#here"),
        *("paper.pdf#page=5", "icons.svg#star", "icons.svg#svgView(viewBox(0,0,1,1))", "layout.html#inherited"),
        *("mailto:a@example.org", "tel:+1", "javascript:void(0)", "data:,x", "&#109;ailto:a", "{{ url }}"),
        *("//example.org/missing", "https://example.org/missing", "/no-root-is-set.html"),
    ],
)
def test_a_working_link_is_silent(check, url):
    assert check(f'<a id=here href="{url}">x</a>') == []


@pytest.mark.parametrize(
    ("url", "code", "words", "mended", "certain"),
    [
        ("nowhere.html", "broken-link", "no file", None, None),
        ("%ff.txt", "broken-link", "no file", None, None),
        ("%00", "broken-link", "no file", None, None),
        ("About.html#Team", "broken-link", "is spelt `about.html`", "about.html#Team", True),
        ("GUIDE/index.html?a&amp;b", "broken-link", "is spelt", "guide/index.html?a&amp;b", True),
        ("logo@3x.png", "broken-link", "no file", None, None),
        ("abuot.html", "broken-link", "Did you mean `about.html`", "about.html", False),
        ("about.html/", "broken-link", "is a file", "about.html", True),
        ("empty/", "broken-link", "no `index.html`", None, None),
        ("http://a b/", "broken-link", "not a valid URL", None, None),
        ("#nowhere", "broken-fragment", "this page", None, None),
        ("about.html#team", "broken-fragment", "Did you mean `Team`", "about.html#Team", True),
        ("guide#strat", "broken-fragment", "`index.html`", "guide#start", False),
        ("about.html#gone:~:text=x", "broken-fragment", "`gone`", None, None),
        ("icons.svg#moon", "broken-fragment", "`icons.svg`", None, None),
    ],
)
def test_a_broken_link_and_its_fix(check, url, code, words, mended, certain):
    text = f'<a href="{url}">x</a>'
    (found,) = check(text)
    assert (found["code"], text[found["column"] - 1 : found["end_column"] - 1]) == (code, url)
    assert words in found["message"]
    assert [fix["certain"] for fix in found["fixes"]] == ([certain] if mended else [])
    if mended:
        (edit,) = found["fixes"][0]["edits"]
        assert text[: edit["column"] - 1] + edit["text"] + text[edit["end_column"] - 1 :] == text.replace(url, mended)


def test_a_base_governs_every_relative_link_and_is_named(check):
    assert check('<link href=about.html><base href="..">', "guide/page.html") == []
    (found,) = check('<base href="guide/"><p id=own><a href="#own">x</a><a href="#start">y</a><svg><use href="#own"/>')
    assert '<base href="guide/">' in found["message"]
    assert check('<base href="https://example.org/"><a href=nowhere.html>x</a>') == []


def test_the_site_root_and_url_map_links_to_files(check, tmp_path):
    links = ["/docs/about.html", "https://example.org/docs/guide/#start", "/elsewhere", "https://example.org/docs-2/x"]
    broken = ["/docs/gone.txt", "http://example.org/docs/gone.txt", "//example.org/docs/about.html#gone"]
    text = "".join(f"<a href='{url}'>x</a>\n" for url in links + broken)
    found = check(text, "guide/page.html", site_root=tmp_path, site_url="https://example.org/docs/")
    assert [each["line"] for each in found] == [5, 6, 7]


def test_a_base_may_name_the_deployment_prefix(check, tmp_path):
    text = "<base href=/app/><a href=about.html>x</a>\n<a href=gone.txt>x</a>"
    assert [each["line"] for each in check(text, "guide/page.html", site_root=tmp_path, site_url="/app/")] == [2]


def test_a_template_that_is_served_elsewhere_has_no_folder_to_start_from(check, tmp_path):
    text = "{% block a %}<a href=edit/>x</a>\n<img src=/gone.png>{% endblock %}"
    assert [each["line"] for each in check(text, "templates/a.html", site_root=tmp_path)] == [2]
    assert [each["line"] for each in check(text, "a.html", site_root=tmp_path)] == [1, 2]


def test_settings_for_hosts_that_differ(check, write):
    write({"html-nesting.toml": 'clean-urls = false\nindex-files = ["file.txt"]'})
    found = check("<a href=empty/>x</a>\n<a href=about>x</a>\n<a href=guide/>x</a>")
    assert [each["line"] for each in found] == [2, 3]


def test_an_ignore_comment_silences_a_link(check):
    assert check("<!-- html-nesting: ignore broken-link -->\n<a href=gone.txt>x</a>") == []


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe and a symlink")
def test_a_pipe_is_never_read_and_a_dangling_symlink_is_missing(check):
    os.mkfifo("pipe.html")
    os.symlink("nowhere", "dangling.txt")
    assert [each["line"] for each in check("<a href=pipe.html#x>x</a>\n<a href=dangling.txt>x</a>")] == [2]


def test_a_target_is_read_once(check, monkeypatch):
    opened, real_open = [], os.open
    monkeypatch.setattr(os, "open", lambda path, *rest: opened.append(os.path.basename(path)) or real_open(path, *rest))
    assert len(check("<a href=about.html#a>x</a><a href=./about#b>x</a><a href=guide/../about.html#c>x</a>")) == 3
    assert opened.count("about.html") == 1
