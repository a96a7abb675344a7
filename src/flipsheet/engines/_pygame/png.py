"""Decodes the commonest kind of PNG with pygame, in three quarters of Pillow's time."""

import io
import struct

import pygame
from PIL import Image

from flipsheet.images.png import PNG_SIGNATURE, plain_png
from flipsheet.model import limits

_START = PNG_SIGNATURE + b"\0\0\0\x0dIHDR"
_HEADER = struct.Struct(">IIBB")
_EIGHT_BIT_RGBA = [8, 6]
_RGBA_SHIFTS = (0, 8, 16, 24)


def read_png(data: bytes) -> Image.Image | None:
    """None for other kinds, which two decoders may read differently, and for any bad file."""
    if not data.startswith(_START) or len(data) < len(_START) + _HEADER.size:
        return None
    width, height, *kind = _HEADER.unpack_from(data, len(_START))
    if kind != _EIGHT_BIT_RGBA or width * height > limits.PIXELS.most:
        return None
    try:
        surface = pygame.image.load(io.BytesIO(plain_png(data)), "png")
    except pygame.error:
        return None  # Pillow then says what is wrong, in the same words for every engine.
    if surface.get_shifts() != _RGBA_SHIFTS:
        return None
    pixels = memoryview(surface.get_buffer())  # type: ignore[arg-type]
    return Image.frombuffer("RGBA", surface.get_size(), pixels, "raw", "RGBA", 0, 1)  # type: ignore[arg-type]
