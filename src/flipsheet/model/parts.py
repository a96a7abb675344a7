"""Combines a body's animation with those of its parts, into steps that each have one frame."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from flipsheet.model.animation import Animation, Facing, Step
from flipsheet.model.facings import starting_facing
from flipsheet.model.frame import WHITE, Box, Frame, Layer, Point, Texture, shared
from flipsheet.model.frozen import EMPTY
from flipsheet.model.geometry import box_in, pixels_of
from flipsheet.model.turning import facings_of, heading_named, nearest_facing, steps_facing


@dataclass(frozen=True, slots=True, kw_only=True)
class Worn:
    """What a slot has on: a skin of the body, or another sheet's animations."""

    slot: str
    depth: float
    point: str | None
    skin: Mapping[Frame, Frame] | None = None
    """Each of the body's frames, on the skin."""
    animations: Mapping[str, Animation] = EMPTY
    resting: Animation | None = None
    """What it shows on its point during an animation that it lacks."""
    color: tuple[int, int, int, int] = WHITE

    def animation_for(self, body: Animation) -> Animation | None:
        return self.animations.get(body.name, self.resting if self.point else None)


def first_frames(animation: Animation) -> Animation:
    """A still of each facing's first step, which sends no marks."""

    def still(drawn: Animation | Facing) -> tuple[Step]:
        return (replace(drawn.steps[0], ticks=1, marks=()),)

    drawn = animation.facings or {}
    facings = {name: Facing((), still(each), ()) for name, each in drawn.items()}
    return Animation(animation.name, still(animation), facings=facings)


class _Piece(NamedTuple):
    """The body's step or a part's, placed on the body's canvas."""

    depth: float
    step: Step
    layer: Layer


def dressed_animation(body: Animation, outfit: Sequence[Worn]) -> Animation:
    def dressed(facing: str) -> Facing:
        own = steps_facing(body, facing)
        runs = [_steps_of(worn, body, facing) for worn in outfit]
        pictures: dict[object, tuple[Point, list[Frame]]] = {}
        steps = iter(
            _combined(step, list(_pieces(step, index, outfit, runs)), pictures)
            for index, step in enumerate(own.steps)
        )
        return Facing(*(tuple(next(steps) for _ in run) for run in own))

    # A part may be drawn for a facing that the body only mirrors, as a sword that keeps its hand.
    drawn = [*(body.facings or ["right"])]
    for worn in outfit:
        part = worn.animation_for(body)
        drawn += [f for f in (part and part.facings) or () if f in facings_of(body)]
    facings = {facing: dressed(facing) for facing in dict.fromkeys(drawn)}
    intro, cycle, outro = facings[starting_facing(facings)]
    kept = facings if body.facings or len(facings) > 1 else body.facings
    return replace(body, intro=intro, cycle=cycle, outro=outro, facings=kept)


def _steps_of(worn: Worn, body: Animation, facing: str) -> tuple[tuple[Step, ...], bool]:
    """A part's steps for the body's facing, and whether they are mirrored whenever the body is."""
    part = worn.animation_for(body)
    if part is None:
        return (), True
    if not part.facings and (worn.point or body.facings is None):
        return part.steps, bool(worn.point)
    nearest = nearest_facing(facings_of(part), heading_named(facing), facing)
    return steps_facing(part, nearest).steps, False


def _pieces(
    body: Step, index: int, outfit: Sequence[Worn], runs: Sequence[tuple[Sequence[Step], bool]]
) -> Iterator[_Piece]:
    yield _Piece(0, body, Layer(body.frame, body.pivot, body.pivot))
    for worn, (steps, turns_with_body) in zip(outfit, runs, strict=True):
        if worn.point is not None and worn.point not in body.points:
            continue
        if worn.skin:
            choices = tuple(worn.skin[each] for each in body.choices)
            step = Step(worn.skin[body.frame], 0, pivot=body.pivot, choices=choices)
        elif index < len(steps):
            step = steps[index]
        elif steps:
            step = replace(steps[-1], marks=())
        else:
            continue
        flip_x = step.flip_x != (body.flip_x and not turns_with_body)
        position = body.pivot if worn.point is None else body.points[worn.point]
        angle = 0 if worn.point is None else body.angles.get(worn.point, 0)
        layer = Layer(step.frame, step.pivot, position, flip_x, angle, worn.color)
        yield _Piece(body.depth.get(worn.slot, worn.depth), step, layer)


def _combined(
    body: Step, pieces: list[_Piece], pictures: dict[object, tuple[Point, list[Frame]]]
) -> Step:
    """`pictures` keeps what was combined: all steps of a random animation have the same choices."""
    if len(pieces) == 1:
        return body
    stack = sorted(pieces, key=lambda piece: piece.depth)
    is_random = any(piece.step.choices for piece in stack)
    key = tuple((piece.layer[1:], piece.step.choices or piece.layer.frame) for piece in stack)
    if not (is_random and key in pictures):
        pictures[key if is_random else None] = _pictures(body.frame, stack, body.choices)
    (right, down), frames = pictures[key if is_random else None]

    marks, angles = list(body.marks), dict[str, float]()
    boxes: dict[str, tuple[Box, ...]] = {}
    points: dict[str, Point] = {}
    for _, step, layer in pieces:
        if not (step.marks or step.boxes or step.points):
            continue
        layer = layer._replace(position=(layer.position[0] + right, layer.position[1] + down))
        # A skin made by `with_image` has the body's own marks and boxes, which count only once.
        marks += [mark for mark in step.marks if mark not in marks]
        for name, own in step.boxes.items():
            known = boxes.get(name, ())
            boxes[name] = (*known, *(b for b in (box_in(layer, e) for e in own) if b not in known))
        for name in step.points.keys() - points.keys():
            points[name] = box_in(layer, Box(*step.points[name], 0, 0))[:2]
            if name in step.angles or layer.angle:
                angle = step.angles.get(name, 0)
                angles[name] = layer.angle + (-angle if layer.flip_x else angle)
    return replace(
        body,
        frame=frames[0],
        pivot=(body.pivot[0] + right, body.pivot[1] + down),
        marks=tuple(marks),
        boxes=boxes,
        points={name: points[name] for name in (*body.points, *sorted(points))},
        angles=angles,
        choices=tuple(frames) if is_random else (),
    )


def _pictures(
    body: Frame, stack: Sequence[_Piece], choices: Sequence[Frame]
) -> tuple[Point, list[Frame]]:
    """How far the body's canvas lies within the whole's, and a frame for each random choice."""
    count = max(len(piece.step.choices) for piece in stack) or 1
    stacks = [[_picked(piece, number) for piece in stack] for number in range(count)]
    bounds = [_around([pixels_of(layer) for layer in layers]) for layers in stacks]
    left, top, right, bottom = _around([(0, 0, *body.size), *bounds])
    frames = []
    for number, (layers, (x, y, far_x, far_y)) in enumerate(zip(stacks, bounds, strict=True)):
        own = choices[number % len(choices)] if choices else body
        size = max(1, far_x - x), max(1, far_y - y)
        moved = (e._replace(position=(e.position[0] - x, e.position[1] - y)) for e in layers)
        texture = shared(Texture(own.texture.path, b"", size, _layers=tuple(moved)))
        canvas, offset = (right - left, bottom - top), (x - left, y - top)
        pivot = own.pivot[0] - left, own.pivot[1] - top
        frames.append(Frame(own.name, texture, (0, 0, *size), canvas, offset, pivot))
    return (-left, -top), frames


def _picked(piece: _Piece, number: int) -> Layer:
    choices = piece.step.choices
    return piece.layer._replace(frame=choices[number % len(choices)]) if choices else piece.layer


def _around(areas: Sequence[tuple[int, int, int, int]]) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
