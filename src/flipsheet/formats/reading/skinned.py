"""A skin of a body's layout, as a sheet of its own."""

from collections.abc import Mapping
from dataclasses import replace

from flipsheet.model.animation import Step, frames_shown, with_steps
from flipsheet.model.frame import Texture
from flipsheet.model.frozen import EMPTY
from flipsheet.model.sheet import Sheet, with_textures


def skin_as_part(body: Sheet, images: Mapping[Texture, Texture]) -> Sheet:
    """The body's animations that `images` cover whole, cut from those instead.

    The steps lose their marks, boxes and points, which a dressed character would have twice.
    """
    frames = {name: frame for name, frame in body.frames.items() if frame.texture in images}
    animations = {
        name: with_steps(animation, _bare)
        for name, animation in body.animations.items()
        if all(frame.texture in images for frame in frames_shown(animation))
    }
    return with_textures(Sheet(frames, animations), images)


def _bare(step: Step) -> Step:
    if not (step.marks or step.boxes or step.points or step.angles or step.depth):
        return step
    return replace(step, marks=(), boxes=EMPTY, points=EMPTY, angles=EMPTY, depth=EMPTY)
