"""Where a picture or a box lies from the pivot, before any scaling and turning."""

from flipsheet.model.frame import Box, Point, Size

# Half a pixel from the pivot, the art's edges would fall on the screen's pixel centres, and
# rounding would double some columns and drop others. This settles them all the same way.
_TIE_BREAK = 1 / 128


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
