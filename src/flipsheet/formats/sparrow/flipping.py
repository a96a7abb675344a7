"""Flixel's `flipX` and `flipY`, which a Frame cannot say except through a mirrored texture."""

import math
from dataclasses import replace
from functools import cached_property

from flipsheet.model import limits
from flipsheet.model.frame import Frame, Layer, Texture, shared
from flipsheet.sources.report import Place
from flipsheet.sources.textures import image_size


class Flipper:
    """Mirrors the frames of one texture."""

    def __init__(self, texture: Texture, place: Place) -> None:
        self._texture = texture
        self._place = place

    def flipped(self, frame: Frame, *, across: bool, down: bool) -> Frame:
        # A flip downwards is a half turn and a flip across, so one mirrored texture serves both.
        if down:
            frame = _half_turned(frame)
        return self._flipped_across(frame) if across != down and self._texture.data else frame

    def _flipped_across(self, frame: Frame) -> Frame:
        texture, texture_width = self._mirrored
        (x, y, width, height), canvas_width = frame.rect, frame.size[0]
        return replace(
            frame,
            texture=texture,
            rect=(texture_width - x - width, y, width, height),
            offset=(canvas_width - frame.offset[0] - frame.trimmed_size[0], frame.offset[1]),
            rotation=-frame.rotation % 360,
        )

    @cached_property
    def _mirrored(self) -> tuple[Texture, int]:
        whole = self._texture
        size = image_size(whole)
        self._place.spend(limits.UNPACKED_BYTES, 4 * math.prod(size))
        layer = Layer(Frame("", whole, (0, 0, *size), size), (0, 0), (size[0], 0), flip_x=True)
        return shared(Texture(f"{whole.path} (mirrored)", b"", size, _layers=(layer,))), size[0]


def _half_turned(frame: Frame) -> Frame:
    left, top = (
        canvas - start - length
        for canvas, start, length in zip(frame.size, frame.offset, frame.trimmed_size, strict=True)
    )
    return replace(frame, offset=(left, top), rotation=(frame.rotation + 180) % 360)
