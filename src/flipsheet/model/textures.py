"""The images under textures, and the same textures on other images or in other colours."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from flipsheet.model.frame import Color, Frame, Texture, shared
from flipsheet.model.frozen import FrozenDict

_HEX_COLOR = re.compile(r"\s*#?([\da-fA-F]{6})\s*")


def images_under(textures: Iterable[Texture]) -> list[Texture]:
    """The textures, with each that is drawn from others replaced by those."""
    found = list(textures)
    for texture in found:
        found += (layer.frame.texture for layer in texture._layers)
    return [texture for texture in dict.fromkeys(found) if not texture._layers]


def reframer(replacements: Mapping[Texture, Texture]) -> Callable[[Frame], Frame]:
    """Moves a frame to its image's replacement, also within a texture that is drawn from it."""
    return partial(_reframed, new=dict(replacements))


def _reframed(frame: Frame, new: dict[Texture, Texture]) -> Frame:
    old = frame.texture
    if old._layers and old not in new:
        layers = tuple(each._replace(frame=_reframed(each.frame, new)) for each in old._layers)
        new[old] = shared(replace(old, _layers=layers))
    return replace(frame, texture=new[old]) if old in new else frame


def skinned(old: Texture, skin: Texture) -> Texture:
    """A skin's pixels, to be read as the image that they replace is."""
    stored: dict[str, Any] = {"data": skin.data, "raw_size": skin.raw_size}
    return shared(
        replace(old, path=skin.path or old.path, _palette=skin._palette or old._palette, **stored)
    )


def recolored(texture: Texture, palette: Mapping[Color, Color]) -> Texture:
    """Its colours are swapped on decoding, after those of any earlier palette."""
    earlier = texture._palette or {}
    both = {**palette, **{old: palette.get(new, new) for old, new in earlier.items()}}
    return shared(replace(texture, _palette=FrozenDict(both))) if palette else texture


def to_color(value: Any) -> Color:
    """From "#rrggbb", or red, green and blue. An alpha after them is left out."""
    if isinstance(value, str):
        levels = list(bytes.fromhex(match[1])) if (match := _HEX_COLOR.fullmatch(value)) else []
    else:
        levels = list(value) if isinstance(value, Iterable) else []
    if len(levels) not in (3, 4) or not all(each in range(256) for each in levels):
        raise ValueError(f'{value!r} is no colour such as "#ff00ff" or (255, 0, 255)')
    return int(levels[0]), int(levels[1]), int(levels[2])
