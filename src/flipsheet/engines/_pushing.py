"""For engines that draw a batch without calling its sprites: each is told of a new step."""

import weakref
from typing import Any

from flipsheet.engines._sprite import Animated
from flipsheet.model.diagnostics import Diagnostic
from flipsheet.model.live import subscribe
from flipsheet.model.sheet import Sheet


class Pushed(Animated):
    """Has `_show_step` called whenever its player, or a layer's sheet, may show something else."""

    def _watch(self) -> None:
        if not isinstance(self.player._on_step, _Viewers):
            self.player._on_step = _Viewers()
        self.player._on_step.add(self)
        if self._is_layer:
            subscribe(self, self._sheet)

    def _follow(self, sheet: Sheet) -> list[Diagnostic]:
        self._show_step()
        return []

    def _show_step(self) -> None:
        self._restyle()


class _Viewers:
    """A player's sprites. They are held weakly, since pyglet draws a sprite until it is freed."""

    __slots__ = ("_sprites",)

    def __init__(self) -> None:
        self._sprites: list[weakref.ref[Pushed]] = []

    def add(self, sprite: Pushed) -> None:
        self._sprites = [
            *(each for each in self._sprites if each() is not None),
            weakref.ref(sprite),
        ]

    def __call__(self) -> None:
        for each in self._sprites:
            if (sprite := each()) is not None:
                sprite._show_step()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of a player has no sprites."""
        return _Viewers, ()
