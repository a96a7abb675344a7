"""Cocos2D's textures: uncompressed PVR 2 and 3, and the gzip and CCZ wrappers round them."""

import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from PIL import Image

from flipsheet.model import limits
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.frame import Size

_GZIP_MAGIC, _CCZ_MAGIC = b"\x1f\x8b", b"CCZ!"
_EITHER_WRAPPER = zlib.MAX_WBITS | 32  # gzip's or zlib's.
_HEADER_BYTES = 52
_CCZ_HEADER_BYTES = 16
_PVR3_PREMULTIPLIED = 2
_WAY_OUT = "export the atlas with a PNG texture, or convert this one and give it with image="


class _Layout(NamedTuple):
    """Channels of a byte each lie in this order; others fill 16 bits from the top."""

    channels: str
    bits: tuple[int, ...]


_PVR2_LAYOUTS = {
    0x10: _Layout("rgba", (4, 4, 4, 4)),
    0x11: _Layout("rgba", (5, 5, 5, 1)),
    0x12: _Layout("rgba", (8, 8, 8, 8)),
    0x13: _Layout("rgb", (5, 6, 5)),
    0x15: _Layout("rgb", (8, 8, 8)),
    0x16: _Layout("l", (8,)),
    0x17: _Layout("la", (8, 8)),
    0x1A: _Layout("bgra", (8, 8, 8, 8)),
    0x1B: _Layout("a", (8,)),
}
_PVR3_LAYOUTS = {
    layout.channels.encode().ljust(4, b"\0") + bytes(layout.bits).ljust(4, b"\0"): layout
    for layout in _PVR2_LAYOUTS.values()
}
_PVR2_PVRTC = (0x0C, 0x0D, 0x18, 0x19)
_PVR3_PVRTC = range(6)


def unwrapped(data: bytes, path: str) -> bytes:
    """What a gzip or CCZ file holds. Any other data comes back as it is."""
    if data.startswith(_GZIP_MAGIC):
        return _inflate(data, path)
    if data.startswith(b"CCZp"):
        raise _refusal(f"this texture is encrypted (CCZp) with its game's key; {_WAY_OUT}", path)
    if data.startswith(_CCZ_MAGIC):
        if data[4:6] != b"\0\0":
            raise _refusal(f"this CCZ texture is not compressed with zlib; {_WAY_OUT}", path)
        return _inflate(data[_CCZ_HEADER_BYTES:], path)
    return data


def is_pvr(data: bytes) -> bool:
    return data.startswith(b"PVR\x03") or data[44:48] == b"PVR!"


def pvr_size(data: bytes) -> Size | None:
    """From the header alone, which is all that it unwraps. None if that is no PVR's."""
    with suppress(zlib.error, struct.error):
        if data.startswith((_GZIP_MAGIC, _CCZ_MAGIC)):
            stream = memoryview(data)[_CCZ_HEADER_BYTES * data.startswith(_CCZ_MAGIC) :]
            data = zlib.decompressobj(_EITHER_WRAPPER).decompress(stream, _HEADER_BYTES)
        if is_pvr(data):
            height, width = struct.unpack_from("<II", data, 24 if data[:4] == b"PVR\x03" else 4)
            return (width, height) if width and height else None
    return None


def decode_pvr(data: bytes, path: str, check_size: Callable[[Size, str], None]) -> Image.Image:
    """The top mipmap, in mode RGBa where the file says that it is premultiplied, else RGBA."""
    if len(data) < _HEADER_BYTES:
        raise _refusal("this PVR texture is cut short", path)
    if data.startswith(b"PVR\x03"):
        flags, code, height, width, metadata_bytes = struct.unpack_from("<4xIQ8xII16xI", data)
        layout, is_pvrtc = _PVR3_LAYOUTS.get(data[8:16]), code in _PVR3_PVRTC
        start, mode = (
            _HEADER_BYTES + metadata_bytes,
            "RGBa" if flags & _PVR3_PREMULTIPLIED else "RGBA",
        )
    else:
        height, width, code = struct.unpack_from("<4xII4xB", data)
        layout, is_pvrtc = _PVR2_LAYOUTS.get(code), code in _PVR2_PVRTC
        start, mode = _HEADER_BYTES, "RGBA"
    if layout is None:
        kind = "is compressed with PVRTC" if is_pvrtc else f"has the pixel format {code:#x}"
        raise _refusal(f"this PVR texture {kind}, which cannot be read; {_WAY_OUT}", path)
    check_size((width, height), path)
    end = start + width * height * sum(layout.bits) // 8
    if not start < end <= len(data):
        raise _refusal("this PVR texture is cut short", path)

    bands = _bands(memoryview(data)[start:end], (width, height), layout)
    full = Image.new("L", (width, height), 255)
    colors = [bands.get(channel, bands.get("l", full)) for channel in "rgb"]
    return Image.merge(mode, (*colors, bands.get("a", full)))


def _bands(pixels: memoryview, size: Size, layout: _Layout) -> dict[str, Image.Image]:
    """Each channel as an 8-bit image."""
    import numpy as np  # A game with PNG textures never needs it.

    if set(layout.bits) == {8}:
        interleaved = np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], -1)
        planes = list(np.moveaxis(interleaved, 2, 0))
    else:
        words = np.frombuffer(pixels, "<u2").reshape(size[1], size[0])
        planes, shift = [], 16
        for bits in layout.bits:
            shift, most = shift - bits, 2**bits - 1
            planes.append((((words >> shift & most) * 255 + most // 2) // most).astype(np.uint8))
    return dict(zip(layout.channels, map(Image.fromarray, planes), strict=True))


def _inflate(data: bytes, path: str) -> bytes:
    inflater = zlib.decompressobj(_EITHER_WRAPPER)
    try:
        unpacked = inflater.decompress(data, limits.UNPACKED_BYTES.most + 1)
    except zlib.error:
        raise _refusal("this compressed texture is damaged", path) from None
    if len(unpacked) > limits.UNPACKED_BYTES.most:
        raise _refusal(f"this texture is past {limits.UNPACKED_BYTES}", path)
    if not inflater.eof:
        raise _refusal("this compressed texture is cut short", path)
    return unpacked


def _refusal(cause: str, path: str) -> FlipsheetError:
    return FlipsheetError(Diagnostic(cause, path))
