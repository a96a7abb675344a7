"""The pictures of a crowd, on pages and in a table that the vertex shader reads."""

from collections.abc import Hashable
from weakref import WeakKeyDictionary

import numpy as np

from flipsheet.engines._shared.geometry import picture_box
from flipsheet.engines._shared.pages import Card, Pages, Region
from flipsheet.images.pictures import trimmed_image
from flipsheet.model.animation import Step
from flipsheet.model.frame import Frame, Texture
from flipsheet.playback.crowd.tables import Ints

_FIRST_SIDE = 512
_LONGEST_SIDE = 4096  # What every graphics card takes.
_NUMBERS_IN_A_ROW = 12


class PictureTable:
    """A row for each step of a crowd, filled in when it first shows.

    Frames of all textures go on one page, which grows while it can, because members on different
    pages lose their order.
    """

    def __init__(self, card: Card) -> None:
        self._card = card
        self._smooth = False
        self._steps: list[Step] = []
        self._start_afresh(_FIRST_SIDE)

    def cover(self, steps: list[Step], shown: Ints, smooth: bool) -> bool:
        """Fill in the rows that are `shown`. Returns whether any was missing."""
        if smooth != self._smooth:
            self._smooth = smooth
            self._start_afresh(self._side)
        if steps is not self._steps:
            self._steps = steps
            self._empty_rows()
        if self._filled.take(shown, mode="wrap").all():
            return False
        self._fill(shown)
        while len(self.pages.all) > 1 and (self._side < _LONGEST_SIDE or self._has_dead_frames()):
            self._start_afresh(min(2 * self._side, _LONGEST_SIDE))
            self._fill(shown)
        return True

    def _start_afresh(self, side: int) -> None:
        self.pages = Pages(self._card, self._smooth)
        self._side = side
        self._regions: WeakKeyDictionary[Texture, dict[Hashable, Region]] = WeakKeyDictionary()
        self._frames_added = 0
        self._empty_rows()

    def _empty_rows(self) -> None:
        self.rows = np.zeros((len(self._steps), _NUMBERS_IN_A_ROW), np.float32)
        self._filled = np.zeros(len(self._steps) + 1, np.bool_)
        self._filled[-1] = True  # A removed member's index is -1.

    def _has_dead_frames(self) -> bool:
        """Whether a reload has left frames on the pages whose textures are gone."""
        return self._frames_added > sum(map(len, self._regions.values()))

    def _fill(self, shown: Ints) -> None:
        for index in np.unique(shown[~self._filled[shown]]).tolist():
            step = self._steps[index]
            page, rect, offset = self._region(step.frame)
            plain, flipped = (
                picture_box(offset, rect[2:], step.pivot, flip, flip)[:2] for flip in (False, True)
            )
            page_number = self.pages.all.index(page)
            self.rows[index] = *rect, *plain, *flipped, page_number, step.flip_x, 0, 0
            self._filled[index] = True

    def _region(self, frame: Frame) -> Region:
        regions = self._regions.setdefault(frame.texture, {})
        key = (frame.rect, frame.size, frame.offset, frame.rotation, frame.mesh)
        if key not in regions:
            regions[key] = self.pages.add(*trimmed_image(frame), (self._side, self._side))
            self._frames_added += 1
        return regions[key]
