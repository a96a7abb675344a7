"""A frame's picture: cut from its texture, masked, turned upright and put on its canvas."""

from typing import NamedTuple

from PIL import Image

from flipsheet.images.decoding import check_pixels, texture_image
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame

# Pillow turns anticlockwise, which undoes the stored clockwise turn.
_UPRIGHT = {
    90: Image.Transpose.ROTATE_90,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_270,
}


class Trimmed(NamedTuple):
    """The part of a frame's canvas that has pixels, and where it starts."""

    image: Image.Image
    offset: tuple[int, int]


def frame_image(frame: Frame) -> Image.Image:
    """A new RGBA image of the frame: upright, and at its full, untrimmed size."""
    check_pixels(frame.size, frame.texture.path, f"frame {quoted(frame.name)}")
    image, offset = trimmed_image(frame)
    if image.size == frame.size:
        return image
    canvas = Image.new("RGBA", frame.size)
    canvas.paste(image, offset)
    return canvas


def trimmed_image(frame: Frame) -> Trimmed:
    """The stored pixels, upright and cut to the canvas. Never smaller than one (clear) pixel."""
    texture = texture_image(frame.texture)
    x, y, width, height = frame.rect
    check_pixels((width, height), frame.texture.path, f"frame {quoted(frame.name)}")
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
