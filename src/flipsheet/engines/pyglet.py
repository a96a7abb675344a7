"""Drawing with pyglet."""

from flipsheet.engines._extras import importing

with importing("pyglet"):
    import pyglet

from collections.abc import Hashable, Iterable
from typing import Any
from weakref import WeakKeyDictionary

from flipsheet.engines._geometry import Placement, picture_box
from flipsheet.engines._instancing import CrowdRenderer
from flipsheet.engines._pushing import Pushed
from flipsheet.engines._pyglet_pages import PYGLET_3, current_pages
from flipsheet.engines._sprite import to_tint
from flipsheet.model.frame import Color
from flipsheet.model.live import AnySheet, present
from flipsheet.model.sheet import Sheet
from flipsheet.playback.player import Player

__all__ = ["AnimatedSprite", "CrowdRenderer"]

_images: WeakKeyDictionary[Sheet, dict[Hashable, Any]] = WeakKeyDictionary()


class AnimatedSprite(Pushed, pyglet.sprite.Sprite):
    """A sprite that plays a sheet's animations, alone or in a batch. Call `animate` in each tick.

    follow: another sprite's player, which makes this one a layer that keeps in step with it.
    seed: fixes the picks of random animations.
    """

    def __init__(
        self,
        sheet: AnySheet,
        animation: str | None = None,
        *,
        follow: Player | None = None,
        seed: int | None = None,
        batch: pyglet.graphics.Batch | None = None,
        group: pyglet.graphics.Group | None = None,
    ) -> None:
        Pushed.__init__(self, sheet, animation, follow, seed)
        self._pages = current_pages()
        look = present(sheet).look
        # Without `subpixel`, pyglet would shrink a frame whose pivot is in the middle of a pixel.
        pyglet.sprite.Sprite.__init__(
            self, self._image(), *look.position, batch=batch, group=group, subpixel=True
        )
        if look.scale[0] == look.scale[1]:
            self.scale = look.scale[0]
        else:
            self.scale_x, self.scale_y = look.scale
        self.rotation = look.rotation
        self.color = (*look.tint, look.opacity)
        self._show(self.image)
        self._watch()

    @property
    def tint(self) -> Color:
        """Red, green and blue, 0 to 255: `color` without its alpha."""
        return self.color[:3]

    @tint.setter
    def tint(self, color: Iterable[float]) -> None:
        self.color = (*to_tint(color), self.opacity)

    @property
    def paused(self) -> bool:
        """The player's."""
        return self.player.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self.player.paused = paused

    def _placement(self) -> Placement:
        scale = (self.scale * self.scale_x, self.scale * self.scale_y)
        return Placement((self.x, self.y), scale, self.rotation, y_up=True)

    def _restyle(self) -> None:
        deleted = self._vertex_list is None
        if not deleted and (image := self._image()) is not self.image:
            self._show(image)

    def _show(self, image: Any) -> None:
        self.image = image
        if PYGLET_3:  # It moved anchors from images to sprites.
            self.anchor_position = image.anchor_x, image.anchor_y

    def _image(self) -> Any:
        step, sheet = self._step(), present(self._sheet)
        images = _images.setdefault(sheet, {})
        key = (self._pages, step.frame, step.pivot, self._flip_x, self._flip_y)
        image = images.get(key)
        if image is None:
            page, rect, offset = self._pages.region(sheet, step.frame)
            box = picture_box(offset, rect[2:], step.pivot, self._flip_x, self._flip_y)
            # A page is upside down, as pyglet sees it.
            image = images[key] = page.get_region(*rect).get_transform(
                self._flip_x, not self._flip_y
            )
            image.anchor_x, image.anchor_y = -box.x, box.y + box.height
        return image
