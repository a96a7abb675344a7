"""A sheet that can be replaced while it plays."""

from collections.abc import Iterable, Mapping
from typing import Protocol, TypeAlias
from weakref import WeakSet

from flipsheet.model.animation import Animation
from flipsheet.model.diagnostics import Diagnostic
from flipsheet.model.frame import Frame
from flipsheet.model.sheet import Look, Sheet


class Follower(Protocol):
    def _follow(self, sheet: Sheet) -> Iterable[Diagnostic]:
        """Move on to the new sheet, and say what could not be kept."""


class LiveSheet:
    """Has the attributes of its present Sheet.

    It tells its followers of a change, so that they need not ask in every update.
    """

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._followers: WeakSet[Follower] = WeakSet()
        self._notices: tuple[Diagnostic, ...] = ()  # Warnings about reloading, not the sheet.

    @property
    def frames(self) -> Mapping[str, Frame]:
        return self._sheet.frames

    @property
    def animations(self) -> Mapping[str, Animation]:
        return self._sheet.animations

    @property
    def initial(self) -> str | None:
        return self._sheet.initial

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return self._sheet.warnings + self._notices

    @property
    def look(self) -> Look:
        return self._sheet.look

    @property
    def files(self) -> tuple[str, ...]:
        return self._sheet.files

    def _publish(self, sheet: Sheet) -> list[Diagnostic]:
        self._sheet = sheet
        losses = (loss for follower in list(self._followers) for loss in follower._follow(sheet))
        return list(dict.fromkeys(losses))


AnySheet: TypeAlias = Sheet | LiveSheet


def present(sheet: AnySheet) -> Sheet:
    """The Sheet as it stands now."""
    if isinstance(sheet, LiveSheet):
        return sheet._sheet
    if not isinstance(sheet, Sheet):
        raise TypeError(f"expected a Sheet or a Library, not {sheet!r}; see flipsheet.load")
    return sheet


def subscribe(follower: Follower, sheet: AnySheet) -> None:
    """Have `follower` told of each change, for as long as something else keeps it alive."""
    if isinstance(sheet, LiveSheet):
        sheet._followers.add(follower)
