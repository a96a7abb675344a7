"""Drawing with pygame-ce or classic pygame."""

from flipsheet.engines._shared.extras import importing

with importing("pygame"):
    import pygame

import copy
from collections.abc import Iterable, Sequence
from math import floor
from typing import Any, ClassVar, Self, cast

from pygame import Rect
from pygame.transform import rotate

from flipsheet.engines._pygame.crowd import CrowdRenderer
from flipsheet.engines._pygame.surfaces import Picture, Style, shelf, turntables
from flipsheet.engines._pygame.turning import Turn, Turntable
from flipsheet.engines._shared.cache import Shelf
from flipsheet.engines._shared.colors import AnyColor, to_tint
from flipsheet.engines._shared.figure import Figure
from flipsheet.engines._shared.sprite import AnimatedWithOpacity
from flipsheet.model.frame import Color, Point
from flipsheet.model.geometry import Placement
from flipsheet.model.live import AnySheet
from flipsheet.playback.player import Player

__all__ = ["AnimatedSprite", "CrowdRenderer"]


class _ImageTurnedWhenRead:
    """Stands in for an `image` that is not yet turned. A property would slow every read.

    It is kept only from the second read on. A spinning sprite's is drawn once, and if it is then
    freed, the next sprite's is made in the same memory, which the processor has at hand.
    """

    def __get__(self, sprite: Any, kind: object = None) -> Any:
        if sprite is None:
            return self
        surface, angle = sprite._rotate_arguments  # noqa: SLF001
        image = rotate(surface, angle)
        if sprite._turn_was_read:  # noqa: SLF001
            sprite.image = image
        sprite._turn_was_read = True  # noqa: SLF001
        return image


class AnimatedSprite(AnimatedWithOpacity, pygame.sprite.Sprite):
    """A sprite that plays a sheet's animations, alone or in a Group.

    groups: a group, or several, to join.
    follow: another sprite's player, which makes this one a layer that keeps in step with it.
    seed: fixes the picks of random animations.
    remove_when_finished: have `animate` call `kill` once the player has finished.
    """

    # Those read in every frame. Python slows all the attributes of an object that has over thirty.
    __slots__ = (
        "_figure",
        "_left",
        "_pivot_x",
        "_pivot_y",
        "_rotate_arguments",
        "_rotation",
        "_rotation_is_new",
        "_shelf",
        "_style",
        "_top",
        "_turn_was_read",
        "_turntable",
        "events",
        "player",
        "rect",
    )

    image: pygame.Surface = cast(Any, _ImageTurnedWhenRead())
    """The frame's whole canvas as it is shown. It is shared, so copy it before changing it."""
    rect: pygame.Rect
    """Where `image` goes. Moving it moves the sprite. It may be replaced by an FRect."""

    _shelf: Shelf[Picture] | None
    """None while the pose is new, or is turned from a turntable."""
    _turntable: Turntable | None
    _rotate_arguments: Turn | None
    _rotation_is_new: bool
    """Whether the rotation has changed since the step began."""
    _has_own_image: ClassVar[bool] = False
    """Whether a subclass has put something, such as a property, in the place of `image`."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._has_own_image = cls.image is not AnimatedSprite.image

    def __init__(
        self,
        sheet: AnySheet,
        animation: str | None = None,
        groups: Any = (),
        *,
        follow: Player | None = None,
        seed: int | None = None,
        remove_when_finished: bool = False,
    ) -> None:
        figure = Figure(sheet, animation, follow, seed, remove_when_finished)
        look = figure.look
        pygame.sprite.Sprite.__init__(self)
        self._scale: float | Point = look.scale[0] if len(set(look.scale)) == 1 else look.scale
        self._rotation = look.rotation
        self.rect = Rect(0, 0, 0, 0)
        self._left = self._top = 0  # From the pivot to the rect.
        self.position = look.position
        self._show_figure(figure)
        pygame.sprite.Sprite.add(self, groups)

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
        rect = self.rect  # The game may have moved it.
        x, y = rect.x - self._left, rect.y - self._top
        if not isinstance(rect, Rect):
            return x, y
        # A Rect drops fractions, so those of the position that was last set are put back.
        set_x, set_y = self._pivot_x, self._pivot_y
        return set_x + (x - floor(set_x + 0.5)), set_y + (y - floor(set_y + 0.5))

    @position.setter
    def position(self, position: Iterable[float]) -> None:
        x, y = position
        rect = self.rect
        if isinstance(rect, Rect):
            rect.topleft = floor(x + 0.5) + self._left, floor(y + 0.5) + self._top
        else:
            rect.topleft = x + self._left, y + self._top
        self._pivot_x = x
        self._pivot_y = y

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
        if degrees == self._rotation:
            return
        self._rotation = degrees
        self._shelf = None
        if self._turntable is not None and degrees % 90:
            self._rotation_is_new = True
            self._show_turntable(self._turntable)
        else:
            self._rotation_is_new = degrees % 90 != 0 and not self._style.smooth
            self._show_step()

    def _restyle(self) -> None:
        figure = self._figure
        scale = self._scale if isinstance(self._scale, tuple) else (self._scale, self._scale)
        color = (*figure.color, figure.opacity)
        self._style = Style(scale, color, figure.flash is not None, figure.smooth)
        self._shelf, self._rotation_is_new = None, False
        self._show_step()

    def _show_step(self) -> None:
        figure = self._figure
        step = figure.step() if figure.is_layer else self.player.step
        if self._shelf is None:
            if self._rotation_is_new:  # It would fill the cache with angles that never come again.
                self._rotation_is_new = False
                upright = turntables(figure.flip_y, self._style).picture(step, figure.flip_x)
                self._turntable = upright
                self._show_turntable(upright)
                return
            self._turntable = self._rotate_arguments = None
            self._shelf = shelf(figure.flip_y, self._rotation % 360, self._style)
        image, left, top = self._shelf.picture(step, figure.flip_x)
        self.image = image
        self.rect.size = image.get_size()
        if left != self._left or top != self._top:
            self.rect.move_ip(left - self._left, top - self._top)
            self._left = left
            self._top = top

    def _show_turntable(self, upright: Turntable) -> None:
        """Leaves the turning until `image` is read, as the step or the angle may change first."""
        self._rotate_arguments, self.rect.size, left, top = upright.turn(self._rotation)
        self.rect.move_ip(left - self._left, top - self._top)
        self._left = left
        self._top = top
        if self._has_own_image:
            self.image = rotate(*self._rotate_arguments)
        else:
            self.__dict__.pop("image", None)
            self._turn_was_read = False

    def _placement(self) -> Placement:
        return Placement(self.position, self._style.scale, self._rotation)

    def _remove_finished(self) -> None:
        if self.alive():
            self.kill()

    def _to_tint(self, color: AnyColor) -> Color:
        return to_tint(pygame.Color(color) if isinstance(color, str) else color)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return object.__reduce_ex__(self, max(protocol, 2))

    def __getstate__(self) -> Any:
        """Surfaces cannot be pickled, so the twin looks its own up."""
        attributes, slots = cast(Any, object.__getstate__(self))
        surfaces = ("_shelf", "_turntable", "_rotate_arguments")
        return attributes | {"image": None}, slots | dict.fromkeys(surfaces)

    def __setstate__(self, state: Any) -> None:
        attributes, slots = state
        vars(self).update(attributes)
        for name, value in slots.items():
            setattr(self, name, value)
        self._show_figure(self._figure)
        self.events = slots["events"]

    def __copy__(self) -> Self:
        """A twin in no group. A layer's twin follows the same player."""
        attributes, slots = self.__getstate__()
        own = {"_figure": copy.copy(self._figure), "rect": self.rect.copy()}
        twin = object.__new__(type(self))
        twin.__setstate__((attributes, slots | own))
        pygame.sprite.Sprite.__init__(twin)
        return twin
