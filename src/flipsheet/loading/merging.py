"""Makes one Sheet, or one source's contents, of several entries."""

from collections.abc import Sequence
from dataclasses import replace

from flipsheet.formats.reading.contents import Contents
from flipsheet.loading.entry import Entry
from flipsheet.model.animation import Animation
from flipsheet.model.frozen import FrozenDict
from flipsheet.model.sheet import DEFAULT_BUFFER, Look, Sheet


def merge(entries: Sequence[Entry], reached: Sequence[Entry] = ()) -> Sheet:
    """A later name wins. `reached` are other sources, with animations that these hand over to."""
    defined, numbered = _by_rank(entries)
    animations = _animations_of(defined)
    for name, animation in _animations_of(numbered).items():
        animations.setdefault(name, animation)
    animated = [entry.contents for entry in defined if entry.animations]
    chooser = next((each for each in animated if each.initial in animations), None)
    lead = chooser or next(iter(animated or [entry.contents for entry in entries]), None)
    frames, parts, palettes, scopes = {}, {}, {}, {}
    for entry in entries:
        frames.update(entry.contents.frames)
        parts.update(entry.contents.parts)
        palettes.update(entry.contents.palettes)
    for entry in (*numbered, *defined, *reached):
        scopes.update(entry.scopes)
    buffers = (entry.contents.buffer for entry in entries)
    read = [file for entry in entries for file in entry.source.files.read_so_far]
    others = [file for entry in reached for file in entry.source.files.read_so_far]
    return Sheet(
        FrozenDict(frames),
        animations,
        chooser.initial if chooser else None,
        warnings=tuple(dict.fromkeys(each for e in entries for each in e.warnings + e.errors)),
        look=lead.look if lead else Look(),
        files=tuple(dict.fromkeys(file.path for file in read)),
        parts=parts,
        palettes=palettes,
        buffer=next((each for each in buffers if each is not None), DEFAULT_BUFFER),
        _by_source=scopes,
        _inputs=tuple(file.key for file in read + others),
    )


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


def _animations_of(entries: Sequence[Entry]) -> dict[str, Animation]:
    animations: dict[str, Animation] = {}
    for entry in entries:
        animations.update(entry.animations)
    return animations
