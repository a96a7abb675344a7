"""Where a picture, a box or a point goes: from the pivot, flip, then scale, rotate and move."""

import math
from typing import NamedTuple

from flipsheet.model.frame import Box, Point, Size

# Half a pixel from the pivot, the art's edges would fall on the screen's pixel centres, and
# rounding would double some columns and drop others. This settles them all the same way.
_TIE_BREAK = 1 / 128


class Placement(NamedTuple):
    """Takes pixels from the pivot, y down, to an engine's coordinates."""

    position: Point
    scale: Point
    rotation: float
    """Degrees, clockwise on the screen."""
    y_up: bool = False

    def point(self, x: float, y: float) -> Point:
        cos, sin = cos_sin(self.rotation)
        x, y = x * self.scale[0], y * self.scale[1]
        right, down = x * cos - y * sin, x * sin + y * cos
        return self.position[0] + right, self.position[1] + (-down if self.y_up else down)

    def bounds(self, box: Box) -> Box:
        xs, ys = zip(
            *(
                self.point(x, y)
                for x in (box.x, box.x + box.width)
                for y in (box.y, box.y + box.height)
            ),
            strict=True,
        )
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def cos_sin(degrees: float) -> Point:
    """Exact at quarter turns."""
    radians = math.radians(degrees % 360)
    return round(math.cos(radians), 15), round(math.sin(radians), 15)


def from_pivot(box: Box, pivot: Point, flip_x: bool = False, flip_y: bool = False) -> Box:
    """A box on the canvas, measured from the pivot and mirrored about it."""
    x, y = box.x - pivot[0], box.y - pivot[1]
    return Box(
        -x - box.width if flip_x else x, -y - box.height if flip_y else y, box.width, box.height
    )


def drawn_pivot(pivot: Point) -> Point:
    """To the nearest half pixel: arcade can centre nothing finer, and the engines should agree."""
    return round(pivot[0] * 2) / 2, round(pivot[1] * 2) / 2


def picture_box(offset: Point, size: Size, pivot: Point, flip_x: bool, flip_y: bool) -> Box:
    """Where to draw pixels that start at `offset` on their canvas, measured from the pivot."""
    x, y, *_ = from_pivot(Box(*offset, *size), drawn_pivot(pivot), flip_x, flip_y)
    return Box(x + _TIE_BREAK * bool(x % 1), y + _TIE_BREAK * bool(y % 1), *size)
