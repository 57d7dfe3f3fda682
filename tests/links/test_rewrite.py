import os
import posixpath
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from html_nesting_ls import FileError, check_links, relink


@pytest.fixture(params=["before the move", "after the move"])
def move(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def move_and_relink(old, new, **site):
        if request.param == "after the move":
            os.renames(old, new)
        relink(old, new, **site)
        if request.param == "before the move":
            os.renames(old, new)

    return move_and_relink


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("docs/a.html", "b.html", '<a href="docs/a.html?x=1&amp;y#top">', '<a href="b.html?x=1&amp;y#top">'),
        ("docs/a.html", "b.html", "<A HREF = './docs/a.html' >", "<A HREF = './b.html' >"),
        ("docs/a.html", "x/b.html", "<a href=/docs/a.html>", "<a href=/x/b.html>"),
        ("docs/a.html", "x/b.html", "<a href=docs/a>", "<a href=x/b>"),
        ("docs/a.html", "it's <b>, c.html", "<a href=docs/a.html>", "<a href=it%27s%20%3Cb%3E%2C%20c.html>"),
        ("docs/a.html", "a:b#c.html", "<a href=docs/a.html>", "<a href=a%3Ab%23c.html>"),
        ("docs", "x/y", "<a href=docs/><a href=docs><a href=docs-2/>", "<a href=x/y/><a href=x/y><a href=docs-2/>"),
        ("docs", "x", '<img srcset="docs/é.png 1x,docs/%C3%A9.png 2x">', '<img srcset="x/é.png 1x,x/%C3%A9.png 2x">'),
        (
            "docs",
            "x",
            '<meta http-equiv=refresh content="0;url=docs/">',
            '<meta http-equiv=refresh content="0;url=x/">',
        ),
        ("docs", "x", "<base href=docs/><a href=a.html>", "<base href=x/><a href=a.html>"),
        ("docs", "x", "<!-- <a href=docs/> -->docs/a.html<a href=//example.org/docs/>", None),
        ("docs/index.html", "docs/start.html", "<a href=docs/#a>", "<a href=docs/start.html#a>"),
        ("docs/index.html", "x/index.html", "<a href=docs/>", "<a href=x/>"),
    ],
)
def test_a_link_keeps_its_style(write, move, old, new, before, after):
    write({"page.html": before, "docs/a.html": "", "docs/index.html": "", "docs/é.png": ""})
    move(old, new)
    assert Path("page.html").read_text("utf-8") == (after or before)


def test_a_moved_page_keeps_its_own_links_working(write, move):
    same = "<a href=#top></a><a href=/b.html></a><a href=mailto:a></a><a href='?q'></a>"
    write({"a.html": f"<a href=b.html></a><a href=a.html></a>{same}", "b.html": ""})
    move("a.html", "x/y/c.html")
    assert Path("x/y/c.html").read_text() == f"<a href=../../b.html></a><a href=c.html></a>{same}"


def test_a_moved_template_keeps_its_routes(write, move):
    routes = "<a href=edit/></a><a href=../></a><a href=page.html></a>"
    write({"views/a.twig": routes + "<img src=a.png>", "views/a.png": ""})
    move("views/a.twig", "views/x/a.twig")
    assert Path("views/x/a.twig").read_text() == routes + "<img src=../a.png>"


def test_a_link_by_the_sites_own_url_stays_absolute(write, move):
    write({"page.html": "<a href=https://Example.org/app/a.html><a href=/app/a.html>", "a.html": ""})
    move("a.html", "b.html", site_root=".", site_url="https://example.org/app/")
    assert Path("page.html").read_text() == "<a href=https://Example.org/app/b.html><a href=/app/b.html>"


def test_moving_the_site_root_changes_nothing_inside_it(write, move):
    text = "<a href=/a.html></a><a href=a.html></a>"
    write({"public/html-nesting.toml": 'site-root = "."', "public/a.html": text})
    move("public", "www")
    assert Path("www/a.html").read_text() == text


def test_a_second_run_changes_nothing(write, move):
    write({"a.html": "<a href=b.html>", "b.html": "<a href=a.html>"})
    move("a.html", "x/a.html")
    assert relink("a.html", "x/a.html") == {}


def test_a_stub_left_at_the_old_path_and_a_folder_as_the_new_one(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"a.html": "Moved.", "x/a.html": "", "b.html": "<a href=a.html>"})
    assert relink("a.html", "x") == {"b.html": 1}
    assert Path("b.html").read_text() == "<a href=x/a.html>"
    with pytest.raises(FileError, match="neither"):
        relink("nothing", "nowhere")


PAGES = ["index.html", "a/index.html", "a/p.html", "a/b/q.html", "c/r.html", "c/d/s.html"]


@settings(max_examples=30)
@given(st.sampled_from(["a", "a/b", "c", "c/d", "a/p.html", "c/d/s.html"]), st.sampled_from(["", "n/m/", "a/", "c/d/"]))
def test_there_and_back_breaks_no_link_and_restores_every_byte(old, folder):
    new = ("" if folder.startswith(old) else folder) + "new" + posixpath.splitext(old)[1]
    with tempfile.TemporaryDirectory() as top:
        root = Path(top)
        for page in PAGES:
            urls = [url for to in PAGES for url in ("/" + to, posixpath.relpath(to, posixpath.dirname(page) or "."))]
            (root / page).parent.mkdir(parents=True, exist_ok=True)
            (root / page).write_text("<p id=i>" + "".join(f"<a href='{url}#i'>x</a>" for url in urls))
        original = {page: (root / page).read_bytes() for page in PAGES}
        for source, destination in ((old, new), (new, old)):
            os.renames(root / source, root / destination)
            assert relink(root / source, root / destination, root)
            assert check_links(root, site_root=root) == []
        assert {page: (root / page).read_bytes() for page in PAGES} == original
