"""Which facing of an animation shows for a direction, and how the animation looks in it."""

import math
from dataclasses import replace

from flipsheet.model.animation import Animation, Facing, Step
from flipsheet.model.diagnostics import FlipsheetError, did_you_mean, quoted
from flipsheet.model.facings import FACINGS, opposite, starting_facing

# Degrees within which two facings count as equally near, so that a computed diagonal is a tie.
_TIE = 1e-4


def angle_of(facing: str) -> float:
    """Degrees clockwise from right."""
    if facing not in FACINGS:
        hint = did_you_mean(facing, FACINGS) or f"; there are {', '.join(FACINGS)}"
        raise FlipsheetError(f"no facing named {quoted(facing)}{hint}")
    return 45.0 * FACINGS.index(facing)


def angle_towards(dx: float, dy: float) -> float | None:
    """Degrees clockwise from right, with y running down. None for (0, 0)."""
    if math.isnan(dx) or math.isnan(dy):
        raise ValueError(f"({dx!r}, {dy!r}) is no direction")
    return math.degrees(math.atan2(dy, dx)) % 360 if dx or dy else None


def facings_of(animation: Animation) -> tuple[str, ...]:
    """Those that it can show, drawn or mirrored. Empty if it is the same however it faces."""
    if animation.facings is None:
        return ()
    drawn = tuple(animation.facings) or ("right",)
    return tuple(dict.fromkeys((*drawn, *map(opposite, drawn))))


def own_facing(animation: Animation) -> str:
    """The facing of the animation's own steps."""
    return starting_facing(animation.facings or ())


def nearest_facing(facings: tuple[str, ...], angle: float, present: str) -> str:
    """The nearest of `facings`, or of all eight if there are none.

    A tie keeps the `present` facing, or else takes the more horizontal.
    """
    away = {facing: _between(angle_of(facing), angle) for facing in facings or FACINGS}
    least = min(away.values())
    nearest = [facing for facing in away if away[facing] <= least + _TIE]
    if present in nearest:
        return present
    # Of left and right, which are equally horizontal, the one on the present facing's side.
    now = angle_of(present)
    return min(nearest, key=lambda f: (_slope(angle_of(f)), _between(angle_of(f), now)))


def in_facing(animation: Animation, facing: str) -> Animation:
    """The animation with the steps that show in `facing`, or in the nearest facing that it has.

    Mirrored steps have `flip_x` toggled. The result has no facings of its own.
    """
    angle = angle_of(facing)
    if animation.facings is None:
        return animation
    facing = nearest_facing(facings_of(animation), angle, own_facing(animation))
    intro, cycle, outro = steps_facing(animation, facing)
    return replace(animation, intro=intro, cycle=cycle, outro=outro, facings=None)


def steps_facing(animation: Animation, facing: str) -> Facing:
    """Its steps in one of `facings_of(animation)`."""
    if animation.facings is None or facing == own_facing(animation):
        return Facing(animation.intro, animation.cycle, animation.outro)
    if facing in animation.facings:
        return animation.facings[facing]
    drawn = steps_facing(animation, opposite(facing))
    return Facing(*(tuple(map(_mirrored, run)) for run in drawn))


def _mirrored(step: Step) -> Step:
    return replace(step, flip_x=not step.flip_x)


def _between(angle: float, other: float) -> float:
    return abs((angle - other + 180) % 360 - 180)


def _slope(angle: float) -> float:
    return min(_between(angle, 0), _between(angle, 180))
