"""Encodes timed pictures as GIF, APNG or WebP."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from flipsheet.images.gif import encode_gif
from flipsheet.model.diagnostics import FlipsheetError, quoted
from flipsheet.model.time import TICKS_PER_MILLISECOND


class Still(NamedTuple):
    picture: Image.Image
    ticks: int


class _Container(NamedTuple):
    name: str
    unit_ms: int
    shortest_ms: int
    longest_ms: int
    longest_side: int


# Browsers stretch a frame of 10 ms or less to 100 ms, so such frames must make way for others.
_CONTAINERS = {
    ".gif": _Container("GIF", 10, 20, 655_350, 65_535),
    ".png": _Container("PNG", 1, 11, 65_535, 2**31 - 1),
    ".apng": _Container("PNG", 1, 11, 65_535, 2**31 - 1),
    ".webp": _Container("WEBP", 1, 11, 16_777_215, 16_383),
}
SUFFIXES = tuple(_CONTAINERS)
SIGNATURE = b"Software\0flipsheet render"
"""Near the start of each PNG, which could not otherwise be told from an artist's frame."""


def encode(stills: Sequence[Still], suffix: str, *, endless: bool) -> bytes:
    """An animated image of RGBA pictures of one size. `suffix` is one of SUFFIXES."""
    container = _CONTAINERS[suffix]
    pictures, durations = _retimed(stills, container)
    if max(durations) > container.longest_ms:
        raise FlipsheetError(
            f"a frame of {max(durations) / 1000:g} s is longer than {quoted(suffix)} can hold"
        )
    if max(pictures[0].size) > container.longest_side:
        raise FlipsheetError(
            f"{quoted(suffix)} holds at most {container.longest_side:,} pixels a side"
        )
    if container.name == "GIF":
        return encode_gif(pictures, durations, endless=endless)
    webp: dict[str, Any] = {"lossless": True, "background": (0, 0, 0, 0), "kmax": 1}
    signed = PngInfo()
    signed.add(b"tEXt", SIGNATURE)
    buffer = io.BytesIO()
    pictures[0].save(
        buffer,
        container.name,
        save_all=True,
        append_images=pictures[1:],
        duration=durations if len(durations) > 1 else durations[0],
        loop=0 if endless else 1,
        **webp if container.name == "WEBP" else {"pnginfo": signed},
    )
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
