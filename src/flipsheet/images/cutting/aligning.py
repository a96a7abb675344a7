"""Puts frames of unequal sizes on one canvas, so that the figure does not jitter."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from flipsheet.images.cutting.ink import Ink, Mask
from flipsheet.images.cutting.islands import Island
from flipsheet.model.frame import Rect, Size


class Piece(NamedTuple):
    """A frame's pixels in the picture, and where they start on the canvas."""

    rect: Rect
    offset: tuple[int, int] = (0, 0)


def aligned(ink: Ink, rows: Sequence[Sequence[Island]]) -> tuple[Size, list[list[Piece]]]:
    """The canvas, and the rows' frames on it."""
    placed = [list(zip(row, corners(ink, row), strict=True)) for row in rows]
    every = [each for row in placed for each in row]
    left, top = min(x for _, (x, _) in every), min(y for _, (_, y) in every)
    right = max(x + figure.width for figure, (x, _) in every)
    bottom = max(y + figure.height for figure, (_, y) in every)
    return (right - left, bottom - top), [
        [Piece((f.left, f.top, f.width, f.height), (x - left, y - top)) for f, (x, y) in row]
        for row in placed
    ]


def corners(ink: Ink, row: Sequence[Island]) -> list[tuple[int, int]]:
    """Each figure's top left, from the point on the ground that the whole row stands on.

    Each is slid to where it covers most of the row's plainest figure. Centring would not do: a
    sword that swings out would push the body back.
    """
    model = sorted(row, key=lambda each: (each.width, -each.area))[len(row) // 4]
    shape = model.of(ink.solid)
    columns = shape.sum(0).cumsum()
    middle = int(np.searchsorted(columns, columns[-1] / 2))
    shifts = [_best_shift(shape, each.of(ink.solid)) for each in row]
    # Where the feet share a line, the artist placed them, and one that is off it is in the air.
    ground = max(each.bottom for each in row)
    is_on_line = 2 * sum(each.bottom == ground for each in row) > len(row) + 1
    return [
        (x - middle, each.top - ground if is_on_line else y - model.height)
        for each, (x, y) in zip(row, shifts, strict=True)
    ]


def _best_shift(model: Mask, figure: Mask) -> tuple[int, int]:
    """Where on `model` the top left of `figure` goes. Of equal places, the middle one."""
    size = (model.shape[0] + figure.shape[0], model.shape[1] + figure.shape[1])
    spectrum = np.fft.rfft2(model, size) * np.fft.rfft2(figure[::-1, ::-1], size)
    overlaps = np.fft.irfft2(spectrum, size)
    best = np.argwhere(overlaps > overlaps.max() - 0.5)
    y, x = best[np.abs(best - best.mean(0)).sum(1).argmin()] - figure.shape + 1
    return int(x), int(y)
