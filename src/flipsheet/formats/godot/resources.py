"""Follows `SubResource` and `ExtResource` references, within a file and across its project."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from flipsheet.formats.godot.syntax import Call, Section, arguments_of, parse_sections
from flipsheet.formats.reading.source import Source
from flipsheet.model.diagnostics import quoted
from flipsheet.sources.files import Location
from flipsheet.sources.report import Place
from flipsheet.sources.tree import Node

_REFERENCE_CALLS = {"sub_resource": "SubResource", "ext_resource": "ExtResource"}
_PROJECT_FILES = ("project.godot", "engine.cfg")


@dataclass(frozen=True, slots=True, eq=False)
class Resource:
    """A section that defines a resource, or that names the file of one."""

    document: Document
    header: Node
    properties: Node
    is_external: bool = False

    @property
    def type(self) -> str:
        return self.header.optional("type", "").text()

    @property
    def name(self) -> str:
        """As Godot calls it: `hero.tscn::3`."""
        return f"{self.document.path}::{self.header.optional('id', 'resource').text()}"

    @property
    def path(self) -> str:
        return self.header["path"].text()


class Document:
    """One .tres or .tscn file."""

    def __init__(self, source: Source, opened: dict[Location | None, Document]) -> None:
        """`opened` is shared by the documents of one load, so that each is parsed once."""
        self.path = source.path
        self._source = source
        self._opened = opened
        opened[source.location] = self
        sections = parse_sections(source.text, source.at())
        if not sections or sections[0].tag not in ("gd_resource", "gd_scene"):
            raise source.at().error("this file must start with [gd_resource or [gd_scene")
        self.main: Resource | None = None
        self.nodes: list[Section] = []
        self.resources: dict[tuple[str, str], Resource] = {}
        """By the call that refers to one, and its id."""
        for section in sections:
            if call := _REFERENCE_CALLS.get(section.tag):
                self.resources[call, section.header["id"].text()] = Resource(
                    self, section.header, section.properties, is_external=call == "ExtResource"
                )
            elif section.tag == "resource":
                self.main = Resource(self, sections[0].header, section.properties)
            elif section.tag == "node":
                self.nodes.append(section)

    def follow(self, reference: Node) -> Resource:
        call = reference.value
        if not isinstance(call, Call) or call.name not in _REFERENCE_CALLS.values():
            raise reference.expected("ExtResource(...) or SubResource(...)")
        (identifier,) = arguments_of(reference, call.name, 1)
        resource = self.resources.get((call.name, identifier.text()))
        if resource is None:
            raise reference.error(f"no {call.name} has the id {quoted(identifier.text())}")
        return resource

    def open(self, path: str, place: Place) -> Resource:
        """The resource that another text file defines."""
        name, folders = self.search_for(path)
        location = self._source.find(name, place, folders)
        if location is not None and location in self._opened:
            document = self._opened[location]
        else:
            document = Document(self._source.open(name, place, folders), self._opened)
        if document.main is None:
            raise place.error(f"{quoted(path)} has no [resource] section")
        return document.main

    def search_for(self, path: str) -> tuple[str, list[Location]]:
        """The name to look for, and the folders to look in."""
        if path.startswith("res://"):
            return path.removeprefix("res://").lstrip("/"), self._project_folders
        return path, [self._source.folder] if self._source.folder else []

    @cached_property
    def _project_folders(self) -> list[Location]:
        """The project's folder; or, for a file taken out of its project, each that might be it."""
        folders = self._source.folder.upwards() if self._source.folder else []
        for folder in folders:
            if any(self._source.files.is_file(folder.join(name)) for name in _PROJECT_FILES):
                return [folder]
        return folders
