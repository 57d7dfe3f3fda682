"""The language server: the only code that imports pygls or lsprotocol."""
