"""Where a point or a box goes: from the pivot, scale, then rotate and move."""

import math
from typing import NamedTuple

from flipsheet.model.frame import Box, Layer, Point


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
        cos, sin = cos_sin(self.rotation)
        width, height = box.width * self.scale[0], box.height * self.scale[1]
        x, y = self.point(box.x, box.y)
        # The other corners lie along these two edges from the first.
        right, down = (width * cos, -height * sin), (width * sin, height * cos)
        if self.y_up:
            down = -down[0], -down[1]
        x, y = x + min(right[0], 0) + min(right[1], 0), y + min(down[0], 0) + min(down[1], 0)
        return Box(x, y, abs(right[0]) + abs(right[1]), abs(down[0]) + abs(down[1]))

    def back_to_art(self, corner: Point, pivot: Point) -> tuple[float, ...]:
        """The affine matrix from a picture whose top left is at `corner` to the art, y down."""
        (cos, sin), (scale_x, scale_y) = cos_sin(self.rotation), self.scale
        x, y = corner[0] - self.position[0], corner[1] - self.position[1]
        return (
            *(cos / scale_x, sin / scale_x, (x * cos + y * sin) / scale_x + pivot[0]),
            *(-sin / scale_y, cos / scale_y, (y * cos - x * sin) / scale_y + pivot[1]),
        )


def cos_sin(degrees: float) -> Point:
    """Exact at quarter turns."""
    if not degrees:
        return 1.0, 0.0
    radians = math.radians(degrees % 360)
    return round(math.cos(radians), 15), round(math.sin(radians), 15)


def placement_of(layer: Layer) -> Placement:
    return Placement(layer.position, (-1 if layer.flip_x else 1, 1), layer.angle)


def box_in(layer: Layer, box: Box) -> Box:
    """Where a box on a layer's canvas comes to lie; if it is turned, its bounds."""
    x, y, width, height = box.x - layer.pivot[0], box.y - layer.pivot[1], box.width, box.height
    if layer.angle:
        return placement_of(layer).bounds(Box(x, y, width, height))
    left = -x - width if layer.flip_x else x
    return Box(layer.position[0] + left, layer.position[1] + y, width, height)


def pixels_of(layer: Layer) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the whole pixels that a layer's stored ones cover."""
    x, y, width, height = box_in(layer, Box(*layer.frame.offset, *layer.frame.trimmed_size))
    left, top, right, bottom = (math.floor(edge + 0.5) for edge in (x, y, x + width, y + height))
    return left, top, right, bottom
