"""Writes the image of a format that knows only rows of equal cells."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from flipsheet.formats.writing.export import Export
from flipsheet.images import frame_image
from flipsheet.images.decoding import check_pixels
from flipsheet.images.png import png_bytes
from flipsheet.model.animation import Step
from flipsheet.model.frame import Frame, Point, Rect, Size

_LARGEST_SAFE_SIDE = 16_384

_Cell = tuple[Frame, tuple[int, int]]
"""A frame, and where its canvas starts in the cell."""


class Rows(NamedTuple):
    """One written image, with a row of equal cells, side by side, for each run of steps."""

    image: str
    pivot: Point
    """Where every step's pivot lies in its cell."""
    first_cells: list[Rect]


def shift_to(pivot: Point, step: Step) -> tuple[int, int]:
    """Where the step's canvas starts in a cell with this pivot. Its boxes move by as much."""
    return math.floor(pivot[0] - step.pivot[0]), math.floor(pivot[1] - step.pivot[1])


def place_rows(export: Export, runs: Sequence[Sequence[Step]], *, one_size: bool) -> Rows:
    """Write the image for a format of rows. With `one_size`, all rows' cells are equal."""
    if not runs:
        raise export.error(f"there are no animations, and {export.format} holds nothing else")
    # Pivots coincide in the cells, so the art holds still with a single origin, or none.
    pivots = {step.pivot for run in runs for step in run}
    pivot = (max(x for x, _ in pivots), max(y for _, y in pivots))
    rows = [tuple((step.frame, shift_to(pivot, step)) for step in run) for run in runs]
    shared_size = _cell_size([cell for row in rows for cell in row]) if one_size else None

    first_cells: dict[tuple[_Cell, ...], Rect] = {}
    width = height = 0
    for row in dict.fromkeys(rows):
        cell_width, cell_height = shared_size or _cell_size(row)
        first_cells[row] = (0, height, cell_width, cell_height)
        width, height = max(width, cell_width * len(row)), height + cell_height
    check_pixels((width, height), export.name, "the image of rows")
    if max(width, height) > _LARGEST_SAFE_SIDE:
        export.lose(f"the image is {width} x {height}, more than many graphics cards take")

    image = Image.new("RGBA", (width, height))
    for row, (_, top, cell_width, _) in first_cells.items():
        for column, (frame, (x, y)) in enumerate(row):
            image.paste(frame_image(frame), (column * cell_width + x, top + y))
    return Rows(
        export.add_companion(".png", png_bytes(image)), pivot, [first_cells[r] for r in rows]
    )


def _cell_size(cells: Sequence[_Cell]) -> Size:
    return (
        max(x + frame.size[0] for frame, (x, _) in cells),
        max(y + frame.size[1] for frame, (_, y) in cells),
    )
