"""Moves frames and animations onto other images."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from flipsheet.model.animation import Animation, Step
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, did_you_mean, quoted
from flipsheet.model.frame import Frame, Texture

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

ImageSource: TypeAlias = "str | os.PathLike[str] | Traversable | bytes"


class Reskinner:
    def __init__(
        self, textures: Sequence[Texture], image: ImageSource | Mapping[str, ImageSource]
    ) -> None:
        self._textures = {old: _replacement(old, new) for old, new in pair_images(textures, image)}
        # By identity, to keep shared what was shared: a Random animation's steps have one tuple.
        self._frames: dict[int, Frame] = {}
        self._choices: dict[int, tuple[Frame, ...]] = {}
        self._animations: dict[int, Animation] = {}

    def frame(self, old: Frame) -> Frame:
        if id(old) not in self._frames:
            texture = self._textures.get(old.texture, old.texture)
            self._frames[id(old)] = replace(old, texture=texture)
        return self._frames[id(old)]

    def animations(self, animations: Mapping[str, Animation]) -> dict[str, Animation]:
        return {name: self._animation(old) for name, old in animations.items()}

    def _animation(self, old: Animation) -> Animation:
        if id(old) not in self._animations:
            intro, cycle, outro = (
                tuple(map(self._step, steps)) for steps in (old.intro, old.cycle, old.outro)
            )
            self._animations[id(old)] = replace(old, intro=intro, cycle=cycle, outro=outro)
        return self._animations[id(old)]

    def _step(self, old: Step) -> Step:
        if id(old.choices) not in self._choices:
            self._choices[id(old.choices)] = tuple(map(self.frame, old.choices))
        return replace(old, frame=self.frame(old.frame), choices=self._choices[id(old.choices)])


def pair_images(
    textures: Sequence[Texture], image: ImageSource | Mapping[str, ImageSource]
) -> list[tuple[Texture, ImageSource]]:
    """Each texture that a skin replaces, with its new image."""
    names = [texture.path.replace("\\", "/").rpartition("/")[2] for texture in textures]
    if not isinstance(image, Mapping):
        if len({texture.path for texture in textures}) > 1:
            raise FlipsheetError(
                f"this sheet has several images ({', '.join(names)}), so a skin must be"
                " a mapping from those names to the new images"
            )
        return [(texture, image) for texture in textures]
    for name in image:
        if name not in names:
            raise FlipsheetError(f"no image named {quoted(name)}{did_you_mean(name, names)}")
    return [(old, image[name]) for old, name in zip(textures, names, strict=True) if name in image]


def _replacement(old: Texture, image: ImageSource) -> Texture:
    if old.raw_size:
        message = "this file holds its own pixels, so no image fits it; load the other file instead"
        raise FlipsheetError(Diagnostic(message, old.path))
    if isinstance(image, bytes):
        return replace(old, data=image)
    from pathlib import Path

    file = Path(image) if isinstance(image, str | os.PathLike) else image
    if not file.is_file():
        raise FlipsheetError(Diagnostic("there is no such image", str(file)))
    try:
        return replace(old, path=str(file), data=file.read_bytes())
    except OSError as error:
        raise FlipsheetError(Diagnostic(f"cannot be read: {error.strerror}", str(file))) from None
