"""Reads the SpriteFrames of a Godot resource or scene."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from flipsheet.formats.godot.resources import Document, Resource
from flipsheet.formats.godot.syntax import GAP, Call, Section, arguments_of
from flipsheet.formats.godot.textures import TextureCutter, UnreadableTextureError
from flipsheet.formats.reading.contents import Contents
from flipsheet.formats.reading.source import Source
from flipsheet.model import limits
from flipsheet.model.animation import Animation, Step, bounce
from flipsheet.model.diagnostics import quoted
from flipsheet.model.frame import Frame, Point
from flipsheet.sources.report import UnknownFormatError
from flipsheet.sources.textures import shared_texture
from flipsheet.sources.tree import Node, in_lower_case

_HEADER = re.compile(rf"{GAP}\[\s*+gd_(?:resource|scene)\b")
_REQUIRED_KEYS = ("name", "frames", "speed", "loop")
_DEFAULT_NAME = "default"
_DEFAULT_SPEED = 5
_SHORTEST_DURATION = 0.01
_PING_PONG = 2


def recognise(source: Source) -> bool:
    return _HEADER.match(source.text) is not None


def read(source: Source) -> Contents:
    # Most scenes have none, and some of those are huge.
    sprites = _sprites(Document(source, {})) if "SpriteFrames" in source.text else {}
    if not sprites:
        raise UnknownFormatError(source.at().diagnostic("this Godot file has no SpriteFrames"))
    builder = _Builder(source)
    for resource, node in sprites.items():
        with source.report.attempt():
            builder.add_sprite_frames(_opened(resource), node)
    if not (builder.contents.definitions or source.report.warnings or source.report.errors):
        source.at().warn("its SpriteFrames has no frames")
    return builder.contents


def _sprites(document: Document) -> dict[Resource, Section | None]:
    """Each SpriteFrames, with the first node that shows it."""
    sprites: dict[Resource, Section | None] = {}
    for node in document.nodes:
        reference = node.properties.get("sprite_frames") or node.properties.get("frames")
        if reference and isinstance(reference.value, Call) and "Resource" in reference.value.name:
            sprites.setdefault(document.follow(reference), node)
    for resource in (document.main, *document.resources.values()):
        if resource:
            sprites.setdefault(resource, None)
    return {resource: node for resource, node in sprites.items() if resource.type == "SpriteFrames"}


def _opened(resource: Resource) -> Resource:
    if not resource.is_external:
        return resource
    if not resource.path.lower().endswith(".tres"):
        raise resource.header.error(
            f"only Godot can read {quoted(resource.path)}; save it there as a .tres file"
        )
    return resource.document.open(resource.path, resource.header)


class _Builder:
    def __init__(self, source: Source) -> None:
        self.contents = Contents()
        self._source = source
        self._cutter = TextureCutter(source)
        self._frames: dict[Resource | None, Frame] = {}
        self._names: set[str] = set()
        self._added: set[Resource] = set()

    def add_sprite_frames(self, resource: Resource, node: Section | None) -> None:
        if resource in self._added:
            return
        self._added.add(resource)
        for own_name, entry in _entries(resource.properties).items():
            name = self._free_name(own_name, node)
            with self._source.report.attempt():
                if animation := self._animation(name, entry.about(name), resource.document, node):
                    self._names.add(name)
                    self.contents.add_animation(animation, entry.about(name))
                    if node and self.contents.initial is None and own_name == _initial(node):
                        self.contents.initial = name

    def _free_name(self, name: str, node: Section | None) -> str:
        """In a scene the first SpriteFrames keeps a name, and a later one adds its node's."""
        if name in self._names and node:
            name = f"{node.header['name'].text()}/{name}"
        while name in self._names:
            name = f"{name}~{len(self._names)}"
        return name

    def _animation(
        self, name: str, entry: Node, document: Document, node: Section | None
    ) -> Animation | None:
        timed = _timed_textures(entry["frames"])
        if not timed:
            if entry["name"].text() != _DEFAULT_NAME:  # The editor starts with an empty one.
                entry.warn("is dropped, because it has no frames")
            return None
        resources = [document.follow(texture) if texture else None for texture, _ in timed]
        try:
            frames = self._named_frames(name, resources, entry)
        except UnreadableTextureError as error:
            entry.warn(f"is dropped: only Godot can draw {error}; use a PNG image there")
            return None

        speed = entry["speed"].number(least=0)
        steps = [
            Step(
                frame,
                max(1, entry["speed"].ticks(duration / speed))
                if speed
                else self._source.default_ticks,
                pivot=_pivot(frame, node),
            )
            for frame, (_, duration) in zip(frames, timed, strict=True)
        ]
        if not speed:
            return Animation(name, (steps[0],))
        if entry["loop"].value == _PING_PONG:
            cycle, outro = bounce(steps)
            return Animation(name, cycle, outro=outro)
        return Animation(name, tuple(steps), repeat=None if entry["loop"].flag() else 1)

    def _named_frames(
        self, name: str, resources: list[Resource | None], entry: Node
    ) -> list[Frame]:
        """Frames have no names in Godot, so each is named after the first step to show it."""
        new = {
            resource: self._cutter.frame(resource) if resource else None
            for resource in dict.fromkeys(resources)
            if resource not in self._frames
        }
        blank = _blank(chain(new.values(), self._frames.values()))
        for index, resource in enumerate(resources):
            if resource not in self._frames:
                frame_name = self.contents.free_name(f"{name}_{index}")
                frame = replace(new[resource] or blank, name=frame_name)
                self._frames[resource] = self.contents.add_frame(frame, entry)
        return [self._frames[resource] for resource in resources]


def _entries(properties: Node) -> dict[str, Node]:
    """The animations of one SpriteFrames."""
    if "animations" not in properties and "frames" in properties:  # Godot 2 had one, unnamed.
        implied = {"name": _DEFAULT_NAME, "speed": _DEFAULT_SPEED, "loop": True}
        return {_DEFAULT_NAME: properties.tree.root({**properties.value, **implied})}
    entries: dict[str, Node] = {}
    for entry in properties.optional("animations", []).within(limits.ANIMATIONS).elements():
        if "name" in entry:
            entry = entry.about(entry["name"].text())
        if missing := [key for key in _REQUIRED_KEYS if key not in entry]:
            entry.warn(f"{quoted(missing[0])} is missing, so the animation is dropped")
            continue
        name = entry["name"].text()
        if name in entries:
            entry.warn("replaces an earlier one of this name")
        entries[name] = entry
    return entries


def _timed_textures(frames: Node) -> list[tuple[Node | None, float]]:
    """Each step's texture, or None for a blank, and its duration in beats of the speed."""
    items = frames.elements()
    frames.spend(limits.STEPS, len(items))
    timed: list[tuple[Node | None, float]] = []
    for item in items:
        if not item.is_table:
            timed.append((None if item.value is None else item, 1))
        elif "texture" in in_lower_case(item.value) and "duration" in item:
            timed.append((item.get("texture"), max(_SHORTEST_DURATION, item["duration"].number())))
        else:
            item.warn('a frame is dropped, because it needs both "texture" and "duration"')
    return timed


def _blank(neighbours: Iterable[Frame | None]) -> Frame:
    """An empty frame. It borrows a texture, so that a sheet of one image can still be skinned."""
    if frame := next(filter(None, neighbours), None):
        return replace(frame, rect=(0, 0, 0, 0), offset=(0, 0))
    return Frame("", shared_texture("<blank>", bytes(4), (1, 1)), (0, 0, 1, 1), (1, 1))


def _initial(node: Section) -> str:
    chosen = node.properties.optional("animation", _DEFAULT_NAME).text()
    return node.properties.optional("autoplay", "").text() or chosen


def _pivot(frame: Frame, node: Section | None) -> Point:
    """The point of the frame that lies at the node's position."""
    if node is None:
        return frame.pivot
    is_centered = node.properties.optional("centered", True).flag()
    x, y = (side / 2 if is_centered else 0 for side in frame.size)
    if offset := node.properties.get("offset"):
        shift_x, shift_y = arguments_of(offset, "Vector2", 2)
        return x - shift_x.coordinate(), y - shift_y.coordinate()
    return x, y
