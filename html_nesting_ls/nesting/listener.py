"""A way to see start tags as they are checked, with no tree unfolded."""


class TagListener:
    def start_tag(self, name: str, start: int, end: int, foreign: bool) -> None:
        """Called for each start tag that has attributes."""
