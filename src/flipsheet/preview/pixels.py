"""The images that the page draws from, such that it gets the pixels of `frame_image`."""

import hashlib
import math
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any
from weakref import WeakKeyDictionary

from PIL import Image

from flipsheet.images.decoding import texture_image
from flipsheet.images.packing import pack
from flipsheet.images.pictures import trimmed_image
from flipsheet.images.png import is_stored_as_png, png_bytes
from flipsheet.model import limits
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError
from flipsheet.model.frame import Frame, Rect, Texture, fits_canvas

_PAGE_SIZE = 4096
_BIT_DEPTH_AT = 24
# A browser would animate or turn the image for these chunks.
_UNWANTED_CHUNKS = (b"acTL", b"eXIf")

_encoded: WeakKeyDictionary[Texture, bytes] = WeakKeyDictionary()


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def inks_of(frames: Sequence[Frame]) -> dict[Frame, Rect | None]:
    """The part of each canvas that is not clear, which thumbnails close in on."""
    look = _ink if _area(frames) <= limits.PIXELS.most else _trim
    return {frame: look(frame) for frame in frames}


class Pixels:
    """A sheet's textures, and further images for the frames that are no plain part of one."""

    def __init__(self, frames: Sequence[Frame], worn: Sequence[Frame]) -> None:
        """Each `worn` frame has a texture of its own, which is no part of the atlas."""
        self.images: list[bytes] = []
        textures = dict.fromkeys(frame.texture for frame in frames)
        self._textures = {texture: self._add(_png_of(texture)) for texture in textures}
        self._cutouts = self._cut_out([*(each for each in frames if not _is_plain(each)), *worn])

    def describe_textures(self) -> list[dict[str, Any]]:
        return [{"name": PurePath(each.path).name} for each in self._textures]

    def describe(self, frame: Frame) -> dict[str, Any]:
        """A frame as the page has it. A texture's index is its image's too."""
        texture = self._textures.get(frame.texture)
        stored = {"rect": frame.rect, "rotation": frame.rotation}
        return {
            "name": frame.name,
            "size": frame.size,
            "trim": _trim(frame),
            "pivot": frame.pivot,
            "texture": texture,
            **stored,
            "picture": self._cutouts.get(frame)
            or {"image": texture, "offset": frame.offset, **stored},
        }

    def _add(self, png: bytes) -> int:
        self.images.append(png)
        return len(self.images) - 1

    def _cut_out(self, frames: Sequence[Frame]) -> dict[Frame, dict[str, Any]]:
        if _area(frames) > limits.PIXELS.most:
            message = f"the frames that a mesh or a canvas cuts are past {limits.PIXELS} in all"
            raise FlipsheetError(Diagnostic(message, frames[0].texture.path))
        pieces = [trimmed_image(frame) for frame in frames]
        sizes = [piece.image.size for piece in pieces]
        pictures = {}
        for page in pack(sizes, max([_PAGE_SIZE, *map(max, sizes)]), gap=1):
            image = Image.new("RGBA", page.size)
            for index, spot in page.spots.items():
                image.paste(pieces[index].image, (spot.x, spot.y))
                pictures[frames[index]] = {
                    "image": len(self.images),
                    "offset": pieces[index].offset,
                    "rect": spot,
                    "rotation": 0,
                }
            self._add(png_bytes(image))
        return pictures


def _area(frames: Sequence[Frame]) -> int:
    return sum(math.prod(frame.trimmed_size) for frame in frames)


def _trim(frame: Frame) -> Rect:
    return (*frame.offset, *frame.trimmed_size)


def _ink(frame: Frame) -> Rect | None:
    image, (x, y) = trimmed_image(frame)
    box = image.getbbox()
    return box and (x + box[0], y + box[1], box[2] - box[0], box[3] - box[1])


def _is_plain(frame: Frame) -> bool:
    """Whether all of its rectangle shows: no mesh masks it, and its canvas cuts nothing off."""
    return not frame.mesh and fits_canvas(frame)


def _png_of(texture: Texture) -> bytes:
    if texture not in _encoded:
        image = texture_image(texture)  # In either case, so that damage is found here.
        # Encoding a large atlas would take most of the second in which a save is to show.
        _encoded[texture] = texture.data if _browser_agrees(texture) else png_bytes(image)
    return _encoded[texture]


def _browser_agrees(texture: Texture) -> bool:
    """Whether a browser gets the same pixels from the file as we do."""
    data = texture.data
    return (
        is_stored_as_png(texture)
        and not (texture.color_key or texture.premultiplied)
        and data[_BIT_DEPTH_AT] <= 8
        and not any(chunk in data for chunk in _UNWANTED_CHUNKS)
    )
