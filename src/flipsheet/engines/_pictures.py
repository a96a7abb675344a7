"""What engines do to a frame's picture before they take it."""

from collections.abc import Hashable

from PIL import Image

from flipsheet.model.frame import Frame


def cut_of(frame: Frame) -> Hashable:
    """Equal for frames that take the same picture from a texture. It keeps no texture alive."""
    return frame.rect, frame.size, frame.offset, frame.rotation, frame.mesh


def flipped(image: Image.Image, flip_x: bool, flip_y: bool) -> Image.Image:
    if flip_x:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if flip_y:
        image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return image
