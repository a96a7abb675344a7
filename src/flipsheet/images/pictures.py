"""A frame's picture: cut from its texture, masked, turned upright and put on its canvas."""

from PIL import Image

from flipsheet.images.combining import Trimmed, cut
from flipsheet.images.decoding import check_pixels, texture_image
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame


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
    check_pixels(frame.rect[2:], frame.texture.path, f"frame {quoted(frame.name)}")
    return cut(frame, texture_image(frame.texture))
