"""PNG: the one format that images are written in, and the files that Pillow needs help with."""

import io
import struct
import zlib
from collections.abc import Iterator

from PIL import Image

from flipsheet.model.frame import Texture

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"

_CHUNK_HEAD = struct.Struct(">I4s")
_LENGTH_BYTES = _CHECKSUM_BYTES = 4
_IHDR = slice(16, 29)
_DEPTH_AT, _COLOR_TYPE_AT = 8, 9
_GREY, _RGB, _INDEXED = 0, 2, 3
_ANIMATION_CHUNKS = (b"acTL", b"fcTL", b"fdAT")
_PIXEL_CHUNKS = (b"IDAT", b"fdAT")


def is_stored_as_png(texture: Texture) -> bool:
    """Whether its bytes are a PNG of its own colours. A key or premultiplying may still apply."""
    return texture.data.startswith(PNG_SIGNATURE) and not (texture.raw_size or texture._palette)


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def plain_png(data: bytes) -> bytes:
    """The PNG with only the chunks that make its pixels. Any other data comes back as it is.

    Pillow refuses a whole file for metadata that is large or has a wrong checksum, where libpng,
    and so every engine, passes over it.
    """
    if not data.startswith(PNG_SIGNATURE) or data[12:16] != b"IHDR":
        return data
    plain, view, copied_to = io.BytesIO(), memoryview(data), 0
    for kind, at, end in _chunks(data):
        is_ancillary = kind[:1].islower()
        if is_ancillary and kind not in _ANIMATION_CHUNKS:
            plain.write(view[copied_to:at])
            copied_to = end
            body = data[at + _CHUNK_HEAD.size : end - _CHECKSUM_BYTES] if kind == b"tRNS" else b""
            if body and _is_intact(view[at:end]):
                _write_transparency(plain, data[_IHDR], body)
    if not copied_to:
        return data
    plain.write(view[copied_to:])
    return plain.getvalue()


def check_pixel_chunks(data: bytes) -> None:
    """Raises ValueError. Pillow skips these checksums, and so can decode damage without a word."""
    view = memoryview(data)
    for kind, at, end in _chunks(data) if data.startswith(PNG_SIGNATURE) else ():
        # Pillow itself tells of a file that is cut short.
        if kind in _PIXEL_CHUNKS and end <= len(data) and not _is_intact(view[at:end]):
            raise ValueError(f"the pixels from byte {at:,} do not match their checksum")


def _chunks(data: bytes) -> Iterator[tuple[bytes, int, int]]:
    """Each one's kind, start and end, which may lie past the end of the data."""
    at = len(PNG_SIGNATURE)
    while at + _CHUNK_HEAD.size <= len(data):
        length, kind = _CHUNK_HEAD.unpack_from(data, at)
        if kind == b"IEND" or not kind.isalpha():
            break
        end = at + _CHUNK_HEAD.size + length + _CHECKSUM_BYTES
        yield kind, at, end
        at = end


def _is_intact(chunk: memoryview) -> bool:
    checked, checksum = chunk[_LENGTH_BYTES:-_CHECKSUM_BYTES], chunk[-_CHECKSUM_BYTES:]
    return zlib.crc32(checked) == int.from_bytes(checksum)


def _write_transparency(plain: io.BytesIO, header: bytes, body: bytes) -> None:
    """Pillow scales samples to eight bits, but compares them with an unscaled clear value."""
    depth, color_type = header[_DEPTH_AT : _COLOR_TYPE_AT + 1].ljust(2)
    if color_type == _GREY and depth in (1, 2, 4):
        # The same samples, as indexes into a palette of greys.
        plain.seek(len(PNG_SIGNATURE))
        plain.write(_chunk(b"IHDR", header[:_COLOR_TYPE_AT] + bytes([_INDEXED]) + header[-3:]))
        plain.seek(0, io.SEEK_END)
        white = 2**depth - 1
        greys = range(white + 1)
        plain.write(_chunk(b"PLTE", b"".join(bytes([255 * grey // white] * 3) for grey in greys)))
        body = bytes(0 if grey == body[-1] & white else 255 for grey in greys)
    elif color_type == _RGB and depth == 16:
        body = b"".join(bytes([0, high]) for high in body[::2])
    plain.write(_chunk(b"tRNS", body))


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(kind + body).to_bytes(_CHECKSUM_BYTES)
    return _CHUNK_HEAD.pack(len(body), kind) + body + checksum
