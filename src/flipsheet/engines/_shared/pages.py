"""Frames on the graphics card, each sent there when it first shows.

A texture is not uploaded as it is. A frame is cut out, masked, turned upright and given a border
of its own edge, so that it is a plain rectangle that no neighbour bleeds into.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol
from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image

from flipsheet.engines._shared.cache import Cached
from flipsheet.engines._shared.colors import silhouette
from flipsheet.images.decoding import checked_size
from flipsheet.images.pictures import trimmed_image
from flipsheet.model.frame import Frame, Rect, Size, Texture

_BORDER = 1
_LONGEST_SIDE = 2048  # Of a sprite's page, unless a frame needs more.


class Card(Hashable, Protocol):
    """An engine's way to the graphics card. A page is one of that engine's textures."""

    def new_page(self, size: Size, smooth: bool) -> Any: ...

    def write(self, page: Any, rect: Rect, pixels: bytes) -> None: ...


class Region(NamedTuple):
    """A frame's pixels on a page, and where they start on its canvas."""

    page: Any
    rect: Rect
    offset: tuple[int, int]


@dataclass(slots=True)
class _Row:
    top: int
    height: int
    filled: int = 0


class Pages:
    """Takes pictures one by one, in rows, and begins a new page when the last is full."""

    def __init__(self, card: Card, smooth: bool) -> None:
        self.all: list[Any] = []
        self._card = card
        self._smooth = smooth
        self._size = (0, 0)
        self._rows: list[_Row] = []

    def add(self, image: Image.Image, offset: tuple[int, int], page_size: Size) -> Region:
        """`page_size` is for a new page, if one is needed."""
        bordered = np.pad(np.asarray(image), ((_BORDER,) * 2, (_BORDER,) * 2, (0, 0)), "edge")
        height, width, _ = bordered.shape
        row = self._row_for(width, height)
        if row is None:
            self._size = max(page_size[0], width), max(page_size[1], height)
            self.all.append(self._card.new_page(self._size, self._smooth))
            self._rows = [row := _Row(0, height)]
        x, y = row.filled, row.top
        row.filled += width
        self._card.write(self.all[-1], (x, y, width, height), bordered.tobytes())
        return Region(self.all[-1], (x + _BORDER, y + _BORDER, *image.size), offset)

    def _row_for(self, width: int, height: int) -> _Row | None:
        """The lowest row with room, or a new one if that would waste over half of its height."""
        room = self._size[0] - width
        fitting = (row for row in self._rows if row.height >= height and row.filled <= room)
        best = min(fitting, key=lambda row: row.height, default=None)
        top = sum(row.height for row in self._rows)
        if (
            (best is None or best.height > 2 * height)
            and room >= 0
            and top + height <= self._size[1]
        ):
            self._rows.append(best := _Row(top, height))
        return best


# The frames of one texture share pages, so that a batch draws them in one call.
_pages_of: WeakKeyDictionary[Texture, dict[tuple[Card, bool], Pages]] = WeakKeyDictionary()


@Cached
def region_of(frame: Frame, card: Card, smooth: bool, white: bool) -> Region:
    """Where a sprite finds the frame, or with `white` its silhouette."""
    image, offset = trimmed_image(frame)
    pages = _pages_of.setdefault(frame.texture, {}).setdefault((card, smooth), Pages(card, smooth))
    page_size = _page_size(checked_size(frame.texture), image.size)
    return pages.add(silhouette(image) if white else image, offset, page_size)


def _page_size(texture: Size, frame: Size) -> Size:
    """Room for a texture that is full of such frames, with their borders and some waste."""
    columns, rows = (max(1, whole // part) for whole, part in zip(texture, frame, strict=True))
    width, height = texture[0] + 2 * _BORDER * columns, texture[1] + 2 * _BORDER * rows
    if columns * rows > 1:
        height += height // 4
    return min(width, _LONGEST_SIDE), min(height, _LONGEST_SIDE)
