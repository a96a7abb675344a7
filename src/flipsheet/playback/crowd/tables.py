"""A sheet's tracks as arrays. Each step of each track is a node, numbered straight through."""

from bisect import bisect_right
from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flipsheet.model.animation import Step
from flipsheet.model.facings import FACINGS
from flipsheet.model.sheet import Sheet
from flipsheet.model.turning import HEADINGS
from flipsheet.playback.chance import MASK
from flipsheet.playback.playhead import Playhead, Shown
from flipsheet.playback.track import Event, Track, faced, successor_of, track_of, with_choice
from flipsheet.playback.trail import Trail

Ints = NDArray[np.signedinteger[Any]]

NONE = -1
"""For a node, track, picture or heading. As an index it finds each table's spare last row."""

_NODE_COLUMNS = (
    "track",
    "file_index",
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
    "reverse",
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
    """Has only the tracks that members have come to. What has a number keeps it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.tracks: list[Track] = []
        self.events: list[Event] = []
        self.pictures: list[Step] = []
        """Each distinct frame, pivot and flip of the tracks, as the first step that has them."""
        self._numbers: dict[Track, int] = {}
        self._names: dict[str, int] = {}
        self._picture_numbers: dict[tuple[object, ...], int] = {}
        self._laps: dict[tuple[int, int, int], Lap | None] = {}
        # What `faced` gave for each track, heading and facing; NONE until it is asked.
        self._faced = np.empty((0, HEADINGS + 1, len(FACINGS), 3), np.int32)
        self._node_rows: list[tuple[int, ...]] = []
        self._track_rows: list[list[int]] = []
        self.add([])

    def __getstate__(self) -> dict[str, Any]:
        """A copy grows on its own. Pictures were told apart by id(), which no pickle keeps."""
        state = {name: copy(value) for name, value in vars(self).items() if name != "sheet"}
        return {**state, "sheet": self.sheet, "_picture_numbers": {}}

    def number(self, track: Track) -> int:
        if track not in self._numbers:
            self.add([track])
        return self._numbers[track]

    def add(self, tracks: Iterable[Track]) -> None:
        """Add tracks, and their successors."""
        added = len(self.tracks)
        self.pictures = list(self.pictures)  # Engines notice new pictures by the list's identity.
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
        self.node["picture"] = self.node["picture"].astype(np.intp)  # Engines `take` with it.
        unasked = np.full((len(self.tracks) - added, *self._faced.shape[1:]), NONE, np.int32)
        self._faced = np.concatenate([self._faced, unasked])
        moves = self.node["move_node"]
        # Where there is no plain move, a member stays overdue and so gets the full rules.
        self.move_ticks = np.where(moves == NONE, -np.inf, self.node["ticks"][moves])
        self.move_wraps = (moves <= np.arange(len(moves))) & (moves != NONE)
        self.has_facings = any(t.animation.facings or t.facing != "right" for t in self.tracks)
        self.is_plain = self.node["choices"].max() <= 0 and self.track["restore"].max() <= 0
        """Whether a node alone says what shows."""

    def shown(self, node: int, choice: int) -> Shown:
        track = self.tracks[self.node["track"][node]]
        return Shown(track.animation, int(self.node["file_index"][node]), choice)

    def nodes_at(self, tracks: Ints, file_indexes: Ints) -> Ints:
        """As `Track.index_of`."""
        base, last = self.track["base"][tracks], self.track["end"][tracks] - 1
        index = np.minimum(file_indexes, last - base)
        nodes: Ints = np.where(self.track["reverse"][tracks], last - index, base + index)
        return nodes

    def faced(self, tracks: Ints | int, headings: Ints, facings: Ints) -> tuple[Ints, Ints, Ints]:
        """As `track.faced`, for many at once."""
        keys = np.ravel_multi_index(
            (np.asarray(tracks, np.intp), headings, facings), self._faced.shape[:3], mode="wrap"
        )
        found = self._faced.reshape(-1, 3).take(keys, axis=0)
        if (unasked := found[:, 0] == NONE).any():
            for key in np.unique(keys[unasked]):
                number, heading, facing = map(int, np.unravel_index(key, self._faced.shape[:3]))
                self._work_out_facing(number, NONE if heading == HEADINGS else heading, facing)
            found = self._faced.reshape(-1, 3).take(keys, axis=0)
        return found[:, 0], found[:, 1], found[:, 2]

    def in_own_facing(self, nodes: Ints) -> Ints:
        if not self.has_facings:
            return nodes
        numbers, uses = np.unique(self.node["track"][nodes], return_inverse=True)
        own = [self.number(track_of(self.sheet, self.tracks[each].animation)) for each in numbers]
        return self.nodes_at(np.array(own, np.intp)[uses], self.node["file_index"][nodes])

    def playhead(self, number: int, heading: int, facing: int, seed: int = 0) -> Playhead:
        """At the start of a track."""
        head = Playhead(self.sheet, self.tracks[number], seed)
        head.heading, head.facing = None if heading == NONE else heading, FACINGS[facing]
        head.start(self.tracks[number])
        return head

    def lap(self, number: int, heading: int, facing: int) -> Lap | None:
        """None unless the track's successors lead back to it, in the same facing."""
        key = (number, heading, facing)
        if key not in self._laps:
            self._laps[key] = self._measure_lap(self.playhead(*key))
        return self._laps[key]

    def _work_out_facing(self, number: int, heading: int, facing: int) -> None:
        head = self.playhead(number, heading, facing)
        new_heading = NONE if head.heading is None else head.heading
        outcome = self.number(head.track), new_heading, FACINGS.index(head.facing)
        self._faced[number, heading, facing] = outcome

    def _measure_lap(self, head: Playhead) -> Lap | None:
        first = state = (head.track, head.heading, head.facing)
        ticks, seen = 0, set()
        while state not in seen:
            seen.add(state)
            track, heading, facing = state
            if track.repeat is None or not (successor := successor_of(self.sheet, track)):
                return None
            ticks += track.starts[-1] + (track.repeat - 1) * track.cycle_ticks
            state = faced(self.sheet, successor, heading, facing)
        if state != first:
            return None
        head.advance(0, Trail())
        head.advance(ticks, trail := Trail())
        start = len(self.events)
        self.events += trail.events
        return Lap(ticks, head.steps_before & MASK, start, len(self.events))

    def _add_rows(self, track: Track) -> None:
        number = self._numbers[track] = len(self.tracks)
        self.tracks.append(track)
        base, pass_start = len(self._node_rows), len(self.events)
        self.events += (track.looped, *track.marks(track.cycle_start, track.cycle_end))
        first_shown = bisect_right(track.starts, track.starts[track.first]) - 1
        nodes = (0, track.first, first_shown, track.cycle_start, track.cycle_end, len(track.steps))
        name = self._names.setdefault(track.name, len(self._names))
        self._track_rows.append(
            [
                *(base + index for index in nodes),
                *(track.repeat or 0, track.cycle_ticks, track.reverse, track.animation.restore),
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
                    *(number, track.file_index(index), step.ticks, track.starts[index]),
                    *(marks[index], marks[index + 1]),
                    *(len(self.events), self._picture(step), len(step.choices)),
                    *plain_move,
                )
            )
            self.events.append(track.finished(index))

    def _picture(self, step: Step) -> int:
        """A random step's choices are consecutive pictures, from this one on."""
        key = (id(step.choices or step.frame), step.pivot, step.flip_x)
        if key not in self._picture_numbers:
            self._picture_numbers[key] = len(self.pictures)
            self.pictures += (with_choice(step, each) for each in range(len(step.choices) or 1))
        return self._picture_numbers[key]


def _columns(names: tuple[str, ...], rows: Iterable[Iterable[int]]) -> dict[str, Ints]:
    table = np.array([*rows, [NONE] * len(names)], np.int64)
    return dict(zip(names, np.ascontiguousarray(table.T), strict=True))
