"""What a picture looks like along one axis: where its ink is, and how it repeats."""

import numpy as np
from numpy.typing import NDArray

from flipsheet.images.cutting.ink import Ink, Mask
from flipsheet.model.grid import Axis

Curve = NDArray[np.float64]

# Colours are compared along no more lines than this, which bounds the cost for a large picture.
_SAMPLED_LINES = 96
_GOLDEN_RATIO = 0.6180339887
_BRIGHTNESS = np.array([0.3, 0.55, 0.15], np.float32) / 255
# Neighbours that differ by this much in brightness are not taken for parts of one surface.
_UNRELATED = 0.25


class Profile:
    """Each curve has a value for each position along the axis, or for each distance."""

    def __init__(self, ink: Ink, *, down: bool) -> None:
        solid = ink.solid.T if down else ink.solid
        pixels = ink.pixels.swapaxes(0, 1) if down else ink.pixels
        self.length: int = solid.shape[1]
        self.rules: Mask = ink.ruled_rows if down else ink.ruled_columns
        self.mass: Curve = solid.sum(0, dtype=np.int32).astype(float)
        """How much ink lies there."""
        self._mass_before = np.append(0, self.mass.cumsum())
        inked = np.flatnonzero(self.mass)
        self.first, self.end = int(inked[0]), int(inked[-1]) + 1

        lines = _sample(np.flatnonzero(solid.any(1)))
        shape = solid[lines]
        # Half is added so that black differs from no ink.
        shade = (pixels[lines, :, :3] @ _BRIGHTNESS + 0.5) * shape
        edges = np.diff(shade, axis=1, prepend=np.float32(0))
        alike = np.maximum(0, 1 - np.abs(edges[:, 1:]) / _UNRELATED)
        self.touching = _by_usual((solid[:, 1:] & solid[:, :-1]).sum(0, dtype=np.int32))
        """How much ink a cut just before there would part; 1 is usual within a figure."""
        self.joined = _by_usual(((shape[:, 1:] & shape[:, :-1]) * alike).sum(0))
        """The same for ink of like colour, which tells the seam between frames that touch."""

        self.likeness = _likeness(shade - shade.mean(1, keepdims=True))
        """How like itself the picture is when shifted that far: 1 at the most."""
        self.edge_likeness = _likeness(edges)
        """The same for its edges alone, which match at the exact pitch and nowhere near it."""
        self.recurrence = _rise(self.likeness)
        """How far the likeness has come back from its lowest at any shorter shift."""
        self.mass_recurrence = _rise(_likeness((self.mass - self.mass.mean())[None]))
        """The same for `mass`, which recurs even where no two frames are alike."""

    def amounts(self, axis: Axis) -> Curve:
        """The ink in each of the axis's cells."""
        starts = np.arange(axis.margin, axis.end, axis.pitch)
        amounts: Curve = self._mass_before[starts + axis.cell] - self._mass_before[starts]
        return amounts

    def holds_all(self, axis: Axis) -> bool:
        """Whether no ink lies outside the axis's cells."""
        if self.first < axis.margin or axis.end < self.end:
            return False
        return not axis.spacing or bool(self.amounts(axis).sum() == self._mass_before[-1])


def _sample(lines: NDArray[np.intp]) -> NDArray[np.intp]:
    if len(lines) <= _SAMPLED_LINES:
        return lines
    # Unevenly, or the samples could fall on the same line of every cell.
    spread = np.sort(np.arange(_SAMPLED_LINES) * _GOLDEN_RATIO % 1)
    return lines[(spread * len(lines)).astype(np.intp)]


def _by_usual(between: NDArray[np.number]) -> Curve:
    curve = np.concatenate([[0.0], between, [0.0]])
    return curve * (curve.sum() / (curve @ curve)) if curve.any() else curve


def _rise(curve: Curve) -> Curve:
    return curve - np.minimum.accumulate(curve)


def _likeness(lines: NDArray[np.floating]) -> Curve:
    """The correlation of the lines with themselves, over the part that overlaps at each shift."""
    length = lines.shape[1]
    size = 1 << (2 * length - 1).bit_length()
    spectrum = np.fft.rfft(lines, size)
    power = (spectrum.real**2 + spectrum.imag**2).sum(0, dtype=float)
    energy = (lines**2).sum(0, dtype=float)
    head, tail = energy.cumsum()[::-1], energy[::-1].cumsum()[::-1]
    # The floor keeps two specks that happen to meet from counting as a perfect match.
    overlap = np.maximum((head + tail) / 2, head[0] / 4 + 1e-6)
    return np.append(np.fft.irfft(power, size)[:length] / overlap, 0)
