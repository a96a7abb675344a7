"""Encodes timed pictures as GIF, APNG or WebP."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from flipsheet.model.diagnostics import FlipsheetError, quoted
from flipsheet.model.time import TICKS_PER_MILLISECOND

_CLEAR = 255  # A GIF's transparent index.


class Still(NamedTuple):
    picture: Image.Image
    ticks: int


class _Container(NamedTuple):
    name: str
    unit_ms: int
    shortest_ms: int
    longest_ms: int


# Browsers stretch a GIF delay under 20 ms to 100 ms, so such frames must make way for others.
_CONTAINERS = {
    ".gif": _Container("GIF", 10, 20, 655_350),
    ".png": _Container("PNG", 1, 1, 65_535),
    ".apng": _Container("PNG", 1, 1, 65_535),
    ".webp": _Container("WEBP", 1, 1, 16_777_215),
}
SUFFIXES = tuple(_CONTAINERS)


def encode(stills: Sequence[Still], suffix: str, *, endless: bool) -> bytes:
    """An animated image of RGBA pictures of one size. `suffix` is one of SUFFIXES."""
    container = _CONTAINERS[suffix]
    pictures, durations = _retimed(stills, container)
    if max(durations) > container.longest_ms:
        raise FlipsheetError(
            f"a frame of {max(durations) / 1000:g} s is longer than {quoted(suffix)} can hold"
        )
    options: dict[str, Any] = {"loop": 0 if endless else 1}
    if container.name == "GIF":
        pictures = _indexed(pictures)
        # Each frame is cleared before the next, or it would show through. A count means "again".
        options = {"disposal": 2, "transparency": _CLEAR, "background": _CLEAR, "optimize": False}
        options |= {"loop": 0} if endless else {}
    elif container.name == "WEBP":
        options |= {"lossless": True, "background": (0, 0, 0, 0), "kmax": 1}
    buffer = io.BytesIO()
    try:
        pictures[0].save(
            buffer,
            container.name,
            save_all=True,
            append_images=pictures[1:],
            duration=durations if len(durations) > 1 else durations[0],
            **options,
        )
    except Exception as error:  # Each encoder has its own size limit, and its own way to say so.
        width, height = pictures[0].size
        raise FlipsheetError(f"{suffix} cannot hold {width} x {height} pixels: {error}") from None
    return buffer.getvalue()


def _retimed(stills: Sequence[Still], container: _Container) -> tuple[list[Image.Image], list[int]]:
    """Round each end time, not each duration, so that the errors do not add up."""
    pictures: list[Image.Image] = []
    durations: list[int] = []
    ticks = shown_ms = 0
    for number, still in enumerate(stills, 1):
        ticks += still.ticks
        end_ms = round(ticks / TICKS_PER_MILLISECOND / container.unit_ms) * container.unit_ms
        duration = end_ms - shown_ms
        if pictures and still.picture == pictures[-1]:
            duration = max(0, duration)
            durations[-1] += duration
        elif duration >= container.shortest_ms or number == len(stills):
            duration = max(duration, container.shortest_ms)
            pictures.append(still.picture)
            durations.append(duration)
        else:
            continue
        shown_ms += duration
    return pictures, durations


def _indexed(pictures: Sequence[Image.Image]) -> list[Image.Image]:
    """One palette for all, so that colours hold still; exact where 255 colours are enough."""
    distinct = list({id(picture): picture for picture in pictures}.values())
    pixels = np.concatenate([np.asarray(picture) for picture in distinct])
    solid = pixels[..., 3] >= 128
    colors, uses = np.unique(pixels.view("<u4")[..., 0][solid] & 0xFFFFFF, return_inverse=True)
    palette = colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    if len(palette) > _CLEAR:
        reduced = Image.fromarray(pixels[solid][None, :, :3]).quantize(_CLEAR)
        palette, uses = np.array(reduced.getpalette(), np.uint8), np.asarray(reduced)[0]
    indexes = np.full(solid.shape, _CLEAR, np.uint8)
    indexes[solid] = uses
    results = {}
    for picture, rows in zip(distinct, np.split(indexes, len(distinct)), strict=True):
        results[id(picture)] = Image.frombytes("P", picture.size, rows.tobytes())
        results[id(picture)].putpalette(_padded_palette(palette.tobytes()))
    return [results[id(picture)] for picture in pictures]


def _padded_palette(palette: bytes) -> bytes:
    """256 entries, the spare ones unlike any other, since Pillow looks indexes up by colour."""
    used = {palette[start : start + 3] for start in range(0, len(palette), 3)}
    spare = (color for n in range(512) if (color := n.to_bytes(3)) not in used)
    return (palette[: 3 * _CLEAR] + b"".join(spare))[: 3 * 256]
