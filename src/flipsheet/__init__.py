"""Data-driven 2D sprite animation: many formats in, one exact player, any engine out."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from flipsheet.model.animation import Animation, Mark, Step
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.frame import Box, Frame, Texture
from flipsheet.model.sheet import Look, Sheet
from flipsheet.playback.player import Player
from flipsheet.playback.track import Event

__version__ = "1.0.0"

__all__ = [
    "Animation",
    "Box",
    "Crowd",
    "CrowdEvents",
    "CrowdMember",
    "Diagnostic",
    "Event",
    "FlipsheetError",
    "Frame",
    "Library",
    "Look",
    "Mark",
    "Player",
    "Sheet",
    "Step",
    "Texture",
    "load",
    "loads",
    "save",
]

if _TYPE_CHECKING:
    from flipsheet.library.cache import Library
    from flipsheet.library.loading import load, loads
    from flipsheet.library.saving import save
    from flipsheet.playback.crowd.crowd import Crowd, CrowdMember
    from flipsheet.playback.crowd.events import CrowdEvents
else:

    def __getattr__(name: str) -> object:
        """Import the heavy parts on first use; by plain statements, which a freezer can follow."""
        if name == "Library":
            from flipsheet.library import cache

            return cache.Library
        if name in ("load", "loads"):
            from flipsheet.library import loading

            return getattr(loading, name)
        if name == "save":
            from flipsheet.library import saving

            return saving.save
        if name in ("Crowd", "CrowdEvents", "CrowdMember"):
            from flipsheet.playback.crowd import crowd

            return getattr(crowd, name)
        raise AttributeError(f"module 'flipsheet' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
