import os
import random
import shutil
import subprocess
from itertools import product

import pytest

from html_nesting_ls.workspace.finding import FileFinder, shown_path


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def shown(*paths, force_exclude=False, **options):
        return [shown_path(file.path) for file in FileFinder(**options).find(paths or ["."], force_exclude)]

    return shown


def empty(*names):
    return dict.fromkeys(names, "")


def pages_that_git_sees():
    listing = ["git", "-c", f"core.excludesFile={os.devnull}", "ls-files", "-z", "--others", "--exclude-standard"]
    return {name for name in subprocess.check_output(listing, text=True).split("\0") if name.endswith(".html")}


def test_a_walk_takes_pages_and_templates_in_a_stable_order(write, find):
    taken = [".docs/a.md", "a/b/c.HTML", "a/z.html.erb", "a-b.vue", "b.svg"]
    write(empty(*reversed(taken), "app.js.erb", "config.yml.j2", "data.xml", "notes.txt"))
    assert find() == taken


def test_dependencies_and_environments_are_skipped_unless_named(write, find):
    write(empty(".git/a.html", "node_modules/b.html", "any/pyvenv.cfg", "any/c.html", "env/d.html"))
    assert find() == ["env/d.html"]
    assert find("node_modules", "any") == ["any/c.html", "node_modules/b.html"]


def test_each_file_is_found_once(write, find):
    write(empty("a/b.html"))
    assert find("a", ".", "a/b.html", "./a/../a/b.html") == ["a/b.html"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_walk_agrees_with_git(write, find, tmp_path):
    subprocess.run(["git", "init", "--quiet"], check=True)
    names = ["a.html", "keep.gen.html", "x.gen.html", "top.html", "with space.html", "local.html"]
    folders = ["", "build/", "src/", "src/build/", "src/deep/", "out/", "out/kept/", "only/", "only/sub/"]
    write(empty(*(folder + name for folder in folders for name in names)))
    write(
        {
            ".gitignore": "\ufeffbuild/\r\n*.gen.html\r\n!keep.gen.html\n/top.html\n!\nbad\\\n/out/*\n!/out/kept\n",
            "src/.gitignore": "# comment\n!x.gen.html\ndeep/**/a.html\nwith space.html\n!build/\n",
            "only/.gitignore": "*\n!*/\n!a.html\n",
            ".git/info/exclude": "local.html\n",
        }
    )
    by_git = pages_that_git_sees()
    assert set(find()) == by_git
    assert set(find("src")) == {name for name in by_git if name.startswith("src/")}
    assert len(find(gitignore=False)) == len(names) * len(folders)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("seed", range(12))
def test_the_walk_agrees_with_git_on_random_rules(write, find, seed):
    subprocess.run(["git", "init", "--quiet"], check=True)
    folders = ["/".join(names) + "/" for depth in (1, 2, 3) for names in product("ab", repeat=depth)]
    write(empty(*(folder + name for folder in ["", *folders] for name in ("x.html", "y.html"))))
    chance = random.Random(seed)

    def rule():
        steps = chance.choices(["a", "b", "*", "**", "x.*", "[x-z].html"], k=chance.randint(1, 3))
        return chance.choice(["", "!"]) + chance.choice(["", "/"]) + "/".join(steps) + chance.choice(["\n", "/\n"])

    write({folder + ".gitignore": "".join(rule() for _ in range(4)) for folder in ("", "a/", "b/", "b/a/")})
    assert set(find()) == pages_that_git_sees()


def test_an_ignored_folder_or_file_is_taken_when_named(write, find):
    write({".git/HEAD": "", ".gitignore": "dist\n", **empty("dist/a.html", "dist/sub/b.html", "dist/c.txt")})
    assert find() == []
    assert find("dist") == ["dist/a.html", "dist/sub/b.html"]
    assert find("dist/c.txt") == ["dist/c.txt"]


def test_excludes_of_the_settings_and_of_the_caller_add_up(write, find):
    write({"html-nesting.toml": 'exclude = ["vendor/"]', **empty("vendor/a.html", "x/b.min.html", "x/c.html")})
    assert find(exclude=["*.min.html"]) == ["x/c.html"]
    assert find("vendor") == find("vendor/a.html") == ["vendor/a.html"]
    assert find("vendor", "vendor/a.html", "x/b.min.html", exclude=["*.min.html"], force_exclude=True) == []


def test_a_dialect_pattern_adds_the_extension_that_it_spells_out(write, find):
    write({"html-nesting.toml": '[dialects]\n"*.tpl" = "jinja"\n"views/" = "django"'})
    write(empty("a.tpl", "views/b.html", "views/logo.png"))
    assert find() == ["a.tpl", "views/b.html"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
def test_loops_pipes_and_devices_are_passed_over(write, find):
    write(empty("real/a.html"))
    os.symlink("..", "real/up")
    os.symlink("self.html", "self.html")
    os.symlink("nowhere", "dangling.html")
    os.symlink(os.devnull, "device.html")
    os.symlink("real/a.html", "alias.html")
    os.mkfifo("pipe.html")
    os.mkfifo(".gitignore")
    assert find() == ["alias.html", "real/a.html"]


@pytest.mark.parametrize("shown", [".", "..", "a.html", "sub/a.html", "../a.html", "../other/a.html"])
def test_a_path_is_shown_from_the_current_folder(tmp_path, monkeypatch, shown):
    monkeypatch.chdir(tmp_path)
    assert shown_path(os.path.abspath(shown)) == shown
