"""Frames on the graphics card, uploaded once and kept while a sheet that has them is alive.

A texture is not uploaded as it is. Its frames are cut out, masked, turned upright and packed
again with their edges repeated, so that each is a plain rectangle that no neighbour bleeds into.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from PIL import Image

from flipsheet.images.atlas import Layout, build_atlas
from flipsheet.images.pictures import trimmed_image
from flipsheet.model.frame import Frame, Rect
from flipsheet.model.sheet import Sheet, frames_of

_Page = TypeVar("_Page")


class Region(NamedTuple, Generic[_Page]):
    """A frame's pixels on a page, and where they start on its canvas."""

    page: _Page
    rect: Rect
    offset: tuple[int, int]


class Regions(dict[Hashable, Region[_Page]]):
    """Frames that were packed together."""

    def of(self, frame: Frame) -> Region[_Page]:
        return self[pixels_key(frame)]


class Pages(Generic[_Page]):
    """`upload` makes the engine's texture from an image, and from whether it is to be smooth."""

    def __init__(self, upload: Callable[[Image.Image, bool], _Page]) -> None:
        self._upload = upload
        self._packed: WeakValueDictionary[Hashable, Regions[_Page]] = WeakValueDictionary()
        self._kept: WeakKeyDictionary[Sheet, dict[Hashable, Regions[_Page]]] = WeakKeyDictionary()

    def region(self, sheet: Sheet, frame: Frame) -> Region[_Page]:
        """Uploads all that `sheet` takes from the frame's texture, the first time it is asked."""
        kept, key = self._kept.setdefault(sheet, {}), pixels_key(frame)
        if key not in kept:
            fellows = (each for each in frames_of(sheet) if each.texture is frame.texture)
            regions = self.pack([*fellows, frame], sheet.look.smooth)
            kept.update(dict.fromkeys(regions, regions))
        return kept[key][key]

    def pack(self, frames: Iterable[Frame], smooth: bool) -> Regions[_Page]:
        """The same frames get the same pages, for as long as anything holds the result."""
        distinct = {pixels_key(frame): frame for frame in frames}
        name = (frozenset(distinct), smooth)
        regions = self._packed.get(name)
        if regions is None:
            pictures = [trimmed_image(frame) for frame in distinct.values()]
            atlas = build_atlas((each.image for each in pictures), Layout(trim=False, extrude=1))
            pages = [self._upload(image, smooth) for image in atlas.pages]
            regions = self._packed[name] = Regions(
                (key, Region(pages[place.page], place.rect, picture.offset))
                for key, picture, place in zip(distinct, pictures, atlas.placements, strict=True)
            )
        return regions


def pixels_key(frame: Frame) -> Hashable:
    """Equal for frames that take the same picture from the same texture."""
    return frame.texture, frame.rect, frame.size, frame.offset, frame.rotation, frame.mesh
