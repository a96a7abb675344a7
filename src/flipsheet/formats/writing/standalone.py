"""Makes a merged sheet self-contained, as one file has to be."""

from collections.abc import Container
from dataclasses import replace

from flipsheet.model.animation import Animation
from flipsheet.model.frame import Frame
from flipsheet.model.sheet import Sheet, find_animation, frames_of, with_frames


def standalone(sheet: Sheet) -> tuple[Sheet, dict[str, str]]:
    """Give names to the frames and successors in use whose own a later source took.

    Also returns the original name of each animation that was renamed.
    """
    animations = _with_successors(sheet)
    renamed = {name: each.name for name, each in animations.items() if name != each.name}
    sheet = replace(
        sheet,
        animations={
            name: replace(each, name=name, source=None) for name, each in animations.items()
        },
        _by_source={},
    )
    frames: dict[str, Frame] = {}
    named: dict[Frame, Frame] = {}
    for name, frame in sheet.frames.items():
        frames[name] = frame if frame.name == name else replace(frame, name=name)
        named.setdefault(frame, frames[name])
    for frame in frames_of(sheet):
        if frame not in named:
            name = free_name(frame.name, frames)
            frames[name] = named[frame] = replace(frame, name=name)
    return with_frames(
        replace(sheet, frames=frames), lambda frame: named.get(frame, frame)
    ), renamed


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, or if it is taken that with a number: `idle_2`."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def _with_successors(sheet: Sheet) -> dict[str, Animation]:
    animations = dict(sheet.animations)
    names = {id(each): name for name, each in animations.items()}
    waiting = list(animations.items())
    for name, animation in waiting:
        if animation.next is None:
            continue
        successor = find_animation(sheet, animation.next, animation.source)
        if successor and id(successor) not in names:
            names[id(successor)] = free_name(successor.name, animations)
            animations[names[id(successor)]] = successor
            waiting.append((names[id(successor)], successor))
        animations[name] = replace(animation, next=names.get(id(successor)))
    return animations
