"""Applies palette chunks. A palette is RGBA bytes, of the 256 colours that a pixel can name."""

from flipsheet.formats.aseprite.cursor import Cursor
from flipsheet.model import limits

_MOST_COLORS = 256
_BLACK = b"\0\0\0\xff"
_HAS_NAME = 1


def resized(palette: bytes, count: int) -> bytes:
    count = min(count, _MOST_COLORS)
    return (palette + _BLACK * count)[: 4 * count]


def apply_chunk(palette: bytes, chunk: Cursor) -> bytes:
    count, first, last = chunk.fields("III8x")
    colors = []
    for _ in range(first, min(last + 1, _MOST_COLORS)):
        flags, color = chunk.fields("H4s")
        colors.append(color)
        if flags & _HAS_NAME:
            chunk.text()
    return _replaced(resized(palette, count) if count else palette, first, colors)


def apply_old_chunk(palette: bytes, chunk: Cursor, *, six_bits: bool) -> bytes:
    first = 0
    for _ in range(chunk.integer("H")):
        chunk.place.spend(limits.ASEPRITE_PARTS)
        skip, count = chunk.fields("BB")
        first += skip
        levels = bytes(chunk.take(3 * (count or _MOST_COLORS)))
        if six_bits:
            levels = bytes((level << 2 | level >> 4) & 0xFF for level in levels)
        colors = [levels[start : start + 3] + b"\xff" for start in range(0, len(levels), 3)]
        palette = _replaced(palette, first, colors)
    return palette


def _replaced(palette: bytes, first: int, colors: list[bytes]) -> bytes:
    if not colors:
        return palette
    after = palette[4 * (first + len(colors)) :]
    return (resized(palette, first) + b"".join(colors) + after)[: 4 * _MOST_COLORS]
