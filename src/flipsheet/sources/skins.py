"""Reads the images of a skin, and pairs them with a sheet's textures."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, did_you_mean, quoted
from flipsheet.model.frame import Texture, image_name, shared
from flipsheet.model.textures import skinned
from flipsheet.sources.files import Files, Location, PathSource
from flipsheet.sources.search import find_as_windows_would
from flipsheet.sources.textures import image_size

if TYPE_CHECKING:
    from PIL.Image import Image

ImageSource: TypeAlias = "PathSource | bytes | Texture | Image"

_Name = tuple[str, ...]
"""The end of an image's path: its file's name, after as many folders as were given."""


@dataclass(frozen=True, slots=True)
class Named:
    """A skin's images by the names of those that they replace, since a body may gain others."""

    images: Mapping[_Name, Location | Texture]
    is_whole: bool = False
    """One image was given for the body's one, whatever that is called by now."""
    warnings: tuple[Diagnostic, ...] = ()
    folder: Location | None = None
    """Where they were looked for, if a folder was given."""


@dataclass(frozen=True, slots=True)
class Skin:
    named: Named
    images: Mapping[_Name, Texture]

    @property
    def files(self) -> dict[str, str]:
        """Each file's absolute path, and its path as given."""
        return {f.key: f.path for f in self.named.images.values() if isinstance(f, Location)}

    def replacements(
        self, textures: Sequence[Texture]
    ) -> tuple[dict[Texture, Texture], list[Diagnostic]]:
        """Each texture that it replaces with its replacement, and the warnings."""
        images, warnings = self.images, list(self.named.warnings)
        if self.named.is_whole and images and len({each.path for each in textures}) == 1:
            images = {_parts(textures[0].path): next(iter(images.values()))}
        replacements = {}
        for old in textures:
            if new := next((images[name] for name in _names(old) if name in images), None):
                replacements[old] = _in_place_of(old, new)
                warnings += size_warnings(old, new)
        return replacements, warnings


def skin_for(textures: Sequence[Texture], image: ImageSource | Mapping[str, ImageSource]) -> Skin:
    files = Files()
    return read_skin(named_images(textures, image, files), files)


def named_images(
    textures: Sequence[Texture], image: ImageSource | Mapping[str, ImageSource], files: Files
) -> Named:
    if isinstance(image, Mapping):
        known = {name for texture in textures for name in _names(texture)}
        for name in image:
            if _parts(name) not in known:
                hint = did_you_mean(name, ("/".join(each) for each in known))
                raise FlipsheetError(f"no image named {quoted(name)}{hint}")
        return Named({_parts(name): _given(each) for name, each in image.items()})
    given = _given(image)
    if isinstance(given, Location) and files.is_folder(given):
        return in_folder(textures, given, files)
    if len({texture.path for texture in textures}) > 1:
        raise FlipsheetError(
            f"this sheet has several images ({', '.join(map(image_name, textures))}), so a skin"
            " must be a folder with images of those names, or a mapping from them to the new images"
        )
    return Named({_parts(texture.path): given for texture in textures}, is_whole=True)


def read_skin(named: Named, files: Files) -> Skin:
    def read(image: Location) -> Texture:
        if not files.is_file(image):
            raise FlipsheetError(Diagnostic("there is no such image", image.path))
        return shared(Texture(image.path, files.read(image)), image.key)

    images = named.images.items()
    return Skin(named, {n: read(e) if isinstance(e, Location) else e for n, e in images})


def size_warnings(old: Texture, new: Texture) -> list[Diagnostic]:
    """A skin of another size has another layout, and its frames would be cut wrongly."""
    with suppress(FlipsheetError):  # Drawing a missing or damaged image says what is wrong.
        if (old.data or old.raw_size) and (was := image_size(old)) != (now := image_size(new)):
            message = "this skin is {} x {}, and the image that it replaces, {}, is {} x {}"
            path = new.path or old.path
            return [Diagnostic(message.format(*now, quoted(image_name(old)), *was), path)]
    return []


def in_folder(textures: Sequence[Texture], folder: Location, files: Files) -> Named:
    images: dict[_Name, Location | Texture] = {}
    warnings = []
    for texture in textures:
        names = (name for name in _names(texture) if ".." not in name and ":" not in name[0])
        for name in names:
            if found := find_as_windows_would(files, "/".join(name), folder):
                images[name] = found
                break
        else:
            message = f"there is no {quoted(image_name(texture))} here to take that image's place"
            warnings.append(Diagnostic(message, folder.path))
    if warnings and not images:
        raise FlipsheetError(*warnings)
    return Named(images, warnings=tuple(warnings), folder=folder)


def _given(image: Any) -> Location | Texture:
    if isinstance(image, Texture):
        return image
    if isinstance(image, bytes):
        return Texture("", image)
    if hasattr(image, "getbands"):  # A Pillow image, told without importing Pillow.
        from flipsheet.images.decoding import to_rgba
        from flipsheet.images.png import png_bytes

        return Texture("", png_bytes(to_rgba(image)))
    try:
        return Location.of(image)
    except TypeError:
        kinds = "a path, a Pillow image or an image file's bytes"
        raise TypeError(f"a skin is {kinds}, not {type(image).__name__}") from None


def _in_place_of(old: Texture, new: Texture) -> Texture:
    if old.raw_size:
        message = "this file holds its own pixels, so no image fits it; load the other file instead"
        raise FlipsheetError(Diagnostic(message, old.path))
    return skinned(old, new)


def _parts(path: str) -> _Name:
    return tuple(part for part in path.replace("\\", "/").split("/") if part not in ("", "."))


def _names(texture: Texture) -> Iterator[_Name]:
    """The longest first."""
    parts = _parts(texture.path)
    return (parts[start:] for start in range(len(parts)))
