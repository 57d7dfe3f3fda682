"""The settings files, and the few settings that an editor may add to them."""

import os
from collections.abc import Callable

from html_nesting_ls.server.watching import Watch
from html_nesting_ls.workspace.errors import FileError
from html_nesting_ls.workspace.settings import PYPROJECT_NAME, SETTINGS_NAME, TOOL_NAME, Settings, SettingsFinder


class EditorSettings:
    """`strict` and `links` act like the options of `check`: they turn on what a settings file leaves off."""

    def __init__(self, sent: object = None) -> None:
        """Raises ValueError."""
        table = sent.get(TOOL_NAME, sent) if isinstance(sent, dict) else None
        table = table if isinstance(table, dict) else {}
        self.strict = table.get("strict", False)
        self.links = table.get("links", False)
        self.hint_distance = table.get("hintDistance", 20)
        for key, value in (("strict", self.strict), ("links", self.links)):
            if not isinstance(value, bool):
                raise ValueError(f"the editor setting '{key}' must be true or false, not {value!r}")
        if type(self.hint_distance) is not int or self.hint_distance < 0:
            raise ValueError(f"the editor setting 'hintDistance' must be a number of lines, not {self.hint_distance!r}")

    def override(self, settings: Settings) -> None:
        settings.strict = settings.strict or self.strict
        settings.links = settings.links or self.links


class Configuration:
    """Make a new one when `watch` has changed."""

    def __init__(self, editor: EditorSettings, complain: Callable[[str], None]) -> None:
        self.editor = editor
        self.finder = SettingsFinder(override=editor.override)
        self.watch = Watch()
        self._complain = complain
        self._complaints: set[str] = set()

    def settings_for(self, path: str) -> Settings:
        """The defaults stand in where there is no path, or the settings file is faulty."""
        if path:
            self._watch_above(path)
            try:
                return self.finder.for_file(path)
            except FileError as error:
                if str(error) not in self._complaints:
                    self._complaints.add(str(error))
                    self._complain(f"{error}. The default settings apply until that is mended.")
        settings = Settings()
        self.editor.override(settings)
        return settings

    def _watch_above(self, path: str) -> None:
        while (folder := os.path.dirname(path)) != path:
            self.watch.add(os.path.join(folder, SETTINGS_NAME))
            self.watch.add(os.path.join(folder, PYPROJECT_NAME))
            path = folder
