"""Finds the files of a Godot project: by `res://` path, by `uid`, or by their imported copy."""

import re
from functools import cached_property
from hashlib import md5

from flipsheet.formats.reading.source import Source
from flipsheet.model import limits
from flipsheet.model.diagnostics import FlipsheetError
from flipsheet.sources.files import Files, Location
from flipsheet.sources.report import Place
from flipsheet.sources.search import warn_of_departure

_PROJECT_FILES = ("project.godot", "engine.cfg")
_HOLD_THEIR_OWN_UID = (".tres", ".tscn")
# The file's own uid is the first: in the header of a resource, or atop an .import file.
_UID = re.compile(rb'\A(?:(?!\[ext_resource).)*?\buid="(uid://\w++)"', re.DOTALL)
_HEAD = 2_000
# The editor names its copy after the image, and the MD5 of the image's res:// path.
_IMPORTED = re.compile(r"res://\.(?:godot/imported|import)/([^/]+)-([0-9a-f]{32})\.[\w.]++")


class Project:
    def __init__(self, source: Source) -> None:
        self._source = source
        # Its own Files, or a search would put every file that it passed over among the sheet's.
        self._searched = Files(source.files.root)
        self._by_uid: dict[str, dict[str | None, Location]] = {}

    def resolve(
        self, path: str, uid: str | None, folder: Location | None, place: Place
    ) -> tuple[str, list[Location]]:
        """The name to look for, and the folders to look in. `folder` is that of who names it."""
        if imported := _IMPORTED.fullmatch(path):
            found = self._original(imported[1], imported[2], place)
            return (found.name, [found.parent]) if found else (imported[1], self._roots)
        name, folders = path, [folder] if folder else []
        if path.startswith("res://"):
            name, folders = path.removeprefix("res://").lstrip("/"), self._roots
        if uid and folders and (moved := self._moved(folders[0].join(name), uid)):
            return moved.name, [moved.parent]
        return name, folders

    def import_settings(self, location: Location) -> bytes:
        """The .import file beside a file, if there is one."""
        sidecar = location.parent.join(f"{location.name}.import")
        return self._searched.read(sidecar) if self._searched.is_file(sidecar) else b""

    def _moved(self, written: Location, uid: str) -> Location | None:
        """Godot goes by the uid, and does not rewrite a path until the scene is next saved."""
        if self._searched.is_file(written) and self._uid_of(written) in (uid, None):
            return None
        if found := next((f for f in self._named(written.name) if self._uid_of(f) == uid), None):
            return found
        suffix = written.name.rpartition(".")[2]
        if suffix not in self._by_uid:  # It was renamed too, which keeps its suffix.
            alike = (each for name, each in self._by_name.items() if name.endswith(f".{suffix}"))
            self._by_uid[suffix] = {self._uid_of(file): file for each in alike for file in each}
        return self._by_uid[suffix].get(uid)

    def _uid_of(self, location: Location) -> str | None:
        is_own = location.name.endswith(_HOLD_THEIR_OWN_UID)
        data = self._searched.read(location) if is_own else self.import_settings(location)
        match = _UID.match(data[:_HEAD])
        return match[1].decode() if match else None

    def _original(self, name: str, digest: str, place: Place) -> Location | None:
        """The image of which the editor made that copy."""
        namesakes = self._named(name)
        for location in namesakes:
            inside = location.key.removeprefix(self._roots[0].key).replace("\\", "/")
            own = md5(f"res:/{inside}".encode(errors="replace"), usedforsecurity=False)
            if own.hexdigest() == digest or digest.encode() in self.import_settings(location):
                return location
        if len(namesakes) != 1:
            return None
        warn_of_departure(place, f"{name}-{digest}", namesakes[0])
        return namesakes[0]

    def _named(self, name: str) -> list[Location]:
        namesakes = self._by_name.get(name, [])
        self._source.at().spend(limits.PATH_PARTS, len(namesakes))
        return namesakes

    @cached_property
    def _by_name(self) -> dict[str, list[Location]]:
        """Every file of the project, less the folders that Godot itself passes over."""
        files: dict[str, list[Location]] = {}
        folders = [self._root] if self._root else []
        for folder in folders:
            try:
                children = self._searched.children(folder)
            except FlipsheetError:  # A folder that cannot be read need not be the one.
                continue
            self._source.at().spend(limits.GODOT_PROJECT_FILES, len(children))
            if any(child.name == ".gdignore" for child in children):
                continue
            for child in children:
                if child.name.startswith(".") or child.name.endswith(".import"):
                    continue
                if self._searched.is_file(child):
                    files.setdefault(child.name, []).append(child)
                else:
                    folders.append(child)
        return files

    @cached_property
    def _root(self) -> Location | None:
        for folder in self._source.folder.upwards() if self._source.folder else []:
            if any(self._source.files.is_file(folder.join(name)) for name in _PROJECT_FILES):
                return folder
        return None

    @property
    def _roots(self) -> list[Location]:
        """The project's folder; or, for a file taken out of its project, each that might be it."""
        if self._root:
            return [self._root]
        return self._source.folder.upwards() if self._source.folder else []
