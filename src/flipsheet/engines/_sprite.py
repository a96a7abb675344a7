"""What every engine's AnimatedSprite does in the same way."""

from collections.abc import Iterable, Sequence
from typing import Any

from flipsheet.engines._geometry import Placement, from_pivot
from flipsheet.model.animation import Step
from flipsheet.model.frame import Box, Color, Frame, Point, Texture
from flipsheet.model.live import AnySheet, present
from flipsheet.playback.layers import crossed_steps, layer_step
from flipsheet.playback.player import Player
from flipsheet.playback.track import Event

# What a layer shows during an animation that it lacks: one clear pixel.
_NOTHING = Step(Frame("", Texture("", bytes(4), raw_size=(1, 1)), (0, 0, 1, 1), (1, 1)), 0)


class Animated:
    """A player, and where its steps go. Each engine mixes this into its own kind of sprite."""

    player: Player
    """Its own, or for a layer the one that it follows."""
    events: Sequence[Event]
    """What the last `animate` returned."""

    def __init__(
        self, sheet: AnySheet, animation: str | None, follow: Player | None, seed: int | None
    ) -> None:
        if follow is not None and not isinstance(follow, Player):
            raise TypeError(f"follow takes a Player, such as a sprite's player, not {follow!r}")
        self._sheet = sheet
        self._is_layer = follow is not None
        self._flip_x = self._flip_y = False
        self.player = Player(sheet, animation, seed) if follow is None else follow
        self.events = ()

    def play(
        self,
        name: str,
        *,
        loop: bool | None = None,
        reverse: bool = False,
        restart: bool = False,
        keep_phase: bool = False,
        interrupt: bool = True,
    ) -> None:
        """Switch to an animation, as `Player.play` does. Safe to call in every tick."""
        self.player.play(
            name,
            loop=loop,
            reverse=reverse,
            restart=restart,
            keep_phase=keep_phase,
            interrupt=interrupt,
        )

    def animate(self, seconds: float) -> Sequence[Event]:
        """Move on by `seconds`, and return what happened. A layer leaves that to its player."""
        if not self._is_layer:
            self.events = self.player.update(seconds)
        return self.events

    @property
    def flip_x(self) -> bool:
        """Whether left and right are swapped, about the pivot."""
        return self._flip_x

    @flip_x.setter
    def flip_x(self, flip: bool) -> None:
        if bool(flip) is not self._flip_x:
            self._flip_x = bool(flip)
            self._restyle()

    @property
    def flip_y(self) -> bool:
        """Whether top and bottom are swapped, about the pivot."""
        return self._flip_y

    @flip_y.setter
    def flip_y(self, flip: bool) -> None:
        if bool(flip) is not self._flip_y:
            self._flip_y = bool(flip)
            self._restyle()

    def boxes(self, name: str, swept: bool = False) -> tuple[Box, ...]:
        """The step's boxes of that name, in the engine's coordinates, bounding any rotation.

        swept: put first the boxes of the steps that the last update jumped over.
        """
        steps = [self._step()]
        if swept:
            steps[:0] = crossed_steps(self.player, present(self._sheet) if self._is_layer else None)
        return tuple(
            self._placement().bounds(from_pivot(box, step.pivot, self._flip_x, self._flip_y))
            for step in steps
            for box in step.boxes.get(name, ())
        )

    def point(self, name: str) -> Point | None:
        """The step's point of that name, in the engine's coordinates."""
        step = self._step()
        if name not in step.points:
            return None
        spot = from_pivot(Box(*step.points[name], 0, 0), step.pivot, self._flip_x, self._flip_y)
        return self._placement().point(spot.x, spot.y)

    def _step(self) -> Step:
        if self._is_layer:
            return layer_step(self.player, present(self._sheet)) or _NOTHING
        return self.player.step

    def _placement(self) -> Placement:
        raise NotImplementedError

    def _restyle(self) -> None:
        """The same step now needs another picture."""
        raise NotImplementedError


class Tinted(Animated):
    """For engines whose base class has no colour of its own."""

    _tint: Color
    _opacity: int

    @property
    def tint(self) -> Color:
        """Red, green and blue, 0 to 255, that the picture is multiplied by."""
        return self._tint

    @tint.setter
    def tint(self, color: Any) -> None:
        self._tint = self._to_tint(color)
        self._restyle()

    @property
    def opacity(self) -> int:
        """0 to 255."""
        return self._opacity

    @opacity.setter
    def opacity(self, level: float) -> None:
        self._opacity = to_level(level)
        self._restyle()

    def _to_tint(self, color: Any) -> Color:
        return to_tint(color)


def to_level(level: float) -> int:
    """0 to 255. A fade may overshoot, so what lies past either end is clamped."""
    return int(min(max(level, 0), 255))


def to_tint(color: Iterable[float]) -> Color:
    """Red, green and blue. An alpha after them, as engines' colours have, is left out."""
    red, green, blue, *_ = map(to_level, color)
    return red, green, blue
