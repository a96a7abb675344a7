"""Writes animated GIFs.

Pillow compresses each frame, but does not join them: its writer breaks the file at a blank frame.
"""

import struct
from collections.abc import Sequence

import numpy as np
from PIL import GifImagePlugin, Image

_CLEAR = 255  # The transparent index.
_HAS_256_COLORS = 0xF7
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_ERASE_AFTERWARDS = 2  # Or a frame would show through the clear parts of the next.


def encode_gif(
    pictures: Sequence[Image.Image], milliseconds: Sequence[int], *, endless: bool
) -> bytes:
    palette, indexed = _indexed(pictures)
    header = struct.pack("<6s2H3B", b"GIF89a", *pictures[0].size, _HAS_256_COLORS, _CLEAR, 0)
    blocks = [header, palette.ljust(3 * 256, b"\0"), _LOOP_FOR_EVER * endless]
    for picture, duration in zip(indexed, milliseconds, strict=True):
        blocks += GifImagePlugin.getdata(
            picture, duration=duration, transparency=_CLEAR, disposal=_ERASE_AFTERWARDS
        )
    return b"".join([*blocks, b";"])


def _indexed(pictures: Sequence[Image.Image]) -> tuple[bytes, list[Image.Image]]:
    """One palette for all, so that colours hold still; exact where 255 colours are enough."""
    pixels = np.concatenate([np.asarray(picture) for picture in pictures])
    solid = pixels[..., 3] >= 128
    colors = pixels.view("<u4")[..., 0][solid] & 0xFFFFFF
    distinct = np.unique(colors)
    indexes = np.full(solid.shape, _CLEAR, np.uint8)
    if len(distinct) <= _CLEAR:
        palette = distinct.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].tobytes()
        indexes[solid] = np.searchsorted(distinct, colors)
    else:
        reduced = Image.fromarray(pixels[solid][None, :, :3]).quantize(_CLEAR)
        palette = bytes(reduced.getpalette() or ())[: 3 * _CLEAR]
        indexes[solid] = np.asarray(reduced)[0]
    size, parts = pictures[0].size, np.split(indexes, len(pictures))
    return palette, [Image.frombytes("P", size, part.tobytes()) for part in parts]
