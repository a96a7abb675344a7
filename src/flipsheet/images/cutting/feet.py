"""Finds the point on which a figure stands."""

from collections.abc import Iterable
from statistics import median, median_high

import numpy as np
from PIL import Image

from flipsheet.images.cutting.ink import Ink, spans

# As shares of a figure's height: how high its feet reach, and how far off the ground one may be,
# as the farther foot is when seen from above.
_FEET = 0.15
_SOLE = 0.04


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
    height = ground - top
    band = ink.solid[max(top, ground - 1 - round(height * _FEET)) : ground]
    # A tail or a cape may hang as low as the feet, so only what stands on the ground counts.
    # Unless two feet plainly do, one that is nearly there counts too.
    prints = spans(band[-1])
    are_both_down = len(prints) > 1 and prints[-1][1] - prints[0][0] > height * _FEET
    soles = band[-1 - (0 if are_both_down else round(height * _SOLE)) :]
    feet = (band.sum(0) * soles.any(0)).cumsum()
    # Not the outermost pixels, which may be a staff, or the tip of a sword.
    left = np.searchsorted(feet, 0.25 * feet[-1], side="right")
    right = np.searchsorted(feet, 0.75 * feet[-1]) + 1
    return float(left + right) / 2, ground
