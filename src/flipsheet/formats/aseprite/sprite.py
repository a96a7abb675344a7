"""An Aseprite file as it is stored. Its pixels are still packed."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from flipsheet.formats.aseprite.timeline import Slice, Tag, UserData
from flipsheet.model.frame import Size

INDEXED, GRAYSCALE, RGBA = 1, 2, 4
"""The colour modes, as bytes a pixel."""


@dataclass(slots=True, eq=False)
class Layer:
    name: str
    index: int
    parent: Layer | None
    level: int
    is_visible: bool
    is_background: bool
    is_drawable: bool
    """False for a reference layer, and for one of an unknown type."""
    is_group: bool
    blend_mode: int
    opacity: int
    tileset: int | None


@dataclass(slots=True, eq=False)
class Bitmap:
    """Rows of pixels, or of tiles."""

    size: Size
    item_bytes: int
    data: memoryview
    is_compressed: bool
    label: str
    """What a message calls it."""

    @property
    def byte_count(self) -> int:
        """Once unpacked."""
        return self.size[0] * self.size[1] * self.item_bytes


@dataclass(slots=True, eq=False)
class Tileset:
    tile_size: Size
    bitmap: Bitmap
    """The tiles, one below the other."""
    first_is_empty: bool


class Tiling(NamedTuple):
    """How to read a tilemap's entries: the bits of the tile's number, and those of its flips."""

    tileset: Tileset
    number_mask: int
    flip_x_mask: int
    flip_y_mask: int
    transpose_mask: int


@dataclass(slots=True, eq=False)
class Art:
    """What linked cels share."""

    bitmap: Bitmap
    size: Size
    """In pixels, even for a tilemap."""
    tiling: Tiling | None = None
    user_data: UserData | None = None
    fault: str | None = None
    """Why it cannot be drawn, which matters only if its layer shows."""


class Cel(NamedTuple):
    layer: Layer
    art: Art
    x: int
    y: int
    opacity: int
    z_index: int


class SpriteFrame(NamedTuple):
    milliseconds: int
    cels: dict[int, Cel]
    """By layer index."""
    palette: bytes
    """Up to 256 RGBA colours."""


@dataclass(slots=True)
class Sprite:
    size: Size
    color_mode: int
    transparent_index: int
    layers: list[Layer] = field(default_factory=list)
    frames: list[SpriteFrame] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    slices: list[Slice] = field(default_factory=list)
