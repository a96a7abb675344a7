"""pygame surfaces of frames as they are shown, made once and shared."""

import math
import weakref
from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

import pygame
from PIL import Image, ImageChops

from flipsheet.engines._geometry import Placement, cos_sin, picture_box
from flipsheet.engines._pictures import cut_of, flipped
from flipsheet.images.decoding import check_pixels
from flipsheet.images.pictures import frame_image
from flipsheet.model.animation import Step
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Box, Point

_MOST_BYTES = 128 * 1024 * 1024
_BYTES_BESIDE_PIXELS = 1024  # The key and the objects, so that tiny pictures count too.
_WHITE = (255, 255, 255, 255)


class Style(NamedTuple):
    """Everything but the step that decides a picture."""

    flip_x: bool
    flip_y: bool
    scale: Point
    rotation: float
    color: tuple[int, int, int, int]
    smooth: bool
    only_blitted: bool = False
    """The game never sees the surface, so it may be cropped and encoded to blit faster."""


class Picture(NamedTuple):
    """A surface, and how far its top left is from the pivot."""

    surface: pygame.Surface
    left: int
    top: int


class SurfaceCache:
    """Drops the pictures of a texture that is gone, and when full the oldest."""

    def __init__(self) -> None:
        self._pictures: OrderedDict[tuple[int, Hashable, Point, Style], Picture] = OrderedDict()
        self._textures: set[int] = set()
        self._bytes = 0

    def picture(self, step: Step, style: Style) -> Picture:
        texture = step.frame.texture
        key = (id(texture), cut_of(step.frame), step.pivot, style)
        if picture := self._pictures.get(key):
            return picture
        picture = _draw(step, style)
        if id(texture) not in self._textures:
            self._textures.add(id(texture))
            weakref.finalize(texture, self._forget, id(texture))
        self._pictures[key] = picture
        self._count(picture, 1)
        while self._bytes > _MOST_BYTES:
            self._count(self._pictures.popitem(last=False)[1], -1)
        return picture

    def _forget(self, texture_id: int) -> None:
        self._textures.remove(texture_id)
        for key in list(self._pictures):
            if key[0] == texture_id:
                self._count(self._pictures.pop(key), -1)

    def _count(self, picture: Picture, sign: int) -> None:
        width, height = picture.surface.get_size()
        self._bytes += sign * (4 * width * height + _BYTES_BESIDE_PIXELS)


def _draw(step: Step, style: Style) -> Picture:
    """Pillow does the work: pygame's transforms lose the pivot by up to a pixel, and so jitter."""
    frame = step.frame
    box = picture_box((0, 0), frame.size, step.pivot, style.flip_x, style.flip_y)
    x, y, width, height = Placement((0, 0), style.scale, style.rotation).bounds(box)
    left, top = math.floor(x + 0.5), math.floor(y + 0.5)
    size = (math.floor(x + width + 0.5) - left, math.floor(y + height + 0.5) - top)
    if not (all(size) and all(style.scale)):
        return Picture(pygame.Surface(size, pygame.SRCALPHA, 32), left, top)
    check_pixels(size, frame.texture.path, f"frame {quoted(frame.name)}, scaled,")

    image = flipped(frame_image(frame), style.flip_x, style.flip_y)
    if style.color != _WHITE:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, style.color))
    if style.scale != (1, 1) or style.rotation:
        resampling = Image.Resampling.BILINEAR if style.smooth else Image.Resampling.NEAREST
        matrix = _back_to_art(left, top, box, style)
        image = image.transform(size, Image.Transform.AFFINE, matrix, resampling)
    if style.only_blitted:
        return _quick_to_blit(image, left, top)
    return Picture(_to_surface(image), left, top)


def _quick_to_blit(image: Image.Image, left: int, top: int) -> Picture:
    box = image.getbbox() or (0, 0, 1, 1)
    surface = _to_surface(image.crop(box))
    # Run-length encoding blends slightly differently, so it is kept for art that needs no blending.
    if not any(image.getchannel("A").histogram()[1:255]):
        surface.set_alpha(255, pygame.RLEACCEL)
    return Picture(surface, left + box[0], top + box[1])


def _back_to_art(left: int, top: int, box: Box, style: Style) -> tuple[float, ...]:
    """The matrix from a picture that starts at `left`, `top` to the art, which lies in `box`."""
    cos, sin = cos_sin(style.rotation)
    scale_x, scale_y = style.scale
    return (
        *(cos / scale_x, sin / scale_x, (left * cos + top * sin) / scale_x - box.x),
        *(-sin / scale_y, cos / scale_y, (top * cos - left * sin) / scale_y - box.y),
    )


def _to_surface(image: Image.Image) -> pygame.Surface:
    # Without a display to ask, BGRA is what nearly every display would choose.
    surface = pygame.image.frombuffer(image.tobytes("raw", "BGRA"), image.size, "BGRA")
    return surface.convert_alpha() if pygame.display.get_surface() else surface.copy()


surfaces = SurfaceCache()
