"""Cuts frames out of decoded textures, combines them, and swaps their colours."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from PIL import Image, ImageChops

from flipsheet.model.frame import WHITE, Color, Frame, Layer, Point, Size, Texture
from flipsheet.model.geometry import Placement, pixels_of, placement_of

# Pillow turns anticlockwise, which undoes the stored clockwise turn.
_UPRIGHT = {
    90: Image.Transpose.ROTATE_90,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_270,
}
# Half a pixel from the pivot, a pixel's centre falls on the edge between two of the art's. Moving
# the art by this much settles them all the same way, as `pixels_of` rounds.
_TIE_BREAK = 1 / 1024


class Trimmed(NamedTuple):
    """The part of a frame's canvas that has pixels, and where it starts."""

    image: Image.Image
    offset: tuple[int, int]


def cut(frame: Frame, texture: Image.Image) -> Trimmed:
    """The stored pixels, upright and cut to the canvas. Never smaller than one (clear) pixel."""
    x, y, width, height = frame.rect
    (left, top), upright = frame.offset, frame.trimmed_size
    start = (max(0, -left), max(0, -top))
    end = (min(upright[0], frame.size[0] - left), min(upright[1], frame.size[1] - top))
    if start[0] >= end[0] or start[1] >= end[1]:
        return Trimmed(Image.new("RGBA", (1, 1)), (0, 0))

    image = texture.crop((x, y, x + width, y + height))
    if frame.mesh:
        from flipsheet.images.mesh import clear_uncovered

        clear_uncovered(image, frame.mesh, (x, y))
    if frame.rotation:
        image = image.transpose(_UPRIGHT[frame.rotation])
    if (start, end) != ((0, 0), upright):
        image = image.crop((*start, *end))
    return Trimmed(image, (max(0, left), max(0, top)))


def combine(
    size: Size, layers: Iterable[Layer], decode: Callable[[Texture], Image.Image]
) -> Image.Image:
    whole = Image.new("RGBA", size)
    for layer in layers:
        image, (x, y) = cut(layer.frame, decode(layer.frame.texture))
        if layer.color != WHITE:
            image = ImageChops.multiply(image, Image.new("RGBA", image.size, layer.color))
        left, top, right, bottom = pixels_of(layer)
        if right > left and bottom > top:
            is_plain = not (layer.flip_x or layer.angle) and image.size == layer.frame.trimmed_size
            if not is_plain:
                pivot = layer.pivot[0] - x, layer.pivot[1] - y
                image = placed(image, placement_of(layer), pivot, (left, top, right, bottom))
            whole.alpha_composite(image, (left, top))
    return whole


def placed(
    image: Image.Image, placement: Placement, pivot: Point, area: tuple[int, int, int, int]
) -> Image.Image:
    """What shows within `area` when the image's `pivot` is placed. Pixels stay sharp."""
    matrix = placement.back_to_art((area[0] - _TIE_BREAK, area[1] - _TIE_BREAK), pivot)
    size = area[2] - area[0], area[3] - area[1]
    return image.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.NEAREST)


def swap_colors(image: Image.Image, palette: Mapping[Color, Color]) -> Image.Image:
    """All in one pass, so that two colours may change places. Alpha is kept."""
    import numpy as np  # A game without palettes or a Crowd never needs it.

    old, new = np.array(
        sorted([int.from_bytes(bytes(c), "little") for c in pair] for pair in palette.items()),
        "<u4",
    ).T
    pixels = np.frombuffer(image.tobytes(), "<u4")
    colors = pixels & 0xFFFFFF
    nearest = np.searchsorted(old, colors).clip(max=len(old) - 1)
    swapped = np.where(old[nearest] == colors, pixels ^ colors | new[nearest], pixels)
    return Image.frombytes("RGBA", image.size, swapped.astype("<u4").tobytes())
