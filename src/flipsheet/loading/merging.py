"""Binds the names of several sources, and makes one Sheet of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from flipsheet.formats.reading.contents import Definition, FrameIndex
from flipsheet.formats.reading.numbered import numbered_animations
from flipsheet.loading.reading import Reading
from flipsheet.model.animation import Animation
from flipsheet.model.diagnostics import Diagnostic, FlipsheetError, did_you_mean, quoted
from flipsheet.model.frame import Frame
from flipsheet.model.sheet import Look, Sheet
from flipsheet.sources.report import Line, Place

_MOST_NAMES_LISTED = 5
_MOST_ERRORS = 20


@dataclass(slots=True)
class Part:
    """One source with its names bound."""

    reading: Reading
    warnings: list[Diagnostic]
    errors: list[Diagnostic] = field(default_factory=list)
    """Reasons to refuse it. The part is playable all the same, without what they concern."""
    animations: dict[str, Animation] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    """Where each animation is defined."""

    def refusal(self, *, strict: bool) -> FlipsheetError | None:
        if self.errors:
            return FlipsheetError(*self.errors, warnings=self.warnings)
        return FlipsheetError(*self.warnings) if strict and self.warnings else None


def bind(readings: Sequence[Reading]) -> list[Part]:
    parts = [Part(reading, list(reading.warnings)) for reading in readings]
    definitions = [_definitions(part, readings) for part in parts]
    if not any(reading.contents.defines_animations for reading in readings):
        numbered = _numbered_definitions(readings)
        definitions = [new or own for new, own in zip(numbered, definitions, strict=True)]
    names = {name: None for own in definitions for name in own}
    for part, own in zip(parts, definitions, strict=True):
        for name, definition in own.items():
            part.places[name] = definition.place
            successor = _checked_successor(part, definition, names)
            part.animations[name] = replace(
                definition.animation, next=successor, source=part.reading.key
            )
    _warn_of_replacements(parts)
    return parts


def merge(parts: Sequence[Part], among: Sequence[Part] | None = None) -> Sheet:
    """One sheet of `parts`, whose successors may lie anywhere `among` those bound with them."""
    animations = {name: each for part in parts for name, each in part.animations.items()}
    animated = [part.reading.contents for part in parts if part.animations]
    chooser = next((contents for contents in animated if contents.initial in animations), None)
    lead = chooser or next(iter(animated or [part.reading.contents for part in parts]), None)
    return Sheet(
        {name: frame for part in parts for name, frame in part.reading.contents.frames.items()},
        animations,
        chooser.initial if chooser else None,
        warnings=tuple(
            dict.fromkeys(each for part in parts for each in part.warnings + part.errors)
        ),
        look=lead.look if lead else Look(),
        files=tuple(dict.fromkeys(file.path for part in parts for file in part.reading.files)),
        _by_source={part.reading.key: part.animations for part in among or parts},
        _inputs=tuple(str(file.handle) for part in among or parts for file in part.reading.files),
    )


def _definitions(part: Part, readings: Sequence[Reading]) -> dict[str, Definition]:
    contents, report = part.reading.contents, part.reading.report
    frames = FrameIndex(contents.frames, [reading.contents for reading in readings])
    report.spent = dict(part.reading.spent)
    definitions = contents.definitions
    try:
        with report.refusing():
            definitions = contents.bound_definitions(frames)
    except FlipsheetError as error:
        part.errors += error.errors
        part.warnings += error.warnings
    part.warnings += report.take_warnings()
    return {definition.animation.name: definition for definition in definitions}


def _numbered_definitions(readings: Sequence[Reading]) -> list[dict[str, Definition]]:
    definitions: dict[Reading, dict[str, Definition]] = {reading: {} for reading in readings}
    for owners in _families(readings):
        first = next(iter(owners.values()))
        frames = {name: owner.contents.frames[name] for name, owner in owners.items()}
        stem, digits = first.contents.stem, first.contents.number_digits
        for animation in numbered_animations(frames, first.default_ticks, stem, digits):
            for owner in {owners[step.frame.name] for step in animation.cycle}:
                if len(animation.cycle) > 1 or not owner.contents.is_still:
                    place = Line(owner.report, owner.path)
                    definitions[owner][animation.name] = Definition(animation, place)
    return list(definitions.values())


def _families(readings: Sequence[Reading]) -> list[dict[str, Reading]]:
    """Frame names with their owners. A run may go on in another atlas, but not restart there."""
    by_rate: dict[int, list[dict[str, Reading]]] = defaultdict(list)
    for reading in readings:
        if names := reading.contents.frames.keys():
            families = by_rate[reading.default_ticks]
            family = next((each for each in families if each.keys().isdisjoint(names)), None)
            if family is None:
                families.append(family := {})
            family |= dict.fromkeys(names, reading)
    return [family for families in by_rate.values() for family in families]


def _checked_successor(part: Part, definition: Definition, names: Mapping[str, None]) -> str | None:
    name = definition.animation.next
    if name is None or name in names:
        return name
    if len(part.errors) < _MOST_ERRORS:
        place = definition.references[0] if definition.references else definition.place
        key = definition.references[0].label if definition.references else '"next"'
        hint = did_you_mean(name, names)
        part.errors.append(
            place.diagnostic(f"{key} names {quoted(name)}, which is no animation{hint}")
        )
    return None


def _warn_of_replacements(parts: Sequence[Part]) -> None:
    frames: dict[str, Frame] = {}
    animations: dict[str, Animation] = {}
    for part in parts:
        own_frames = part.reading.contents.frames
        _warn_of_replaced(part, "frame", frames, own_frames)
        _warn_of_replaced(part, "animation", animations, part.animations)
        frames |= own_frames
        animations |= part.animations


def _warn_of_replaced(
    part: Part, kind: str, earlier: Mapping[str, object], later: Mapping[str, object]
) -> None:
    # An equal one is the same atlas again, pulled in by an animation list as well.
    names = [name for name, each in later.items() if earlier and earlier.get(name, each) != each]
    for name in names[:_MOST_NAMES_LISTED] if kind == "frame" else names:
        message = f"{kind} {quoted(name)} replaces the one from an earlier source"
        animation = name if kind == "animation" else None
        part.warnings.append(Diagnostic(message, part.reading.path, animation=animation))
    if kind == "frame" and (more := len(names[_MOST_NAMES_LISTED:])):
        message = f"{more} more frames replace those from an earlier source"
        part.warnings.append(Diagnostic(message, part.reading.path))
