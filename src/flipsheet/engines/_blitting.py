"""Draws a crowd with pygame, in one call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from flipsheet.engines._geometry import from_pivot
from flipsheet.engines._surfaces import Picture, Style, surfaces
from flipsheet.model.animation import Step
from flipsheet.model.frame import Box
from flipsheet.model.live import present
from flipsheet.playback.crowd.crowd import Crowd, shown_pictures
from flipsheet.playback.crowd.tables import Ints

_ROUNDING_MARGIN = 2


class CrowdRenderer:
    """Draws a Crowd on a surface. Provisional."""

    def __init__(self, crowd: Crowd) -> None:
        self.crowd = crowd
        self._steps: list[Step] = []
        self._reaches = np.empty(0)

    def draw(self, surface: pygame.Surface, offset: Sequence[float] = (0, 0)) -> None:
        """Draw the members in the order of their ids, each at its position plus `offset`."""
        steps, shown = shown_pictures(self.crowd)
        if steps is not self._steps:
            # The last entry is for removed members, whose index is -1; NaN fails every comparison.
            self._steps, self._reaches = steps, np.array([*map(_reach, steps), np.nan])
        x, y = (
            np.floor(self.crowd.position[:, axis].astype(np.float64) + offset[axis] + 0.5)
            for axis in (0, 1)
        )
        ids = self._in_view(surface.get_clip(), x, y, shown)
        if not len(ids):
            return
        examples, kinds = self._group_by_picture(ids, shown[ids])
        pictures = self._pictures(ids[examples], shown)
        images, lefts, tops = zip(*pictures, strict=True)
        corners = zip(
            (x[ids].astype(np.int64) + np.array(lefts)[kinds]).tolist(),
            (y[ids].astype(np.int64) + np.array(tops)[kinds]).tolist(),
            strict=True,
        )
        blits = zip(np.fromiter(images, object)[kinds].tolist(), corners, strict=True)
        if hasattr(surface, "fblits"):
            surface.fblits(blits)
        else:
            surface.blits(blits, doreturn=False)

    def _in_view(self, view: pygame.Rect, x: NDArray[Any], y: NDArray[Any], shown: Ints) -> Ints:
        """Those that may touch the view, whichever way they are turned."""
        scale = np.abs(self.crowd.scale)
        reach = self._reaches[shown] * np.maximum(scale[:, 0], scale[:, 1]) + _ROUNDING_MARGIN
        across = (x + reach > view.left) & (x - reach < view.right)
        return np.flatnonzero(across & (y + reach > view.top) & (y - reach < view.bottom))

    def _group_by_picture(self, ids: Ints, shown: Ints) -> tuple[Ints, Ints]:
        """One example of each distinct picture, and for each of `ids` its example's number."""
        crowd = self.crowd
        examples, kinds = _distinct(4 * shown + 2 * crowd.flip_x[ids] + crowd.flip_y[ids])
        for array in (crowd.scale, crowd.rotation, crowd.tint, crowd.opacity):
            if (array[1:] == array[:-1]).all():  # The usual case, which needs no sorting.
                continue
            for column in array.reshape(len(array), -1).T:
                values, numbers = np.unique(column[ids], return_inverse=True)
                examples, kinds = _distinct(kinds * len(values) + numbers)
        return examples, kinds

    def _pictures(self, ids: Ints, shown: Ints) -> list[Picture]:
        crowd, smooth = self.crowd, present(self.crowd._sheet).look.smooth
        arrays = (shown, crowd.flip_x, crowd.flip_y, crowd.scale, crowd.rotation)
        rows = zip(
            *(each[ids].tolist() for each in (*arrays, crowd.tint, crowd.opacity)), strict=True
        )
        return [
            surfaces.picture(
                self._steps[index],
                Style(
                    flip_x,
                    flip_y,
                    tuple(scale),
                    rotation % 360,
                    (*tint, opacity),
                    smooth,
                    only_blitted=True,
                ),
            )
            for index, flip_x, flip_y, scale, rotation, tint, opacity in rows
        ]


def _reach(step: Step) -> float:
    """How far from the pivot the canvas goes, allowing for the pivot's rounding."""
    x, y, width, height = from_pivot(Box(0, 0, *step.frame.size), step.pivot)
    return float(np.hypot(max(-x, x + width), max(-y, y + height))) + 0.5


def _distinct(codes: Ints) -> tuple[Ints, Ints]:
    """Where one of each value is, and each entry's number among the values."""
    if codes.max() < 8 * len(codes):  # A table of every value is then quicker than a sort.
        occurs = np.bincount(codes) > 0
        numbers = (np.cumsum(occurs) - 1)[codes]
    else:
        numbers = np.unique(codes, return_inverse=True)[1]
    examples = np.empty(numbers.max() + 1, np.int64)
    examples[numbers] = np.arange(len(codes))
    return examples, numbers
