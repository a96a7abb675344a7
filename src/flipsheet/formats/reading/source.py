"""A file as a reader sees it: its content, its options, and the way to the files that it names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.neighbours import Neighbours
from flipsheet.model import limits
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Color, Texture
from flipsheet.model.lfs import LFS_CAUSE, is_lfs_pointer
from flipsheet.sources.files import Files, Location
from flipsheet.sources.json_tree import parse_json
from flipsheet.sources.options import Options
from flipsheet.sources.report import Line, Place, Report
from flipsheet.sources.search import find_named, why_missing
from flipsheet.sources.text import decode_text, normalise
from flipsheet.sources.textures import ImageFinder, read_texture, shared_texture
from flipsheet.sources.tree import Node, Tree, in_lower_case
from flipsheet.sources.xml_tree import XmlDocument, declared_text, root_tag

Content = bytes | str | Mapping[str, Any]

_BYTES_SEARCHED = 1 << 20
_JSON_OBJECT = re.compile(r'\s*\{\s*(?:["}\u201c]|/[/*])')


Loader = Callable[["Source", Sequence["Source"]], Contents]
"""Assembles the files that a source pulls in."""


class Source:
    def __init__(
        self,
        key: str,
        options: Options,
        files: Files,
        *,
        location: Location | None = None,
        content: Content = b"",
        folder: Location | None = None,
        opener: Source | None = None,
    ) -> None:
        self.key = key
        self.options = options
        self.files = files
        self.location = location
        """None for content given to `loads`."""
        self.folder = location.parent if location else folder
        self.opener = opener
        """The source that pulled this one in."""
        self.report: Report = opener.report if opener else Report()
        self._content = content
        self._surroundings: tuple[Neighbours, Loader] | None = None
        self.path = location.path if location else "<data>"
        name = location.name if location else "animation"
        stem, dot, suffix = name.rpartition(".")
        self.stem = stem or name
        self.suffix = (dot + suffix).lower() if stem else ""
        self.dictionary = content if isinstance(content, Mapping) else None
        """The parsed dictionary, where one was given in place of a file."""
        self._given_text = content if isinstance(content, str) else None
        self.images = ImageFinder(self.files, self.folder, self.stem if location else None)
        self._image_names: set[str | None] = set()

    def again(self, files: Files) -> Source:
        """The same source, yet to be read, with a report of its own."""
        source = self.recipe()(files=files, opener=self.opener)
        source.report = Report()
        if self.opener:  # The limits hold for a source and all that it pulls in.
            source.report.spent = self.opener.report.spent
        return source

    def recipe(self) -> partial[Source]:
        """What makes this source again from the bytes that it has read. It can be pickled."""
        given = {"location": self.location, "content": self._content, "folder": self.folder}
        return partial(Source, self.key, self.options, files=self.files, **given)  # type: ignore[arg-type]

    @contextmanager
    def reading(self, neighbours: Neighbours, load: Loader) -> Iterator[None]:
        """Only meanwhile does it know the other sources. Later, that would be a reference cycle."""
        self._surroundings = neighbours, load
        try:
            yield
        finally:
            self._surroundings = None

    def at(self, line: int | None = None, animation: str | None = None) -> Line:
        return Line(self.report, self.path, line, animation)

    @property
    def default_ticks(self) -> int:
        """A step's time where neither the file nor its format gives one."""
        return self.at().ticks(1 / self.options.fps)

    # The content, in whichever syntax

    @cached_property
    def is_folder(self) -> bool:
        return self.location is not None and self.files.is_folder(self.location)

    @cached_property
    def data(self) -> bytes:
        """The bytes; empty for a folder, and where text or a dictionary was given."""
        data = self._content if isinstance(self._content, bytes) else b""
        if self.location and not self.is_folder:
            data = self.files.read(self.location)
        if is_lfs_pointer(data):
            raise self.at().error(LFS_CAUSE)
        return data

    @cached_property
    def text(self) -> str:
        self.at().spend(limits.TEXT_BYTES, len(self._given_text or self.data))
        if self._given_text is not None:
            return normalise(self._given_text)
        return declared_text(self.data) or decode_text(self.data, self.at())

    def mentions(self, pattern: str) -> bool:
        """Whether its start has a match, in any letter case, even if it is too large to read."""
        data = self.location and self.files.start_if_too_large(self.location, _BYTES_SEARCHED)
        # Without its zero bytes, UTF-16 reads as ASCII.
        start = (data or self.data)[:_BYTES_SEARCHED].replace(b"\0", b"").decode("utf-8", "ignore")
        return re.search(pattern, self._given_text or start, re.IGNORECASE) is not None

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
        if not self.files.is_folder(location):
            self.files.read(location)
        place.spend(limits.INSERTS)
        options = replace(self.options, format=None)
        key = f"{self.key}/{location.path}"
        return Source(key, options, self.files, location=location, opener=self)

    def load(self, *opened: Source, options: Options | None = None) -> Contents:
        """Files from `open`, of any format, merged as `flipsheet.load` would merge them."""
        for each in opened:
            each.options = options or each.options
        return self._around[1](self, [each.again(self.files) for each in opened])

    @property
    def neighbours(self) -> Neighbours:
        return self._around[0]

    @property
    def _around(self) -> tuple[Neighbours, Loader]:
        return next(each._surroundings for each in self.chain() if each._surroundings)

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
            image = self.images.find(name, folders or self._own_folder(), place)
        if isinstance(image, Location):
            return read_texture(self.files, image, place, color_key, premultiplied)
        if image is None and self.folder is None:
            place.warn(self.images.why_missing(name))
        elif image is None:
            with self.report.attempt():
                raise place.error(self.images.why_missing(name))
        return shared_texture(name or "<image>", image or b"", None, color_key, premultiplied)

    def _own_folder(self) -> list[Location]:
        return [self.folder] if self.folder else []
