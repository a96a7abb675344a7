"""Decides how to cut a picture: by its likeliest grid, figure by figure, or not at all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from flipsheet.images.cutting.aligning import Piece, aligned
from flipsheet.images.cutting.figures import rows_of_figures
from flipsheet.images.cutting.ink import Ink
from flipsheet.images.cutting.misfit import are_off_grid
from flipsheet.images.cutting.ranking import Guess, distinct
from flipsheet.images.cutting.scores import GOOD_FIT, POOR_FIT, SAFE_LEAD
from flipsheet.model.frame import Color, Size
from flipsheet.model.grid import Grid

_MOST_RIVALS = 3
_LARGEST_TILE = 32


class Cut(NamedTuple):
    size: Size
    """Every frame's canvas."""
    rows: dict[int, list[Piece]]
    """By number. Blank rows, and blank cells at a row's end, are left out."""
    grid: Grid | None
    """None where the frames lie on no grid."""
    background: Color | None = None
    rivals: Sequence[Grid] = ()
    """The next likeliest grids, if there is doubt."""

    @property
    def is_whole(self) -> bool:
        return self.grid is not None and self.grid.cells == 1


def by_grid(ink: Ink, grid: Grid) -> Cut:
    inked = ink.amounts(grid) > 0
    # A strip that runs down is one row, and a blank picture still has its first frame.
    inked[0, 0] |= not inked.any()
    places = np.indices(inked.shape).transpose(1, 2, 0)
    if grid.across.cells == 1:
        inked, places = inked.T, places.swapaxes(0, 1)
    rows = {}
    for number in np.flatnonzero(inked.any(1)).tolist():
        kept = places[number, : np.flatnonzero(inked[number])[-1] + 1]
        rows[number] = [Piece(grid.rect(*place)) for place in kept.tolist()]
    return Cut(grid.cell, rows, grid, ink.background)


def by_guess(ink: Ink, guesses: Sequence[Guess]) -> Cut:
    best, *others = distinct(guesses)
    if best.score < GOOD_FIT and (rows := rows_of_figures(ink)) and are_off_grid(ink, rows, best):
        size, pieces = aligned(ink, rows)
        rivals = [guess.grid for guess in (best, *others)][:_MOST_RIVALS]
        return Cut(size, dict(enumerate(pieces)), None, ink.background, rivals)
    is_close = bool(others) and best.score - others[0].score < SAFE_LEAD
    rivals = [each.grid for each in others[:_MOST_RIVALS] if is_close or best.score < POOR_FIT]
    cut = by_grid(ink, best.grid)._replace(rivals=rivals)
    if np.count_nonzero(ink.amounts(best.grid)) < 2:
        return whole(ink)._replace(rivals=[grid for grid in rivals if grid.cells > 1])
    width, height = ink.size
    if width == height <= _LARGEST_TILE and len(cut.rows) == 1:
        return whole(ink)._replace(rivals=[best.grid])  # A tile of spikes, or of a fence.
    return cut


def whole(ink: Ink) -> Cut:
    """It keeps its background, which may be a backdrop's sky."""
    return Cut(ink.size, {0: [Piece((0, 0, *ink.size))]}, Grid.filling(ink.size, ink.size))
