"""Drawing with arcade."""

from flipsheet.engines._extras import importing

with importing("arcade"):
    import arcade

import itertools
from collections.abc import Hashable, Iterable
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from PIL import Image

from flipsheet.engines._geometry import Placement, drawn_pivot
from flipsheet.engines._instancing import CrowdRenderer
from flipsheet.engines._pages import pixels_key
from flipsheet.engines._pushing import Pushed
from flipsheet.engines._sprite import to_level, to_tint
from flipsheet.images.decoding import check_pixels
from flipsheet.images.pictures import trimmed_image
from flipsheet.model.animation import Step
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Color
from flipsheet.model.live import AnySheet, present
from flipsheet.model.sheet import Sheet
from flipsheet.playback.player import Player

__all__ = ["AnimatedSprite", "CrowdRenderer"]

# arcade takes a texture off its atlas when it is freed, so each lives only as long as its sheets.
_textures: WeakValueDictionary[Hashable, arcade.Texture] = WeakValueDictionary()
_kept: WeakKeyDictionary[Sheet, dict[Hashable, arcade.Texture]] = WeakKeyDictionary()
_serial_numbers = itertools.count()


class AnimatedSprite(Pushed, arcade.Sprite):
    """A sprite that plays a sheet's animations. Its centre is the pivot.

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
    ) -> None:
        Pushed.__init__(self, sheet, animation, follow, seed)
        look = present(sheet).look
        texture = _texture_of(present(sheet), self._step(), False, False)
        arcade.Sprite.__init__(self, texture, look.scale, *look.position, look.rotation)
        self.textures.clear()  # It would keep the first picture alive after a reload.
        self.color = (*look.tint, look.opacity)
        self._watch()

    def update_animation(self, delta_time: float = 1 / 60, *args: Any, **kwargs: Any) -> None:
        """Calls `animate`, so that `SpriteList.update_animation` plays every sprite."""
        self.animate(delta_time)

    @property
    def rotation(self) -> float:
        """Degrees, clockwise: another name for `angle`."""
        return self.angle

    @rotation.setter
    def rotation(self, degrees: float) -> None:
        self.angle = degrees

    @property
    def tint(self) -> Color:
        """Red, green and blue, 0 to 255: `color` without its alpha."""
        return self.rgb

    @tint.setter
    def tint(self, color: Iterable[float]) -> None:
        self.color = (*to_tint(color), self.alpha)

    @property
    def opacity(self) -> int:
        """0 to 255: another name for `alpha`."""
        return self.alpha

    @opacity.setter
    def opacity(self, level: float) -> None:
        self.alpha = to_level(level)

    def _placement(self) -> Placement:
        return Placement(
            (self.center_x, self.center_y), (self.scale_x, self.scale_y), self.angle, y_up=True
        )

    def _restyle(self) -> None:
        self.texture = _texture_of(present(self._sheet), self._step(), self._flip_x, self._flip_y)


def _texture_of(sheet: Sheet, step: Step, flip_x: bool, flip_y: bool) -> arcade.Texture:
    kept = _kept.setdefault(sheet, {})
    key = (pixels_key(step.frame), step.pivot, flip_x, flip_y)
    if key not in kept:
        kept[key] = _textures[key] = _textures.get(key) or _new_texture(sheet, step, flip_x, flip_y)
    return kept[key]


def _new_texture(sheet: Sheet, step: Step, flip_x: bool, flip_y: bool) -> arcade.Texture:
    # A flipped texture shares its pixels on the atlas.
    if flip_y:
        return _texture_of(sheet, step, flip_x, False).flip_top_bottom()
    if flip_x:
        return _texture_of(sheet, step, False, False).flip_left_right()
    image = _centred_on_pivot(step)
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    corners = ((left, bottom), (right, bottom), (right, top), (left, top))
    return arcade.Texture(
        image,
        hit_box_points=[(x - image.width / 2, image.height / 2 - y) for x, y in corners],
        # Named by its pixels, it could outlive an equal one, and arcade's atlas then loses count.
        hash=f"flipsheet-{next(_serial_numbers)}",
    )


def _centred_on_pivot(step: Step) -> Image.Image:
    """arcade places and turns a sprite by its centre, and its physics depend on that."""
    image, (left, top) = trimmed_image(step.frame)
    pivot_x, pivot_y = drawn_pivot(step.pivot)
    left_of, above = pivot_x - left, pivot_y - top
    reach_x, reach_y = max(left_of, image.width - left_of), max(above, image.height - above)
    size = (round(2 * reach_x), round(2 * reach_y))
    check_pixels(size, step.frame.texture.path, f"frame {quoted(step.frame.name)}, with its pivot,")
    padded = Image.new("RGBA", size)
    padded.paste(image, (round(reach_x - left_of), round(reach_y - above)))
    return padded
