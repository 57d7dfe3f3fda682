"""Failures that are the user's to mend. Each message is one line, and names its file."""


class WorkspaceError(Exception):
    pass


class FileError(WorkspaceError):
    """A file cannot be read, checked or written."""

    def __init__(self, path: str, reason: str | OSError) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason if isinstance(reason, str) else (reason.strerror or str(reason))

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


class SettingsError(FileError):
    """A settings file is malformed."""
