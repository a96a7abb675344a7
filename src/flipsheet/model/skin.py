"""Pairs a sheet's textures with the images of a skin."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, did_you_mean, quoted
from flipsheet.model.frame import Texture

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

ImageSource: TypeAlias = "str | os.PathLike[str] | Traversable | bytes | Texture"


def skin_textures(
    textures: Sequence[Texture], image: ImageSource | Mapping[str, ImageSource]
) -> dict[Texture, Texture]:
    """Each texture that a skin replaces, with its replacement."""
    images = images_by_name(textures, image)
    named = ((texture, image_name(texture)) for texture in textures)
    return {old: _replacement(old, images[name]) for old, name in named if name in images}


def images_by_name(
    textures: Sequence[Texture], image: ImageSource | Mapping[str, ImageSource]
) -> Mapping[str, ImageSource]:
    """A skin's images, by the file names of those that they replace."""
    names = list(map(image_name, textures))
    if not isinstance(image, Mapping):
        if len({texture.path for texture in textures}) > 1:
            raise FlipsheetError(
                f"this sheet has several images ({', '.join(names)}), so a skin must be"
                " a mapping from those names to the new images"
            )
        return dict.fromkeys(names, image)
    for name in image:
        if name not in names:
            raise FlipsheetError(f"no image named {quoted(name)}{did_you_mean(name, names)}")
    return image


def image_name(texture: Texture) -> str:
    return texture.path.replace("\\", "/").rpartition("/")[2]


def _replacement(old: Texture, image: ImageSource) -> Texture:
    if old.raw_size:
        message = "this file holds its own pixels, so no image fits it; load the other file instead"
        raise FlipsheetError(Diagnostic(message, old.path))
    if isinstance(image, bytes):
        return replace(old, data=image)
    if isinstance(image, Texture):
        return replace(old, path=image.path, data=image.data)
    from pathlib import Path

    file = Path(image) if isinstance(image, str | os.PathLike) else image
    if not hasattr(file, "read_bytes"):
        raise TypeError(f"a skin is a path or an image file's bytes, not {type(image).__name__}")
    if not file.is_file():
        raise FlipsheetError(Diagnostic("there is no such image", str(file)))
    try:
        return replace(old, path=str(file), data=file.read_bytes())
    except OSError as error:
        raise FlipsheetError(Diagnostic(f"cannot be read: {error.strerror}", str(file))) from None
