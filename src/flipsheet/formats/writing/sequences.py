"""Animations for an atlas that has none of its own, where games pick frames by a numbered name."""

from collections.abc import Callable
from dataclasses import replace

from flipsheet.formats.reading.numbered import numbered_groups
from flipsheet.formats.writing.export import Export
from flipsheet.formats.writing.names import frame_names
from flipsheet.formats.writing.timing import even_steps
from flipsheet.model import limits
from flipsheet.model.frame import Frame
from flipsheet.model.sheet import Sheet


def frames_with_sequences(
    export: Export, placed: Sheet, spell: Callable[[str], str], pattern: str
) -> dict[str, Frame]:
    """The frames by written name, then further names for them that spell out each animation.

    `pattern` makes such a name of an animation's name and a number.
    """
    names = frame_names(export, spell)
    frames = {names[name]: frame for name, frame in placed.frames.items()}
    groups = numbered_groups(frames, export.stem)
    for name, animation in placed.animations.items():
        steps = even_steps(export, animation)
        shown = [replace(step.frame, pivot=step.pivot) for step in steps]
        sequence = {pattern.format(name, number): frame for number, frame in enumerate(shown)}
        if groups.get(name) == [names[frame.name] for frame in shown]:
            frames |= {names[frame.name]: frame for frame in shown}
        elif name not in groups and _can_add(name, sequence, frames, spell):
            frames |= sequence
        else:
            export.lose(f"{export.format} cannot hold its order or timing under this name", name)
            continue
        if any(frames[names[each.name]].pivot != each.pivot for each in shown if name in groups):
            export.lose(f"{export.format} cannot hold two pivots for one frame", name)
    return frames


def _can_add(
    name: str, sequence: dict[str, Frame], frames: dict[str, Frame], spell: Callable[[str], str]
) -> bool:
    """Whether the new names are free, and would be read back as this animation."""
    return (
        len(frames) + len(sequence) <= limits.FRAMES.most
        and all(spell(each) == each and each not in frames for each in sequence)
        and list(numbered_groups(sequence, "")) == [name]
    )
