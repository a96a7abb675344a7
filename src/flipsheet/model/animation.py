"""Steps, and the one shape of animation that every format compiles to."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from flipsheet.model.frame import Box, Frame, Point
from flipsheet.model.frozen import EMPTY, freeze_fields
from flipsheet.model.time import to_seconds

_PIVOT_OF_FRAME = (math.nan, math.nan)


@dataclass(frozen=True, slots=True)
class Mark:
    """A named moment, sent as an event when its step begins."""

    name: str
    data: Mapping[str, Any] = EMPTY

    def __post_init__(self) -> None:
        freeze_fields(self, "data")


@dataclass(frozen=True, slots=True)
class Step:
    """A frame shown for a time. Pivot, boxes and points are in pixels on the frame's canvas."""

    frame: Frame
    ticks: int
    """The duration, in 1/705,600,000 s."""
    _: KW_ONLY
    pivot: Point = _PIVOT_OF_FRAME
    marks: tuple[Mark, ...] = ()
    boxes: Mapping[str, tuple[Box, ...]] = EMPTY
    points: Mapping[str, Point] = EMPTY
    data: Mapping[str, Any] = EMPTY
    choices: tuple[Frame, ...] = field(default=(), repr=False, hash=False)
    """If there are any, a player shows one of these at random in place of `frame`."""

    def __post_init__(self) -> None:
        if self.ticks < 0:
            raise ValueError("a step cannot last less than no time")
        if self.pivot is _PIVOT_OF_FRAME:
            object.__setattr__(self, "pivot", self.frame.pivot)
        if self.boxes is not EMPTY or self.points is not EMPTY or self.data is not EMPTY:
            freeze_fields(self, "boxes", "points", "data")

    @property
    def duration(self) -> float:
        """In seconds."""
        return to_seconds(self.ticks)


@dataclass(frozen=True, slots=True)
class Animation:
    """Intro steps, a cycle played `repeat` times, outro steps, and then a successor."""

    name: str
    cycle: tuple[Step, ...] = field(repr=False)
    _: KW_ONLY
    repeat: int | None = None
    """How many passes the cycle makes; None is for ever."""
    intro: tuple[Step, ...] = field(default=(), repr=False)
    outro: tuple[Step, ...] = field(default=(), repr=False)
    next: str | None = None
    """The successor's name."""
    restore: bool = False
    """Whether the end brings back the frame that showed before the animation began."""
    source: str | None = field(default=None, repr=False, compare=False)
    """The loaded source that defines it, where its successor is looked for first."""

    def __post_init__(self) -> None:
        if not any(step.ticks for step in self.cycle):
            raise ValueError(f"the cycle of animation {self.name!r} takes no time")
        if self.repeat is not None and self.repeat < 1:
            raise ValueError(f"the cycle of animation {self.name!r} must play at least once")

    @property
    def steps(self) -> tuple[Step, ...]:
        """Intro, one pass of the cycle, and outro."""
        return self.intro + self.cycle + self.outro

    @property
    def duration(self) -> float:
        """Seconds from start to end; infinite for an endless animation."""
        if self.repeat is None:
            return math.inf
        return to_seconds(total_ticks(self.steps) + total_ticks(self.cycle) * (self.repeat - 1))


def total_ticks(steps: Sequence[Step]) -> int:
    return sum(step.ticks for step in steps)


def bounce(steps: Sequence[Step]) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """The cycle and outro that go there and back without doubling an end: ABC gives ABCB and A."""
    return (*steps, *steps[-2:0:-1]), (steps[0],) if len(steps) > 1 else ()
