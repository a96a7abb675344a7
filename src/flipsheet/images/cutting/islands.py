"""Finds the patches of ink that hang together."""

from typing import NamedTuple

import numpy as np

from flipsheet.images.cutting.ink import Mask

# Past these a picture is noise or a dither, and no set of frames.
_MOST_RUNS = 1_000_000
_MOST_ISLANDS = 20_000


class Island(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    area: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def of(self, picture: np.ndarray) -> np.ndarray:
        return picture[self.top : self.bottom, self.left : self.right]

    def joined(self, other: "Island") -> "Island":
        corners = *map(min, self[:2], other[:2]), *map(max, self[2:4], other[2:4])
        return Island._make((*corners, self.area + other.area))


def islands(ink: Mask) -> list[Island]:
    """Pixels that meet at a corner hang together too. Too many islands give none."""
    stride = ink.shape[1] + 2
    changes = np.diff(np.pad(ink, 1).ravel())
    if not 0 < np.count_nonzero(changes) <= 2 * _MOST_RUNS:
        return []
    starts, ends = np.flatnonzero(changes).reshape(-1, 2).T
    roots, labels = np.unique(_roots(starts, ends, stride), return_inverse=True)
    if len(roots) > _MOST_ISLANDS:
        return []
    rows, lefts = np.divmod(starts, stride)
    order = labels.argsort(kind="stable")
    firsts = np.searchsorted(labels[order], np.arange(len(roots)))
    facts = (
        np.minimum.reduceat(lefts[order], firsts),
        np.minimum.reduceat(rows[order], firsts) - 1,
        np.maximum.reduceat((lefts + ends - starts)[order], firsts),
        np.maximum.reduceat(rows[order], firsts),
        np.add.reduceat((ends - starts)[order], firsts),
    )
    return list(map(Island._make, np.transpose(facts).tolist()))


def _roots(starts: np.ndarray, ends: np.ndarray, stride: int) -> np.ndarray:
    """For each run of ink along a row, the first run of its island."""
    # The runs of the next row that each one touches lie side by side in the list.
    first = np.searchsorted(ends, starts + stride)
    counts = np.searchsorted(starts, ends + stride, side="right") - first
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) + np.repeat(first - counts.cumsum() + counts, counts)
    roots = np.arange(len(starts))
    while (apart := roots[upper] != roots[lower]).any():
        upper, lower = upper[apart], lower[apart]
        pair = roots[upper], roots[lower]
        np.minimum.at(roots, np.maximum(*pair), np.minimum(*pair))
        while not np.array_equal(further := roots[roots], roots):
            roots = further
    return roots
