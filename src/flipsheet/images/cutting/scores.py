"""The evidence for and against a grid.

Each score is in points. They add up, and each point makes a grid about e times as likely.
"""

import math

import numpy as np

from flipsheet.images.cutting.grid import Axis, Grid
from flipsheet.images.cutting.profile import Curve, Profile
from flipsheet.model.frame import Size

NAMED = 4
"""For the cell that the file's name gives."""
AGREED = 6
"""At the most, for the cell that the folder's other strips have."""
GOOD_FIT, POOR_FIT = 3, -3
"""Frames that lie on no grid do not reach the first, and few true grids fall below the second."""
SAFE_LEAD = 2
"""Over the next likeliest grid. Any less is doubt."""


def along(profile: Profile, axis: Axis) -> float:
    """All that one axis can say by itself."""
    cells = _cells(profile, axis)
    inked = np.flatnonzero(cells.any(1))
    score = -_inner_repetition(profile, axis) - _inner_gap(cells) - _rules_within(profile, axis)
    score -= _blanks(inked)
    if len(inked) > 1:
        score += _repetition(profile, axis) - crossing(profile, axis) - _drift(cells, inked)
    return score


def overall(grid: Grid, picture: Size) -> float:
    """What takes both axes to judge."""
    return _squareness(grid) - _irregularity(grid, picture) - _smallness(grid)


def _cells(profile: Profile, axis: Axis) -> Curve:
    """The ink at each position of each cell."""
    mass = np.zeros(axis.cells * axis.pitch)
    covered = profile.mass[axis.margin : axis.end]
    mass[: len(covered)] = covered
    return mass.reshape(axis.cells, axis.pitch)


def crossing(profile: Profile, axis: Axis) -> float:
    """True cuts go through little ink. The roots make the first few pixels count the most."""
    cuts = [start for start in axis.starts if profile.first < start < profile.end]
    if not cuts:
        return 0
    touching, joined = profile.touching[cuts], profile.joined[cuts]
    usual = math.sqrt(touching.sum() / len(cuts)) + math.sqrt(joined.sum() / len(cuts))
    return 3 * usual + 2 * float(touching.max())


def _repetition(profile: Profile, axis: Axis) -> float:
    """Frames resemble each other, so the picture is like itself one cell further on."""
    pitch = axis.pitch
    edges = math.sqrt(max(0, profile.edge_likeness[pitch]))
    return 2 * float(profile.likeness[pitch] + profile.recurrence[pitch] + edges)


def _inner_repetition(profile: Profile, axis: Axis) -> float:
    """If the picture repeats at well under a cell, a cell holds several frames."""
    within = slice(1 + min(axis.pitch, profile.end - profile.first) * 7 // 10)
    recurrence = profile.recurrence[within]
    alike = max(0, np.minimum(recurrence, profile.likeness[within]).max())
    return 2 * float(alike + recurrence.max() + profile.mass_recurrence[within].max())


def _inner_gap(cells: Curve) -> float:
    """Laid on each other, true cells make one heap of ink. Two heaps are two frames."""
    heap = cells.sum(0)
    walls = np.minimum(np.maximum.accumulate(heap), np.maximum.accumulate(heap[::-1])[::-1])
    return 2.5 * float((walls - heap).max() / heap.max())


def _drift(cells: Curve, inked: np.ndarray) -> float:
    """With a pitch that is slightly off, the figure slides from cell to cell."""
    cells = cells[inked]
    amounts, positions = cells.sum(1), np.arange(cells.shape[1])
    weights, centres = amounts / amounts.sum(), cells @ positions / amounts
    centre, order = weights @ centres, inked - weights @ inked
    width = math.sqrt(cells.sum(0) @ (positions - centre) ** 2 / amounts.sum()) + 0.5
    return 3 * abs(float(weights @ (order * centres))) / math.sqrt(weights @ order**2) / width


def _blanks(inked: np.ndarray) -> float:
    """Blank rows and columns come last, if there are any."""
    return 5 * (1 - len(inked) / (int(inked[-1]) + 1))


def _rules_within(profile: Profile, axis: Axis) -> float:
    """Ruled lines lie between cells."""
    into_cell = np.flatnonzero(profile.rules[axis.margin : axis.end]) % axis.pitch
    return 10 * bool((into_cell < axis.cell).any())


def _squareness(grid: Grid) -> float:
    """Half of all sheets have square cells, and hardly any has cells that are very long."""
    if grid.cells == 1:
        return 0
    width, height = grid.cell
    return 2 * (width == height) - 0.6 * math.log2(width / height) ** 2


def _irregularity(grid: Grid, picture: Size) -> float:
    """Most grids divide their picture exactly. One that does not is often so on both axes."""
    lesser, greater = sorted(map(_departure, grid, picture))
    (left, top), (beside, below) = grid.margin, grid.spacing
    has_rows_and_columns = min(grid.across.cells, grid.down.cells) > 1
    mismatches = (left != top) + (beside != below and has_rows_and_columns)
    return greater + lesser / 5 + mismatches


def _departure(axis: Axis, length: int) -> float:
    """The more numbers it takes to explain a picture's length, the likelier that is chance."""
    if not (axis.margin or axis.spacing):
        return 0 if axis.end == length else 3
    is_odd = axis.cell % 8 > 0
    return (
        (2 if length - axis.end == axis.margin else 4.5)
        + 0.5 * is_odd
        + (axis.margin + axis.spacing) / 50
    )


def _smallness(grid: Grid) -> float:
    """Cells of under 16 pixels are more often details of one picture than frames."""
    return 0 if grid.cells == 1 else 2 * max(0, math.log2(16 / max(grid.cell)))
