"""Builds .aseprite files, chunk by chunk.

sprite((4, 4), [layer("body"), cel(0, picture)], [linked_cel(0, frame=0)])
"""

import struct
import zlib

from PIL import Image, ImageDraw

BLEND_MODES = (
    *("normal", "multiply", "screen", "overlay", "darken", "lighten", "color dodge", "color burn"),
    *("hard light", "soft light", "difference", "exclusion", "hue", "saturation", "color"),
    *("luminosity", "addition", "subtract", "divide"),
)
DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def pack(layout, *values):
    return struct.pack("<" + layout, *values)


def text(string):
    return pack("H", len(string.encode())) + string.encode()


def chunk(kind, *parts):
    body = b"".join(parts)
    return pack("IH", len(body) + 6, kind) + body


def sprite(size, *frames, ms=100, depth=32, flags=1, transparent_index=0, usual_ms=100):
    """Each frame is a list of chunks. `ms` is one time for all, or a list."""
    body = []
    for chunks, time in zip(
        frames, ms if isinstance(ms, list) else [ms] * len(frames), strict=True
    ):
        data, count = b"".join(chunks), len(chunks)
        # As in older files, the long count is 0 unless it is needed.
        counts = (count, 0) if count < 0xFFFF else (0xFFFF, count)
        body.append(pack("IHHH2xI", len(data) + 16, 0xF1FA, counts[0], time, counts[1]) + data)
    fields = (0xA5E0, len(frames), *size, depth, flags, usual_ms, transparent_index)
    header = pack("I5HIH8xB", 128 + sum(map(len, body)), *fields)
    return header.ljust(128, b"\0") + b"".join(body)


def layer(
    name,
    *,
    level=0,
    visible=True,
    background=False,
    reference=False,
    group=False,
    tileset=None,
    mode="normal",
    opacity=255,
):
    flags = visible | background << 3 | reference << 6
    kind = int(group) if tileset is None else 2
    fields = pack("HHH4xHB3x", flags, kind, level, BLEND_MODES.index(mode), opacity)
    return chunk(0x2004, fields, text(name), b"" if tileset is None else pack("I", tileset))


def cel(index, image, *, raw=False, **placing):
    """`image` is RGBA, LA for a grayscale sprite, or L for the indexes of an indexed one."""
    pixels = image.tobytes() if raw else zlib.compress(image.tobytes())
    return any_cel(index, 0 if raw else 2, pack("HH", *image.size) + pixels, **placing)


def linked_cel(index, frame, **placing):
    return any_cel(index, 1, pack("H", frame), **placing)


def tilemap_cel(index, rows, **placing):
    fields = pack("HHH4I10x", len(rows[0]), len(rows), 32, TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE)
    tiles = b"".join(pack("I", tile) for row in rows for tile in row)
    return any_cel(index, 3, fields + zlib.compress(tiles), **placing)


def any_cel(index, kind, body, *, at=(0, 0), opacity=255, z=0):
    return chunk(0x2005, pack("HhhBHh5x", index, *at, opacity, kind, z), body)


def tileset(number, tiles, *, first_is_empty=True):
    pixels = zlib.compress(b"".join(tile.tobytes() for tile in tiles))
    fields = pack("IIIHH16x", number, 2 | first_is_empty << 2, len(tiles), *tiles[0].size)
    return chunk(0x2023, fields, text("tiles"), pack("I", len(pixels)), pixels)


def external_tileset(number, file_name):
    """Two chunks."""
    fields = pack("IIIHH16x", number, 1, 2, 4, 4)
    return [external_names(file_name), chunk(0x2023, fields, text("tiles"), pack("II", 1, 0))]


def external_names(*names):
    """Numbered from 1."""
    entries = (pack("I8x", number) + text(name) for number, name in enumerate(names, 1))
    return chunk(0x2008, pack("I8x", len(names)), *entries)


def palette(colors, first=0, size=None):
    fields = pack("III8x", size or first + len(colors), first, first + len(colors) - 1)
    return chunk(0x2019, fields, *(pack("H4B", 0, *color) for color in colors))


def old_palette(colors, *, six_bits=False):
    levels = (bytes(color[:3]) for color in colors)
    return chunk(0x11 if six_bits else 4, pack("HBB", 1, 0, len(colors) % 256), *levels)


def tag(name, first, last, direction="forward", repeat=0):
    number = DIRECTIONS.index(direction) if direction in DIRECTIONS else direction
    return pack("HHBH10x", first, last, number, repeat) + text(name)


def tags(*entries):
    return chunk(0x2018, pack("H8x", len(entries)), *entries)


def slice_(name, keys, *, nine_patch=False):
    """`keys` maps a frame to (x, y, width, height), with two more numbers for a pivot."""
    has_pivot = any(len(key) > 4 for key in keys.values())
    entries = (
        pack("I4i", frame, *key[:4])
        + pack("4i", 1, 1, 1, 1) * nine_patch
        + pack("2i", *(key[4:] or (0, 0))) * has_pivot
        for frame, key in keys.items()
    )
    return chunk(0x2022, pack("II4x", len(keys), nine_patch | has_pivot << 1), text(name), *entries)


def user_data(string="", properties=None, *, extension=0):
    """A property is a plain value, or a pair of a type's number and its bytes."""
    parts = [pack("I", bool(string) | 2 | bool(properties) << 2), text(string) * bool(string)]
    parts.append(b"\x10\x20\x30\xff")
    if properties:
        table = _typed(properties)[2:]
        parts += [pack("III", len(table) + 12, 1, extension), table]
    return chunk(0x2020, *parts)


def _typed(value):
    if isinstance(value, dict):
        pairs = (text(key) + _typed(each) for key, each in value.items())
        return pack("HI", 18, len(value)) + b"".join(pairs)
    if isinstance(value, list):
        return pack("HIH", 17, len(value), 0) + b"".join(map(_typed, value))
    if isinstance(value, tuple):
        return pack("H", value[0]) + value[1]
    if isinstance(value, str):
        return pack("H", 13) + text(value)
    kind, layout = {bool: (1, "?"), int: (6, "i"), float: (12, "d")}[type(value)]
    return pack("H" + layout, kind, value)


def walker(frame_count=24, size=(80, 110)):
    """A usual character: a linked, half-clear shadow, three layers, tags, a box and a mark."""
    width, height = size

    def blob(size, shade):
        image = Image.new("RGBA", size)
        for ring in range(0, min(size) // 2, 3):
            color = ((shade * 9 + ring * 7) % 256, (shade * 5 + ring * 11) % 256, ring % 256, 255)
            box = (ring, ring, size[0] - 1 - ring, size[1] - 1 - ring)
            ImageDraw.Draw(image).ellipse(box, color)
        return image

    frames = []
    for number in range(frame_count):
        sway, ground = number % 6, (width // 8, height * 5 // 6)
        shadow = blob((width * 3 // 4, height // 7), 0)
        frames.append(
            [
                linked_cel(0, 0, at=ground) if number else cel(0, shadow, at=ground),
                cel(1, blob((width * 3 // 4, height * 3 // 4), number), at=(sway, height // 6)),
                cel(2, blob((width // 2, height // 3), number + 40), at=(width // 4, sway)),
                cel(3, blob((width // 2, height // 4), number + 80), at=(width // 2, height // 2)),
                *[user_data("step", {"loud": True})] * (sway == 3),
            ]
        )
    half = frame_count // 2
    frames[0][:0] = [
        layer("shadow", opacity=128),
        *map(layer, ("body", "head", "shield")),
        tags(tag("walk", 0, half - 1), tag("sway", half, frame_count - 1, "pingpong")),
        slice_("body", {0: (0, 0, width, height, width // 2, height)}),
    ]
    return sprite(size, *frames)
