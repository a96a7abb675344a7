"""A string as a definition file holds it."""

from __future__ import annotations

from flipsheet.sources.files import Location


class Text(str):
    """A string, with what it takes to use it as a path."""

    typed: str
    """As it stands in the file: there a backslash may be a Windows path's, and no escape."""
    folders: tuple[Location, ...]
    """Where the file that holds it looks for others."""
    anchored: bool
    """Whether it was written `@"..."`, which makes it relative to that file."""

    def __new__(
        cls, text: str, typed: str = "", folders: tuple[Location, ...] = (), anchored: bool = False
    ) -> Text:
        self = super().__new__(cls, text)
        self.typed, self.folders, self.anchored = typed or text, folders, anchored
        return self
