"""For engines that draw a batch without calling its sprites: each is told of a new step."""

from flipsheet.engines._sprite import Animated
from flipsheet.model.diagnostics import Diagnostic
from flipsheet.model.live import subscribe
from flipsheet.model.sheet import Sheet
from flipsheet.playback.viewers import with_viewer


class Pushed(Animated):
    """Has `_show_step` called whenever its player, or a layer's sheet, may show something else."""

    def _watch(self) -> None:
        self.player._viewers = with_viewer(self.player._viewers, self)
        if self._is_layer:
            subscribe(self, self._sheet)

    def _follow(self, sheet: Sheet) -> list[Diagnostic]:
        self._show_step()
        return []

    def _show_step(self) -> None:
        self._restyle()
