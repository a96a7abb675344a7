"""Puts frames of unequal sizes on one canvas, so that the figure does not jitter."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from flipsheet.images.cutting.ink import Ink, Mask
from flipsheet.images.cutting.islands import Island
from flipsheet.model.frame import Rect, Size

_LONGEST_SIDE = 256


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
    [(ground, standing)] = Counter(each.bottom for each in row).most_common(1)
    has_ground = standing > 1 and 2 * standing >= len(row)
    found = []
    for figure in row:
        x, y = _best_shift(shape, figure.of(ink.solid))
        # Where the feet share a line, a figure that is well above it was drawn in the air.
        lift = ground - figure.bottom
        if has_ground and (lift == 0 or lift > model.height / 4):
            top = figure.top - ground
        else:  # A crouch stands on the ground, and sparks may hang below it.
            top = y - model.height if figure.height >= model.height else -figure.height
        found.append((x - middle, top))
    return found


def _best_shift(model: Mask, figure: Mask) -> tuple[int, int]:
    """Where on `model` the top left of `figure` goes. Of equal places, the middle one."""
    # Large figures are compared at a smaller scale, which bounds time and memory.
    step = 1 + max(*model.shape, *figure.shape) // _LONGEST_SIDE
    model, figure = model[::step, ::step], figure[::step, ::step]
    overlaps = _overlaps(model, figure)
    best = np.argwhere(overlaps > overlaps.max() - 0.5)
    y, x = best[np.abs(best - best.mean(0)).sum(1).argmin()] - figure.shape + 1
    return int(x) * step, int(y) * step


def likeness(ink: Ink, one: Island, other: Island) -> float:
    """The share of their ink that two figures have in common, when laid on each other."""
    step = 1 + max(one.width, one.height, other.width, other.height) // _LONGEST_SIDE
    shapes = [each.of(ink.solid)[::step, ::step] for each in (one, other)]
    common = _overlaps(*shapes).max()
    return float(common / max(1, sum(map(np.count_nonzero, shapes)) - common))


def _overlaps(model: Mask, figure: Mask) -> np.ndarray:
    """How many pixels they share, for each place of the figure's bottom right."""
    size = (model.shape[0] + figure.shape[0], model.shape[1] + figure.shape[1])
    return np.fft.irfft2(np.fft.rfft2(model, size) * np.fft.rfft2(figure[::-1, ::-1], size), size)
