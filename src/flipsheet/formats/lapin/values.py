"""What can stand to the right of an equals sign."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from flipsheet.formats.lapin.entries import Entry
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


@dataclass(frozen=True, slots=True)
class Reference:
    """Another entry's value."""

    start: Entry | None
    """The root that `[]` or `[.]` stands for; None for a bare name."""
    path: tuple[str | Index, ...]
    typed: str


@dataclass(frozen=True, slots=True)
class Index:
    value: Value


@dataclass(frozen=True, slots=True)
class Run:
    """Operands joined by operators that bind equally, worked out from left to right."""

    first: Value
    others: tuple[tuple[str, Value], ...]


Value: TypeAlias = int | float | str | Reference | Run
