"""What a reader returns."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from flipsheet.model import limits
from flipsheet.model.animation import Animation
from flipsheet.model.diagnostics import did_you_mean, quoted
from flipsheet.model.frame import Color, Frame, Triangle
from flipsheet.model.sheet import Look, Slot
from flipsheet.sources.report import Place
from flipsheet.sources.tree import Node


@dataclass(frozen=True, slots=True)
class Definition:
    """An animation, and where its file defines it."""

    animation: Animation
    place: Place
    references: tuple[Node, ...] = ()
    """The values in which it names animations. Another source may define those."""


class FrameIndex:
    """Binds frame names: within the source that asks first, then in any other."""

    def __init__(self, own: Mapping[str, Frame], others: Sequence[Contents] = ()) -> None:
        self._own = own
        self._others = others[::-1]  # A later source wins.

    def get(self, name: str) -> Frame | None:
        if name in self._own:
            return self._own[name]
        return next((each.frames[name] for each in self._others if name in each.frames), None)

    def of_atlas(self, stem: str) -> Mapping[str, Frame] | None:
        """The frames of the source whose file has this stem."""
        atlases = (each.frames for each in self._others if each.stem == stem and each.frames)
        return next(atlases, None)

    def why_missing(self, name: str, place: Place) -> str:
        known = [self._own, *(each.frames for each in self._others)]
        if not any(known):
            return f"there is no frame named {quoted(name)}; load its atlas along with this file"
        hinted = all(map(place.report.may_search, known))
        hint = did_you_mean(name, (each for frames in known for each in frames)) if hinted else ""
        return f"there is no frame named {quoted(name)}{hint}"


@dataclass(slots=True)
class Contents:
    frames: dict[str, Frame] = field(default_factory=dict)
    frame_places: dict[str, Place] = field(default_factory=dict)
    definitions: list[Definition] = field(default_factory=list)
    bind: Callable[[FrameIndex], list[Definition]] | None = None
    """Makes the animations whose frames other sources may hold. Runs again when those change."""
    initial: str | None = None
    look: Look = field(default_factory=Look)
    parts: dict[str, Slot] = field(default_factory=dict)
    palettes: dict[str, Mapping[Color, Color]] = field(default_factory=dict)
    buffer: float | None = None
    number_digits: int | None = None
    """How many digits end a numbered frame's name, where the exporter fixes that."""
    is_still: bool = False
    """A lone picture. Its one animation gives way if it is one of several numbered ones."""
    stem: str = ""
    format: str = ""

    @property
    def defines_animations(self) -> bool:
        return bool(self.definitions or self.bind) and not self.is_still

    def add_frame(self, frame: Frame, place: Place) -> Frame:
        """Add a frame, or replace the one of that name."""
        if frame.name not in self.frames and len(self.frames) >= limits.FRAMES.most:
            place.spend(limits.FRAMES, len(self.frames) + 1)
        place.check(limits.NAME_LENGTH, len(frame.name), "a frame's name")
        place.check_size(frame.rect[2:])
        if 0 in place.check_size(frame.size):
            raise place.error(f"frame {quoted(frame.name)} has no width or no height")
        if frame.mesh:
            place.spend(limits.TRIANGLES, len(frame.mesh))
            place.spend(limits.MESH_PIXELS, sum(map(_bounding_area, frame.mesh)))
        self.frames[frame.name] = frame
        self.frame_places[frame.name] = place
        return frame

    def free_name(self, name: str) -> str:
        """For formats that may repeat names: the first frame keeps one, a later gets a suffix."""
        if name not in self.frames:
            return name
        # By position, which no other repeat has, so that many repeats take no search.
        return self.free_name(f"{name}~{len(self.frames)}")

    def add_animation(
        self, animation: Animation, place: Place, next_place: Node | None = None
    ) -> None:
        """Add an animation. If two have one name, the later wins."""
        if len(self.definitions) >= limits.ANIMATIONS.most:
            place.spend(limits.ANIMATIONS, len(self.definitions) + 1)
        self.definitions.append(Definition(animation, place, (next_place,) if next_place else ()))

    def bound_definitions(self, frames: FrameIndex) -> list[Definition]:
        return self.definitions + (self.bind(frames) if self.bind else [])


def _bounding_area(triangle: Triangle) -> int:
    xs, ys = zip(*triangle, strict=True)
    return int((max(xs) - min(xs)) * (max(ys) - min(ys)))
