"""Live sheets that a Library keeps up to date: one source's view, and skins."""

from __future__ import annotations

from collections.abc import Mapping
from weakref import WeakSet

from flipsheet.formats.reading.files import Files, Location
from flipsheet.library.watching import Watch
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, log
from flipsheet.model.frame import Texture
from flipsheet.model.live import LiveSheet, present, subscribe
from flipsheet.model.sheet import Sheet, textures_of
from flipsheet.model.skin import ImageSource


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
        self._many = isinstance(image, Mapping)
        images = image if isinstance(image, Mapping) else {"": image}
        self._images = {
            name: each if isinstance(each, bytes | Texture) else Location.of(each)
            for name, each in images.items()
        }
        super().__init__(self._dress(), body._skins)
        body._skins.add(self)
        subscribe(self, body)

    def _reload(self) -> bool:
        before = self._sheet
        if self._watch.changed():
            log(self._follow(present(self._body)))
        return self._sheet is not before

    def _follow(self, sheet: Sheet) -> list[Diagnostic]:
        try:
            dressed = self._dress()
            decode_new_textures(dressed, self._sheet)
        except FlipsheetError as error:
            if error.diagnostic not in self.warnings:
                log([error.diagnostic])
            self._notices = (error.diagnostic,)
            return []
        self._notices = ()
        return self._publish(dressed)

    def _dress(self) -> Sheet:
        files = Files()
        try:
            images = {
                name: Texture(each.path, files.read(each)) if isinstance(each, Location) else each
                for name, each in self._images.items()
            }
        finally:
            self._watch = Watch(files.sightings)
        return present(self._body).with_image(images if self._many else images[""])


def decode_new_textures(sheet: Sheet, before: Sheet) -> None:
    """Raise now for an image that is half-written, and not later in the game's drawing."""
    known = set(textures_of(before))
    for texture in textures_of(sheet):
        if texture not in known:
            from flipsheet.images.decoding import texture_image

            texture_image(texture)
