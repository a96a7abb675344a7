"""Masks a polygon-packed frame, whose rectangle may hold bits of its neighbours."""

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image

from flipsheet.model.frame import Triangle


def clear_uncovered(image: Image.Image, mesh: Iterable[Triangle], corner: tuple[int, int]) -> None:
    """Clear each pixel whose centre no triangle covers, as a graphics card would.

    `corner` is where the image lies in the texture, whose coordinates the mesh uses.
    """
    covered = np.zeros((image.height, image.width), bool)
    for triangle in mesh:
        xs, ys = ([point[axis] - corner[axis] for point in triangle] for axis in (0, 1))
        area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (ys[1] - ys[0]) * (xs[2] - xs[0])
        left, right = max(0, math.floor(min(xs))), min(image.width, math.ceil(max(xs)))
        top, bottom = max(0, math.floor(min(ys))), min(image.height, math.ceil(max(ys)))
        if not area or left >= right or top >= bottom:
            continue
        x = np.arange(left, right) + 0.5
        y = np.arange(top, bottom)[:, None] + 0.5
        inside = np.ones((bottom - top, right - left), bool)
        turn = math.copysign(1, area)
        for a, b in ((0, 1), (1, 2), (2, 0)):
            inside &= turn * (xs[b] - xs[a]) * (y - ys[a]) >= turn * (ys[b] - ys[a]) * (x - xs[a])
        covered[top:bottom, left:right] |= inside
    image.paste(0, mask=Image.fromarray(~covered))
