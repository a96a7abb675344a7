"""The sprites that a player tells of each new step. The game's own code is never among them."""

from typing import Any, Protocol
from weakref import ref


class Viewer(Protocol):
    def _show_step(self) -> None: ...


class Viewers(tuple[ref[Viewer], ...]):
    """Held weakly, since pyglet draws a sprite until it is freed."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of a player has no sprites."""
        return Viewers, ()


def with_viewer(viewers: Viewers | None, viewer: Viewer) -> Viewers:
    living = [each for each in viewers or () if each() is not None]
    return Viewers([*living, ref(viewer)])
