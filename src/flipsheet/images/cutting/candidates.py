"""Lists the ways in which cells might lie along one axis."""

from collections.abc import Iterator

import numpy as np

from flipsheet.images.cutting.ink import spans
from flipsheet.images.cutting.profile import Curve, Profile
from flipsheet.model.grid import Axis

SMALLEST_CELL = 6
_USUAL_CELLS = (16, 24, 32, 48, 64)
_WIDEST_GAP = 16


def candidates(profile: Profile) -> set[Axis]:
    length = profile.length
    found = {Axis(1, length), *with_gaps(profile, 0, 0)}
    for pitch in _likely_pitches(profile):
        if length % pitch:
            found.update(_with_pitch(profile, pitch))
    for cell in _USUAL_CELLS:
        found.update(like(profile, Axis(1, cell)))
    if between := spans(~profile.rules) if profile.rules.any() else None:
        (start, end), *rest = between
        found.update(like(profile, Axis(1, end - start, start, rest[0][0] - end if rest else 0)))
    return found


def like(profile: Profile, other: Axis) -> list[Axis]:
    """The axis with the same cell, margin and spacing as `other`, if that holds the ink."""
    axis = Axis.filling(profile.length, other.cell, other.margin, other.spacing)
    return [axis] if axis.cells and profile.holds_all(axis) else []


def with_gaps(profile: Profile, margin: int, spacing: int) -> Iterator[Axis]:
    """Each cell with which a known margin and spacing fill the axis and hold the ink."""
    room = profile.length - 2 * margin + spacing
    for cells in range(1, room // (SMALLEST_CELL + spacing) + 1):
        if room % cells == 0:
            yield from like(profile, Axis(cells, room // cells - spacing, margin, spacing))


def with_cell(profile: Profile, cell: int) -> Iterator[Axis]:
    """Each margin and spacing with which cells of a known size fill the axis and hold the ink."""
    for margin in range(min(profile.first, _WIDEST_GAP) + 1):
        for spacing in range(_WIDEST_GAP + 1):
            axis = Axis.filling(profile.length, cell, margin, spacing)
            if axis.fills(profile.length) and (axis.cells > 1 or not spacing):
                yield from like(profile, axis)


def _likely_pitches(profile: Profile) -> set[int]:
    """The distances at which the picture repeats, and those a pixel off."""
    farthest = (profile.end - profile.first) * 4 // 5
    curves = (profile.edge_likeness, profile.recurrence, profile.mass_recurrence)
    peaks = {peak for curve in curves for peak in _peaks(curve[:farthest])}
    return {peak + off for peak in peaks for off in (-1, 0, 1) if peak + off >= SMALLEST_CELL}


def _peaks(curve: Curve) -> list[int]:
    """The highest, and the first two that come near it: a pitch's multiples peak too."""
    peaks = np.flatnonzero((curve[1:-1] > curve[:-2]) & (curve[1:-1] >= curve[2:])) + 1
    peaks = peaks[peaks >= SMALLEST_CELL]
    if not len(peaks):
        return []
    heights = curve[peaks]
    return [
        int(peak) for peak in (peaks[heights.argmax()], *peaks[heights >= 0.6 * heights.max()][:2])
    ]


def _with_pitch(profile: Profile, pitch: int) -> Iterator[Axis]:
    """For a pitch that does not divide the picture: gaps or a larger canvas explain the rest."""
    yield from like(profile, Axis(1, pitch))
    length = profile.length
    touching = (
        np.append(profile.touching, np.zeros(-(length + 1) % pitch)).reshape(-1, pitch).sum(0)
    )
    gapped = []
    for margin in range(min(profile.first, _WIDEST_GAP) + 1):
        # After the last cell comes the margin again, the spacing, or nothing.
        spacings = {(2 * margin - length) % pitch, (margin - length) % pitch}
        spacings |= {0} if (length - margin) % pitch == 0 else set()
        for spacing in spacings:
            if (
                spacing <= min(_WIDEST_GAP, pitch // 3)
                and not touching[margin % pitch] > touching.min()
            ):
                gapped += like(profile, Axis(1, pitch - spacing, margin, spacing))
    # These differ only in clear border, so take the one that a person would have chosen.
    yield from sorted(gapped, key=lambda axis: _oddness(axis, length))[:2]
    if not gapped and touching[0] > touching.min():
        cleanest = np.flatnonzero(touching == touching.min())
        margin = int((profile.first - (profile.first - cleanest) % pitch).max())
        yield from like(profile, Axis(1, pitch, margin)) if margin > 0 else ()


def _oddness(axis: Axis, length: int) -> tuple[bool, bool, bool, int]:
    is_lopsided = length - axis.end != axis.margin
    return is_lopsided, axis.cell % 8 > 0, axis.margin not in (0, axis.spacing), -axis.cell
