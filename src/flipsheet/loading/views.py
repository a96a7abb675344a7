"""Live sheets that a Library keeps up to date: one source's view, and skins."""

from __future__ import annotations

from collections.abc import Mapping
from weakref import WeakSet

from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, log
from flipsheet.model.frame import Texture
from flipsheet.model.live import LiveSheet, present, subscribe
from flipsheet.model.sheet import Sheet, textures_of, with_files
from flipsheet.model.skin import ImageSource, image_name, images_by_name
from flipsheet.sources.files import Files, Location
from flipsheet.sources.watching import Watch


class View(LiveSheet):
    """A Library, or a part of one. Whatever takes a Sheet takes a View, and follows its reloads."""

    def __init__(self, sheet: Sheet, skins: WeakSet[Skin]) -> None:
        super().__init__(sheet)
        self._skins = skins  # The Library's, which reloads them.

    def with_image(self, image: ImageSource | Mapping[str, ImageSource]) -> View:
        """A skin, as `Sheet.with_image` makes one, that follows this sheet and its own images."""
        return Skin(self, image)


class Skin(View):
    def __init__(self, body: View, image: ImageSource | Mapping[str, ImageSource]) -> None:
        self._body = body
        # By name from here on, since the body may gain other images.
        given = images_by_name(textures_of(present(body)), image)
        self._is_whole = not isinstance(image, Mapping)
        self._sources = {
            name: each if isinstance(each, bytes | Texture) else Location.of(each)
            for name, each in given.items()
        }
        self._problems: tuple[Diagnostic, ...] = ()
        self._images = self._read()
        super().__init__(self._dress(self._images), body._skins)
        body._skins.add(self)
        subscribe(self, body)

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return tuple(dict.fromkeys((*self._body.warnings, *self._problems)))

    def _reload(self) -> bool:
        if not self._watch.changed():
            return False
        try:
            images = self._read()
            dressed = self._dress(images)
            decode_new_textures(dressed, self._sheet)
        except FlipsheetError as error:
            log(each for each in error.errors if each not in self._problems)
            self._problems = error.errors
            return False
        self._images, self._problems = images, ()
        self._publish(dressed)
        return True

    def _follow(self, sheet: Sheet) -> list[Diagnostic]:
        try:
            return self._publish(self._dress(self._images))
        except FlipsheetError as error:  # The body now holds its own pixels.
            return list(error.errors)

    def _read(self) -> dict[str, ImageSource]:
        files = Files()
        try:
            return {
                name: Texture(each.path, files.read(each)) if isinstance(each, Location) else each
                for name, each in self._sources.items()
            }
        finally:
            self._watch = Watch(files.sightings)

    def _dress(self, images: Mapping[str, ImageSource]) -> Sheet:
        body = present(self._body)
        names = set(map(image_name, textures_of(body)))
        if self._is_whole and len(names) == len(images) == 1:  # Whatever it is called by now.
            images = dict(zip(names, images.values(), strict=True))
        dressed = body.with_image({name: images[name] for name in names & images.keys()})
        read = [each for each in self._sources.values() if isinstance(each, Location)]
        return with_files(dressed, {each.key: each.path for each in read})


def decode_new_textures(sheet: Sheet, before: Sheet) -> None:
    """Raise now for an image that is half-written, and not later in the game's drawing."""
    known = set(textures_of(before))
    for texture in textures_of(sheet):
        if texture not in known:
            from flipsheet.images.decoding import texture_image

            texture_image(texture)
