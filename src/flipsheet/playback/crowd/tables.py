"""A sheet's tracks as arrays. Each step of each track is a node, numbered straight through."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flipsheet.model.animation import Step
from flipsheet.model.sheet import Sheet
from flipsheet.playback.chance import MASK
from flipsheet.playback.playhead import Playhead, Shown, step_shown
from flipsheet.playback.track import Event, Track, successor_of, track_of

Ints = NDArray[np.int64]

NONE = -1
"""For a node, a track or a picture. As an index it finds the spare row that ends each table."""

_NODE_COLUMNS = (
    "track",
    "ticks",
    "start",  # Time from the track's first node.
    "marks_start",  # In `events`.
    "marks_end",
    "finished",  # The event.
    "picture",
    "choices",
    "move_node",  # Track.moves, with the events of the move.
    "move_start",
    "move_end",
)
_TRACK_COLUMNS = (
    "base",  # Nodes.
    "first",
    "first_shown",
    "cycle_start",
    "cycle_end",
    "end",
    "repeat",  # 0 is for ever.
    "cycle_ticks",
    "restore",
    "pass_start",  # In `events`: `looped`, then the cycle's marks.
    "pass_end",
    "successor",
    "name",  # The same number for the same name.
)


class Lap(NamedTuple):
    """Once round a circle of successors, from a track's start to its start."""

    ticks: int
    steps: int
    events_start: int
    events_end: int


class Tables:
    """Grows as `play` asks for new tracks. What has a number keeps it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.tracks: list[Track] = []
        self.events: list[Event] = []
        self.pictures: list[Step] = []
        """Each distinct frame and pivot that can show, as the first step that has them."""
        self._numbers: dict[Track, int] = {}
        self._names: dict[str, int] = {}
        self._picture_numbers: dict[tuple[object, ...], int] = {}
        self._laps: dict[int, Lap | None] = {}
        self._node_rows: list[tuple[int, ...]] = []
        self._track_rows: list[list[int]] = []
        self.add(track_of(sheet, animation) for animation in sheet.animations.values())

    def number(self, track: Track) -> int:
        if track not in self._numbers:
            self.add([track])
        return self._numbers[track]

    def add(self, tracks: Iterable[Track]) -> None:
        """Add tracks, and their successors."""
        added = len(self.tracks)
        for first in tracks:
            track: Track | None = first
            while track and track not in self._numbers:
                self._add_rows(track)
                track = successor_of(self.sheet, track)
        for row, track in zip(self._track_rows[added:], self.tracks[added:], strict=True):
            successor = successor_of(self.sheet, track)
            row[_TRACK_COLUMNS.index("successor")] = self._numbers[successor] if successor else NONE

        self.node = _columns(_NODE_COLUMNS, self._node_rows)
        self.track = _columns(_TRACK_COLUMNS, self._track_rows)
        moves = self.node["move_node"]
        # Where there is no plain move, a member stays overdue and so gets the full rules.
        self.move_ticks = np.where(moves == NONE, -np.inf, self.node["ticks"][moves])
        self.move_wraps = (moves <= np.arange(len(moves))) & (moves != NONE)
        self.is_plain = self.node["choices"].max() <= 0 and self.track["restore"].max() <= 0
        """Whether a node alone says what shows."""

    def shown(self, node: int, choice: int) -> Shown:
        number = self.node["track"][node]
        track = self.tracks[number]
        return Shown(
            track.animation, track.file_index(int(node - self.track["base"][number])), choice
        )

    def lap(self, number: int) -> Lap | None:
        """None unless the track's successors lead back to it."""
        if number not in self._laps:
            self._laps[number] = self._measure_lap(number)
        return self._laps[number]

    def _measure_lap(self, number: int) -> Lap | None:
        ticks, current, seen = 0, number, set()
        while current not in seen:
            if current == NONE or (repeat := (track := self.tracks[current]).repeat) is None:
                return None
            seen.add(current)
            ticks += track.starts[-1] + (repeat - 1) * track.cycle_ticks
            current = int(self.track["successor"][current])
        if current != number:
            return None
        head = Playhead(self.sheet, self.tracks[number], 0)
        head.advance(0)
        start = len(self.events)
        self.events += head.advance(ticks).events
        return Lap(ticks, head.steps_before & MASK, start, len(self.events))

    def _add_rows(self, track: Track) -> None:
        number = self._numbers[track] = len(self.tracks)
        self.tracks.append(track)
        base, pass_start = len(self._node_rows), len(self.events)
        self.events += (track.looped, *track.marks(track.cycle_start, track.cycle_end))
        first_shown = Playhead(self.sheet, track, 0).index
        nodes = (0, track.first, first_shown, track.cycle_start, track.cycle_end, len(track.steps))
        name = self._names.setdefault(track.name, len(self._names))
        self._track_rows.append(
            [
                *(base + index for index in nodes),
                *(track.repeat or 0, track.cycle_ticks, track.animation.restore),
                *(pass_start, len(self.events), NONE, name),
            ]
        )
        marks = [len(self.events)]
        for index in range(len(track.steps)):
            self.events += track.marks(index, index + 1)
            marks.append(len(self.events))
        for index, (step, move) in enumerate(zip(track.steps, track.moves, strict=True)):
            plain_move = (NONE, 0, 0)
            if move:
                start = pass_start if move.wraps else marks[move.index]
                plain_move = (base + move.index, start, start + len(move.events))
            self._node_rows.append(
                (
                    *(number, step.ticks, track.starts[index], marks[index], marks[index + 1]),
                    *(len(self.events), self._picture(track, index), len(step.choices)),
                    *plain_move,
                )
            )
            self.events.append(track.finished(index))

    def _picture(self, track: Track, index: int) -> int:
        """A random step's choices are consecutive pictures, from this one on."""
        step = track.steps[index]
        key = (id(step.choices or step.frame), step.pivot)
        if key not in self._picture_numbers:
            self._picture_numbers[key] = len(self.pictures)
            shown = Shown(track.animation, track.file_index(index))
            choices = range(len(step.choices) or 1)
            self.pictures += (step_shown(shown._replace(choice=choice)) for choice in choices)
        return self._picture_numbers[key]


def _columns(names: tuple[str, ...], rows: Iterable[Iterable[int]]) -> dict[str, Ints]:
    table = np.array([*rows, [NONE] * len(names)], np.int64)
    return dict(zip(names, np.ascontiguousarray(table.T), strict=True))
