"""Finds a source's images, and makes one Texture of each."""

import math
import re
from collections.abc import Collection, Sequence

from flipsheet.model import limits
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Color, Size, Texture, shared
from flipsheet.sources.files import Files, Location
from flipsheet.sources.report import Place
from flipsheet.sources.search import (
    IMAGE_SUFFIXES,
    find_image_called,
    find_named,
    warn_of_departure,
    why_missing,
)

_PNG_SIZE = re.compile(rb"\x89PNG.{8}IHDR(....)(....)", re.DOTALL)


def shared_texture(
    path: str,
    data: bytes,
    raw_size: Size | None = None,
    color_key: Color | None = None,
    premultiplied: bool = False,
    *,
    key: str | None = None,
) -> Texture:
    return shared(Texture(path, data, raw_size, color_key, premultiplied), key)


def read_texture(
    files: Files, image: Location, place: Place, color_key: Color | None, premultiplied: bool
) -> Texture:
    """ETC1 has no transparency, so Cocos2D keeps that in a second file, `hero.pkm@alpha`."""
    data, size = files.read(image), None
    is_etc1 = ".pkm" in image.name.lower()
    if is_etc1 and files.is_file(mask := image.parent.join(f"{image.name}@alpha")):
        from flipsheet.images.masking import masked_pixels

        colors = Texture(image.path, data)
        place.spend(limits.UNPACKED_BYTES, 4 * math.prod(size := image_size(colors)))
        data = masked_pixels(colors, Texture(mask.path, files.read(mask)))
    return shared_texture(image.path, data, size, color_key, premultiplied, key=image.key)


def image_size(texture: Texture) -> Size:
    """Without decoding it, and for a PNG without importing Pillow."""
    if texture.raw_size:
        return texture.raw_size
    if header := _PNG_SIZE.match(texture.data):
        width, height = int.from_bytes(header[1]), int.from_bytes(header[2])
        if 0 < width * height <= limits.PIXELS.most:
            return width, height
    from flipsheet.images.decoding import declared_size

    return declared_size(texture.data, texture.path)


def check_total_pixels(textures: Collection[Texture], place: Place) -> None:
    """Refuse a sheet whose images, each within its own limit, would together fill the memory."""
    if len(textures) * limits.PIXELS.most > limits.SHEET_PIXELS.most:
        for texture in textures:
            width, height = image_size(texture) if texture.data else (0, 0)
            place.spend(limits.SHEET_PIXELS, width * height)


class ImageFinder:
    """The rule for finding one definition file's images."""

    def __init__(self, files: Files, folder: Location | None, stem: str | None) -> None:
        self._files = files
        self._folder = folder
        self._stem = stem
        self._found: dict[tuple[str | None, tuple[Location, ...]], Location | None] = {}
        self._place: Place | None = None

    def find(self, name: str | None, folders: Sequence[Location], place: Place) -> Location | None:
        key = (name, tuple(folders))
        if key not in self._found:
            self._found[key], self._place = self._search(name, folders, place), place
        return self._found[key]

    def named_and_namesake(self) -> tuple[Location, Location, Place] | None:
        """The file's one image, another that has the file's stem, and where it names the first."""
        if len(self._found) != 1 or not (self._folder and self._stem and self._place):
            return None
        (named,), own = self._found.values(), self._folder.join(self._stem)
        # Where it names `hero.webp`, a `hero.png` is the same art in another format.
        if named is None or named.key.lower().startswith(f"{own.key.lower()}."):
            return None
        suffix = next(filter(named.name.lower().endswith, IMAGE_SUFFIXES), None)
        for each in dict.fromkeys([suffix, ".png"]) if suffix else ():
            if self._files.happens_to_exist(namesake := self._folder.join(self._stem + each)):
                return named, namesake, self._place
        return None

    def use_instead(self, image: Location) -> None:
        self._found = dict.fromkeys(self._found, image)

    def why_missing(self, name: str | None) -> str:
        if name and self._folder:
            return why_missing(self._files, name, self._folder, "the image")
        if name:
            return f"the image {quoted(name)} cannot be found without base= or image="
        beside = f", and there is no {quoted(self._stem + '.png')} beside it" if self._stem else ""
        return f"the image is missing: this file names none{beside}; give one with image= (--image)"

    def _search(
        self, name: str | None, folders: Sequence[Location], place: Place
    ) -> Location | None:
        if name and (found := find_named(self._files, name, folders, place)):
            return found
        if self._folder is None:
            return None
        # Some exporters leave the suffix off.
        stems = [name] if name and "." not in name[-5:] else []
        # The file's own stem can stand in for one image only, or a later page would be wrong.
        place.spend(limits.PATH_PARTS, len(IMAGE_SUFFIXES) * sum(s.count("/") + 1 for s in stems))
        stems += [self._stem] if self._stem and not self._found else []
        for stem in stems:
            if found := find_image_called(self._files, stem, self._folder):
                if name:
                    warn_of_departure(place, name, found)
                return found
        return None
