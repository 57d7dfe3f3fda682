"""What a user can change about the checking of one file."""


class Options:
    """An empty `dialect` is detected; `language_id` helps with that for a buffer that has no name."""

    def __init__(
        self,
        dialect: str = "",
        strict: bool = False,
        void: frozenset[str] = frozenset(),
        self_closing: frozenset[str] = frozenset(),
        language_id: str = "",
    ) -> None:
        self.dialect = dialect
        self.strict = strict
        self.void = void
        self.self_closing = self_closing
        self.language_id = language_id
