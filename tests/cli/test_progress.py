import io
import sys

import pytest

from html_nesting_ls.cli import progress


@pytest.mark.parametrize(("terminal", "patience", "drawn"), [(True, 0, True), (True, 3600, False), (False, 0, False)])
def test_a_bar_appears_on_a_terminal_once_the_run_is_long(monkeypatch, terminal, patience, drawn):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "PATIENCE", patience)
    monkeypatch.setenv("TERM", "xterm")
    bar = progress.Progress(7)
    bar.advance()
    bar.hide()
    assert ("1/7" in screen.getvalue()) == drawn
