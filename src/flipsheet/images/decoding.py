"""Textures to straight-alpha RGBA pixels, once each."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from PIL import Image, ImageChops, UnidentifiedImageError

from flipsheet.images.pvr import decode_pvr, is_pvr, unwrapped
from flipsheet.model import limits
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.frame import Color, Size, Texture

# Pillow knows more, but some of those run other programs, and no sprite comes in them.
_PILLOW_FORMATS = ("PNG", "GIF", "WEBP", "JPEG", "BMP", "TGA")

_decoded: WeakKeyDictionary[Texture, Image.Image] = WeakKeyDictionary()


def texture_image(texture: Texture) -> Image.Image:
    """The whole texture. It is shared, so copy it before changing it."""
    image = _decoded.get(texture)
    if image is None:
        image = _decoded[texture] = _decode(texture)
    return image


def check_pixels(size: Size, path: str | None, what: str = "the image") -> None:
    """Refuse a picture past the limit, before any memory is spent on it."""
    width, height = size
    if width * height > limits.PIXELS.most:
        raise FlipsheetError(
            Diagnostic(f"{what} is {width} x {height}, past {limits.PIXELS}", path)
        )


@contextmanager
def opened_image(data: bytes, path: str) -> Iterator[Image.Image]:
    """An image file in Pillow's hands. Damage met within the block becomes a FlipsheetError."""
    data = unwrapped(data, path)
    if is_pvr(data):
        yield decode_pvr(data, path, check_pixels)
        return
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's size warning; we have a limit of our own.
            with Image.open(io.BytesIO(data), formats=_PILLOW_FORMATS) as image:
                check_pixels(image.size, path)
                yield image
    except FlipsheetError:
        raise
    except Exception as error:  # Pillow's decoders raise a dozen unrelated types.
        raise FlipsheetError(Diagnostic(_explain(error, data), path)) from None


def to_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it.
        image = image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    return image.convert("RGBA")


def _decode(texture: Texture) -> Image.Image:
    premultiplied = texture.premultiplied
    if texture.raw_size:
        image = Image.frombuffer("RGBA", texture.raw_size, texture.data, "raw", "RGBA", 0, 1)
    else:
        with opened_image(texture.data, texture.path) as opened:
            image = to_rgba(opened)
            premultiplied &= opened.mode != "RGBa"  # Converting that mode has made it straight.
    if premultiplied:
        image = Image.frombytes("RGBa", image.size, image.tobytes()).convert("RGBA")
    if texture.color_key:
        image = _without_color(image, texture.color_key)
    return image


def _without_color(image: Image.Image, key: Color) -> Image.Image:
    *colors, alpha = image.split()
    kept = Image.new("L", image.size)
    for band, level in zip(colors, key, strict=True):
        kept = ImageChops.lighter(kept, band.point([255 * (each != level) for each in range(256)]))
    return Image.merge("RGBA", (*colors, ImageChops.darker(alpha, kept)))


def _explain(error: Exception, data: bytes) -> str:
    if not data:
        return "the image is missing or empty"
    if isinstance(error, Image.DecompressionBombError):
        return f"the image is past {limits.PIXELS}"
    if data[12:16] == b"CgBI":
        return "this PNG was rewritten for an iOS device (CgBI); use the one from before the build"
    if isinstance(error, UnidentifiedImageError):
        return "the image is damaged, or is not PNG, GIF, WebP, JPEG, BMP, TGA or PVR"
    return f"the image is damaged: {error}"
