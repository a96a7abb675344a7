"""An animation laid out for playing: one flat run of steps, with its times and events."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

from flipsheet.model.animation import Animation, Step
from flipsheet.model.frozen import EMPTY
from flipsheet.model.sheet import Sheet, find_animation


class Event(NamedTuple):
    """Something that happened during an update."""

    kind: Literal["mark", "looped", "finished"]
    name: str
    """A mark's own name, else the kind."""
    animation: str
    step: Step
    data: Mapping[str, Any] = EMPTY

    def __repr__(self) -> str:
        where = f"{self.animation!r} at frame {self.step.frame.name!r}"
        return f"<Event: {self.name!r} in {where}{f', {self.data!r}' if self.data else ''}>"


class Move:
    """Going on by one step, to `index`. `wraps` says whether that begins the cycle again."""

    __slots__ = ("events", "frame", "index", "step", "ticks", "wraps")

    def __init__(self, index: int, step: Step, events: tuple[Event, ...], wraps: bool) -> None:
        self.index = index
        self.step = step
        self.frame = step.frame
        self.ticks = float(step.ticks)
        self.events = events
        self.wraps = wraps


class Track:
    """An animation as `play` asked for it. Shared between players, and never changed."""

    def __init__(self, animation: Animation, loop: bool | None, reverse: bool) -> None:
        self.animation = animation
        self.name = animation.name
        self.loop = loop
        self.reverse = reverse
        self.repeat = animation.repeat if loop is None else None if loop else 1
        self.steps = animation.steps[::-1] if reverse else animation.steps
        self.cycle_start = len(animation.outro if reverse else animation.intro)
        self.cycle_end = self.cycle_start + len(animation.cycle)
        self.first = self.cycle_start if reverse and self.repeat is None else 0
        # One entry more than there are steps, so that a slice's end can be looked up too.
        self.starts = [0, *accumulate(step.ticks for step in self.steps)]
        self.cycle_ticks = self.starts[self.cycle_end] - self.starts[self.cycle_start]
        self._mark_starts = [0, *accumulate(len(step.marks) for step in self.steps)]
        self._marks = tuple(
            Event("mark", mark.name, self.name, step, mark.data)
            for step in self.steps
            for mark in step.marks
        )
        self.looped = Event("looped", "looped", self.name, self.steps[self.cycle_start])
        self.moves = [self._move(index) for index in range(len(self.steps))]

    def marks(self, start: int, end: int) -> tuple[Event, ...]:
        """The marks of steps `start` up to `end`."""
        return self._marks[self._mark_starts[start] : self._mark_starts[end]]

    def finished(self, index: int) -> Event:
        return Event("finished", "finished", self.name, self.steps[index])

    def file_index(self, index: int) -> int:
        """Turn an index of `steps` into one of `animation.steps`, or the other way round."""
        return len(self.steps) - 1 - index if self.reverse else index

    def _move(self, index: int) -> Move | None:
        """What follows step `index`, where that is the same for every player."""
        wraps = index + 1 == self.cycle_end
        if (wraps and self.repeat is not None) or (not wraps and index + 1 == len(self.steps)):
            return None
        index = self.cycle_start if wraps else index + 1
        step = self.steps[index]
        if step.choices:
            return None
        events = (self.looped,) * wraps + self.marks(index, index + 1)
        return Move(index, step, events, wraps)


_tracks: WeakKeyDictionary[Sheet, dict[tuple[int, bool | None, bool], Track]] = WeakKeyDictionary()


def track_of(
    sheet: Sheet, animation: Animation, loop: bool | None = None, reverse: bool = False
) -> Track:
    tracks = _tracks.setdefault(sheet, {})
    loop, reverse = None if loop is None else bool(loop), bool(reverse)
    key = (id(animation), loop, reverse)
    if key not in tracks:
        tracks[key] = Track(animation, loop, reverse)
    return tracks[key]


def successor_of(sheet: Sheet, track: Track) -> Track | None:
    name, source = track.animation.next, track.animation.source
    animation = None if name is None else find_animation(sheet, name, source)
    return track_of(sheet, animation) if animation else None
