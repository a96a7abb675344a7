"""PVRTC and ETC1: pixels compressed in blocks for a phone's graphics chip."""

from typing import NamedTuple

from PIL import Image

from flipsheet.model import limits
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.frame import Size

_BLOCK_HEIGHT = 4
_BLOCK_BYTES = 8


class Compression(NamedTuple):
    name: str
    block_width: int
    has_alpha: bool


ETC1 = Compression("ETC1", 4, has_alpha=False)
PVRTC_2 = Compression("PVRTC", 8, has_alpha=True)
PVRTC_4 = Compression("PVRTC", 4, has_alpha=True)


def decode_blocks(
    blocks: memoryview, size: Size, compression: Compression, path: str
) -> Image.Image:
    """RGBA. The decoder reads past the end of short data, so all is checked before it runs."""

    def refusal(cause: str) -> FlipsheetError:
        return FlipsheetError(Diagnostic(f"this {compression.name} texture {cause}", path))

    columns, rows = -(-size[0] // compression.block_width), -(-size[1] // _BLOCK_HEIGHT)
    if compression != ETC1:
        if columns.bit_count() != 1 or rows.bit_count() != 1:
            raise refusal(f"is {size[0]} x {size[1]}, but its sides must be powers of two")
        columns, rows = max(2, columns), max(2, rows)  # A smaller picture is stored padded.
    width, height = columns * compression.block_width, rows * _BLOCK_HEIGHT
    if width * height > limits.PIXELS.most:
        raise refusal(f"is stored as {width} x {height}, past {limits.PIXELS}")
    length = columns * rows * _BLOCK_BYTES
    if not 0 < length <= len(blocks):
        raise refusal("is cut short")
    try:
        import texture2ddecoder
    except ImportError:
        raise refusal(
            'needs the "textures" extra: in a clone of flipsheet, run pip install ".[textures]";'
            " or export the atlas with a PNG texture"
        ) from None
    data = bytes(blocks[:length])
    if compression == ETC1:
        pixels = texture2ddecoder.decode_etc1(data, width, height)
    else:
        is_2_bits = compression.block_width == PVRTC_2.block_width
        pixels = texture2ddecoder.decode_pvrtc(data, width, height, is_2_bits)
    image = Image.frombytes("RGBA", (width, height), pixels, "raw", "BGRA")
    if not compression.has_alpha:
        image.putalpha(255)
    return image if image.size == size else image.crop((0, 0, *size))
