"""pygame surfaces of frames as they are shown, made once and shared."""

import math
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame
from PIL import Image, ImageChops, ImageOps

from flipsheet.engines._geometry import Placement, cos_sin, picture_box
from flipsheet.images.decoding import check_pixels
from flipsheet.images.pictures import frame_image
from flipsheet.model.animation import Step
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Box, Frame, Point
from flipsheet.model.sheet import Sheet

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
    cropped: bool = False
    """Whether to leave off the canvas's clear margins, which take time to blit."""


@dataclass(frozen=True, slots=True)
class Picture:
    """A surface, and how far its top left is from the pivot."""

    surface: pygame.Surface
    left: int
    top: int
    size: tuple[int, int]
    frame: Frame
    """Held so that its id, which the picture is filed under, goes to no other frame."""


Shelf = dict[tuple[int, Point], Picture]
"""One sheet's pictures in one style, by the frame's id and the pivot. Hashing a Frame is slow."""


class SurfaceCache:
    """A sheet's pictures go when the sheet does. When the cache is full, it starts afresh."""

    def __init__(self) -> None:
        self._shelves: WeakKeyDictionary[Sheet, dict[Style, Shelf]] = WeakKeyDictionary()
        self._bytes = 0
        self.times_emptied = 0  # Tells whoever keeps pictures to let go of them too.

    def shelf(self, sheet: Sheet, style: Style) -> Shelf:
        """For a sprite to keep, and to look on before it asks for a `picture`."""
        try:
            return self._shelves[sheet][style]
        except KeyError:
            return self._shelves.setdefault(sheet, {}).setdefault(style, {})

    def picture(self, sheet: Sheet, step: Step, style: Style) -> Picture:
        key = (id(step.frame), step.pivot)
        picture = self.shelf(sheet, style).get(key)
        if picture is None:
            picture = _draw(step, style)
            width, height = picture.size
            self._make_room(4 * width * height + _BYTES_BESIDE_PIXELS)
            self.shelf(sheet, style)[key] = picture
        return picture

    def _make_room(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _MOST_BYTES:
            for shelves in self._shelves.values():
                for shelf in shelves.values():
                    shelf.clear()
            self._shelves.clear()
            self._bytes = size
            self.times_emptied += 1


def _draw(step: Step, style: Style) -> Picture:
    """Pillow does the work: pygame's transforms lose the pivot by up to a pixel, and so jitter."""
    frame = step.frame
    box = picture_box((0, 0), frame.size, step.pivot, style.flip_x, style.flip_y)
    x, y, width, height = Placement((0, 0), style.scale, style.rotation).bounds(box)
    left, top = math.floor(x + 0.5), math.floor(y + 0.5)
    size = (math.floor(x + width + 0.5) - left, math.floor(y + height + 0.5) - top)
    if not (all(size) and all(style.scale)):
        return Picture(pygame.Surface(size, pygame.SRCALPHA, 32), left, top, size, frame)
    check_pixels(size, frame.texture.path, f"frame {quoted(frame.name)}, scaled,")

    image = frame_image(frame)
    if style.flip_x:
        image = ImageOps.mirror(image)
    if style.flip_y:
        image = ImageOps.flip(image)
    if style.color != _WHITE:
        image = ImageChops.multiply(image, Image.new("RGBA", image.size, style.color))
    if style.scale != (1, 1) or style.rotation:
        resampling = Image.Resampling.BILINEAR if style.smooth else Image.Resampling.NEAREST
        matrix = _back_to_art(left, top, box, style)
        image = image.transform(size, Image.Transform.AFFINE, matrix, resampling)
    if style.cropped:
        visible = image.getbbox() or (0, 0, 1, 1)
        image, left, top = image.crop(visible), left + visible[0], top + visible[1]
    return Picture(_to_surface(image, style.cropped), left, top, image.size, frame)


def _back_to_art(left: int, top: int, box: Box, style: Style) -> tuple[float, ...]:
    """The matrix from a picture that starts at `left`, `top` to the art, which lies in `box`."""
    cos, sin = cos_sin(style.rotation)
    scale_x, scale_y = style.scale
    return (
        *(cos / scale_x, sin / scale_x, (left * cos + top * sin) / scale_x - box.x),
        *(-sin / scale_y, cos / scale_y, (top * cos - left * sin) / scale_y - box.y),
    )


def _to_surface(image: Image.Image, private: bool) -> pygame.Surface:
    # Without a display to ask, BGRA is what nearly every display would choose.
    surface = pygame.image.frombuffer(image.tobytes("raw", "BGRA"), image.size, "BGRA")
    surface = surface.convert_alpha() if pygame.display.get_surface() else surface.copy()
    # Run-length encoding blits faster but blends less exactly, so it is for art with hard edges.
    # Some pygame calls crash on an encoded surface, so one that the game can reach never is.
    if private and not any(image.getchannel("A").histogram()[1:255]):
        surface.set_alpha(255, pygame.RLEACCEL)
    return surface


surfaces = SurfaceCache()
