"""Drawing with pygame-ce or classic pygame."""

from flipsheet.engines._extras import importing

with importing("pygame"):
    import pygame

from collections.abc import Iterable, Sequence
from math import floor
from typing import Any

from flipsheet.engines._blitting import CrowdRenderer
from flipsheet.engines._geometry import Placement
from flipsheet.engines._pushing import Pushed
from flipsheet.engines._sprite import Tinted, to_tint
from flipsheet.engines._surfaces import Shelf, Style, surfaces
from flipsheet.model.frame import Color, Point
from flipsheet.model.live import AnySheet, present
from flipsheet.playback.player import Player

__all__ = ["AnimatedSprite", "CrowdRenderer"]


class AnimatedSprite(Tinted, Pushed, pygame.sprite.Sprite):
    """A sprite that plays a sheet's animations, alone or in a Group.

    follow: another sprite's player, which makes this one a layer that keeps in step with it.
    seed: fixes the picks of random animations.
    """

    # Those read in every frame. Python slows all the attributes of an object that has over thirty.
    __slots__ = (
        "_is_layer",
        "_left",
        "_pivot_x",
        "_pivot_y",
        "_shelf",
        "_top",
        "events",
        "image",
        "player",
        "rect",
    )

    image: pygame.Surface
    """The frame's whole canvas as it is shown. It is shared, so copy it before changing it."""
    rect: pygame.Rect
    """Where `image` goes. Moving it moves the sprite."""

    def __init__(
        self,
        sheet: AnySheet,
        animation: str | None = None,
        *,
        follow: Player | None = None,
        seed: int | None = None,
    ) -> None:
        pygame.sprite.Sprite.__init__(self)
        Tinted.__init__(self, sheet, animation, follow, seed)
        look = present(sheet).look
        self._scale: float | Point = look.scale[0] if len(set(look.scale)) == 1 else look.scale
        self._rotation = look.rotation
        self._tint = look.tint
        self._opacity = look.opacity
        self._smooth = look.smooth
        self.rect = pygame.Rect(0, 0, 0, 0)
        self._left = self._top = 0  # From the pivot to the rect.
        self.position = look.position
        self._restyle()
        self._watch()

    def update(self, seconds: float, *args: Any, **kwargs: Any) -> None:
        """Calls `animate`, so that `Group.update(seconds)` plays every sprite."""
        self.animate(seconds)

    def draw(self, surface: pygame.Surface, offset: Sequence[float] = (0, 0)) -> pygame.Rect:
        """Draw at `position` plus `offset`, and return the area that changed."""
        x, y = self.position
        corner = floor(x + offset[0] + 0.5) + self._left, floor(y + offset[1] + 0.5) + self._top
        return surface.blit(self.image, corner)

    @property
    def position(self) -> Point:
        """Where the pivot goes."""
        x, y = self._pivot_x, self._pivot_y
        rect = self.rect  # The game may have moved it.
        return x + (rect.x - self._left - floor(x + 0.5)), y + (rect.y - self._top - floor(y + 0.5))

    @position.setter
    def position(self, position: Iterable[float]) -> None:
        x, y = position
        self.rect.topleft = floor(x + 0.5) + self._left, floor(y + 0.5) + self._top
        self._pivot_x, self._pivot_y = x, y

    @property
    def scale(self) -> float | Point:
        """One factor, or one for x and one for y."""
        return self._scale

    @scale.setter
    def scale(self, scale: float | Iterable[float]) -> None:
        if isinstance(scale, Iterable):
            scale_x, scale_y = scale
            self._scale = scale_x, scale_y
        else:
            self._scale = scale
        self._restyle()

    @property
    def rotation(self) -> float:
        """Degrees, clockwise."""
        return self._rotation

    @rotation.setter
    def rotation(self, degrees: float) -> None:
        self._rotation = degrees
        self._restyle()

    def _to_tint(self, color: Any) -> Color:
        return to_tint(pygame.Color(color) if isinstance(color, str) else color)

    def _placement(self) -> Placement:
        return Placement(self.position, self._style.scale, self._rotation)

    def _restyle(self) -> None:
        scale = self._scale if isinstance(self._scale, tuple) else (self._scale, self._scale)
        color = (*self._tint, self._opacity)
        self._style = Style(
            self._flip_x, self._flip_y, scale, self._rotation % 360, color, self._smooth
        )
        self._shelf: Shelf = {}
        self._show_step()

    def _show_step(self) -> None:
        step = self._step() if self._is_layer else self.player.step
        picture = self._shelf.get((id(step.frame), step.pivot))
        if picture is None:
            sheet = present(self._sheet)
            picture = surfaces.picture(sheet, step, self._style)
            self._shelf = surfaces.shelf(sheet, self._style)
        self.image = picture.surface
        if picture.left != self._left or picture.top != self._top:
            position = self.position
            self._left, self._top = picture.left, picture.top
            self.position = position
        self.rect.size = picture.size
