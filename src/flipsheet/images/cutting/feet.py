"""Finds the point on which a figure stands."""

from collections.abc import Iterable
from statistics import median, median_high

import numpy as np
from PIL import Image

from flipsheet.images.cutting.ink import Ink

# The share of a figure's height that is taken for its feet: enough to reach one that is lifted.
_FEET = 0.15


def between_feet(pictures: Iterable[Image.Image]) -> tuple[int, int] | None:
    """Where most of these RGBA frames stand, or None if all are blank."""
    inks = (Ink(picture, find_background=False) for picture in pictures)
    stances = [_stance(ink) for ink in inks if ink.total]
    if not stances:
        return None
    return round(median(x for x, _ in stances)), median_high(y for _, y in stances)


def _stance(ink: Ink) -> tuple[float, int]:
    rows = np.flatnonzero(ink.solid.any(1))
    top, ground = int(rows[0]), int(rows[-1]) + 1
    feet = ink.solid[ground - max(1, round((ground - top) * _FEET)) : ground].sum(0).cumsum()
    # Not the outermost pixels, which may be a staff, or the tip of a sword.
    left = np.searchsorted(feet, 0.25 * feet[-1], side="right")
    right = np.searchsorted(feet, 0.75 * feet[-1]) + 1
    return float(left + right) / 2, ground
