"""Colours as games give them, and the silhouette that a flash colours."""

from collections.abc import Iterable
from typing import TypeAlias

from PIL import Image, ImageColor

from flipsheet.model.frame import Color

AnyColor: TypeAlias = str | Iterable[float]


def to_level(level: float) -> int:
    """0 to 255. A fade may overshoot, so what lies past either end is clamped."""
    return 255 if level > 255 else 0 if level < 0 else int(level)


def to_tint(color: AnyColor) -> Color:
    """From a CSS colour, or red, green and blue. An alpha after them is left out."""
    red, green, blue, *_ = ImageColor.getrgb(color) if isinstance(color, str) else color
    return to_level(red), to_level(green), to_level(blue)


def silhouette(image: Image.Image) -> Image.Image:
    """White with the image's alpha, so that multiplying it by a colour gives that very colour."""
    white = Image.new("RGBA", image.size, "white")
    white.putalpha(image.getchannel("A"))
    return white
