"""Draws a crowd with pygame, in one call."""

from collections.abc import Sequence
from struct import iter_unpack
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from flipsheet.engines._geometry import from_pivot
from flipsheet.engines._surfaces import Picture, Shelf, Style, surfaces
from flipsheet.model.animation import Step
from flipsheet.model.frame import Box
from flipsheet.model.live import present
from flipsheet.playback.crowd.crowd import Crowd, shown_pictures
from flipsheet.playback.crowd.tables import NONE, Ints

_ROUNDING_MARGIN = 2


class CrowdRenderer:
    """Draws a Crowd on a surface. Provisional."""

    def __init__(self, crowd: Crowd) -> None:
        self.crowd = crowd
        self._steps: list[Step] = []
        self._reach = 0.0

    def draw(self, surface: pygame.Surface, offset: Sequence[float] = (0, 0)) -> None:
        """Draw the members in the order of their ids, each at its position plus `offset`."""
        steps, shown = shown_pictures(self.crowd)
        if steps is not self._steps:
            self._steps, self._reach = steps, max(map(_reach, steps), default=0.0)
        position, spots = self.crowd.position, np.empty((len(shown), 2))
        for axis in (0, 1):  # NumPy is slow along rows of two.
            np.add(position[:, axis], offset[axis] + 0.5, out=spots[:, axis], dtype=np.float64)
        np.floor(spots, out=spots)
        ids = self._in_view(surface.get_clip(), spots, shown)
        if not len(ids):
            return
        examples, kinds = self._group_by_picture(ids, shown)
        images, lefts, tops, _ = zip(*self._pictures(ids[examples], shown), strict=True)
        corners = np.column_stack([lefts, tops]).astype(np.float64).take(kinds, axis=0)
        corners += spots.take(ids, axis=0)
        # Whole floats, read one at a time: Python then reuses the same few objects for them all.
        blits = zip(
            np.fromiter(images, object).take(kinds).tolist(),
            iter_unpack("dd", corners.data),
            strict=True,
        )
        if hasattr(surface, "fblits"):
            surface.fblits(blits)
        else:
            surface.blits(blits, doreturn=False)

    def _in_view(self, view: pygame.Rect, spots: NDArray[np.float64], shown: Ints) -> Ints:
        """Those that may touch the view, whichever way they are turned and however large."""
        largest = np.fmax.reduce(np.abs(self.crowd.scale), axis=None, initial=0)
        margin = self._reach * float(largest) + _ROUNDING_MARGIN
        x, y = spots.T
        across = (x > view.left - margin) & (x < view.right + margin)
        down = (y > view.top - margin) & (y < view.bottom + margin)
        return np.flatnonzero(across & down & (shown != NONE))

    def _group_by_picture(self, ids: Ints, shown: Ints) -> tuple[Ints, Ints]:
        """One example of each distinct picture, and for each of `ids` its example's number."""
        crowd = self.crowd
        flips = np.uint8(2) * crowd.flip_x + crowd.flip_y
        examples, kinds = _distinct((4 * shown + flips).take(ids))
        for array in (crowd.scale, crowd.rotation, crowd.tint, crowd.opacity):
            if (array[1:] == array[:-1]).all():  # The usual case, which needs no sorting.
                continue
            for column in array.reshape(len(array), -1).T:
                numbers = column[ids]
                if numbers.dtype != np.uint8:
                    numbers = np.unique(numbers, return_inverse=True)[1]
                examples, kinds = _distinct(kinds * (int(numbers.max()) + 1) + numbers)
        return examples, kinds

    def _pictures(self, ids: Ints, shown: Ints) -> list[Picture]:
        crowd, sheet = self.crowd, present(self.crowd._sheet)
        arrays = (shown, crowd.flip_x, crowd.flip_y, crowd.scale, crowd.rotation, crowd.tint)
        rows = zip(*(each[ids].tolist() for each in (*arrays, crowd.opacity)), strict=True)
        shelves: dict[tuple[Any, ...], tuple[Style, Shelf]] = {}
        pictures = []
        for index, flip_x, flip_y, scale, rotation, tint, opacity in rows:
            pose = (flip_x, flip_y, tuple(scale), rotation % 360, (*tint, opacity))
            if pose not in shelves:
                style = Style(*pose, sheet.look.smooth, cropped=True)
                shelves[pose] = style, surfaces.shelf(sheet, style)
            (style, shelf), step = shelves[pose], self._steps[index]
            picture = shelf.get((id(step.frame), step.pivot))
            pictures.append(picture or surfaces.picture(sheet, step, style))
        return pictures


def _reach(step: Step) -> float:
    """How far from the pivot the canvas goes, allowing for the pivot's rounding."""
    x, y, width, height = from_pivot(Box(0, 0, *step.frame.size), step.pivot)
    return float(np.hypot(max(-x, x + width), max(-y, y + height))) + 0.5


def _distinct(codes: Ints) -> tuple[Ints, Ints]:
    """Where one of each value is, and each entry's number among the values."""
    if codes.max() < 8 * len(codes):  # A table of every value is then quicker than a sort.
        occurs = np.bincount(codes) > 0
        numbers = (np.cumsum(occurs) - 1).take(codes)
    else:
        numbers = np.unique(codes, return_inverse=True)[1]
    examples = np.empty(numbers.max() + 1, np.int64)
    examples[numbers] = np.arange(len(codes))
    return examples, numbers
