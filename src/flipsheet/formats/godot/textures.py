"""Godot's texture resources, as frames."""

import math
from binascii import a2b_base64
from dataclasses import replace
from functools import cache, partial

from flipsheet.formats.aseprite.reader import plain_image
from flipsheet.formats.godot.aseprite_import import ASEPRITE_SUFFIXES, warn_of_import_settings
from flipsheet.formats.godot.resources import Resource
from flipsheet.formats.godot.syntax import Call, arguments_of
from flipsheet.formats.reading.source import Source
from flipsheet.model import limits
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame, Rect, Texture
from flipsheet.sources.report import Place
from flipsheet.sources.textures import image_size, shared_texture
from flipsheet.sources.tree import Node

_BINARY_SUFFIXES = (".res", ".atlastex", ".tex", ".stex", ".ctex", ".svg", ".dds", ".exr", ".ktx")
# Pillow's mode for each of Godot's plain pixel formats. A mode has a letter for each byte.
_MODES = {"RGBA8": "RGBA", "RGB8": "RGB", "LumAlpha8": "LA", "Lum8": "L"}
_LOSSLESS_AND_LOSSY = (0, 1)


class UnreadableTextureError(Exception):
    """A sound texture that only Godot can draw. Its text says what kind it is."""

    @property
    def warning(self) -> str:
        """For the animation that shows it."""
        return f"is dropped: only Godot can draw {self}; use a PNG image there"


class TextureCutter:
    """Makes a nameless frame of each texture resource, once."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._pictures: dict[Resource, Frame | Texture | None] = {}
        self._plain_image = cache(partial(plain_image, report=source.report))

    def frame(self, resource: Resource) -> Frame | None:
        """None for a texture that shows nothing."""
        picture = self._picture(resource, depth=0)
        return _whole(picture) if isinstance(picture, Texture) else picture

    def given_frame(self, place: Place) -> Frame | None:
        """The image given with `image=`, for a sprite that gets its texture from a script."""
        is_given = self._source.options.image is not None
        return _whole(self._source.texture(None, place)) if is_given else None

    def _picture(self, resource: Resource, depth: int) -> Frame | Texture | None:
        """A whole image stays a Texture, since to measure it takes Pillow."""
        if resource not in self._pictures:
            resource.header.check(limits.NESTING, depth, "this chain or circle of textures")
            self._pictures[resource] = self._make(resource, depth + 1)
        return self._pictures[resource]

    def _make(self, resource: Resource, depth: int) -> Frame | Texture | None:
        def inner(key: str) -> Frame | Texture | None:
            reference = resource.properties.get(key)
            return self._picture(resource.document.follow(reference), depth) if reference else None

        if resource.is_external or "load_path" in resource.properties:
            return self._external(resource, depth)
        match resource.type:
            case "AtlasTexture":
                atlas = inner("atlas")
                return _region(atlas, resource.properties) if atlas else None
            case "CanvasTexture":
                return inner("diffuse_texture")
            case "ImageTexture":
                return inner("image")
            case "Image":
                return _embedded(resource.properties["data"], resource.name)
            case "PortableCompressedTexture2D":
                return _portable(resource.properties["_data"], resource.name)
        raise UnreadableTextureError(f"a texture of the type {quoted(resource.type)}")

    def _external(self, resource: Resource, depth: int) -> Frame | Texture | None:
        if resource.path.lower().endswith(".tres"):
            return self._picture(resource.opened(), depth)
        name, folders = resource.whereabouts()
        if name.lower().endswith(_BINARY_SUFFIXES):
            raise UnreadableTextureError(quoted(resource.path))
        texture = self._source.texture(name, resource.header, folders=folders)
        if name.lower().endswith(ASEPRITE_SUFFIXES):
            warn_of_import_settings(resource)
        return self._plain_image(texture)


def _whole(texture: Texture) -> Frame:
    size = image_size(texture) if texture.data else (1, 1)  # A missing one is reported already.
    return Frame("", texture, (0, 0, *size), size)


def _region(atlas: Frame | Texture, properties: Node) -> Frame:
    """What an AtlasTexture shows of `atlas`, which may have a region and margin of its own."""
    x, y, width, height = _rect(properties.get("region"))
    properties.optional("region", None).check_size((width, height), "the region")
    left, top, extra_width, extra_height = _rect(properties.get("margin"))
    if isinstance(atlas, Texture) and width and height:
        size = (width + extra_width, height + extra_height)
        return Frame("", atlas, (x, y, width, height), size, (left, top))

    outer = _whole(atlas) if isinstance(atlas, Texture) else atlas
    return part_of(outer, (x, y, width, height), (left, top, extra_width, extra_height))


def part_of(outer: Frame, region: Rect, margin: Rect = (0, 0, 0, 0)) -> Frame:
    """The frame that shows a region of another's canvas, with a clear margin round it."""
    (x, y, width, height), (left, top, extra_width, extra_height) = region, margin
    spans = []
    for axis, (start, length, before, extra) in enumerate(
        [(x, width, left, extra_width), (y, height, top, extra_height)]
    ):
        # A side of 0 is the atlas's whole side, and takes no margin.
        length, side = (length, length + extra) if length else (outer.size[axis],) * 2
        first = max(start, outer.offset[axis], 0)
        last = min(start + length, outer.offset[axis] + outer.rect[axis + 2], outer.size[axis])
        in_texture = outer.rect[axis] + first - outer.offset[axis]
        spans.append((in_texture, max(0, last - first), side, before + first - start))
    corner, stored, size, offset = zip(*spans, strict=True)
    return replace(outer, rect=(*corner, *stored), size=size, offset=offset)


def _rect(node: Node | None) -> Rect:
    if node is None:
        return (0, 0, 0, 0)
    x, y, width, height = arguments_of(node, "Rect2", 4)
    return x.pixels(), y.pixels(), math.floor(width.coordinate()), math.floor(height.coordinate())


def _embedded(image: Node, name: str) -> Texture:
    """An image whose pixels are written out in the file."""
    pixel_format = image["format"].text()
    if pixel_format not in _MODES:
        raise UnreadableTextureError(f"an embedded image in the format {quoted(pixel_format)}")
    mode = _MODES[pixel_format]
    size = (image["width"].integer(least=1), image["height"].integer(least=1))
    width, height = image.check_size(size, "the image")
    needed = width * height * len(mode)
    pixels = _bytes(image["data"])[:needed]  # Mipmaps may follow.
    if len(pixels) < needed:
        raise image["data"].error(f"the image needs {needed:,} bytes, and has {len(pixels):,}")
    if mode != "RGBA":
        from PIL import Image

        pixels = Image.frombytes(mode, size, pixels).convert("RGBA").tobytes()
    return shared_texture(name, pixels, size)


def _portable(node: Node, name: str) -> Texture:
    """In the two modes that are for 2D art, a header is followed by a WebP or PNG file."""
    data = _bytes(node)
    mode, length = int.from_bytes(data[:2], "little"), int.from_bytes(data[20:24], "little")
    if mode not in _LOSSLESS_AND_LOSSY:
        raise UnreadableTextureError("a texture that is compressed for the graphics card")
    if not 0 < length <= len(data) - 24:
        raise node.error("the texture is cut short")
    return shared_texture(name, data[24 : 24 + length].removeprefix(b"WEBP").removeprefix(b"PNG "))


def _bytes(node: Node) -> bytes:
    call = node.value
    try:
        if isinstance(call, Call) and call.arguments:
            return a2b_base64(call.arguments[0])
        if isinstance(call, Call):
            return bytes(map(int, call.numbers.split(",")))
    except (TypeError, ValueError):
        pass
    raise node.expected("an array of bytes")
