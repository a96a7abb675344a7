"""Ranks the grids that a picture might have."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from flipsheet.images.cutting import candidates, scores
from flipsheet.images.cutting.ink import Ink
from flipsheet.images.cutting.profile import Profile
from flipsheet.model.frame import Size
from flipsheet.model.grid import Axis, Grid

_AXES_KEPT = 14
_AXES_COPIED = 4
# The division of a grid that has all the ink in one cell.
_UNDIVIDED = (None, None)


class Guess(NamedTuple):
    grid: Grid
    score: float
    """In the points of scores.py."""
    division: Hashable = None
    """Equal for grids that give the same frames but for clear border."""


def ranked(ink: Ink, named: Size | None = None, *, cell: Size | None = None) -> list[Guess]:
    """Likeliest first. A grid of one cell leaves the picture whole.

    `named` is the size that the file's name suggests. With `cell`, only gaps are left to find.
    """
    if not ink.total:
        return [Guess(Grid.filling(ink.size, cell or ink.size), 0)]
    profiles = Profile(ink, down=False), Profile(ink, down=True)
    if cell:
        across, down = map(_with_cell, profiles, cell)
    else:
        across, down = (_scored(each, candidates.candidates(each)) for each in profiles)
        # Cells are often square, so what suits one axis is tried on the other.
        hints = [[*down][:_AXES_COPIED], [*across][:_AXES_COPIED]]
        for index, (profile, axes) in enumerate(zip(profiles, (across, down), strict=True)):
            hinted = hints[index] + [Axis(1, size[index]) for size in (named, ink.size) if size]
            copies = {axis for hint in hinted for axis in candidates.like(profile, hint)}
            for gaps in {(hint.margin, hint.spacing) for hint in hinted} - {(0, 0)}:
                copies.update(candidates.with_gaps(profile, *gaps))
            axes |= _scored(profile, copies - axes.keys())
    columns, rows = map(_divisions, profiles, (across, down))
    guesses = []
    for x, y in product(across, down):
        grid = Grid(x, y)
        score = across[x] + down[y] + scores.overall(grid, ink.size)
        score += scores.NAMED * (grid.cell == named)
        guesses.append(Guess(grid, score, (columns[x], rows[y])))
    return _best_first(guesses)


def agreed(rankings: Sequence[Sequence[Guess]], sizes: Sequence[Size]) -> list[list[Guess]]:
    """Rank again, with pictures of one height as evidence for each other."""
    beliefs = [_belief(guesses) for guesses in rankings]
    votes: dict[tuple[int, Size], float] = defaultdict(float)
    for (_, height), belief in zip(sizes, beliefs, strict=True):
        for cell, share in belief.items():
            votes[height, cell] += share
    result, voters = [], Counter(height for _, height in sizes)
    poses = {
        size for size, each in zip(sizes, rankings, strict=True) if each[0].division == _UNDIVIDED
    }
    for (_, height), belief, guesses in zip(sizes, beliefs, rankings, strict=True):
        others = {cell: votes[height, cell] - share for cell, share in belief.items()}
        bonus = {cell: scores.AGREED * n / voters[height] for cell, n in others.items()}
        pose = guesses[0].grid.cell[0], height
        if pose in poses and pose in bonus and guesses[0].division != _UNDIVIDED:
            bonus[pose] += scores.POSED
        result.append(_best_first(g._replace(score=g.score + bonus[g.grid.cell]) for g in guesses))
    return result


def distinct(guesses: Iterable[Guess]) -> list[Guess]:
    """The likeliest of each way to divide the ink."""
    firsts: dict[Hashable, Guess] = {}
    for guess in guesses:
        firsts.setdefault(guess.division, guess)
    return list(firsts.values())


def _belief(guesses: Sequence[Guess]) -> dict[Size, float]:
    """How likely each cell is."""
    odds: dict[Size, float] = {}
    for guess in guesses:
        odds.setdefault(guess.grid.cell, math.exp(guess.score - guesses[0].score))
    total = sum(odds.values())
    return {cell: each / total for cell, each in odds.items()}


def _best_first(guesses: Iterable[Guess]) -> list[Guess]:
    return sorted(guesses, key=lambda guess: (-round(guess.score, 6), guess.grid))


def _scored(profile: Profile, axes: Iterable[Axis]) -> dict[Axis, float]:
    """The likeliest, in order."""
    found = {axis: scores.along(profile, axis) for axis in axes}
    plainness = {axis: found[axis] - scores.departure(axis, profile.length) for axis in found}
    best = sorted(found, key=lambda axis: (-plainness[axis], axis))
    return {axis: found[axis] for axis in best[:_AXES_KEPT]}


def _with_cell(profile: Profile, cell: int) -> dict[Axis, float]:
    plain = Axis.filling(profile.length, cell)
    axes = {*candidates.with_cell(profile, cell), *candidates.like(profile, plain)}
    return _scored(profile, axes) or {plain: 0}


def _divisions(profile: Profile, axes: Iterable[Axis]) -> dict[Axis, Hashable]:
    divisions: dict[Axis, Hashable] = {}
    for axis in axes:
        amounts = tuple(filter(None, profile.amounts(axis).tolist()))
        divisions[axis] = (amounts, axis.pitch) if len(amounts) > 1 else None
    return divisions
