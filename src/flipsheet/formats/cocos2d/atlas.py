"""Reads the frames of a Cocos2D atlas, formats 0 to 3."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from flipsheet.formats.cocos2d.devices import name_for_device
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.formats.reading.tree import Node
from flipsheet.model import limits
from flipsheet.model.diagnostics import FlipsheetError, quoted
from flipsheet.model.frame import Frame, Point, Texture

PLACING_KEYS = ("x", "frame", "frame", "textureRect")
"""For each format, the key that says where a frame lies."""

# Anchors are written to six digits, so further decimals of a pivot are noise.
_PIVOT_DECIMALS = 3
_TRIANGLES = limits.Limit(100_000, "triangles")


def read_atlas(root: Node, source: Source) -> Contents:
    metadata = root.optional("metadata", {})
    format_node = metadata.optional("format", 0)
    format = format_node.integer()
    if format not in range(len(_FRAME_READERS)):
        raise format_node.expected("0, 1, 2 or 3")
    contents = Contents()
    entries = dict(root["frames"].items())
    if not entries:
        root["frames"].warn("this atlas has no frames")
        return contents
    _check_format(format, format_node, next(iter(entries.values())))
    root["frames"].check(limits.FRAMES, len(entries), "this atlas")
    texture, read_frame = _texture(metadata, source), _FRAME_READERS[format]
    for name, entry in entries.items():
        with source.report.attempt():
            contents.add_frame(read_frame(name, entry, texture), entry)
    if format == 3:
        _add_aliases(entries, contents)
    return contents


def _check_format(format: int, format_node: Node, entry: Node) -> None:
    """One message for a wrong or missing format, in place of one for every frame."""
    fitting = [each for each, key in enumerate(PLACING_KEYS) if key in entry]
    if fitting and format not in fitting:
        raise format_node.error(
            f'the frames are written in format {fitting[-1]}, so "format" in "metadata" '
            f"must be {fitting[-1]}, not {format}"
        )


def _texture(metadata: Node, source: Source) -> Texture:
    named = metadata.optional("textureFileName", "")
    name = name_for_device(named.text(), source) if named.value else None
    flags = (metadata.get(key) for key in ("premultiplyAlpha", "premultipliedAlpha"))
    return source.texture(name, named, premultiplied=any(flag.flag() for flag in flags if flag))


def _format_0(name: str, entry: Node, texture: Texture) -> Frame:
    area = [entry[key].coordinate() for key in ("x", "y", "width", "height")]
    shift = [entry.optional(key, 0).coordinate() for key in ("offsetX", "offsetY")]
    size = [abs(entry.optional(key, 0).coordinate()) for key in ("originalWidth", "originalHeight")]
    if not all(size):
        entry.warn(
            f'frame {quoted(name)} has no "originalWidth" or "originalHeight"; '
            "using its trimmed size"
        )
    return _frame(name, entry, texture, area, size, shift, rotated=False)


def _format_1(name: str, entry: Node, texture: Texture) -> Frame:
    if _flag(entry, "rotated"):
        entry["rotated"].warn('"rotated" is ignored in format 1; format 2 has it')
    return _format_1_or_2(name, entry, texture, rotated=False)


def _format_2(name: str, entry: Node, texture: Texture) -> Frame:
    return _format_1_or_2(name, entry, texture, rotated=_flag(entry, "rotated"))


def _format_1_or_2(name: str, entry: Node, texture: Texture, *, rotated: bool) -> Frame:
    area = _numbers(entry["frame"], 4)
    size, shift = _pair(entry, "sourceSize"), _pair(entry, "offset")
    return _frame(name, entry, texture, area, size, shift, rotated=rotated)


def _format_3(name: str, entry: Node, texture: Texture) -> Frame:
    # Exporters disagree on whether a rotated frame's size is swapped in textureRect.
    area = _numbers(entry["textureRect"], 4)[:2] + _numbers(entry["spriteSize"], 2)
    size, shift = _pair(entry, "spriteSourceSize"), _pair(entry, "spriteOffset")
    frame = _frame(name, entry, texture, area, size, shift, rotated=_flag(entry, "textureRotated"))
    if anchor := entry.get("anchor"):
        frame = replace(frame, pivot=_pivot(anchor, frame))
    return _with_mesh(frame, entry) if "triangles" in entry else frame


_FRAME_READERS: tuple[Callable[[str, Node, Texture], Frame], ...] = (
    _format_0,
    _format_1,
    _format_2,
    _format_3,
)


def _frame(
    name: str,
    entry: Node,
    texture: Texture,
    area: list[float],
    size: list[float],
    shift: list[float],
    *,
    rotated: bool,
) -> Frame:
    """`area` has the upright size. `shift` leads from the canvas's centre to the pixels', y up."""
    x, y, width, height = [math.floor(number + 0.5) for number in area]
    full_width, full_height = size[0] or area[2] or 1, size[1] or area[3] or 1
    left = (full_width - area[2]) / 2 + shift[0]
    top = (full_height - area[3]) / 2 - shift[1]
    return Frame(
        name,
        texture,
        (x, y, height, width) if rotated else (x, y, width, height),
        (math.floor(full_width + 0.5), math.floor(full_height + 0.5)),
        _settled(left, top, entry) if left % 1 or top % 1 else (int(left), int(top)),
        rotation=90 if rotated else 0,
    )


def _settled(left: float, top: float, entry: Node) -> tuple[int, int]:
    """Whole pixels for a position between two, which exporters that round their offsets leave.

    No one rounding suits them all. The colour rectangle tells, but is often stale or no position.
    """
    hints = [math.inf, math.inf]
    if rectangle := entry.get("sourceColorRect") or entry.get("spriteColorRect"):
        with suppress(FlipsheetError):
            hints = _numbers(rectangle, 4)
    x, y = (
        math.ceil((hint if abs(hint - position) <= 0.5 else position) - 0.5)
        for position, hint in zip((left, top), hints, strict=False)
    )
    return x, y


def _pivot(anchor: Node, frame: Frame) -> Point:
    """An anchor is a fraction of the canvas, from the bottom left."""
    (across, up), (width, height) = _numbers(anchor, 2), frame.size
    x, y = round(across * width, _PIVOT_DECIMALS), round((1 - up) * height, _PIVOT_DECIMALS)
    anchor.check(limits.COORDINATE, max(abs(x), abs(y)), anchor.label)
    return x, y


def _with_mesh(frame: Frame, entry: Node) -> Frame:
    corners, on_canvas = _points(entry["verticesUV"]), _points(entry["vertices"])
    if len(on_canvas) != len(corners):
        raise entry["vertices"].error('"vertices" and "verticesUV" must have as many points')
    triangles = entry["triangles"]
    triangles.spend(_TRIANGLES, len(triangles.text().split()) // 3)
    indexes = _spaced_numbers(triangles, 3)
    if not all(index.is_integer() and 0 <= index < len(corners) for index in indexes):
        raise triangles.error(f'"triangles" must number its points from 0 to {len(corners) - 1}')
    used = [corners[int(index)] for index in indexes]
    mesh = tuple(zip(used[::3], used[1::3], used[2::3], strict=True))

    # The engine places a mesh by its vertices, not by the frame's offset.
    x, y, stored_width, _ = frame.rect
    upright = [
        (v - y, x + stored_width - u) if frame.rotation else (u - x, v - y) for u, v in corners
    ]
    offsets = {
        (round(there[0] - here[0]), round(there[1] - here[1]))
        for here, there in zip(upright, on_canvas, strict=True)
    }
    return replace(frame, mesh=mesh, offset=offsets.pop() if len(offsets) == 1 else frame.offset)


def _add_aliases(entries: dict[str, Node], contents: Contents) -> None:
    for name, entry in entries.items():
        aliases = entry.get("aliases") if name in contents.frames else None
        if aliases and aliases.value:
            aliases.spend(limits.FRAMES, len(aliases.elements()))
            for alias in aliases.elements():
                if (other_name := alias.text()) in entries:  # A real name goes first.
                    continue
                if other_name in contents.frames:
                    alias.warn(f"the alias {quoted(other_name)} is used again; the later wins")
                contents.add_frame(replace(contents.frames[name], name=other_name), alias)


def _flag(entry: Node, key: str) -> bool:
    node = entry.get(key)
    return node is not None and node.flag()


def _pair(entry: Node, key: str) -> list[float]:
    node = entry.get(key)
    return _numbers(node, 2) if node else [0, 0]


def _numbers(node: Node, count: int) -> list[float]:
    """Those of `{a,b}` or `{{x,y},{w,h}}`."""
    try:
        numbers = list(map(float, node.value.replace("{", " ").replace("}", " ").split(",", count)))
    except (AttributeError, TypeError, ValueError):
        numbers = []
    if len(numbers) != count:
        shape = "{x,y}" if count == 2 else "{{x,y},{width,height}}"
        raise node.expected(f"text like {shape}, with points for any decimals")
    return _within_limit(numbers, node)


def _points(node: Node) -> list[Point]:
    numbers = _spaced_numbers(node, 2)
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _spaced_numbers(node: Node, group: int) -> list[float]:
    with suppress(ValueError):
        numbers = list(map(float, node.text().split()))
        if len(numbers) % group == 0:
            return _within_limit(numbers, node)
    raise node.expected(f"numbers between spaces, in groups of {group}")


def _within_limit(numbers: list[float], node: Node) -> list[float]:
    most = limits.COORDINATE.most
    for number in numbers:
        if not -most <= number <= most:
            raise node.error(f"{node.label} is past {limits.COORDINATE}")
    return numbers
