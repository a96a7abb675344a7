"""Drawing with arcade."""

from flipsheet.engines._shared.extras import importing

with importing("arcade"):
    import arcade

import itertools
import math
from typing import Any

from PIL import Image

from flipsheet.engines._opengl.crowd import CrowdRenderer
from flipsheet.engines._shared.cache import Cached
from flipsheet.engines._shared.colors import silhouette, to_level
from flipsheet.engines._shared.figure import Figure
from flipsheet.engines._shared.geometry import drawn_pivot
from flipsheet.engines._shared.sprite import Animated
from flipsheet.images.decoding import check_pixels
from flipsheet.images.pictures import trimmed_image
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame, Point, Size
from flipsheet.model.geometry import Placement
from flipsheet.model.live import AnySheet
from flipsheet.playback.player import Player

__all__ = ["AnimatedSprite", "CrowdRenderer"]

_drawn_color: Any = vars(arcade.BasicSprite)["color"]
_serial_numbers = itertools.count()


class AnimatedSprite(Animated, arcade.Sprite):
    """A sprite that plays a sheet's animations. Its centre is the pivot.

    follow: another sprite's player, which makes this one a layer that keeps in step with it.
    seed: fixes the picks of random animations.
    remove_when_finished: have `animate` take it off its lists once the player has finished.
    """

    _Y_UP = True

    def __init__(
        self,
        sheet: AnySheet,
        animation: str | None = None,
        *,
        follow: Player | None = None,
        seed: int | None = None,
        remove_when_finished: bool = False,
    ) -> None:
        figure = Figure(sheet, animation, follow, seed, remove_when_finished)
        look = figure.look
        texture = _texture(*figure.shown(), False, (0, 0))
        arcade.Sprite.__init__(self, texture, look.scale, *look.position, look.rotation)
        self.textures.clear()  # It would keep the first picture alive after a reload.
        self.alpha = look.opacity
        self.__hit_box_points: object = None
        self._show_figure(figure)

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
    def opacity(self) -> int:
        """0 to 255: another name for `alpha`."""
        return self.alpha

    @opacity.setter
    def opacity(self, level: float) -> None:
        self.alpha = to_level(level)

    @property
    def color(self) -> arcade.types.Color:
        """As for any sprite. During a flash it is kept, and shows again afterwards."""
        return arcade.types.Color(*self._figure.tint, self.alpha)

    @color.setter
    def color(self, color: Any) -> None:
        _drawn_color.fset(self, color)
        self._figure.tint = _drawn_color.fget(self)[:3]
        if self._figure.flash:
            self._restyle()

    rgb: Any = Animated.tint

    def _restyle(self) -> None:
        _drawn_color.fset(self, self._figure.color)
        self._show_step()

    def _show_step(self) -> None:
        shown, white = self._figure.shown(), self._figure.flash is not None
        texture = _texture(*shown, white, (0, 0))
        # arcade rules a collision out by the picture's size before it looks at the hit box.
        width, height = self.__hit_box_size()
        if texture.width < width or texture.height < height:
            lacking = max(0, width - texture.width), max(0, height - texture.height)
            texture = _texture(*shown, white, tuple(math.ceil(each / 2) for each in lacking))
        self.texture = texture

    def __hit_box_size(self) -> Point:
        """Of the smallest picture that holds it."""
        points = self.hit_box.points
        if points is not self.__hit_box_points:
            width, height = (2 * max(map(abs, axis)) for axis in zip((0, 0), *points, strict=True))
            self.__hit_box_points, self.__least_size = points, (width, height)
        return self.__least_size

    def _placement(self) -> Placement:
        return Placement(
            (self.center_x, self.center_y), (self.scale_x, self.scale_y), self.angle, y_up=True
        )

    def _remove_finished(self) -> None:
        if self.sprite_lists:
            self.remove_from_sprite_lists()

    def __copy__(self, memo: object = None) -> Any:
        """arcade refuses too, but does not say what to do instead."""
        return self.__reduce_ex__(0)

    __deepcopy__ = __copy__


@Cached
def _texture(
    frame: Frame, pivot: Point, flip_x: bool, flip_y: bool, white: bool, margin: Size
) -> arcade.Texture:
    # A flipped texture shares its pixels on arcade's atlas.
    if flip_y:
        return _texture(frame, pivot, flip_x, False, white, margin).flip_top_bottom()
    if flip_x:
        return _texture(frame, pivot, False, False, white, margin).flip_left_right()
    image = _centred_on_pivot(frame, pivot, margin)
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    corners = ((left, bottom), (right, bottom), (right, top), (left, top))
    return arcade.Texture(
        silhouette(image) if white else image,
        hit_box_points=[(x - image.width / 2, image.height / 2 - y) for x, y in corners],
        # By default a texture is named by its pixels. When one of two equal textures is then
        # freed, arcade's atlas drops the pixels that the other still needs.
        hash=f"flipsheet-{next(_serial_numbers)}",
    )


def _centred_on_pivot(frame: Frame, pivot: Point, margin: Size) -> Image.Image:
    """arcade places and turns a sprite by its centre, and its physics depend on that."""
    image, (left, top) = trimmed_image(frame)
    pivot_x, pivot_y = drawn_pivot(pivot)
    left_of, above = pivot_x - left, pivot_y - top
    reach_x = max(left_of, image.width - left_of) + margin[0]
    reach_y = max(above, image.height - above) + margin[1]
    size = (round(2 * reach_x), round(2 * reach_y))
    check_pixels(size, frame.texture.path, f"frame {quoted(frame.name)}, with its pivot,")
    padded = Image.new("RGBA", size)
    padded.paste(image, (round(reach_x - left_of), round(reach_y - above)))
    return padded
