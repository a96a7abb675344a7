"""An animated image as its file has it: rectangles of pixels, to be drawn one over another.

Pillow decodes them, but its own compositing differs from a browser's. It leaves a GIF's cleared
areas opaque unless the first picture has transparency, and makes an APNG's translucency too faint.
"""

import io
import re
import struct
from collections.abc import Iterator
from typing import Literal, NamedTuple

from PIL import Image
from PIL.PngImagePlugin import Blend, Disposal

from flipsheet.images.decoding import to_rgba

Fate = Literal["kept", "cleared", "undone"]

_APNG_FATES: dict[int, Fate] = {Disposal.OP_BACKGROUND: "cleared", Disposal.OP_PREVIOUS: "undone"}
_GIF_FATES: dict[int, Fate] = {2: "cleared", 3: "undone", 4: "undone"}
_GIF_PICTURE, _GIF_EXTENSION, _GIF_END, _GIF_CONTROL = b",", b"!", b";", b"!\xf9\x04"
_GIF_INTRODUCER = re.compile(b"[,!;]")  # Some encoders leave stray bytes between blocks.
_GIF_HEADER_SIZE, _GIF_DESCRIPTOR_SIZE, _GIF_CONTROL_SIZE = 13, 10, 7


class Patch(NamedTuple):
    pixels: Image.Image
    corner: tuple[int, int]
    milliseconds: float
    blends: bool = False
    """Whether what lies beneath shows through it."""
    fate: Fate = "kept"
    """What becomes of it before the next one is drawn."""

    def draw_on(self, canvas: Image.Image) -> Image.Image:
        """Return the picture to show, and leave `canvas` as the next patch finds it."""
        (x, y), (width, height) = self.corner, self.pixels.size
        picture = canvas.copy()
        if self.blends:
            picture.alpha_composite(self.pixels, self.corner)
        else:
            picture.paste(self.pixels, self.corner)
        if self.fate != "undone":
            canvas.paste(picture)
        if self.fate == "cleared":
            canvas.paste((0, 0, 0, 0), (x, y, x + width, y + height))
        return picture


class GifPart(NamedTuple):
    """One of a GIF's pictures, as a file of its own."""

    data: bytes
    corner: tuple[int, int]
    size: tuple[int, int]
    milliseconds: int
    fate: Fate

    def patch(self) -> Patch:
        with Image.open(io.BytesIO(self.data), formats=["GIF"]) as image:
            return Patch(to_rgba(image), self.corner, self.milliseconds, True, self.fate)


def gif_parts(data: bytes) -> Iterator[GifPart]:
    at = _GIF_HEADER_SIZE + _palette_size(data[10])
    colors, control = data[10:at], b""
    while (found := _GIF_INTRODUCER.search(data, at)) and found[0] != _GIF_END:
        start = found.start()
        if found[0] == _GIF_EXTENSION:
            at = _after_blocks(data, start + 2)
            if data.startswith(_GIF_CONTROL, start):
                control = data[start : start + _GIF_CONTROL_SIZE] + b"\0"
            continue
        x, y, width, height, flags = struct.unpack_from("<4HB", data, start + 1)
        at = _after_blocks(data, start + _GIF_DESCRIPTOR_SIZE + _palette_size(flags) + 1)
        settings, centiseconds = struct.unpack_from("<BH", control, 3) if control else (0, 0)
        picture = data[start + 5 : at]  # From its size on, so that it can start at 0, 0.
        header = b"GIF89a" + picture[:4] + colors + control
        file = header + _GIF_PICTURE + bytes(4) + picture + _GIF_END
        fate = _GIF_FATES.get(settings >> 2 & 7, "kept")
        yield GifPart(file, (x, y), (width, height), 10 * centiseconds, fate)
        control = b""


def apng_patch(image: Image.Image) -> Patch:
    """That of the picture which `image` has just sought."""
    box, blend, disposal = (image.info[key] for key in ("bbox", "blend", "disposal"))
    image.blend_op = Blend.OP_SOURCE  # type: ignore[attr-defined]
    fate = _APNG_FATES.get(disposal, "kept")
    pixels = to_rgba(image.crop(box))
    return Patch(pixels, box[:2], image.info["duration"], blend == Blend.OP_OVER, fate)


def webp_patch(image: Image.Image) -> Patch:
    """The decoder has composited it already."""
    pixels = to_rgba(image)  # The duration is known only once the pixels are.
    return Patch(pixels, (0, 0), image.info["duration"])


def _palette_size(flags: int) -> int:
    return 3 * (2 << (flags & 7)) if flags & 0x80 else 0


def _after_blocks(data: bytes, at: int) -> int:
    while at < len(data) and data[at]:
        at += data[at] + 1
    if at >= len(data):
        raise EOFError("it ends in the middle of a picture")
    return at + 1
