"""A file as a reader sees it: its content, its options, and the way to the files that it names."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from flipsheet.formats.reading.contents import Contents
from flipsheet.model import limits
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Color, Texture
from flipsheet.sources.files import Files, Location
from flipsheet.sources.json_tree import parse_json
from flipsheet.sources.options import Options
from flipsheet.sources.report import Line, Place, Report
from flipsheet.sources.search import find_named, why_missing
from flipsheet.sources.text import decode_text, normalise
from flipsheet.sources.textures import ImageFinder, shared_texture
from flipsheet.sources.tree import Node, Tree, in_lower_case
from flipsheet.sources.xml_tree import XmlDocument, root_tag

Content = bytes | str | Mapping[str, Any]

_JSON_OBJECT = re.compile(r'\s*\{\s*["}\u201c]')


@dataclass(frozen=True, slots=True)
class Context:
    """What a source shares with the files that it pulls in."""

    files: Files
    report: Report
    read: Callable[[Source], Contents]
    """Reads a source of any format."""


class Source:
    def __init__(
        self,
        context: Context,
        options: Options,
        content: Content,
        *,
        location: Location | None,
        folder: Location | None = None,
        opener: Source | None = None,
    ) -> None:
        self.context = context
        self.files = context.files
        self.report = context.report
        self.options = options
        self.location = location
        """None for content given to `loads`."""
        self.folder = location.parent if location else folder
        self.opener = opener
        """The source that pulled this one in."""
        self.path = location.path if location else "<data>"
        name = location.name if location else "animation"
        stem, dot, suffix = name.rpartition(".")
        self.stem = stem or name
        self.suffix = (dot + suffix).lower() if stem else ""
        self.data = content if isinstance(content, bytes) else b""
        """The bytes; empty for a folder, and where text or a dictionary was given."""
        self.dictionary = content if isinstance(content, Mapping) else None
        """The parsed dictionary, where one was given in place of a file."""
        self._given_text = content if isinstance(content, str) else None
        self._images = ImageFinder(self.files, self.folder, self.stem if location else None)
        self._image_names: set[str | None] = set()

    def at(self, line: int | None = None, animation: str | None = None) -> Line:
        return Line(self.report, self.path, line, animation)

    @property
    def default_ticks(self) -> int:
        """A step's time where neither the file nor its format gives one."""
        return self.at().ticks(1 / self.options.fps)

    # The content, in whichever syntax

    @property
    def is_folder(self) -> bool:
        return self.location is not None and self.files.is_folder(self.location)

    @cached_property
    def text(self) -> str:
        self.at().spend(limits.TEXT_BYTES, len(self._given_text or self.data))
        return decode_text(self.data) if self._given_text is None else normalise(self._given_text)

    def lines(self) -> list[str]:
        """For formats that have a setting on each line. No-break spaces stay as they are."""
        self.at().spend(limits.LINES, self.text.count("\n"))
        return self.text.split("\n")

    @cached_property
    def is_json(self) -> bool:
        """Whether it starts like a JSON object, or is a dictionary."""
        return self.dictionary is not None or _JSON_OBJECT.match(self.text) is not None

    @cached_property
    def json(self) -> Node:
        """The tree of the JSON text, or of the dictionary."""
        if self.dictionary is not None:
            return self.tree(self.dictionary)
        return parse_json(self.text, self.at())

    @property
    def json_object(self) -> Mapping[str, Any]:
        """The bare root object with keys in lower case, to recognise a format by; or empty."""
        return in_lower_case(self.json.value) if self.is_json else {}

    @cached_property
    def xml_root_tag(self) -> str | None:
        return root_tag(self.text)

    @cached_property
    def xml(self) -> XmlDocument:
        return XmlDocument(self.text, self.at())

    def tree(self, value: Any) -> Node:
        """Typed access to data that has no lines."""
        path = self.path
        return Tree(self.report, lambda _: (path, None)).root(value)

    # Other files

    def find(self, name: str, place: Place, folders: Sequence[Location] = ()) -> Location | None:
        """The file that this one names, looked for in `folders`, by default its own."""
        return find_named(self.files, name, folders or self._own_folder(), place)

    def open(self, name: str, place: Place, folders: Sequence[Location] = ()) -> Source:
        """Another definition file that this one names. Refuses if it is missing."""
        if location := self.find(name, place, folders):
            return self.open_found(location, place)
        if self.folder is None:
            raise place.error(f"the file {quoted(name)} cannot be found without base=")
        raise place.error(why_missing(self.files, name, self.folder, "the file"))

    def open_found(self, location: Location, place: Place) -> Source:
        chain = self.chain()
        if any(source.location == location for source in chain):
            circle = " -> ".join([*(source.path for source in reversed(chain)), location.path])
            raise place.error(f"these files pull each other in, in a cycle: {circle}")
        place.check(limits.INSERT_DEPTH, len(chain), quoted(location.path))
        content = b"" if self.files.is_folder(location) else self.files.read(location)
        place.spend(limits.INSERTS)
        options = replace(self.options, format=None)
        return Source(self.context, options, content, location=location, opener=self)

    def chain(self) -> list[Source]:
        """This source, then each one that pulled it in."""
        return [self, *self.opener.chain()] if self.opener else [self]

    def texture(
        self,
        name: str | None,
        place: Place,
        *,
        folders: Sequence[Location] = (),
        color_key: Color | None = None,
        premultiplied: bool = False,
    ) -> Texture:
        """The image that the file calls `name`, or with None the one that it implies.

        A missing image fails the load in the end; until then an empty texture stands in, so that
        other problems are found too. Content with no folder gets a warning only, and plays unseen.
        """
        image = self.options.image
        self._image_names.add(name)
        if image is not None and len(self._image_names) > 1:
            raise place.error("this file has several images, so image= (--image) cannot be used")
        if image is None:
            image = self._images.find(name, folders or self._own_folder(), place)
        if isinstance(image, Location):
            data = self.files.read(image)
            return shared_texture(image.path, data, None, color_key, premultiplied, key=image.key)
        if image is None and self.folder is None:
            place.warn(self._images.why_missing(name))
        elif image is None:
            with self.report.attempt():
                raise place.error(self._images.why_missing(name))
        return shared_texture(name or "<image>", image or b"", None, color_key, premultiplied)

    def _own_folder(self) -> list[Location]:
        return [self.folder] if self.folder else []
