"""pygame surfaces of frames as they are shown, made once and shared."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageOps

from flipsheet.engines._pygame.png import read_png
from flipsheet.engines._pygame.turning import Turntable
from flipsheet.engines._shared.cache import Shelf, cached_while_used
from flipsheet.engines._shared.geometry import (
    drawn_pivot,
    from_pivot,
    picture_box,
)
from flipsheet.images.decoding import check_pixels, texture_image
from flipsheet.images.pictures import frame_image
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import WHITE, Box, Frame, Point, Size
from flipsheet.model.geometry import Placement

Picture = tuple[pygame.Surface, int, int]
"""A surface, and how far right of and below the pivot its top left is. Plain tuples are fastest."""


class Style(NamedTuple):
    scale: Point
    color: tuple[int, int, int, int]
    """What the picture is multiplied by."""
    white: bool
    """Whether the picture is first made a white silhouette."""
    smooth: bool


def _pixels(made: Picture | Turntable) -> int:
    return math.prod((made.surface if isinstance(made, Turntable) else made[0]).get_size())


@cached_while_used(_pixels)
def picture(
    frame: Frame, pivot: Point, flip_x: bool, flip_y: bool, rotation: float, style: Style
) -> Picture:
    """The frame's whole canvas, on an ordinary surface."""
    # Pillow turns smooth pictures, and makes quarter turns, which must match other engines exactly.
    if rotation % 90 and not style.smooth:
        turn, _, left, top = turntable(frame, pivot, flip_x, flip_y, style).turn(rotation)
        return pygame.transform.rotate(*turn), left, top
    if style.color == WHITE and not style.white:
        return _draw(frame, pivot, flip_x, flip_y, rotation, style)
    uncolored = Style(style.scale, WHITE, False, style.smooth)
    surface, left, top = picture(frame, pivot, flip_x, flip_y, rotation, uncolored)
    surface = surface.copy()
    if style.white:
        surface.fill(WHITE, None, pygame.BLEND_RGB_MAX)
    surface.fill(style.color, None, pygame.BLEND_RGBA_MULT)
    return surface, left, top


@lru_cache(maxsize=256)
def shelf(flip_y: bool, rotation: float, style: Style) -> Shelf[Picture]:
    """Each step's `picture` in that pose. Sprites in the same pose share it."""
    return Shelf(picture, flip_y, rotation, style)


@cached_while_used(_pixels)
def turntable(frame: Frame, pivot: Point, flip_x: bool, flip_y: bool, style: Style) -> Turntable:
    # Drawn about the canvas's corner, as a pivot in the middle of a pixel would be rounded off.
    surface, left, top = picture(frame, (0, 0), flip_x, flip_y, 0, style)
    x, y, *_ = from_pivot(Box(*drawn_pivot(pivot), 0, 0), (0, 0), flip_x, flip_y)
    diagonal = math.ceil(math.hypot(*surface.get_size()))
    check_pixels((diagonal, diagonal), frame.texture.path, f"frame {quoted(frame.name)}, turned,")
    return Turntable(surface, (x * style.scale[0] - left, y * style.scale[1] - top))


@lru_cache(maxsize=256)
def turntables(flip_y: bool, style: Style) -> Shelf[Turntable]:
    return Shelf(turntable, flip_y, style)


@cached_while_used(_pixels)
def encoded_picture(
    frame: Frame, pivot: Point, flip_x: bool, flip_y: bool, rotation: float, style: Style
) -> Picture:
    """The same without clear margins, and run-length encoded if it can be, which blits faster.

    Some pygame calls crash on an encoded surface, so the game must never get hold of this one.
    """
    whole, left, top = picture(frame, pivot, flip_x, flip_y, rotation, style)
    visible = whole.get_bounding_rect()
    surface = whole.subsurface(visible).copy()
    # An encoded surface blends less exactly, so it is only for art with hard edges.
    if (
        pygame.mask.from_surface(surface, 0).count()
        == pygame.mask.from_surface(surface, 254).count()
    ):
        surface.set_alpha(255, pygame.RLEACCEL)
    return surface, left + visible.x, top + visible.y


def _draw(
    frame: Frame, pivot: Point, flip_x: bool, flip_y: bool, rotation: float, style: Style
) -> Picture:
    box = picture_box((0, 0), frame.size, pivot, flip_x, flip_y)
    placement = Placement((0, 0), style.scale, rotation)
    x, y, width, height = placement.bounds(box)
    left, top = math.floor(x + 0.5), math.floor(y + 0.5)
    size = (math.floor(x + width + 0.5) - left, math.floor(y + height + 0.5) - top)
    if not (all(size) and all(style.scale)):
        return pygame.Surface(size, pygame.SRCALPHA, 32), left, top
    check_pixels(size, frame.texture.path, f"frame {quoted(frame.name)}, scaled,")

    if style.scale == (1, 1) and not rotation:
        pixels = _canvas(frame, flip_x, flip_y).tobytes("raw", "BGRA")
    elif rotation or style.smooth:
        resampling = Image.Resampling.BILINEAR if style.smooth else Image.Resampling.NEAREST
        matrix = placement.back_to_art((left, top), (-box.x, -box.y))
        image = _canvas(frame, flip_x, flip_y)
        image = image.transform(size, Image.Transform.AFFINE, matrix, resampling)
        pixels = image.tobytes("raw", "BGRA")
    else:  # pygame's own `scale` works from the corner, and so would move the pivot.
        rows = _nearest(top, size[1], style.scale[1], box.y)
        columns = _nearest(left, size[0], style.scale[0], box.x)
        art = _canvas_array(frame, flip_x, flip_y)
        pixels = art.take(columns, 1, mode="clip").take(rows, 0, mode="clip").tobytes()
    return _surface(size, pixels), left, top


def _canvas(frame: Frame, flip_x: bool, flip_y: bool) -> Image.Image:
    if not frame.texture.raw_size:
        texture_image(frame.texture, read_png)  # Decodes it for the next line, only faster.
    image = frame_image(frame)
    if flip_x:
        image = ImageOps.mirror(image)
    return ImageOps.flip(image) if flip_y else image


@cached_while_used(np.size)
def _canvas_array(frame: Frame, flip_x: bool, flip_y: bool) -> NDArray[np.uint32]:
    pixels = _canvas(frame, flip_x, flip_y).tobytes("raw", "BGRA")
    return np.frombuffer(pixels, np.uint32).reshape(frame.size[::-1])


def _nearest(start: int, count: int, scale: float, art_start: float) -> NDArray[np.intp]:
    """For each of `count` rows or columns from `start`, the art's that lies under its middle."""
    return (np.arange(start + 0.5, start + count) / scale - art_start).astype(np.intp)


def _surface(size: Size, bgra: bytes) -> pygame.Surface:
    # This is the order of nearly every display, and needs none to be open.
    surface = pygame.Surface(size, pygame.SRCALPHA, 32)
    surface.get_buffer().write(bgra)
    return surface
