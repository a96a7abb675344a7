"""Tells whether a picture's figures are frames that its likeliest grid does not fit."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from flipsheet.images.cutting.aligning import corners, likeness
from flipsheet.images.cutting.ink import Ink, Mask
from flipsheet.images.cutting.islands import Island
from flipsheet.images.cutting.ranking import Guess
from flipsheet.images.cutting.scores import POOR_FIT
from flipsheet.model.grid import Axis, Grid

Rows = Sequence[Sequence[Island]]


def are_off_grid(ink: Ink, rows: Rows, best: Guess) -> bool:
    grid, figures = best.grid, [figure for row in rows for figure in row]
    cells = int(np.count_nonzero(ink.amounts(grid)))
    is_poor = best.score < POOR_FIT
    if len(figures) < 3 or _are_letters(ink, rows):
        return False
    if len(figures) < 0.8 * cells and not is_poor:
        return False  # Frames that touch have run together, and only the grid can part them.
    if sum(_is_severed(figure, grid, ink) for figure in figures) > 0.15 * len(figures):
        return is_poor or _are_frames(rows)
    if not _are_frames(rows):
        return False
    is_square = grid.cells > 1 and grid.across.cell == grid.down.cell
    if grid.divides(ink.size) and (is_square or max(grid.across.cells, grid.down.cells) > 2):
        # That is seldom chance, so a figure that moves about in its cell was drawn so.
        return is_poor and len(figures) > cells
    if len(figures) > 1.4 * cells:
        return best.score < 0
    # Nor is it chance if the same cuts pass cleanly through several rows.
    return (len(rows) < 3 or is_poor) and _jitters(ink, rows, grid)


def _are_frames(rows: Rows) -> bool:
    """In an animation, most frames have about as much ink as the one before."""
    areas = [(a.area, b.area) for row in rows for a, b in pairwise(row)]
    return sum(min(pair) > 0.6 * max(pair) for pair in areas) > 0.6 * len(areas)


def _are_letters(ink: Ink, rows: Rows) -> bool:
    """A title is a line or two of unlike shapes, set close together."""
    pairs = [pair for row in rows for pair in pairwise(row)]
    if (
        len(rows) > 2
        or median((b.left - a.right) / max(a.height, b.height) for a, b in pairs) > 0.2
    ):
        return False
    return median(likeness(ink, *pair) for pair in pairs) < 0.7


def _is_severed(figure: Island, grid: Grid, ink: Ink) -> bool:
    shape = figure.of(ink.solid)
    return _is_cut(shape.T, figure.left, grid.across) or _is_cut(shape, figure.top, grid.down)


def _is_cut(lines: Mask, start: int, axis: Axis) -> bool:
    """Further in than its fringe, which may well reach into the next cell."""
    fringe = 1 + len(lines) // 8
    cuts = range(
        fringe + (axis.margin - start - fringe) % axis.pitch, len(lines) - fringe, axis.pitch
    )
    return any((lines[cut - 1] & lines[cut]).any() for cut in cuts)


def _jitters(ink: Ink, rows: Rows, grid: Grid) -> bool:
    """Whether many figures stand elsewhere in their cells than the rest of their row."""
    axis, strays = grid.across, []
    for row in rows:
        places = [
            figure.left - x - axis.pitch * axis.cell_at(figure.left + figure.width // 2)
            for figure, (x, _) in zip(row, corners(ink, row), strict=True)
        ]
        usual, slack = median(places), max(1, median(each.width for each in row) / 16)
        strays += [abs(place - usual) > slack for place in places]
    return sum(strays) >= 0.25 * len(strays)
