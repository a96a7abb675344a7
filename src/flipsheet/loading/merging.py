"""Makes one Sheet, or one source's contents, of several entries."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, TypeVar

from flipsheet.formats.reading.contents import Contents
from flipsheet.loading.entry import Entry
from flipsheet.model.frame import Frame
from flipsheet.model.frozen import EMPTY, FrozenDict
from flipsheet.model.sheet import DEFAULT_BUFFER, Look, Sheet
from flipsheet.sources.files import Files

_Value = TypeVar("_Value")

_FIELDS = [each.name for each in fields(Sheet)]


def merge(entries: Sequence[Entry], reached: Sequence[Entry] = ()) -> Sheet:
    """A later name wins. `reached` are other sources, with animations that these hand over to."""
    defined, numbered = _by_rank(entries)
    animations = _joined(entry.animations for entry in defined)
    for name, animation in _joined(entry.animations for entry in numbered).items():
        animations.setdefault(name, animation)
    contents = [entry.contents for entry in entries]
    animated = [entry.contents for entry in defined if entry.animations]
    chooser = next((each for each in animated if each.initial in animations), None)
    lead = chooser or next(iter(animated or contents), None)
    return _LazySheet.of(
        frames=[each.frames for each in contents],
        files=[entry.source.files for entry in entries],
        other_files=[entry.source.files for entry in reached],
        animations=animations,
        initial=chooser.initial if chooser else None,
        warnings=tuple(dict.fromkeys(each for e in entries for each in e.warnings + e.errors)),
        look=lead.look if lead else Look(),
        parts=_joined(each.parts for each in contents if each.parts),
        palettes=_joined(each.palettes for each in contents if each.palettes),
        buffer=next((c.buffer for c in contents if c.buffer is not None), DEFAULT_BUFFER),
        _by_source=_joined(entry.scopes for entry in (*numbered, *defined, *reached)),
    )


def plain(sheet: Sheet) -> Sheet:
    """An ordinary Sheet, which holds on to nothing of its sources."""
    return Sheet(**{name: getattr(sheet, name) for name in _FIELDS})


class _LazySheet(Sheet):
    """Gathers its frames and files on first use. Playing needs neither, and in a large library
    they would be most of the cost of following one edit."""

    _frames: list[dict[str, Frame]]
    _files: list[Files]
    _other_files: list[Files]

    @staticmethod
    def of(
        frames: list[dict[str, Frame]], files: list[Files], other_files: list[Files], **rest: Any
    ) -> Sheet:
        sheet = _LazySheet(EMPTY, **rest)
        for name in ("frames", "files", "_inputs"):
            del vars(sheet)[name]
        vars(sheet).update(_frames=frames, _files=files, _other_files=other_files)
        return sheet

    def __reduce__(self) -> tuple[Any, ...]:
        return copy, (plain(self),)

    @cached_property
    def frames(self) -> Mapping[str, Frame]:
        return FrozenDict(_joined(self._frames))

    @cached_property
    def files(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f.path for each in self._files for f in each.read_so_far))

    @cached_property
    def _inputs(self) -> tuple[str, ...]:
        return tuple(f.key for each in self._files + self._other_files for f in each.read_so_far)


def merge_contents(entries: Sequence[Entry]) -> Contents:
    """What `merge` gives, for a file that pulls these in to build on."""
    sheet = merge(entries)
    contents = Contents(dict(sheet.frames), look=sheet.look)
    if any(entry.contents.initial == sheet.initial for entry in entries):
        contents.initial = sheet.initial
    contents.parts, contents.palettes = dict(sheet.parts), dict(sheet.palettes)
    if any(entry.contents.buffer is not None for entry in entries):
        contents.buffer = sheet.buffer
    shown = {}
    for entry in entries:
        contents.frame_places |= entry.contents.frame_places
        contents.grids += entry.contents.grids
        contents.hidden += entry.contents.hidden
        own = entry.animations
        hidden = {name for name in own if own[name] != sheet.animations[name]}
        for name, animation in own.items():
            # With nothing hidden, its names mean what they do in the file that pulls it in.
            source = None if animation.source == entry.key and not hidden else animation.source
            definition = replace(
                entry.definitions[name], animation=replace(animation, source=source)
            )
            if name in hidden:
                contents.hidden.append(definition)
            elif animation is sheet.animations[name]:
                shown[name] = definition
    contents.definitions = [shown[name] for name in sheet.animations]
    return contents


def _by_rank(entries: Sequence[Entry]) -> tuple[Sequence[Entry], Sequence[Entry]]:
    """Numbered animations come last, so that they hide no defined one and are not the initial."""
    if not any(entry.contents.defines_animations for entry in entries):
        return entries, ()
    return [e for e in entries if not e.numbered], [e for e in entries if e.numbered]


def _joined(mappings: Iterable[Mapping[str, _Value]]) -> dict[str, _Value]:
    joined: dict[str, _Value] = {}
    for each in mappings:
        joined.update(each)
    return joined
